"""The reader does not see the job, so it takes talk of the work in hand for other work. This puts that right."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from interpretation.renovation.brief import Actuacion, Brief, Manner, Place, Stance, Stated
from interpretation.renovation.vocabulary import JOB, ROOM
from interpretation.text.evidence import TextSource
from interpretation.text.folding import fold
from interpretation.text.inflection import is_infinitive
from plano.budget.vocabulary import Unidad
from voice.preferences import shapes
from voice.preferences.follow_ups import read_follow_up
from voice.script.blocks import Topic
from voice.script.cues import Cue, Hint, Utterance
from voice.script.hearing.figures import Figure, figures_in, sizes_in
from voice.script.hearing.naming import (
    is_guessed,
    nouns_of,
    stems,
    takes_its_thing_away,
    thing_of,
    verb_before_a_pronoun,
)
from voice.script.hearing.relevance import MOVING, RULE, SURFACE
from voice.script.job import Job

_DESCRIBING = frozenset({"de", "del", "el", "la", "los", "las", "solo", "son", "es"})
_ANOTHER = frozenset({"un", "una", "unos", "unas", "otro", "otra", "otros", "otras"})
_REQUESTS = frozenset({Hint.ADDING, Hint.ASKING, Hint.DROPPING, Hint.INSTEAD})
_THINGS = frozenset({JOB, ROOM, SURFACE, "pieza"})
_OBJECTING = frozenset({Topic.AMENDMENT, Topic.CORRECTION})


def as_meant(brief: Brief, answer: Utterance, topic: Topic, job: Job) -> Brief:
    objects = topic in _OBJECTING or Cue.NO in answer.cues
    read = _with_pronouns(brief, answer, job)
    jobs = [meant for each in read for meant in _meant(_with_its_own_figure(each, answer, job), answer, job, objects)]
    return replace(brief, actuaciones=(*jobs, *_supplanted(jobs, answer, job)))


def _with_pronouns(brief: Brief, answer: Utterance, job: Job) -> list[Actuacion]:
    """Of a railing, "solo pintarla" is read again as "pintar barandilla"."""
    jobs, is_struck = list(brief.actuaciones), any(each.source.rule == RULE for each in brief.actuaciones)
    for token in answer.tokens if is_struck and len(job.works) == 1 else ():
        source = answer.cite(token.start, token.end, RULE)
        struck = [each for each in jobs if each.stance is Stance.DISCARDED]
        if (verb := verb_before_a_pronoun(token.text)) and not any(each.source.overlaps(source) for each in struck):
            again = read_follow_up(f"{verb} {thing_of(job.works[0]).lower()}", job.prefs, job.setting).actuaciones
            if len(again) == 1 and again[0].stance is Stance.WANTED and again[0].key != job.works[0].key:
                asked = [each for each in jobs if answer.hints_in(answer.clause_at(each.source.start)) & {Hint.ADDING}]
                return [*struck, Actuacion(again[0].key, source), *asked]
    return jobs


def _with_its_own_figure(each: Actuacion, answer: Utterance, job: Job) -> Actuacion:
    """A figure of an earlier sentence is of the work in hand, and a count beside a job's name is its own."""
    opening, recipe = answer.text.rfind(". ", 0, each.source.start), job.setting.book.recipes.get(each.key)
    if each.quantity and each.quantity.source.start < opening:
        own = [figure for figure in figures_in(answer) if opening < figure.start < each.quantity.source.end]
        each = replace(each, quantity=_stated(own[0], answer) if len(own) == 1 else None)
    if each.quantity and (mended := _after_a_correction(each.quantity.source, answer)):
        each = replace(each, quantity=_stated(mended, answer))
    if (
        each.quantity
        or each.stance is not Stance.WANTED
        or not recipe
        or recipe.whole
        or recipe.unidad is not Unidad.UD
    ):
        return each
    is_a_verb = is_infinitive(fold(each.source.matched))
    for figure in sizes_in(answer):
        is_beside = figure.end + 1 == each.source.start or (is_a_verb and each.source.end + 1 == figure.start)
        if is_beside and not (figure.unit or figure.is_money or figure.stands_alone):
            return replace(each, quantity=_stated(figure, answer), counted=True, metric=False, several=False)
    return each


def _after_a_correction(added_up: TextSource, answer: Utterance) -> Figure | None:
    """The last figure of "catorce, espera... quince", which the reader may take for a list."""
    within = [figure for figure in figures_in(answer) if added_up.start <= figure.start < added_up.end]
    corrections = (answer.span(piece)[0] for piece in answer.pieces if piece.cue is Cue.CORRECTION)
    return within[-1] if len(within) == 2 and any(within[0].end <= at < within[1].start for at in corrections) else None


def _stated(figure: Figure, answer: Utterance) -> Stated[Decimal]:
    return Stated(figure.value, answer.cite(figure.start, figure.end, RULE))


