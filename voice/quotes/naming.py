"""Pure: what a job is called in titles and lists."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal

from plano.budget.money import two_places
from plano.budget.prose import listed
from plano.budget.rooms import job_name
from plano.budget.vocabulary import Extension, TipoReforma, Unidad
from voice.preferences.labels import in_a_sentence, is_action, job_noun
from voice.preferences.shapes import AbstractedPreferences, Actuacion, RawCallData

MOST_NAMED = 3
MAX_NAME = 140
_AND = re.compile(r" [ye] ")


def job_of(prefs: AbstractedPreferences, raw: RawCallData, title: str) -> str:
    """One that began with neither a room nor a description, as a file's does, goes by its title."""
    if title and raw.tipo_reforma is TipoReforma.OTRO and not raw.taste_text:
        return title[:MAX_NAME]
    return name_of(prefs) or raw.tipo_reforma.label


def name_of(prefs: AbstractedPreferences) -> str:
    """ "Cocina y baño", "Pintura y mampara" or "Baño, con pintura". Empty if nothing is asked for."""
    whole = prefs.whole_rooms
    rooms = job_name([room for room in prefs.measured_rooms if room.id in whole])
    jobs = [job for job in prefs.actuaciones if not job.opcional] or prefs.actuaciones
    # What is done in a room that is renovated whole, or to open it up, is part of that renovation.
    apart = [job for job in jobs if not (rooms and (job.structural or whole.issuperset(job.rooms)))]
    names = _names(apart) if jobs else list(dict.fromkeys(map(in_a_sentence, prefs.por_valorar)))
    link = ", además de " if any(map(is_action, names[:MOST_NAMED])) else ", con "
    name = link.join(filter(None, [rooms, _first_few(names, rooms)]))
    return name[:1].upper() + (name[1:] if len(name) <= MAX_NAME else f"{name[1 : MAX_NAME - 1]}…")


def size_of(prefs: AbstractedPreferences) -> Decimal | None:
    """The m² of its rooms. None where that would pass off a guess, or a part, as the size of the job."""
    rooms, whole = prefs.measured_rooms, prefs.whole_rooms
    if any(room.assumed and room.id in whole for room in rooms):
        return None
    return two_places(sum(room.area for room in rooms if not room.assumed)) or None


def kinds_of(prefs: AbstractedPreferences) -> str:
    """The job's kinds of room, each between spaces so that a query can match a whole one. A home is one kind."""
    kinds = {TipoReforma.INTEGRAL if room.in_home else room.tipo for room in prefs.rooms}
    return "".join(f" {kind} " for kind in sorted(kinds))


def title_of(name: str, prefs: AbstractedPreferences) -> str:
    some_works = prefs.extension is Extension.PARCIAL and (prefs.actuaciones or prefs.por_valorar)
    return name if some_works else f"Reforma: {in_a_sentence(name)}"


def _names(jobs: Sequence[Actuacion]) -> list[str]:
    pieces = Counter[str]()
    for job in jobs:
        pieces[job.label] += int(job.cantidad) if job.unidad is Unidad.UD else 0
    return list(dict.fromkeys(job_noun(label, several=count > 1) for label, count in pieces.items()))


def _first_few(names: Sequence[str], rooms: str) -> str:
    """With one "y" at most, counting that of the rooms."""
    shown = names
    if len(names) > MOST_NAMED:
        shown = [*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1} trabajos más"]
    if len(names) > 1 and any(map(_AND.search, [rooms, *shown])):
        return f"{names[0]}, entre otros trabajos"
    return listed(shown)
