"""The reader finds work wherever words allow it. In a call, the job changes only by words that plainly change it."""

import re
from dataclasses import replace
from itertools import takewhile

from interpretation.renovation.brief import Actuacion, Brief, Manner, Stance
from interpretation.renovation.vocabulary import JOB, MATERIAL
from interpretation.text.evidence import TextSource
from interpretation.text.folding import fold
from interpretation.text.inflection import is_infinitive
from voice.script.blocks import Topic
from voice.script.cues import Cue, Hint, Utterance
from voice.script.job import Job
from voice.script.references import stems
from voice.script.relevance import SURFACE

_REQUESTS = frozenset({Hint.ADDING, Hint.ASKING, Hint.INSTEAD})
_DENIALS = frozenset({Cue.NO, Cue.ERASE, Cue.AGAINST, Cue.CORRECTION, Cue.REGRET, Cue.DONT_KNOW})
_OBJECTIONS = frozenset({Hint.DROPPING, Hint.INSTEAD, Hint.ONLY, Hint.SPARING})
_INVITING_CHANGES = frozenset({Topic.AMENDMENT, Topic.SUMMARY, Topic.CORRECTION})
_INVITING_WORK = frozenset({Topic.WORKS, Topic.STAR, Topic.ESTRUCTURAL, *_INVITING_CHANGES})
_INTRODUCING = frozenset(
    {"un", "una", "unos", "unas", "el", "la", "los", "las", "su", "sus", "con", "y", "otro", "otra"}
)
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


def plain(brief: Brief, answer: Utterance, topic: Topic, job: Job) -> Brief:
    held = {each.key for each in job.works}
    objects = topic in _INVITING_CHANGES or bool(answer.cues & _DENIALS or answer.hints & _OBJECTIONS)
    wanted = {each.key for each in brief.actuaciones if each.stance is Stance.WANTED and not job.is_whole(each.key)}
    objects |= not held.issuperset(wanted)

    def stands(each: Actuacion) -> bool:
        if each.key in held:
            return each.stance is not Stance.DISCARDED or objects
        if each.stance is not Stance.WANTED or job.is_whole(each.key) or topic in _INVITING_WORK:
            return True
        return not (_is_in_passing(each.source, answer) or _only_describes(each, answer, job))

    # To narrow the job takes out all the rest, so it needs its word.
    denies = answer.cues & {Cue.NO, Cue.DONE} and Hint.ADDING not in answer.hints
    narrows = denies or answer.hints & {Hint.ONLY, Hint.PARTIAL, Hint.INSTEAD}
    jobs = (
        replace(each, manner=None) if each.manner is Manner.ONLY and not narrows else each
        for each in filter(stands, brief.actuaciones)
    )
    materials = (
        taste
        for taste in brief.materials
        if taste.stance is not Stance.WANTED or not _is_in_passing(taste.source, answer)
    )
    return replace(brief, actuaciones=tuple(jobs), materials=tuple(materials))


def _is_in_passing(words: TextSource, answer: Utterance) -> bool:
    """It is what the job is to match, or what is there or somewhere else: "a juego con la tarima"."""
    lead_in = [piece for piece in answer.clause_at(words.start) if answer.span(piece)[1] <= words.start]
    if not lead_in or answer.hints & {Hint.ASKING} or Hint.MENTIONING not in answer.hints_in(lead_in):
        return False
    return not re.search(r"\by (?:un|una|unos|unas|con|el|la)\b", answer.text[answer.span(lead_in[0])[0] : words.start])


def _only_describes(each: Actuacion, answer: Utterance, job: Job) -> bool:
    """A bare word is said of the work in hand ("corredera", "empotrados"), unless it is another job's own name."""
    recipe = job.setting.book.recipes.get(each.key)
    if job.wholes or not job.works or recipe is None or each.counted:
        return False
    clause = answer.clause_at(each.source.start)
    tokens = answer.tokens[clause[0].first : clause[-1].stop]
    lead_in = [token.text for token in tokens if token.end <= each.source.start]
    follows = takewhile(lambda word: word != "y", (token.text for token in tokens[len(lead_in) :]))
    asks = any(word.startswith("nuev") or is_infinitive(word) for word in (*lead_in, *follows))
    if asks or answer.hints_in(clause) & _REQUESTS or _INTRODUCING.intersection(lead_in[-2:]):
        return False
    said = stems(each.source.matched)
    if said & stems(recipe.label.partition(" ")[0]) or " " in each.source.matched:
        return False
    kinds = {kind for name in answer.names if name.source.start == each.source.start for kind in name.meanings}
    if kinds & {MATERIAL, SURFACE}:
        return False
    is_half_a_name = bool(said & stems(recipe.label)) and clause == answer.clauses()[0] and len(tokens) == 1
    return JOB not in kinds or is_half_a_name or bool(_PARTICIPLE.fullmatch(fold(each.source.matched)))
