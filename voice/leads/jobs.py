"""A quote's jobs ready to show: each with its words, rooms, quantity and euros."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from interpretation.text.evidence import TextSource
from plano.budget.result import SITE, BudgetResult, Partida
from plano.budget.rooms import job_name
from voice.preferences.shapes import AbstractedPreferences, Actuacion
from voice.quotes.stored_line import StoredLine

_BREAK = re.compile(r"[,.;:](?!\d)|[!?¡¿()\n]|\s(?:y|e|pero)\s", re.IGNORECASE)
NEARBY = 45
"""How many characters of a clause show on each side of the words that name a job."""


@dataclass(frozen=True)
class Quotation:
    before: str
    matched: str
    after: str


@dataclass(frozen=True)
class ShownJob:
    job: Actuacion
    rooms: str
    words: Sequence[Quotation]
    lines: Sequence[Partida]

    @property
    def importe(self) -> int:
        """Before tax. Of an optional job, what it would add."""
        return sum(line.importe for line in self.lines if line.opcional == self.job.opcional)

    @property
    def estimated(self) -> bool:
        return self.job.quantity is None and not self.job.whole and any(line.estimada for line in self.lines)


@dataclass(frozen=True)
class ValuedJob:
    """What was por valorar, with the line that a person priced it by."""

    words: str
    line: Partida


@dataclass(frozen=True)
class Group:
    """Lines under one heading."""

    title: str
    partidas: Sequence[Partida]
    place: str = ""
    id: str = ""
    """Identifies the group from one drawing of the page to the next."""

    @property
    def importe(self) -> int:
        return sum(line.importe for line in self.partidas)


def shown_jobs(text: str, prefs: AbstractedPreferences, budget: BudgetResult) -> list[ShownJob]:
    rooms = prefs.measured_rooms
    return [
        ShownJob(
            job,
            job_name([room for room in rooms if room.id in job.rooms]),
            _quotations(text, job.words),
            [line for line in budget.partidas if line.actuacion == job.id],
        )
        for job in prefs.actuaciones
    ]


def valued_jobs(budget: BudgetResult, conceptos: Iterable[StoredLine]) -> list[ValuedJob]:
    asked = {concepto.key: concepto.computed.get("valora") for concepto in conceptos}
    return [ValuedJob(words, line) for line in (*budget.charged, *budget.opcionales) if (words := asked.get(line.key))]


def of_no_job(prefs: AbstractedPreferences, budget: BudgetResult, valued: Sequence[ValuedJob]) -> list[Group]:
    """The groups of lines that no job brought. With the jobs and those priced by hand, they make the subtotal."""
    ids, keys = {job.id for job in prefs.actuaciones}, {each.line.key for each in valued}
    rest = [line for line in budget.charged if line.actuacion not in ids and line.key not in keys]
    groups = (
        Group("Gastos de obra", [line for line in rest if line.actuacion == SITE], id=SITE),
        Group("Otros conceptos", [line for line in rest if line.actuacion != SITE], id="otros"),
    )
    return [group for group in groups if group.partidas]


def by_job(prefs: AbstractedPreferences, budget: BudgetResult, valued: Sequence[ValuedJob]) -> list[Group]:
    """The charged lines."""
    groups = [
        Group(shown.job.label, [line for line in shown.lines if not line.opcional], shown.rooms, shown.job.id)
        for shown in shown_jobs("", prefs, budget)
    ]
    groups += [Group(f"«{each.words}»", [each.line], id=each.line.key) for each in valued if not each.line.opcional]
    return [group for group in groups if group.partidas] + of_no_job(prefs, budget, valued)


def _quotations(text: str, sources: Sequence[TextSource]) -> list[Quotation]:
    """A quotation for each cited clause. Words from another text, such as a change request, stand alone."""
    found: dict[str, Quotation] = {}
    for source in sources:
        before = after = ""
        if text[source.start : source.end] == source.matched:
            before = _BREAK.split(text[: source.start])[-1].lstrip()
            after = _BREAK.split(text[source.end :], maxsplit=1)[0].rstrip()
        shown_before = before if len(before) <= NEARBY else "…" + before[-NEARBY:].partition(" ")[2]
        shown_after = after if len(after) <= NEARBY else after[:NEARBY].rpartition(" ")[0] + "…"
        found.setdefault(before + source.matched + after, Quotation(shown_before, source.matched, shown_after))
    return list(found.values())
