"""The changes that a member makes to a quote's jobs with a control, and not in words."""

from decimal import Decimal

from django.core.exceptions import ValidationError

from plano.budget.limits import MAX_COUNT, MAX_JOBS
from plano.budget.vocabulary import Extension, Unidad
from plano.budget.wire import optional_number
from voice.changes.trials import Trials
from voice.preferences.changes import EXTENSION, JOBS, REMOVE, ROOMS, SET, Change
from voice.preferences.shapes import Actuacion
from voice.quotes.editing import Editor, confirm_changes
from voice.quotes.models import Quote


def add_job(quote: Quote, editor: Editor, key: str, room: str = "") -> None:
    """Adds a job to the quote. With no room, it goes where such a job is usually done."""
    trials = Trials(quote)
    if not (recipe := trials.toolkit.book.on_offer(key)):
        raise ValidationError("Elige un trabajo de la lista.")
    if len(trials.prefs.actuaciones) >= MAX_JOBS:
        raise ValidationError(f"Un presupuesto admite {MAX_JOBS} trabajos como mucho.")
    if any(job.key == key and (not room or room in job.rooms) for job in trials.prefs.actuaciones):
        raise ValidationError(f"«{recipe.label}» ya está en el presupuesto: cambia su cantidad, o elige otra estancia.")
    rooms = [_room(quote, room)] if room else []
    _confirm(trials, editor, Change(SET, JOBS, {"key": key, "estancias": rooms}))


def remove_job(quote: Quote, editor: Editor, job_id: str) -> None:
    """Takes a job out of the quote with all its lines, even those that were edited."""
    trials = Trials(quote)
    step = trials.step(Change(REMOVE, JOBS, _job(quote, job_id).id))
    confirm_changes(quote, editor, step.label, step.changes)


def set_quantity(quote: Quote, editor: Editor, job_id: str, quantity: Decimal | None) -> None:
    """Sets a job's quantity. With None, the job is measured from its rooms again."""
    job = _job(quote, job_id)
    if job.whole:
        raise ValidationError("Una reforma completa mide lo que su estancia: cámbialo en «Estancias».")
    if quantity and job.unidad is Unidad.UD and (quantity % 1 or quantity > MAX_COUNT):
        raise ValidationError(f"«{job.label}» va por unidades enteras, hasta {MAX_COUNT}.")
    if quantity != job.quantity:
        _confirm(Trials(quote), editor, Change(SET, JOBS, {"id": job.id, "cantidad": optional_number(quantity)}))


def set_optional(quote: Quote, editor: Editor, job_id: str, opcional: bool) -> None:
    _confirm(Trials(quote), editor, Change(SET, JOBS, {"id": _job(quote, job_id).id, "opcional": opcional}))


def drop_unpriced(quote: Quote, editor: Editor, words: str) -> None:
    if words in quote.preferences.por_valorar:
        _confirm(Trials(quote), editor, Change(REMOVE, "porValorar", words))


def set_whole(quote: Quote, editor: Editor, room: str, *, whole: bool) -> None:
    _confirm(Trials(quote), editor, Change(SET, ROOMS, {"id": _room(quote, room), "entera": whole}))


def set_extension(quote: Quote, editor: Editor, extension: Extension) -> None:
    _confirm(Trials(quote), editor, Change(SET, EXTENSION, extension.value))


def _confirm(trials: Trials, editor: Editor, change: Change) -> None:
    """An edited line that the engine stops giving stays, flagged."""
    confirm_changes(trials.quote, editor, trials.step(change).label, [change])


def _job(quote: Quote, job_id: str) -> Actuacion:
    if job := quote.preferences.job(job_id):
        return job
    raise ValidationError("Ese trabajo ya no está en el presupuesto.")


def _room(quote: Quote, room_id: str) -> str:
    if all(room.id != room_id for room in quote.preferences.rooms):
        raise ValidationError("Esa estancia ya no está en el presupuesto.")
    return room_id
