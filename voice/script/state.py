"""Where a dialogue stands. It is plain data, so it outlives the page and the process."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any, Self

from plano.budget.money import from_json_number, json_number
from plano.budget.vocabulary import Calidad, Labelled, TipoReforma, Urgencia
from plano.budget.wire import Json
from voice.preferences.shapes import RawCallData
from voice.script.blocks import CALL_SECONDS, Topic
from voice.script.transcript import Turn

_SLOTS: dict[Topic, tuple[str, Callable[[Any], Any]]] = {
    Topic.TIPO: ("tipo_reforma", TipoReforma),
    Topic.M2: ("m2_suelo", from_json_number),
    Topic.CALIDAD: ("calidad", Calidad),
    Topic.ESTRUCTURAL: ("estructural", bool),
    Topic.URGENCIA: ("urgencia", Urgencia),
    Topic.TARGET: ("presupuesto_target", int),
}
"""Each slot's field in RawCallData, and how its wire form is read."""


class Estado(Labelled):
    ACTIVE = "active", "En curso"
    COMPLETED = "completed", "Completa"
    PARTIAL = "partial", "Parcial"
    REVOKED = "consent_revoked", "Sin consentimiento"


@dataclass(frozen=True, slots=True)
class Decision:
    """The customer's word on being recorded."""

    granted: bool
    answer: str
    at: datetime


@dataclass(frozen=True, slots=True)
class Dialogue:
    started: datetime
    preamble: str
    saying: str
    """The agent's last line."""
    estado: Estado = Estado.ACTIVE
    turn: int = 0
    """How many answers it has taken."""
    question: Topic = Topic.CONSENT
    reading_back: bool = False
    """Whether the question is "did I hear this number right?"."""
    decision: Decision | None = None
    slots: Mapping[Topic, Any] = field(default_factory=dict)
    """What the call gathered. None means that the form's value was denied, and no other given."""
    unconfirmed: Mapping[Topic, Any] = field(default_factory=dict)
    """Numbers that wait to be read back."""
    tastes: tuple[str, ...] = ()
    tries: Mapping[Topic, int] = field(default_factory=dict)
    """How much of each question's patience is spent."""
    transcript: tuple[Turn, ...] = ()

    @property
    def deadline(self) -> datetime:
        return self.started + timedelta(seconds=CALL_SECONDS)

    @property
    def consented(self) -> bool:
        return self.decision is not None and self.decision.granted

    def raw(self, form: RawCallData) -> RawCallData:
        """The form with the call's answers over it, and the call's words after its own."""
        fields = {_SLOTS[topic][0]: value for topic, value in {**self.slots, **self.unconfirmed}.items()}
        return replace(form, **fields, taste_text="\n".join(filter(None, (form.taste_text, *self.tastes))))

    def known(self, form: RawCallData) -> dict[Topic, Any]:
        raw = self.raw(form)
        return {topic: getattr(raw, name) for topic, (name, _) in _SLOTS.items()}

    def answers(self) -> Json:
        """What the call gathered, under RawCallData's wire keys."""
        slots = _slots_to_wire({**self.slots, **self.unconfirmed})
        return slots | {Topic.TASTE.value: "\n".join(self.tastes)} if self.tastes else slots

    def to_wire(self) -> Json:
        decision = self.decision
        return {
            "started": self.started.isoformat(),
            "preamble": self.preamble,
            "saying": self.saying,
            "estado": self.estado.value,
            "turn": self.turn,
            "question": self.question.value,
            "readingBack": self.reading_back,
            "decision": decision and [decision.granted, decision.answer, decision.at.isoformat()],
            "slots": _slots_to_wire(self.slots),
            "unconfirmed": _slots_to_wire(self.unconfirmed),
            "tastes": list(self.tastes),
            "tries": {topic.value: count for topic, count in self.tries.items()},
            "transcript": [[turn.speaker, turn.text] for turn in self.transcript],
        }

    @classmethod
    def from_wire(cls, data: Json) -> Self:
        decision = data["decision"]
        return cls(
            started=datetime.fromisoformat(data["started"]),
            preamble=data["preamble"],
            saying=data["saying"],
            estado=Estado(data["estado"]),
            turn=data["turn"],
            question=Topic(data["question"]),
            reading_back=data["readingBack"],
            decision=decision and Decision(decision[0], decision[1], datetime.fromisoformat(decision[2])),
            slots=_slots_from_wire(data["slots"]),
            unconfirmed=_slots_from_wire(data["unconfirmed"]),
            tastes=tuple(data["tastes"]),
            tries={Topic(topic): count for topic, count in data["tries"].items()},
            transcript=tuple(Turn(*turn) for turn in data["transcript"]),
        )


def _slots_to_wire(slots: Mapping[Topic, Any]) -> Json:
    return {topic.value: json_number(value) if isinstance(value, Decimal) else value for topic, value in slots.items()}


def _slots_from_wire(data: Json) -> dict[Topic, Any]:
    return {Topic(key): None if value is None else _SLOTS[Topic(key)][1](value) for key, value in data.items()}
