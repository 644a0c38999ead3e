"""Transcripts, and the one that is rebuilt from a form when there was no call."""

from dataclasses import dataclass
from typing import Literal

from voice.preferences.shapes import RawCallData
from voice.script import wording
from voice.script.blocks import Script, Topic


@dataclass(frozen=True, slots=True)
class Turn:
    speaker: Literal["agente", "cliente"]
    text: str


def rebuild_transcript(script: Script, raw: RawCallData) -> tuple[Turn, ...]:
    """The script with the form's answers. Nobody heard the preamble, so nobody answers it."""
    answers = _form_answers(raw)
    turns = [Turn("agente", script.preamble)]
    for topic, text in script.lines.items():
        if topic in answers:
            turns += [Turn("agente", text), Turn("cliente", answers[topic])]
    return (*turns, Turn("agente", script.lines[Topic.FAREWELL]))


def _form_answers(raw: RawCallData) -> dict[Topic, str]:
    extent = f": {raw.extension.label.lower()}" if raw.extension else ""
    said = {
        Topic.CONFIRMATION: wording.say_declared(raw) + extent,
        Topic.CALIDAD: raw.calidad and wording.say_calidad(raw.calidad),
        Topic.ESTRUCTURAL: None if raw.estructural is None else wording.say_estructural(raw.estructural),
        Topic.URGENCIA: raw.urgencia and wording.say_urgencia(raw.urgencia),
        Topic.TARGET: None if raw.presupuesto_target is None else wording.say_money(raw.presupuesto_target),
    }
    answers = {topic: wording.sentence(words) for topic, words in said.items() if words}
    return answers | {Topic.TASTE: raw.taste_text} if raw.taste_text.strip() else answers
