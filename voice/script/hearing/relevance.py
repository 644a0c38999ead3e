"""An answer's brief in the light of its question: without what is only mentioned, and with what goes without saying."""

import re
from dataclasses import replace

from interpretation.renovation.brief import Actuacion, Brief, Stance, Taste
from interpretation.renovation.vocabulary import JOB, MATERIAL, Vocabulary
from interpretation.text.evidence import TextSource
from interpretation.text.inflection import is_infinitive
from plano.budget.recipes import cookbook
from plano.budget.rooms import WET
from plano.budget.vocabulary import Categoria
from voice.preferences.follow_ups import follow_up_changes
from voice.preferences.views import PARTITION
from voice.script.blocks import OPEN, Topic
from voice.script.cues import Cue, Hint, Utterance, stray_words
from voice.script.job import CallJob

CLOSED = frozenset(
    {Topic.M2, Topic.CALIDAD, Topic.ESTRUCTURAL, Topic.URGENCIA, Topic.TARGET, Topic.QUANTITY, Topic.BATHROOMS}
    | {Topic.FAREWELL}
)
"""Questions that do not ask what is to be done. The last stands for any that is off the script."""
MOVING, DEMOLITION, NEW_PARTITION = "mover_humedo", "tirar_tabique", "tabique_nuevo"
SURFACE, WORKTOP = "superficie", "encimera"
_ONE = re.compile(r"(?:y )?(?:(?:con )?una?|con (?:el|la|su)) ")
_SO_THAT = re.compile(r"(?:^|\by |\bpara )que ")
RULE = "llamada.respuesta"


def relevant(brief: Brief, answer: Utterance, topic: Topic, job: CallJob) -> Brief:
    """In "cuanto antes, que la caldera falla" the boiler is a reason, and in "la cocina no se mueve" no room goes."""
    brief = _without_echoes(_with_plain_names(brief, answer, topic, job), answer, topic, job)
    if topic not in CLOSED:
        return brief
    if topic is Topic.ESTRUCTURAL and Hint.BUILDING not in answer.hints:
        jobs = (replace(each, key=DEMOLITION) if each.key == NEW_PARTITION else each for each in brief.actuaciones)
        brief = replace(brief, actuaciones=tuple(jobs))
    hints, corrects = answer.hints, Cue.CORRECTION in answer.cues
    held = {each.key for each in job.prefs.actuaciones}

    def stands(each: Actuacion) -> bool:
        if job.is_structural(each.key) and topic is Topic.ESTRUCTURAL:
            return each.stance is not Stance.DISCARDED or each.key in held
        if each.stance is Stance.DISCARDED:
            spares = job.is_whole(each.key) or topic is Topic.ESTRUCTURAL
            return corrects or Hint.DROPPING in hints or not spares
        if job.is_whole(each.key):
            return Hint.ADDING in hints or (corrects and Hint.ONLY in hints)
        clauses = answer.clauses()
        so_far = clauses[: clauses.index(answer.clause_at(each.source.start)) + 1]
        asks = Hint.ADDING in hints or any(Hint.ASKING in answer.hints_in(clause) for clause in so_far)
        return corrects or asks or (each.key in held and bool(each.quantity))

    unpriced = brief.unpriced if Hint.ADDING in hints else ()
    return replace(brief, actuaciones=tuple(filter(stands, brief.actuaciones)), unpriced=unpriced)


def _with_plain_names(brief: Brief, answer: Utterance, topic: Topic, job: CallJob) -> Brief:
    """An answer is too short for the reader to be sure that "una chimenea de leña" is asked for by its name."""
    is_unanswered = topic is Topic.WORKS and not (brief.actuaciones or brief.unpriced)
    for name in (name for name in answer.names if JOB in name.meanings):
        key, lead_in = name.meanings[JOB].value, answer.text[: name.source.start].lower()
        if key not in job.setting.book.recipes or any(each.key == key for each in brief.actuaciones):
            continue
        within = [words for words in brief.unpriced if words.overlaps(name.source)]
        is_a_phrase = " " in name.source.matched and (
            is_unanswered or name.source.matched in (w.matched for w in within)
        )
        if is_a_phrase or (within and _ONE.fullmatch(lead_in[within[0].start :])):
            rest = tuple(words for words in brief.unpriced if words not in within)
            brief = replace(brief, actuaciones=(*brief.actuaciones, Actuacion(key, name.source)), unpriced=rest)
    return brief


