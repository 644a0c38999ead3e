"""The sizes and quantities of an answer that the reader cannot place, because it does not know the question."""

from dataclasses import replace

from interpretation.renovation.brief import Brief, Place
from interpretation.renovation.vocabulary import ROOM
from interpretation.text.evidence import TextSource
from plano.budget.vocabulary import TipoReforma, Unidad
from voice.preferences.changes import Change
from voice.script.blocks import AMENDING, Topic
from voice.script.cues import Cue, Hint, Utterance, stray_words
from voice.script.hearing.figures import (
    LooseFigure,
    figures_in,
    is_an_area,
    is_the_point,
    last_word,
    sizes_in,
    tells_which,
    untaken,
)
from voice.script.hearing.quantities import count_by_name, job_measured, quantity_anew, quantity_asked, set_quantity
from voice.script.hearing.sizes import (
    bathrooms_asked,
    resized,
    site_of,
    sizes_a_room,
    sizes_asked,
    sizes_of_new_rooms,
    without_sizes,
)
from voice.script.job import CallJob
from voice.script.state import Question

PASSING_RATIO = 4
"""A size said in passing that is this many times smaller than the known one is of something else, such as a wall."""
_SURFACES = frozenset({TipoReforma.FACHADA, TipoReforma.TEJADO})
"""Their size is that of the surface that is worked on."""


def without_misread_figures(brief: Brief, answer: Utterance) -> Brief:
    """Asked for a size or a count, a figure is a budget or a ceiling's height only if its words say so."""
    sums = [figure for figure in figures_in(answer) if figure.is_money]
    is_a_sum = brief.target and untaken(sums, [brief.target.source]) != sums
    return replace(
        brief, target=brief.target if is_a_sum else None, height=brief.height if Hint.HEIGHT in answer.hints else None
    )


def measured(answer: Utterance, question: Question, brief: Brief, job: CallJob) -> tuple[Brief, list[Change]]:
    """The changes that its figures make, and the brief without them."""
    if question.topic is Topic.M2:
        # In "noventa de fachada" the reader takes the place for a job, and the size for its quantity.
        jobs = (each for each in brief.actuaciones if job.is_whole(each.key) or not _is_a_place(each.source, answer))
        brief = replace(brief, actuaciones=tuple(jobs))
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
        return quantity_asked(answer, asked_of, brief, taken)
    if question.topic is Topic.BATHROOMS:
        return bathrooms_asked(answer, brief, job, taken)
    taken += [
        room.count.source for room in brief.rooms if room.count and answer.together(room.count.source, room.source)
    ]
    if question.topic is Topic.M2 and question.about:
        return sizes_asked(answer, question.about, brief, job, taken)
    figures = [each for each in untaken(sizes_in(answer), taken) if not each.is_money]
    figures = [each for each in figures if not (each.value in job.sizes.values() and tells_which(answer, each))]
    if question.topic is Topic.TARGET or any(
        each.is_money for each in figures_in(answer) if not _is_apart(answer, each)
    ):
        figures = [each for each in figures if not each.stands_alone]  # "¿Doscientos cada una?" is money.
    amends = question.topic in AMENDING or Cue.CORRECTION in answer.cues
    if changes := count_by_name(answer, figures, brief, job, amends) or sizes_of_new_rooms(answer, figures, brief, job):
        return without_sizes(brief), changes
    if amends and (changes := quantity_anew(answer, brief, job)):
        return brief, changes
    if sizes_a_room(brief, job):
        return brief, []
    return without_sizes(brief), _corrected(answer, figures, brief, job, amends)


def _corrected(answer: Utterance, figures: list[LooseFigure], brief: Brief, job: CallJob, amends: bool) -> list[Change]:
    """A figure with no noun corrects the one that it denies, or the only one of its kind."""
    figures = [figure for figure in figures if figure.value]
    values = {figure.value for figure in figures}
    if len(values) > 1 and (amends or Cue.NO in answer.cues):
        for each in job.works:
            if each.quantity in values:
                return set_quantity(each, answer, [figure for figure in figures if figure.value != each.quantity][-1:])
        for place in job.sites:
            if (old := job.sizes[place]) in values and (new := last_word(answer, figures, old)) and is_an_area(new):
                return resized({place: new.value})
    is_bare_enough = amends or Hint.TOTAL in answer.hints
    loose = [each for each in figures if each.unit or (each.stands_alone and is_bare_enough)]
    surfaces = [place for place in (job.sites if amends else job.unsized()) if job.room(place).tipo in _SURFACES]
    if not (figure := last_word(answer, loose) if Cue.NO in answer.cues or len(loose) < 2 else loose[0]):
        return []
    of_a_room = any(room.m2 for room in brief.rooms if room.place.tipo is TipoReforma.INTEGRAL)
    is_counted = any(each.quantity for each in job.works if each.unidad is Unidad.M2)
    names_it = figure.unit or any(room.place.tipo in _SURFACES for room in brief.rooms)
    if len(surfaces) == 1 and names_it and not (answer.names_a_job_at(figure.start) or (amends and is_counted)):
        return resized({surfaces[0]: figure.value}) if is_an_area(figure) else []
    is_of_the_job = figure.unit or Hint.TOTAL in answer.hints or is_the_point(answer, figure)
    if is_of_the_job and not of_a_room and (work := job_measured(figure, answer, brief, job, amends)):
        return set_quantity(work, answer, [figure])
    is_told = (amends and _sounds_so(answer, job)) or (Hint.MEASURES in answer.hints and figure.unit is not None)
    if not ((brief.m2 or of_a_room or (is_told and not answer.names_a_job_at(figure.start))) and is_an_area(figure)):
        return []
    site = site_of(Place(TipoReforma.INTEGRAL), job) if of_a_room else next(iter(job.unsized() or job.sites))
    is_far_off = site and not is_told and figure.value * PASSING_RATIO < (job.sizes[site] or 0)
    return resized({site: figure.value}) if site and not is_far_off else []


def _is_apart(answer: Utterance, money: LooseFigure) -> bool:
    """In "pon dos, y sube a cuatro mil" the sum is another matter."""
    return "y" in answer.lead_in(money.start)


def _is_a_place(words: TextSource, answer: Utterance) -> bool:
    return any(name.source.overlaps(words) and name.meanings.keys() == {ROOM} for name in answer.names)


def _sounds_so(answer: Utterance, job: CallJob) -> bool:
    """ "No, son catorce" has nothing else to be about."""
    words = stray_words(answer.pieces)
    return Hint.SIZE in answer.hints or (len(job.sites) == 1 and bool(job.wholes) and words <= 2)
