"""Consent (RF-C-13). A yes is an answer made of nothing but ways of saying yes, so an unforeseen one is never a yes."""

from enum import Enum, auto
from itertools import pairwise

from voice.script.cues import Cue, Utterance

YESES = {Cue.YES, Cue.ACCEPT, Cue.GO_ON}
_HESITATIONS = {Cue.DONT_KNOW, Cue.REPEAT, Cue.INDIFFERENT}


class Verdict(Enum):
    YES = auto()
    NO = auto()
    UNCLEAR = auto()


def judge_consent(answer: Utterance) -> Verdict:
    """The answer to the preamble."""
    cues = answer.cues
    if answer.is_question or answer.text.endswith(("...", "…")):
        return Verdict.NO if withdraws(answer) else Verdict.UNCLEAR
    if cues & YESES and cues <= YESES | {Cue.INDIFFERENT}:
        return Verdict.YES
    if withdraws(answer) or (cues and cues <= {Cue.STOP, Cue.HANG_UP}) or Cue.WITHDRAW in cues:
        return Verdict.NO
    refuses = Cue.NO in cues and not cues & _HESITATIONS and not _affirms(answer)
    return Verdict.NO if refuses else Verdict.UNCLEAR


def still_consents(answer: Utterance, *, is_reply: bool) -> Verdict:
    """Any later answer. One that touches on the recording and is not plainly against it is UNCLEAR.

    `is_reply` says that it answers what was asked, which tells "para ya" (a date) from "para ya" (an order).
    """
    cues = answer.cues
    if withdraws(answer):
        return Verdict.NO
    if cues & {Cue.RECORDING, Cue.ERASE, Cue.WITHDRAW} or (cues and cues <= {Cue.STOP, Cue.AGAINST} and not is_reply):
        return Verdict.UNCLEAR
    return Verdict.UNCLEAR if Cue.ACCEPT in cues and Cue.NO in cues else Verdict.YES


def withdraws(answer: Utterance) -> bool:
    for clause in answer.clauses():
        cues = [piece.cue for piece in clause if piece.cue not in (Cue.GLUE, Cue.FILLER)]
        if Cue.WITHDRAW in cues and Cue.OTHER not in cues[cues.index(Cue.WITHDRAW) :]:
            return True
        opposes = Cue.RECORDING in cues and {Cue.NO, Cue.AGAINST, Cue.ERASE, Cue.WITHDRAW} & set(cues)
        if not answer.is_question and (opposes or cues == [Cue.NO, Cue.ACCEPT]):
            return True
    return False


def _affirms(answer: Utterance) -> bool:
    """Whether some yes stands undenied: it does in "no, vale", and not in "no me parece bien"."""
    cues = [piece.cue for piece in answer.pieces if piece.cue is not Cue.GLUE]
    return any(cue in YESES and before is not Cue.NO for before, cue in pairwise([Cue.PAUSE, *cues]))