def _supplanted(jobs: list[Actuacion], answer: Utterance, job: Job) -> Iterator[Actuacion]:
    """ "El papel no es ponerlo, es quitarlo" and "corredera en vez de normal" do another job on the same thing."""
    if Hint.ADDING in answer.hints or not (Cue.NO in answer.cues or Hint.INSTEAD in answer.hints):
        return
    spoken_of, recipes = {each.key for each in jobs}, job.setting.book.recipes
    new = (each for each in jobs if each.stance is Stance.WANTED and each.key in recipes and not job.holds(each.key))
    for each in new:
        things = stems(recipes[each.key].label)
        rivals = [work for work in job.works if stems(thing_of(work).partition(" ")[0]) & things]
        if len(rivals) == 1 and rivals[0].key not in spoken_of and not _asks_for_another(each, answer):
            yield Actuacion(rivals[0].key, each.source, Stance.DISCARDED)


def _meant(each: Actuacion, answer: Utterance, job: Job, objects: bool) -> Iterator[Actuacion]:
    clause = answer.clause_at(each.source.start)
    words = answer.words_in(clause)
    requests = bool(answer.hints_in(clause) & _REQUESTS)
    is_held = job.is_whole(each.key) or job.holds(each.key)
    if answer.asks_at(each.source.end) and is_held and each.stance is not Stance.WANTED and not requests:
        return  # "¿Cuánto estaríamos sin baño?"
    thinks_again = answer.cues & {Cue.REGRET, Cue.CORRECTION, Cue.NO} and Hint.ADDING not in answer.hints
    if thinks_again and not (is_held or each.manner):
        each = replace(each, manner=Manner.INSTEAD)
    if each.manner is Manner.MORE and not answer.hints & {Hint.MORE, Hint.ADDING}:
        each = replace(each, manner=None)
    if is_held or each.key not in job.setting.book.recipes:
        yield replace(each, stance=Stance.DISCARDED) if _wants_the_plain_one(each, answer, job) else each
    elif each.stance is not Stance.WANTED:
        namesake = _namesake(each, job) if each.stance is Stance.DISCARDED else None
        yield _as_that(each, namesake) if namesake else each
    elif job.wholes:
        if not (is_guessed(each) and _lacks_its_room(each, job)):
            yield _in_each_room(each, answer, job) if Hint.EACH in answer.hints_in(clause) else each
    elif restated := _restated(each, answer, job):
        yield from [_as_that(each, restated)] if each.quantity else []
    elif requests or not _is_out_of_place(each, job):
        is_new = requests or objects or words[0] == "y" or any(word.startswith("nuev") for word in words)
        describes = not is_new and (words[0] in _DESCRIBING or _counts_a_twin(each, job))
        yield from _beside_the_work(each, answer, job, describes=describes)


def _wants_the_plain_one(each: Actuacion, answer: Utterance, job: Job) -> bool:
    """Of a wall-hung toilet, "el váter ponlo normal" leaves the one that a whole bathroom has."""
    names = (
        name.meanings[JOB].value for name in answer.names if JOB in name.meanings and name.source.overlaps(each.source)
    )
    is_the_plain_ones_name = job.holds(each.key) and job.setting.book.recipes[each.key].replaces & (
        set(names) - {each.key}
    )
    return bool(job.wholes and is_the_plain_ones_name) and Hint.ORDINARY in answer.hints


def _namesake(each: Actuacion, job: Job) -> shapes.Actuacion | None:
    """Where units are to be painted, "los muebles no" refuses that, and not new ones."""
    named = [work for work in job.works if stems(each.source.matched) & nouns_of(work)]
    acts_on_it = len(named) == 1 and named[0].label != thing_of(named[0])
    return named[0] if acts_on_it and not takes_its_thing_away(named[0]) else None


def _restated(each: Actuacion, answer: Utterance, job: Job) -> shapes.Actuacion | None:
    """The job whose own words these are: "los muebles en gris" of painting them, "pintar sí" of painting a façade."""
    clause = answer.clause_at(each.source.start)
    tokens = answer.tokens[clause[0].first : clause[-1].stop]
    joints = [token.start for token in tokens if token.text == "y"]
    start = max((at for at in joints if at < each.source.start), default=tokens[0].start)
    end = min((at for at in joints if at > each.source.start), default=tokens[-1].end)
    words = [token.text for token in tokens if start <= token.start < end]
    things = [n.source.matched for n in answer.names if start <= n.source.start < end and _THINGS & n.meanings.keys()]
    told = [stems(word) for word in (each.source.matched, *things, *filter(is_infinitive, words))]
    adds = answer.hints_in(clause) & _REQUESTS or (words[0] == "y" and any(map(is_infinitive, words)))
    if adds or _asks_for_another(each, answer) or any(word.startswith("nuev") for word in words):
        return None
    acting = (work for work in job.works if work.label != thing_of(work))
    return next((work for work in acting if all(said and said <= stems(work.label) for said in told)), None)


def _asks_for_another(each: Actuacion, answer: Utterance) -> bool:
    return not _ANOTHER.isdisjoint(answer.lead_in(each.source.start)[-1:])


def _lacks_its_room(each: Actuacion, job: Job) -> bool:
    """In a bathroom or a wardrobe, a "barra" is no kitchen bar."""
    recipe = job.setting.book.recipes[each.key]
    is_named = each.places or stems(each.source.matched) & stems(recipe.label)
    return recipe.exclusive and not is_named and not any(room.among(recipe.rooms) for room in job.prefs.rooms)


def _is_out_of_place(each: Actuacion, job: Job) -> bool:
    """A railing that "se mueve" moves no bathroom."""
    return bool(job.works) and (_lacks_its_room(each, job) or (each.key == MOVING and not each.places))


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
