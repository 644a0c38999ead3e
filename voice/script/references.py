"""The reader does not see the job, so it takes talk of the work in hand for other work. This puts that right."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from interpretation.renovation.brief import Actuacion, Brief, Manner, Place, Stance, Stated
from interpretation.renovation.vocabulary import JOB
from interpretation.text.evidence import TextSource
from interpretation.text.folding import fold
from plano.budget.vocabulary import Unidad
from voice.preferences import shapes
from voice.preferences.layout import rooms_at
from voice.script.cues import Hint, Utterance
from voice.script.job import Job
from voice.script.relevance import MOVING, RULE

STEM = 5
"""Words that begin with as many letters alike are one: "mueble" and "muebles"."""
_DESCRIBING = frozenset({"de", "del", "el", "la", "los", "las", "solo", "son", "es"})
_REQUESTS = frozenset({Hint.ADDING, Hint.ASKING, Hint.DROPPING, Hint.INSTEAD})
_STRIKES_OUT = re.compile(r"(?:quit|borr|elimin|cancel|anul|olvid|sac)[ae](?:me)?l[oa]s?")
_DENIED = re.compile(r" no(?:[,.]| que | porque |$)")
_GIVING_UP = (
    r"(?:ya no (?:quiero|queremos)|(?<!no )(?:quita|borra|elimina|cancela|olvida))"
    r" (?:lo de )?(?:el|la|los|las|lo del) {0}(?=[,.]|$)"
    r"|\b(?:el|la) {0},? (?:mejor )?(?:dejal[oa]|dejel[oa]|quital[oa]|ya no)(?=[,.]|$)"
)


def as_meant(brief: Brief, answer: Utterance, job: Job) -> Brief:
    jobs = [meant for each in brief.actuaciones for meant in _meant(each, answer, job)]
    return replace(brief, actuaciones=(*jobs, *_given_up(jobs, brief, answer, job)))


def _given_up(read: list[Actuacion], brief: Brief, answer: Utterance, job: Job) -> Iterator[Actuacion]:
    """What the job holds, by the first word of its name, which the reader may miss: "ya no quiero el cerramiento"."""
    text = fold(answer.text)
    nouns = [fold(each.label).partition(" ")[0] for each in job.works]
    for each, noun in zip(job.works, nouns, strict=True):
        if nouns.count(noun) == 1 and not read and (found := re.search(_GIVING_UP.format(re.escape(noun)), text)):
            yield Actuacion(each.key, TextSource.cite(answer.text, *found.span(), RULE), Stance.DISCARDED)
    for room in brief.rooms if not read and len(job.sites) > 1 else ():
        recipe, noun = job.whole_for(room.place.tipo), fold(room.source.matched).split()[-1]
        is_held = job.prefs.whole_rooms.intersection(rooms_at(job.prefs, [room.place]))
        if recipe and is_held and re.search(_GIVING_UP.format(re.escape(noun)), text):
            yield Actuacion(recipe.key, room.source, Stance.DISCARDED, (room.place,))


def _meant(each: Actuacion, answer: Utterance, job: Job) -> Iterator[Actuacion]:
    clause = answer.clause_at(each.source.start)
    words = [token.text for token in answer.tokens[clause[0].first : clause[-1].stop]]
    requests = bool(answer.hints_in(clause) & _REQUESTS)
    if each.quantity and ". " in answer.text[each.quantity.source.end : each.source.start]:
        each = replace(each, quantity=None)
    noun = fold(each.source.matched).partition(" ")[0]
    namesakes = [other for other in job.works if other.key == each.key]
    namesakes = namesakes or [other for other in job.works if fold(other.label).partition(" ")[0] == noun]
    if len(namesakes) == 1 and _is_struck_out(each, answer):
        each = replace(each, key=namesakes[0].key, stance=Stance.DISCARDED)
    is_held = job.is_whole(each.key) or any(other.key == each.key for other in job.works)
    if answer.asks_at(each.source.end) and is_held and each.stance is not Stance.WANTED and not requests:
        return  # "¿Cuánto estaríamos sin baño?"
    if each.manner is Manner.MORE and not answer.hints & {Hint.MORE, Hint.ADDING}:
        each = replace(each, manner=None)
    if (
        any(other.key == each.key for other in job.works)
        or each.stance is not Stance.WANTED
        or job.is_whole(each.key)
        or each.key not in job.setting.book.recipes
    ):
        yield each
    elif job.wholes:
        yield _in_each_room(each, answer, job) if Hint.EACH in answer.hints_in(clause) else each
    elif requests or not _is_out_of_place(each, job):
        is_new = requests or words[0] == "y" or any(word.startswith("nuev") for word in words)
        describes = not is_new and (words[0] in _DESCRIBING or _counts_a_twin(each, job))
        yield from _beside_the_work(each, answer, job, describes=describes)


def _is_struck_out(each: Actuacion, answer: Utterance) -> bool:
    """Whether a bare no or a later pronoun takes a thing out, with nothing else named between: "el aire, quítalo"."""
    later = [
        name.source.start for name in answer.names if JOB in name.meanings and name.source.start >= each.source.end
    ]
    reach = (token for token in answer.tokens if each.source.end <= token.start < min(later, default=len(answer.text)))
    if _DENIED.match(answer.text, each.source.end):
        return True
    return any(_STRIKES_OUT.fullmatch(token.text) for token in reach)


def _is_out_of_place(each: Actuacion, job: Job) -> bool:
    """A wardrobe's "barra" is no kitchen bar, and a railing that "se mueve" moves no bathroom."""
    recipe = job.setting.book.recipes[each.key]
    lacks_a_room = recipe.exclusive and not any(room.among(recipe.rooms) for room in job.prefs.rooms)
    is_named = stems(each.source.matched) & stems(recipe.label) and not recipe.structural
    return bool(job.works) and (lacks_a_room or each.key == MOVING) and not (each.places or is_named)


def _counts_a_twin(each: Actuacion, job: Job) -> bool:
    return bool(each.quantity) and any(stems(each.source.matched) & stems(other.label) for other in job.works)


def _beside_the_work(each: Actuacion, answer: Utterance, job: Job, *, describes: bool) -> Iterator[Actuacion]:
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


def _in_each_room(each: Actuacion, answer: Utterance, job: Job) -> Actuacion:
    """ "Con mampara los dos"."""
    recipe = job.setting.book.recipes[each.key]
    rooms = [room for room in job.rooms if room.among(recipe.rooms)]
    is_a_total = each.quantity and not (each.quantity.value == 1 and "cada " in answer.text)
    if recipe.unidad is not Unidad.UD or len(rooms) < 2 or len({room.tipo for room in rooms}) > 1 or is_a_total:
        return each
    return replace(each, places=(Place(rooms[0].tipo, None),), quantity=Stated(Decimal(len(rooms)), each.source))


def stems(text: str) -> set[str]:
    return {word[:STEM] for word in re.findall(r"\w+", fold(text)) if len(word) >= STEM}
