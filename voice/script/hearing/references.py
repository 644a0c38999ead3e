"""The reader does not see the job, so it takes talk of the work in hand for other work. This puts that right."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from interpretation.renovation.brief import Actuacion, Brief, Place, Stance, Stated
from interpretation.renovation.vocabulary import JOB, ROOM
from interpretation.text.inflection import is_infinitive
from plano.budget.vocabulary import Unidad
from voice.preferences import shapes
from voice.script.blocks import Topic
from voice.script.cues import Cue, Hint, Utterance
from voice.script.hearing.alternatives import as_an_alternative, asks_for_another, supplanted, with_pronouns
from voice.script.hearing.figures import sizes_in
from voice.script.hearing.naming import (
    is_guessed,
    nouns_of,
    stems,
    takes_its_thing_away,
    thing_of,
)
from voice.script.hearing.quantities import with_its_own_figure
from voice.script.hearing.relevance import MOVING, SURFACE
from voice.script.job import CallJob

_DESCRIBING = frozenset({"de", "del", "el", "la", "los", "las", "solo", "son", "es"})
_REQUESTS = frozenset({Hint.ADDING, Hint.ASKING, Hint.DROPPING, Hint.INSTEAD})
_THINGS = frozenset({JOB, ROOM, SURFACE, "pieza"})
_OBJECTING = frozenset({Topic.AMENDMENT, Topic.CORRECTION})


def as_meant(brief: Brief, answer: Utterance, topic: Topic, job: CallJob) -> Brief:
    objects = topic in _OBJECTING or Cue.NO in answer.cues
    read = [each for each in with_pronouns(brief, answer, job) if not _only_wonders(each, answer, job)]
    if topic in (Topic.SUMMARY, Topic.CORRECTION):
        read = [meant for each in read for meant in _unless_it_remeasures(each, answer, job)]
    read = [as_an_alternative(with_its_own_figure(each, answer, job), answer, job) for each in read]
    jobs = [meant for each in read for meant in _meant(each, answer, job, objects)]
    return replace(brief, actuaciones=(*jobs, *supplanted(jobs, answer, job)))


def _unless_it_remeasures(each: Actuacion, answer: Utterance, job: CallJob) -> Iterator[Actuacion]:
    """To the job as it is read back, "son diez metros de pared, no ocho" corrects a figure and builds no wall."""
    lead_in = answer.lead_in(each.source.start)
    is_a_unit = bool(lead_in) and lead_in[-1] == "de" and any(f.end < each.source.start for f in sizes_in(answer))
    asks = Hint.ADDING in answer.hints or "y" in lead_in[:1] or any(map(is_infinitive, lead_in))
    measured = [work for work in job.works if work.unidad is not Unidad.UD and not job.wholes]
    if job.holds(each.key) or job.is_whole(each.key) or asks or not (is_a_unit and measured):
        yield each
    elif len(twins := [work for work in measured if stems(each.source.matched) & stems(work.label)]) == 1:
        yield from [] if each.places or not each.quantity else [_as_that(each, twins[0])]
    elif not is_guessed(each):
        yield each


def _only_wonders(each: Actuacion, answer: Utterance, job: CallJob) -> bool:
    """ "¿Cuánto estaríamos sin baño?" and "¿hay que sacar los muebles?" change nothing."""
    clause, is_held = answer.clause_at(each.source.start), job.is_whole(each.key) or job.holds(each.key)
    doubts_the_job = is_held and each.stance is not Stance.WANTED and not answer.hints_in(clause) & _REQUESTS
    asks_if_needed = answer.words_in(clause)[:2] in (["hay", "que"], ["tengo", "que"], ["tenemos", "que"])
    return answer.asks_at(each.source.end) and (doubts_the_job or asks_if_needed)


def _meant(each: Actuacion, answer: Utterance, job: CallJob, objects: bool) -> Iterator[Actuacion]:
    clause = answer.clause_at(each.source.start)
    words, requests = answer.words_in(clause), bool(answer.hints_in(clause) & _REQUESTS)
    if job.is_whole(each.key) or job.holds(each.key) or each.key not in job.setting.book.recipes:
        yield each
    elif each.stance is not Stance.WANTED:
        namesake = _namesake(each, job) if each.stance is Stance.DISCARDED else None
        yield _as_that(each, namesake) if namesake else each
    elif job.wholes:
        if not (is_guessed(each) and _lacks_its_room(each, job)):
            yield _in_each_room(each, answer, job) if Hint.EACH in answer.hints_in(clause) else each
    elif restated := _restated(each, answer, job):
        yield _as_that(each, restated)
    elif requests or not _is_out_of_place(each, job):
        is_new = requests or objects or words[0] == "y" or any(word.startswith("nuev") for word in words)
        describes = not is_new and (words[0] in _DESCRIBING or _counts_a_twin(each, job))
        yield from _beside_the_work(each, answer, job, describes=describes)


def _namesake(each: Actuacion, job: CallJob) -> shapes.Actuacion | None:
    """Where units are to be painted, "los muebles no" refuses that, and not new ones."""
    named = [work for work in job.works if stems(each.source.matched) & nouns_of(work)]
    acts_on_it = len(named) == 1 and named[0].label != thing_of(named[0])
    return named[0] if acts_on_it and not takes_its_thing_away(named[0]) else None


def _restated(each: Actuacion, answer: Utterance, job: CallJob) -> shapes.Actuacion | None:
    """The job whose own words these are: "los muebles en gris" of painting them, "pintar sí" of painting a façade."""
    clause = answer.clause_at(each.source.start)
    tokens = answer.tokens[clause[0].first : clause[-1].stop]
    joints = [token.start for token in tokens if token.text == "y"]
    start = max((at for at in joints if at < each.source.start), default=tokens[0].start)
    end = min((at for at in joints if at > each.source.start), default=tokens[-1].end)
    words = [token.text for token in tokens if start <= token.start < end]
    # A room is the object of "pintar el pasillo", but only the place of "las puertas del pasillo".
    named = (name for name in answer.names if ROOM not in name.meanings or any(map(is_infinitive, words)))
    things = [
        name.source.matched for name in named if start <= name.source.start < end and _THINGS & name.meanings.keys()
    ]
    told = [stems(word) for word in (each.source.matched, *things, *filter(is_infinitive, words))]
    adds = answer.hints_in(clause) & _REQUESTS - {Hint.DROPPING} or (words[0] == "y" and any(map(is_infinitive, words)))
    if adds or asks_for_another(each, answer) or any(word.startswith("nuev") for word in words):
        return None
    acting = (work for work in job.works if work.label != thing_of(work))
    return next((work for work in acting if all(said and said <= stems(work.label) for said in told)), None)


def _lacks_its_room(each: Actuacion, job: CallJob) -> bool:
    """In a bathroom or a wardrobe, a "barra" is no kitchen bar."""
    recipe = job.setting.book.recipes[each.key]
    is_named = each.places or stems(each.source.matched) & stems(recipe.label)
    return recipe.exclusive and not is_named and not any(room.among(recipe.rooms) for room in job.prefs.rooms)


def _is_out_of_place(each: Actuacion, job: CallJob) -> bool:
    """A railing that "se mueve" moves no bathroom."""
    return bool(job.works) and (_lacks_its_room(each, job) or (each.key == MOVING and not each.places))


def _counts_a_twin(each: Actuacion, job: CallJob) -> bool:
    return bool(each.quantity) and any(stems(each.source.matched) & stems(other.label) for other in job.works)


def _beside_the_work(each: Actuacion, answer: Utterance, job: CallJob, *, describes: bool) -> Iterator[Actuacion]:
    """Said of a false ceiling, "de pladur" is no partition, and "el tabique tiene 9 metros" is no new one."""
    recipe, said = job.setting.book.recipes[each.key], stems(each.source.matched)
    twins = [other for other in job.works if said & stems(other.label) and other.unidad is recipe.unidad]
    if twins and (describes or (each.quantity and each.metric)):
        yield from [_as_that(each, twins[0])] if each.quantity else []
        return
    names = (name for name in answer.names if name.source.overlaps(each.source))
    is_a_thing = recipe.unidad is Unidad.UD and any(JOB in name.meanings for name in names)
    if not (describes and job.works) or is_a_thing or said & stems(recipe.label):
        yield each


def _as_that(each: Actuacion, held: shapes.Actuacion) -> Actuacion:
    return replace(each, key=held.key, places=())


def _in_each_room(each: Actuacion, answer: Utterance, job: CallJob) -> Actuacion:
    """ "Con mampara los dos"."""
    recipe = job.setting.book.recipes[each.key]
    rooms = [room for room in job.rooms if room.among(recipe.rooms)]
    is_a_total = each.quantity and not (each.quantity.value == 1 and "cada " in answer.text)
    if recipe.unidad is not Unidad.UD or len(rooms) < 2 or len({room.tipo for room in rooms}) > 1 or is_a_total:
        return each
    return replace(each, places=(Place(rooms[0].tipo, None),), quantity=Stated(Decimal(len(rooms)), each.source))
