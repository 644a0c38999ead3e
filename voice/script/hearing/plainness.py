"""The reader finds work wherever words allow it. In a call, the job changes only by words that plainly change it."""

import re
from dataclasses import replace
from itertools import pairwise, takewhile

from interpretation.renovation.brief import Actuacion, Brief, Manner, Stance
from interpretation.renovation.vocabulary import JOB, MATERIAL
from interpretation.text.evidence import TextSource
from interpretation.text.folding import fold
from interpretation.text.inflection import is_infinitive
from voice.script.blocks import Topic
from voice.script.cues import Cue, Hint, Utterance
from voice.script.hearing.naming import nouns_of, stems, takes_its_thing_away
from voice.script.hearing.relevance import CLOSED, SURFACE
from voice.script.job import CallJob

_REQUESTS = frozenset({Hint.ADDING, Hint.ASKING, Hint.INSTEAD})
_DENIALS = frozenset({Cue.NO, Cue.ERASE, Cue.AGAINST, Cue.CORRECTION, Cue.REGRET, Cue.DONT_KNOW})
_OBJECTIONS = frozenset({Hint.DROPPING, Hint.INSTEAD, Hint.ONLY, Hint.SPARING})
_INVITING_CHANGES = frozenset({Topic.AMENDMENT, Topic.SUMMARY, Topic.CORRECTION})
_INVITING_WORK = frozenset({Topic.WORKS, Topic.STAR, Topic.ESTRUCTURAL, *_INVITING_CHANGES})
_INTRODUCING = frozenset({"un", "una", "unos", "unas", "su", "sus", "con", "y", "otro", "otra"})
_DEFINITE = frozenset({"el", "la", "los", "las"})
_RATHER_THAN = (" que ", " que el ", " que la ", " antes que ")
_PARTICIPLE = re.compile(r"\w+[ai]d[oa]s?")
_REASON = re.compile(r"(?:, que|\bporque) [^,.;]*", re.IGNORECASE)


def without_reasons(answer: Utterance) -> str:
    """The text to read, with its offsets: "laminado, que el perro raya el parquet" chooses no parquet."""
    materials = [name.source for name in answer.names if MATERIAL in name.meanings]

    def blanked(reason: re.Match[str]) -> str:
        follows_a_choice = any(each.end <= reason.start() for each in materials)
        leads = (answer.text[: each.start] for each in materials if reason.start() < each.start < reason.end())
        asks = answer.hints_in(answer.clause_at(reason.end() - 1)) & _REQUESTS
        is_a_reason = follows_a_choice and not asks and any(lead.endswith((" el ", " la ")) for lead in leads)
        return " " * len(reason[0]) if is_a_reason else reason[0]

    return _REASON.sub(blanked, answer.text)


def plain(brief: Brief, answer: Utterance, topic: Topic, yes: bool | None, job: CallJob) -> Brief:
    held = {each.key for each in job.works}
    confirms = topic is Topic.CONFIRMATION and yes
    removals = {each.key for each in job.works if takes_its_thing_away(each)}
    denials = {Cue.NO} if confirms else _DENIALS
    objects = topic in _INVITING_CHANGES or bool(answer.cues & denials or answer.hints & _OBJECTIONS)
    wanted = {each.key for each in brief.actuaciones if each.stance is Stance.WANTED and not job.is_whole(each.key)}
    objects |= not held.issuperset(wanted)

    def stands(each: Actuacion) -> bool:
        if confirms and each.key in removals and not (Cue.NO in answer.cues or Hint.SPARING in answer.hints):
            return each.stance is Stance.WANTED  # "Sí, quita el gotelé."
        if each.key in held:
            return each.stance is Stance.WANTED or objects or (each.stance is Stance.DOUBTED and not confirms)
        if each.stance is not Stance.WANTED or job.is_whole(each.key) or topic in _INVITING_WORK:
            return True
        if confirms and held and not job.wholes and _only_tells_why(each, answer):
            return False
        return not (_is_in_passing(each.source, answer) or _only_describes(each, answer, job))

    # To narrow the job takes out all the rest, so it needs its word.
    says_so = answer.cues & {Cue.NO, Cue.DONE} or answer.hints & {Hint.ONLY, Hint.PARTIAL, Hint.INSTEAD}
    narrows = says_so and Hint.ADDING not in answer.hints
    jobs = (
        replace(each, manner=None) if each.manner is Manner.ONLY and not narrows else each
        for each in filter(stands, brief.actuaciones)
    )
    aside = [each for each in brief.materials if topic in CLOSED and answer.explains_at(each.source.start)]
    aside += [each for each in brief.materials if _is_in_passing(each.source, answer)]
    aside += [b for a, b in pairwise(brief.materials) if answer.text[a.source.end : b.source.start] in _RATHER_THAN]
    materials = (each for each in brief.materials if each.stance is not Stance.WANTED or each not in aside)
    return replace(brief, actuaciones=tuple(jobs), materials=tuple(materials))


