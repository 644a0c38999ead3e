"""The sizes and quantities of an answer that the reader cannot place, because it does not know the question."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from interpretation.renovation.brief import Brief, Place
from interpretation.renovation.vocabulary import JOB
from interpretation.text.evidence import TextSource
from plano.budget.limits import MAX_ROOMS
from plano.budget.money import two_places
from plano.budget.vocabulary import Medida, TipoReforma, Unidad
from voice.preferences.changes import JOBS, REMOVE, ROOMS, SET, Change
from voice.preferences.layout import Layout, rooms_at
from voice.preferences.shapes import Actuacion
from voice.preferences.wire import room_to_wire
from voice.script.blocks import Topic
from voice.script.cues import Cue, Hint, Utterance
from voice.script.figures import Figure, counts_in, figures_in, is_an_area, last_word, quantity_for, total_of
from voice.script.job import HOME, Job, resizing
from voice.script.references import stems
from voice.script.state import Question

RULE = "llamada.respuesta"
_AMENDING = frozenset({Topic.CONFIRMATION, Topic.AMENDMENT, Topic.SUMMARY, Topic.CORRECTION})


def measured(answer: Utterance, question: Question, brief: Brief, job: Job) -> tuple[Brief, list[Change]]:
    """The changes that its figures make, and the brief without them."""
    taken = [stated.source for stated in (brief.target, brief.height, brief.urgencia) if stated]
    taken += [name.source for name in answer.names]
    asked_of = job.prefs.job(question.about[0]) if question.topic is Topic.QUANTITY else None
    for each in brief.actuaciones:
        own = asked_of is not None and each.key == asked_of.key
        taken += [stated.source for stated in (each.quantity, each.length) if stated and not own]
        # "De 120 por 70" is a window's size, but it is a worktop's quantity.
        is_a_size = asked_of is None or not own or asked_of.unidad is Unidad.UD
        taken += (
            [each.size.source] if each.size and is_a_size and answer.together(each.size.source, each.source) else []
        )
    if asked_of:
        return _quantity(answer, asked_of, brief, taken)
    if question.topic is Topic.BATHROOMS:
        return _bathrooms(answer, brief, job, taken)
    taken += [
        room.count.source for room in brief.rooms if room.count and answer.together(room.count.source, room.source)
    ]
    figures = _free(figures_in(answer), taken)
    if question.topic is Topic.M2 and question.about:
        sizes = _sizes_asked(answer, question.about, brief, job, [each for each in figures if is_an_area(each)])
        return (_unsized(brief), list(resizing(sizes))) if sizes else (brief, [])
    if any(room.m2 and room.place.tipo is not TipoReforma.INTEGRAL for room in brief.rooms):
        return brief, []
    amends = question.topic in _AMENDING or Cue.CORRECTION in answer.cues
    figures = [each for each in figures if not each.is_money]
    return _unsized(brief), _corrected(answer, figures, brief, job, amends)


def _free(figures: Sequence[Figure], taken: Sequence[TextSource]) -> list[Figure]:
    return [each for each in figures if not any(each.start < words.end and words.start < each.end for words in taken)]


def _unsized(brief: Brief) -> Brief:
    return replace(brief, m2=None, rooms=tuple(replace(room, m2=None, sides=None) for room in brief.rooms))


def _setting(each: Actuacion, answer: Utterance, figures: Sequence[Figure]) -> list[Change]:
    if not (fields := quantity_for(each, answer, figures)):
        return []
    source = TextSource.cite(answer.text, figures[0].start, figures[-1].end, RULE)
    return [Change(SET, JOBS, {"id": each.id, **fields}, source)]


def _quantity(answer: Utterance, each: Actuacion, brief: Brief, taken: list[TextSource]) -> tuple[Brief, list[Change]]:
    figures = _free(counts_in(answer) if each.unidad is Unidad.UD else figures_in(answer), taken)
    if not (changes := _setting(each, answer, figures)):
        return brief, []
    others = tuple(other for other in brief.actuaciones if other.key != each.key)
    return replace(_unsized(brief), actuaciones=others), changes


def _bathrooms(answer: Utterance, brief: Brief, job: Job, taken: list[TextSource]) -> tuple[Brief, list[Change]]:
    """ "Un baño y un aseo" are two."""
    others = [room.count.source for room in brief.rooms if room.count and room.place.tipo is not TipoReforma.BANO]
    count = total_of(answer, _free(counts_in(answer), [*taken, *others]))
    if not count or count % 1 or count > MAX_ROOMS:
        return brief, []
    layout, place = Layout(job.prefs.rooms, job.prefs.home_m2), Place(TipoReforma.BANO, None)
    had = layout.at(place)
    for _ in range(len(had), int(count)):
        layout.add(place.tipo, added=False)
    changes = [Change(REMOVE, ROOMS, room.id) for room in had[int(count) :]]
    changes += [Change(SET, ROOMS, room_to_wire(room) | {"entera": True}) for room in layout.at(place)[len(had) :]]
    jobs = tuple(each for each in brief.actuaciones if not job.is_whole(each.key))
    # One that changes nothing still answers the question.
    return replace(brief, actuaciones=jobs), changes or [Change(SET, ROOMS, {"id": had[0].id})]


def _sizes_asked(
    answer: Utterance, asked: Sequence[str], brief: Brief, job: Job, figures: list[Figure]
) -> dict[str, Decimal | None]:
    """Gives the sizes that the reader tied to no room to the rooms named, or else asked about, in order."""
    named = [place for room in brief.rooms if (place := _place(room.place, job))]
    tied = sum(bool(room.m2) for room in brief.rooms if room.place.tipo is not TipoReforma.INTEGRAL)
    if not figures or (tied and (tied >= len(figures) or len(named) != len(figures))):
        return {}
    for places in (named, asked):
        if len(places) == len(figures):
            return {place: two_places(figure.value) for place, figure in zip(places, figures, strict=True)}
    likely = [each for each in figures if each.unit] or [each for each in figures if each.stands_alone] or figures
    corrects = answer.cues & {Cue.CORRECTION, Cue.NO} or answer.hints & {Hint.TOTAL, Hint.ASKING}
    figure = (corrects and last_word(answer, likely)) or likely[0]
    places = asked if "cada" in answer.text.lower().split() else (named or asked)[:1]
    return dict.fromkeys(places, two_places(figure.value))


def _place(place: Place, job: Job) -> str | None:
    if place.tipo is TipoReforma.INTEGRAL:
        return HOME if any(room.in_home for room in job.prefs.rooms) else None
    return next(iter(rooms_at(job.prefs, [place])), None)


def _corrected(answer: Utterance, figures: list[Figure], brief: Brief, job: Job, amends: bool) -> list[Change]:
    """A figure with no noun corrects the one that it denies, or the only one of its kind."""
    values = {figure.value for figure in figures}
    if len(values) > 1 and (amends or Cue.NO in answer.cues):
        for each in job.works:
            if each.quantity in values:
                return _setting(each, answer, [figure for figure in figures if figure.value != each.quantity][-1:])
        for place in job.sites:
            if (old := job.sizes[place]) in values and (new := last_word(answer, figures, old)) and is_an_area(new):
                return list(resizing({place: two_places(new.value)}))
    loose = [each for each in figures if each.unit or (each.stands_alone and (amends or Hint.TOTAL in answer.hints))]
    if not (figure := last_word(answer, loose) if Cue.NO in answer.cues or len(loose) < 2 else loose[0]):
        return []
    names = answer.names_in(answer.clause_at(figure.start))
    of_a_room = any(room.m2 for room in brief.rooms)
    if not of_a_room and (work := _job_measured(figure, answer, brief, job, amends)):
        return _setting(work, answer, [figure])
    of_no_job = not any(JOB in name.meanings for name in names)
    is_told = (amends and _sounds_so(answer, job)) or (Hint.MEASURES in answer.hints and figure.unit is not None)
    if not ((brief.m2 or of_a_room or (of_no_job and is_told)) and is_an_area(figure)):
        return []
    site = _place(Place(TipoReforma.INTEGRAL), job) if of_a_room else next(iter(job.unsized() or job.sites))
    return list(resizing({site: two_places(figure.value)})) if site else []


def _job_measured(figure: Figure, answer: Utterance, brief: Brief, job: Job, amends: bool) -> Actuacion | None:
    """The only job that goes by the figure's unit, where the figure is not rather the size of its room."""
    counted = {each.key for each in brief.actuaciones if each.quantity}
    fitting = [
        each for each in job.works if (each.unidad is Unidad.UD) is (not figure.unit) and each.key not in counted
    ]
    if any(JOB in name.meanings for name in answer.names_in(answer.clause_at(figure.start))):
        spoken_of = {each.key for each in brief.actuaciones}
        fitting = [each for each in fitting if each.key in spoken_of or not spoken_of]
    if Hint.SIZE in answer.hints and not figure.unit:
        return None  # "Me he colado con los metros: son seis."
    if len(fitting) > 1 and not job.wholes:
        before = [stems(token.text) for token in answer.tokens if token.end <= figure.start]
        named = ([each for each in fitting if word & stems(each.label)] for word in reversed(before))
        fitting = next(filter(None, named), fitting)
    if job.wholes or len(fitting) > 1:
        fitting = [each for each in fitting if each.quantity and amends and not (job.wholes and figure.unit)]
    if len(fitting) != 1:
        return None
    recipe = job.setting.book.recipes[fitting[0].key]
    is_a_floor = recipe.medida is Medida.SUELO or (brief.m2 and (job.unsized() or Hint.MEASURES in answer.hints))
    return fitting[0] if fitting[0].quantity or (recipe.question and not is_a_floor) else None


def _sounds_so(answer: Utterance, job: Job) -> bool:
    """ "No, son catorce" has nothing else to be about."""
    words = sum(piece.cue is Cue.OTHER for piece in answer.pieces)
    return Hint.SIZE in answer.hints or (len(job.sites) == 1 and bool(job.wholes) and words <= 2)
