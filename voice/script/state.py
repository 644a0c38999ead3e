"""Where a dialogue stands. It is plain data, so it outlives the page and the process."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import NamedTuple, Self

from plano.budget.vocabulary import Labelled
from plano.budget.wire import Json
from voice.preferences.shapes import Llamada, RawCallData
from voice.script.blocks import CALL_SECONDS, Topic
from voice.script.transcript import Turn


class Estado(Labelled):
    ACTIVE = "active", "En curso"
    COMPLETED = "completed", "Completa"
    PARTIAL = "partial", "Parcial"
    REVOKED = "consent_revoked", "Sin consentimiento"


class Question(NamedTuple):
    topic: Topic
    about: tuple[str, ...] = ()
    """The ids of the rooms whose size it asks for, or of the job whose quantity."""

    @property
    def key(self) -> str:
        """A job's quantity is a question of its own, and all the sizes are one."""
        return ".".join((self.topic, *self.about)) if self.topic is Topic.QUANTITY else self.topic.value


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
    about: tuple[str, ...] = ()
    reading_back: bool = False
    """Whether the question is "did I hear this number right?"."""
    decision: Decision | None = None
    follows: bool = False
    """The lead holds the words of an earlier call."""
    withdrawn: bool = False
    """The customer wants every call erased, and has not merely turned this one down."""
    hurried: bool = False
    """Time is short, so nothing more is asked."""
    slots: Json = field(default_factory=dict)
    """The fields of `RawCallData` that the call has set, in their wire form."""
    tastes: tuple[str, ...] = ()
    """The answers that describe the job."""
    changes: tuple[Json, ...] | None = None
    """What they have changed in the job. None until the call first speaks of it."""
    unchecked: Json = field(default_factory=dict)
    """By topic, the numbers that wait to be read back, with what each was before."""
    tries: Mapping[str, int] = field(default_factory=dict)
    """By the key of each question, how much of its patience is spent."""
    transcript: tuple[Turn, ...] = ()

    @property
    def deadline(self) -> datetime:
        return self.started + timedelta(seconds=CALL_SECONDS)

    @property
    def consented(self) -> bool:
        return self.decision is not None and self.decision.granted

    @property
    def asked(self) -> Question:
        return Question(self.question, self.about)

    def raw(self, form: RawCallData) -> RawCallData:
        """The form with the call's answers over it, and the call's words after its own."""
        text = "\n".join(filter(None, (form.taste_text, *self.tastes)))
        raw = RawCallData.from_wire(form.to_wire() | self.slots | {"tasteText": text})
        if self.changes is None:
            return raw
        earlier = form.llamada or Llamada(form)
        return replace(raw, llamada=replace(earlier, changes=(*earlier.changes, *self.changes)))

    def answers(self) -> Json:
        """What the call gathered, under RawCallData's wire keys."""
        return self.slots | {Topic.TASTE.value: "\n".join(self.tastes)} if self.tastes else self.slots

    def to_wire(self) -> Json:
        decision = self.decision
        return {
            "started": self.started.isoformat(),
            "preamble": self.preamble,
            "saying": self.saying,
            "estado": self.estado.value,
            "turn": self.turn,
            "question": self.question.value,
            "about": list(self.about),
            "readingBack": self.reading_back,
            "decision": decision and [decision.granted, decision.answer, decision.at.isoformat()],
            "follows": self.follows,
            "withdrawn": self.withdrawn,
            "hurried": self.hurried,
            "slots": self.slots,
            "tastes": list(self.tastes),
            "changes": self.changes and list(self.changes),
            "unchecked": self.unchecked,
            "tries": dict(self.tries),
            "transcript": [[turn.speaker, turn.text] for turn in self.transcript],
        }

    @classmethod
    def from_wire(cls, data: Json) -> Self:
        """The first release stored fewer keys, and the numbers that waited under `unconfirmed`."""
        decision, changes, unchecked = data["decision"], data.get("changes"), data.get("unchecked", {})
        return cls(
            started=datetime.fromisoformat(data["started"]),
            preamble=data["preamble"],
            saying=data["saying"],
            estado=Estado(data["estado"]),
            turn=data["turn"],
            question=Topic(data["question"]),
            about=tuple(data.get("about", ())),
            reading_back=data["readingBack"] and data["question"] in unchecked,
            decision=decision and Decision(decision[0], decision[1], datetime.fromisoformat(decision[2])),
            follows=data.get("follows", False),
            withdrawn=data.get("withdrawn", False),
            hurried=data.get("hurried", False),
            slots=data["slots"] | data.get("unconfirmed", {}),
            tastes=tuple(data["tastes"]),
            changes=None if changes is None else tuple(changes),
            unchecked=unchecked,
            tries=data["tries"],
            transcript=tuple(Turn(*turn) for turn in data["transcript"]),
        )
