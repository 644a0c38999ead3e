"""A call that another agent held, read by the dialogue's own rules."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from itertools import groupby

from rapidfuzz import fuzz
from rapidfuzz.utils import default_process

from voice.script import recital, replies
from voice.script.blocks import IS_IT_RIGHT, PARTIAL_TASTE_QUESTION, READING_BACK, Topic
from voice.script.consent import ConsentVerdict, judge_consent, withdraws
from voice.script.cues import Cue
from voice.script.dialogue import MAX_ANSWER, Agent, hang_up, refuse
from voice.script.state import Dialogue, Estado, Question
from voice.script.transcript import Turn

LIKENESS = 85
"""The other agent is told to say our lines word for word, and its transcript comes close."""
DISCLOSURES = ("asistente de inteligencia artificial", "se graba y se transcribe")
"""What a person must have heard for their yes to count."""


def replay(agent: Agent, turns: Iterable[Turn], at: datetime, *, finished: bool, follows: bool = False) -> Dialogue:
    """A yes counts as consent only straight after our own request for it, which an interruption may have parted."""
    dialogue, line, opening, kept = agent.start(at, follows=follows), "", "", []
    for turn in _joined(turns):
        if turn.speaker == "agente":
            line = turn.text
            opening = opening if dialogue.consented else f"{opening} {line}".strip()
            kept += [turn] if dialogue.consented else []
            continue
        answer = agent.listen(turn.text[:MAX_ANSWER])
        if withdraws(answer):
            return refuse(dialogue, answer, at)
        if dialogue.consented:
            asks_consent = _says(line, dialogue.preamble) or _says(line, replies.ASK_CONSENT)
        else:
            asks_consent = _is_informed(opening) and (_requests(line) or Cue.ACCEPT in answer.cues)
            # The record of consent keeps what was said, and not what was meant to be.
            dialogue = replace(
                dialogue, preamble=agent.script.preamble if _says(opening, agent.script.preamble) else opening
            )
        if dialogue.question is not Topic.CONSENT:
            dialogue = _facing(dialogue, agent, line, asks_consent)
        if dialogue.question is not Topic.CONSENT or asks_consent:
            dialogue = agent.answer(replace(dialogue, saying=line, turn=0), answer.text, at)
        elif not dialogue.consented and _is_informed(opening) and judge_consent(answer) is ConsentVerdict.NO:
            return refuse(dialogue, answer, at)
        if dialogue.estado is Estado.REVOKED:
            return dialogue
        dialogue = replace(dialogue, estado=Estado.ACTIVE)
        if dialogue.consented:
            kept = [*(kept or [Turn("agente", dialogue.preamble)]), turn]
    dialogue = hang_up(dialogue)
    if not dialogue.consented:
        return dialogue
    return replace(dialogue, estado=Estado.COMPLETED if finished else Estado.PARTIAL, transcript=tuple(kept))


def reached_a_machine(agent: Agent, turns: Iterable[Turn]) -> bool:
    first = next((turn.text for turn in _joined(turns) if turn.speaker == "cliente"), "")
    return Cue.MACHINE in agent.listen(first[:MAX_ANSWER]).cues


def _is_informed(opening: str) -> bool:
    return all(_says(opening, words) for words in DISCLOSURES) or (
        _says(opening, DISCLOSURES[0]) and _says(opening, replies.ASK_CONSENT)
    )


def _requests(line: str) -> bool:
    return _says(line, "di sí acepto")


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
        return replace(dialogue, question=Topic.CONSENT, about=(), reading_back=False)
    if dialogue.unchecked and _says(line, IS_IT_RIGHT) and not _says(line, READING_BACK):
        return replace(dialogue, question=Topic(list(dialogue.unchecked)[-1]), about=(), reading_back=True)
    likeness = {question: _likeness(line, text) for question, text in _questions(dialogue, agent) if _says(line, text)}
    topic, about = max(likeness, key=likeness.__getitem__, default=Question(Topic.FAREWELL))
    return replace(dialogue, question=topic, about=about, reading_back=False, unchecked={})


def _likeness(line: str, wanted: str) -> tuple[float, int]:
    return fuzz.partial_ratio(wanted, line, processor=default_process), len(wanted)


def _questions(dialogue: Dialogue, agent: Agent) -> Iterator[tuple[Question, str]]:
    job = agent.job(dialogue)
    sizes = Question(Topic.M2, tuple(job.unsized() or job.sites))
    wrong = Topic.AMENDMENT if dialogue.tries.get(Topic.AMENDMENT) == 0 else Topic.CORRECTION
    lines = agent.script.lines | replies.QUESTIONS | {Topic.SUMMARY: READING_BACK}
    skipped = {Topic.CONSENT, Topic.GREETING, Topic.AMENDMENT, Topic.CORRECTION} - {wrong}
    for topic, text in (*lines.items(), *replies.DIRECTED.items(), (Topic.TASTE, PARTIAL_TASTE_QUESTION)):
        if topic not in skipped:
            yield sizes if topic is Topic.M2 else Question(topic), text
    yield sizes, "¿Cuántos metros cuadrados tiene"
    yield Question(Topic.CONFIRMATION), recital.confirmation(job)
    for each in job.works:
        if question := agent.book.recipes[each.key].question:
            yield Question(Topic.QUANTITY, (each.id,)), question
