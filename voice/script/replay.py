"""A call that another agent held, read by the dialogue's own rules."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from itertools import groupby

from rapidfuzz import fuzz
from rapidfuzz.utils import default_process

from voice.script import replies
from voice.script.blocks import Topic
from voice.script.consent import Verdict, judge_consent, withdraws
from voice.script.cues import Utterance
from voice.script.dialogue import MAX_ANSWER, Agent, hang_up, revoke
from voice.script.state import Dialogue, Estado
from voice.script.transcript import Turn

LIKENESS = 85
"""The other agent is told to say our lines word for word, and its transcript comes close."""


def replay(agent: Agent, turns: Iterable[Turn], at: datetime, *, finished: bool) -> Dialogue:
    """A yes counts as consent only straight after our own request for it, and once the whole preamble is said."""
    dialogue, line, preamble, kept = agent.start(at), "", "", []
    for turn in _joined(turns):
        if turn.speaker == "agente":
            line = turn.text
            preamble = preamble or (line if _says(line, dialogue.preamble) else "")
            kept += [turn] if dialogue.consented else []
            continue
        if withdraws(Utterance.of(turn.text)):
            return revoke(dialogue, turn.text[:MAX_ANSWER], at)
        asks_consent = bool(preamble) and (_says(line, dialogue.preamble) or _says(line, replies.ASK_CONSENT))
        if dialogue.question is not Topic.CONSENT:
            dialogue = _facing(dialogue, agent, line, asks_consent)
        if dialogue.question is not Topic.CONSENT or asks_consent:
            dialogue = agent.answer(replace(dialogue, saying=line, turn=0), turn.text[:MAX_ANSWER], at)
        elif not dialogue.consented and judge_consent(Utterance.of(turn.text)) is Verdict.NO:
            return revoke(dialogue, turn.text[:MAX_ANSWER], at)
        if dialogue.estado is Estado.REVOKED:
            return dialogue
        dialogue = replace(dialogue, estado=Estado.ACTIVE)
        if dialogue.consented:
            kept = [*(kept or [Turn("agente", preamble)]), turn]
    dialogue = hang_up(dialogue)
    if not dialogue.consented:
        return dialogue
    return replace(dialogue, estado=Estado.COMPLETED if finished else Estado.PARTIAL, transcript=tuple(kept))


def _joined(turns: Iterable[Turn]) -> Iterable[Turn]:
    """A transcriber parts one answer at its pauses: "Sí," and "pero sin grabar"."""
    for speaker, run in groupby(turns, lambda turn: turn.speaker):
        yield Turn(speaker, " ".join(turn.text.strip() for turn in run))


def _says(line: str, wanted: str) -> bool:
    is_long_enough = len(line) * 100 >= len(wanted) * LIKENESS
    return is_long_enough and fuzz.partial_ratio(wanted, line, processor=default_process) >= LIKENESS


def _facing(dialogue: Dialogue, agent: Agent, line: str, asks_consent: bool) -> Dialogue:
    """The dialogue as if it had put this line itself. Off the script, only an answer that names its subject counts."""
    if asks_consent:
        return replace(dialogue, question=Topic.CONSENT, reading_back=False)
    if dialogue.unconfirmed and _says(line, replies.IS_IT_RIGHT):
        return replace(dialogue, question=list(dialogue.unconfirmed)[-1], reading_back=True)
    questions = [*agent.script.lines.items(), *replies.DIRECTED.items(), (Topic.TIPO, replies.ASK_TIPO)]
    asked = (topic for topic, text in questions if topic is not Topic.GREETING and _says(line, text))
    return replace(dialogue, question=next(asked, Topic.FAREWELL), reading_back=False)