def _without_echoes(brief: Brief, answer: Utterance, topic: Topic, job: CallJob) -> Brief:
    """ "Lacadas en blanco", of the doors in hand, asks for no kitchen units, and a material is no job to value."""
    unpriced = (words for words in brief.unpriced if topic is Topic.WORKS or _is_requested(words, answer))
    brief = replace(brief, unpriced=tuple(unpriced))
    # A colour such as "piedra", or what the windows are made of, stays in the description.
    placed = (
        taste
        for taste in brief.materials
        if taste.surface or taste.stance is Stance.DISCARDED or topic is Topic.MATERIALS
    )
    brief = replace(brief, materials=tuple(placed))
    asks = answer.hints & {Hint.ADDING, Hint.ASKING} or any(SURFACE in name.meanings for name in answer.names)
    if job.wholes or asks or not job.works:
        return brief
    keys = {each.key for each in job.works} | {each.key for each in brief.actuaciones}

    def brings_a_job(taste: Taste) -> bool:
        after = job.after(follow_up_changes(replace(brief, materials=(taste,)), job.prefs, job.setting))
        return not keys.issuperset(each.key for each in after.works)

    return replace(brief, materials=tuple(taste for taste in brief.materials if not brings_a_job(taste)))


def _is_requested(words: TextSource, answer: Utterance) -> bool:
    """ "Y tapizar el sofá" is. "Que aíslen del ruido" only describes, and stays in the description."""
    clause = [piece for piece in answer.clause_at(words.start) if answer.span(piece)[0] < words.end]
    if not clause or _SO_THAT.search(answer.text[answer.span(clause[0])[0] : words.end].lower()):
        return False
    if answer.hints_in(clause) & {Hint.ADDING, Hint.ASKING}:
        return True
    describes = any(
        name.source.end == words.end and name.meanings.keys() & {MATERIAL, SURFACE} for name in answer.names
    )
    lead_in = [token.text for token in answer.tokens[clause[0].first : clause[-1].stop] if token.start <= words.start]
    opens = any(word in ("un", "una", "unos", "unas") or is_infinitive(word) for word in lead_in[-2:])
    return opens and not describes and "para" not in lead_in[-2:]


def completed(brief: Brief, answer: Utterance, topic: Topic, structural: bool | None, job: CallJob) -> Brief:
    if topic is Topic.ESTRUCTURAL and structural:
        return _with_structural_work(brief, answer, job)
    brief = _on_the_worktop(brief, answer, job) if topic in OPEN and not brief.materials else brief
    return _on_the_floor(brief, answer, job) if topic is Topic.MATERIALS else brief


def _on_the_worktop(brief: Brief, answer: Utterance, job: CallJob) -> Brief:
    """ "De granito" is of the worktop that the clause names, or that is the first job in hand."""
    laid_as = job.setting.lexicon.derive(Vocabulary).surfaces
    for name in answer.names if not (answer.denies or answer.is_question) else ():
        entry, clause = name.meanings.get(MATERIAL), answer.clause_at(name.source.start)
        things = {other.meanings[JOB].value for other in answer.names_in(clause) if JOB in other.meanings}
        is_of_it = (things or {each.key for each in job.prefs.actuaciones[:1]}) == {WORKTOP}
        if entry and is_of_it and (value := laid_as.get(entry.value, {}).get(Categoria.ENCIMERA)):
            unpriced = tuple(words for words in brief.unpriced if not words.overlaps(name.source))
            return replace(brief, materials=(Taste(value, name.source, surface=Categoria.ENCIMERA),), unpriced=unpriced)
    return brief


def _with_structural_work(brief: Brief, answer: Utterance, job: CallJob) -> Brief:
    """A yes that names no work is a partition, and "sí, el baño" moves the bathroom."""
    if any(job.is_structural(each.key) and each.stance is Stance.WANTED for each in brief.actuaciones):
        return brief
    wet = [room for room in brief.rooms if room.place.tipo in WET]
    words = stray_words(answer.pieces)
    moves = len(wet) == words == 1 or Hint.MOVING in answer.hints
    if recipe := cookbook(job.setting.book).called(MOVING if moves else PARTITION):
        source = answer.cite(0, len(answer.text), RULE)
        work = Actuacion(recipe.key, source, places=tuple(room.place for room in wet[:1]) if moves else ())
        others = (each for each in brief.actuaciones if each.key != recipe.key)
        return replace(brief, actuaciones=(*others, work))
    return brief


def _on_the_floor(brief: Brief, answer: Utterance, job: CallJob) -> Brief:
    """The question gives the floor as its example, so a material with no surface of its own is the floor's."""
    if any(name.meanings.keys() & {JOB, SURFACE, "pieza"} and MATERIAL not in name.meanings for name in answer.names):
        return brief
    laid_as = job.setting.lexicon.derive(Vocabulary).surfaces
    read = {taste.source.start: taste for taste in brief.materials}
    tastes = []
    for name in answer.names:
        entry, taste = name.meanings.get(MATERIAL), read.pop(name.source.start, None)
        floor = entry and laid_as.get(entry.value, {}).get(Categoria.SUELO)
        if floor and (taste or not (brief.materials or answer.cues & {Cue.NO, Cue.DONT_KNOW} or answer.is_question)):
            taste = replace(taste or Taste(floor, name.source), value=floor, surface=Categoria.SUELO)
        tastes += [taste] if taste else []
    return replace(brief, materials=(*tastes, *read.values()))
