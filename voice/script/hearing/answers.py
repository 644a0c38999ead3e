"""What one answer means, given the question that it answers and the job as it stands."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from interpretation.renovation.brief import Brief, Stance
from interpretation.text.folding import fold
from voice.preferences.changes import REMOVE, Change
from voice.preferences.extractor import is_a_stand_in
from voice.preferences.follow_ups import follow_up_changes, read_follow_up
from voice.preferences.layout import rooms_at
from voice.script.blocks import AMENDING, OPEN, Topic
from voice.script.cues import Cue, Piece, Utterance, stray_words
from voice.script.hearing.measuring import measured, without_misread_figures
from voice.script.hearing.mentions import SlotValue, is_within
from voice.script.hearing.plainness import plain, without_reasons
from voice.script.hearing.references import as_meant
from voice.script.hearing.relevance import CLOSED, completed, relevant
from voice.script.hearing.scope import scoped
from voice.script.hearing.slots import named_in, slots_of
from voice.script.hearing.strikes import with_strikes
from voice.script.job import CallJob
from voice.script.state import Question

_MEASURING = frozenset({Topic.M2, Topic.QUANTITY, Topic.BATHROOMS})
_VERDICTS = {Cue.YES: True, Cue.AGREE: True, Cue.NO: False}
_LATE_YES = frozenset({"si", "eso"})
_LAST_WORD = {"si": True, "no": False}


@dataclass(frozen=True, slots=True)
class Heard:
    slots: Mapping[Topic, Any]
    """Values to take: for what was asked, for what was unknown, and corrections."""
    changes: list[Change]
    """The changes to the job. Their sources are spans of the answer."""
    yes: bool | None
    describes: bool
    """Whether the words tell of the job, and so belong in its description."""
    declines: bool
    """The question was understood, and has no answer: "no sé"."""
    gives_figure: bool
    """Whether the answer gives the size, the count or the quantity that was asked for."""
    restates: bool
    """Whether the answer names a room of the job."""


def hear(answer: Utterance, question: Question, job: CallJob, today: date) -> Heard:
    topic = question.topic
    said = read_follow_up(without_reasons(answer), job.prefs, job.setting)
    said = without_misread_figures(said, answer) if topic in _MEASURING else said
    goes_back = topic in AMENDING or Cue.CORRECTION in answer.cues
    named = named_in(answer, topic, said, today)
    every = [mention for found in named.values() for mention in found]
    rest = [piece for piece in answer.pieces if not is_within(answer, piece, every)]
    is_plain = not stray_words(rest)
    yes = _yes_or_no(answer, rest)
    if Cue.DONE in answer.cues and topic not in (Topic.CONFIRMATION, Topic.AMENDMENT):
        yes = topic in AMENDING
    insists = is_plain or goes_back
    slots = {} if _only_enquires(answer, every) else slots_of(answer, topic, said, named, job, insists=insists)
    if (
        topic is Topic.ESTRUCTURAL
        and not (goes_back and slots)
        and (yes or (yes is False and _is_bare_no(answer, rest)))
    ):
        slots[Topic.ESTRUCTURAL] = yes or slots.get(Topic.ESTRUCTURAL, False)

    brief = relevant(replace(said, calidad=None, urgencia=None, target=None), answer, topic, job)
    brief = as_meant(with_strikes(plain(brief, answer, topic, yes, job), answer, job), answer, topic, job)
    brief, scoping = scoped(answer, topic, yes, brief, job)
    job_there = job.after(scoping)
    brief, figures = measured(answer, question, replace(brief, target=said.target), job_there)
    brief = completed(replace(brief, target=None), answer, topic, slots.get(Topic.ESTRUCTURAL), job_there)
    changes = [*scoping, *follow_up_changes(brief, job_there.prefs, job.setting), *figures]
    after = job.after(changes).prefs
    if after.actuaciones or after.por_valorar != job.prefs.por_valorar:
        stand_ins = (words for words in after.por_valorar if is_a_stand_in(words, after))
        changes += [Change(REMOVE, "porValorar", words) for words in stand_ins]
    refuses = any(each.stance is Stance.DISCARDED and job.is_structural(each.key) for each in said.actuaciones)
    if after.estructural or job.prefs.estructural:
        slots[Topic.ESTRUCTURAL] = after.estructural
    elif refuses or Topic.ESTRUCTURAL in slots:
        slots[Topic.ESTRUCTURAL] = False

    wishes = _has_wishes(said if topic in CLOSED and topic is not Topic.ESTRUCTURAL else brief, job)
    cites = any(change.source and change.param not in ("m2Suelo", "estancias") for change in changes)
    describes = topic in OPEN and not is_plain and not _only_asks(answer)
    declines = any(piece.cue is Cue.DONT_KNOW for piece in rest)
    restates = bool(rooms_at(job.prefs, [room.place for room in said.rooms]))
    return Heard(slots, changes, yes, wishes or cites or describes, declines, bool(figures), restates)


def _has_wishes(brief: Brief, job: CallJob) -> bool:
    """To name a room, or to say no to structural work, only answers a question."""
    tastes = brief.materials + brief.finishes + brief.styles + brief.moods + brief.conditions
    jobs = [each for each in brief.actuaciones if not job.is_whole(each.key)]
    return bool(tastes or brief.unpriced) or any(each.stance is not Stance.DISCARDED for each in jobs)


def _only_enquires(answer: Utterance, named: list[SlotValue]) -> bool:
    """Speech writes "¿cuánto antes?" for "cuanto antes", which asks nothing."""
    openings = [clause[0] for clause in answer.clauses() if not is_within(answer, clause[0], named)]
    return _only_asks(answer) and any(piece.cue is Cue.INTERROGATIVE for piece in openings)


def _only_asks(answer: Utterance) -> bool:
    return answer.text.startswith("¿") and answer.text.endswith("?")


def _yes_or_no(answer: Utterance, pieces: list[Piece]) -> bool | None:
    """The yes or no that opens the answer, or that follows a correction. "Sí, no" and "sí, no sé" are neither."""
    verdict, is_open = None, True
    alone = [clause[0] for clause in answer.clauses() if len(clause) == 1]
    for piece, following in zip(pieces, [*pieces[1:], None], strict=False):
        words = answer.words(piece)
        is_an_if = words.lower() == "si" and following is not None and following.cue in (Cue.OTHER, Cue.OF_THE_CALL)
        is_a_wish = answer.text[: answer.span(piece)[1]].lower() == "que no"
        if is_a_wish and following and following.cue is Cue.OTHER:
            is_open = False  # "Que no resbale."
        elif piece.cue is Cue.CORRECTION:
            said = [_LAST_WORD[word] for word in fold(words).split() if word in _LAST_WORD]
            verdict, is_open = said[-1] if said else verdict, True
        elif is_open and piece.cue in _VERDICTS and not is_an_if:
            verdict, is_open = _VERDICTS[piece.cue], False
        elif piece in alone and verdict is None and Cue.NO not in answer.cues and fold(words) in _LATE_YES:
            verdict = None if answer.is_question or Cue.DONT_KNOW in answer.cues else True  # "Las tres cosas, sí."
        elif piece in alone and (piece.cue is Cue.DONT_KNOW or _VERDICTS.get(piece.cue, verdict) != verdict):
            verdict = None
        elif piece.cue in (Cue.OTHER, Cue.OF_THE_CALL, Cue.DONT_KNOW):
            is_open = False
    return verdict


def _is_bare_no(answer: Utterance, rest: list[Piece]) -> bool:
    """A no that denies something else ("no me fío") does not answer the question."""
    denials = (clause for clause in answer.clauses() if any(piece.cue in (Cue.NO, Cue.CORRECTION) for piece in clause))
    return any(all(piece.cue is not Cue.OTHER or piece not in rest for piece in clause) for clause in denials)