def _is_in_passing(words: TextSource, answer: Utterance) -> bool:
    """It is what the job is to match, or what is there or somewhere else: "a juego con la tarima"."""
    lead_in = [piece for piece in answer.clause_at(words.start) if answer.span(piece)[1] <= words.start]
    if not lead_in or answer.hints & {Hint.ASKING} or Hint.MENTIONING not in answer.hints_in(lead_in):
        return False
    return not re.search(r"\by (?:un|una|unos|unas|con|el|la)\b", answer.text[answer.span(lead_in[0])[0] : words.start])


def _only_tells_why(each: Actuacion, answer: Utterance) -> bool:
    """After a yes to the job, a story adds nothing to it: "sí, el de arriba tuvo una fuga"."""
    clause, lead_in = answer.clause_at(each.source.start), answer.lead_in(each.source.start)
    goes_on = not {"y", "pero"}.isdisjoint(lead_in) or ". " in answer.text[: each.source.start]
    asks = answer.hints & _REQUESTS or (goes_on and any(map(is_infinitive, answer.words_in(clause))))
    is_listed = not {"y", "con"}.isdisjoint(lead_in[-3:]) and not answer.explains_at(each.source.start)
    return not (asks or is_listed)


def _only_describes(each: Actuacion, answer: Utterance, job: CallJob) -> bool:
    """A bare word is said of the work in hand ("corredera", "empotrados"), unless it is another job's own name."""
    recipe = job.setting.book.recipes.get(each.key)
    if job.wholes or not job.works or recipe is None or each.counted:
        return False
    clause = answer.clause_at(each.source.start)
    tokens = answer.tokens[clause[0].first : clause[-1].stop]
    lead_in = answer.lead_in(each.source.start)
    follows = takewhile(lambda word: word != "y", (token.text for token in tokens[len(lead_in) :]))
    asks = any(word.startswith("nuev") or is_infinitive(word) for word in (*lead_in, *follows))
    if asks or answer.hints_in(clause) & _REQUESTS:
        return False
    if lead_in[-2:-1] in (["de"], ["para"]) and lead_in[-1] in _DEFINITE:
        return True  # "El grifo de la ducha", "rejas para las ventanas".
    said = stems(each.source.matched)
    is_its_name = bool(said & stems(recipe.label))
    if _PARTICIPLE.fullmatch(fold(each.source.matched)) and not said & stems(recipe.label.partition(" ")[0]):
        return not _INTRODUCING.intersection(lead_in[-1:])
    if lead_in[-1:] == ["con"] and not is_its_name:
        return True  # "Con luz y mando", of a fan.
    follows_the_work = bool(lead_in) and any(stems(lead_in[-1]) & nouns_of(work) for work in job.works)
    if (_INTRODUCING | _DEFINITE).intersection(lead_in[-2:]) and not follows_the_work:
        return False
    if said & stems(recipe.label.partition(" ")[0]) or " " in each.source.matched:
        return False
    kinds = {kind for name in answer.names if name.source.start == each.source.start for kind in name.meanings}
    if kinds & {MATERIAL, SURFACE}:
        return False
    # What opens the answer, or follows the name of the work in hand, says how that work is wanted.
    qualifies = follows_the_work or clause == answer.clauses()[0]
    return JOB not in kinds or qualifies
