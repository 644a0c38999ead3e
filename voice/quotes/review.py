"""What the firm checks before sending, and the client never sees: the margin, and what may be missing."""

import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from interpretation.text.folding import fold
from plano.budget.money import cents, percent_of
from plano.budget.result import DISCOUNT_KEY, BudgetResult
from plano.budget.wire import partida_from_wire
from voice.preferences.shapes import AbstractedPreferences
from voice.quotes.models import Quote
from voice.quotes.stored_line import StoredLine


@dataclass(frozen=True)
class Reminder:
    label: str
    why: str
    words: list[str]
    needs: list[str] | None = None


REMINDERS = [
    Reminder(**row) for row in tomllib.loads(Path(__file__).with_name("reminders.toml").read_text("utf-8"))["reminder"]
]


def reminders_for(budget: BudgetResult, notes: str) -> list[Reminder]:
    if not budget.charged:
        return []
    text = fold(" ".join([notes, *(line.label for line in budget.partidas)]))
    return [
        reminder
        for reminder in REMINDERS
        if not any(word in text for word in reminder.words) and any(word in text for word in reminder.needs or [""])
    ]


def still_unpriced(prefs: AbstractedPreferences, conceptos: Iterable[StoredLine]) -> list[str]:
    """The words por valorar, less what a person has priced and any material placed in a room added since."""
    if not prefs.por_valorar:
        return []
    lines = [concepto.computed for concepto in conceptos if not concepto.removed]
    priced = {line.get("valora") for line in lines}
    placed = {(words.start, words.matched) for line in lines for words in partida_from_wire(line).words}
    for words in prefs.por_valorar:
        if (said := prefs.sources("porValorar", words)) and all((s.start, s.matched) in placed for s in said):
            priced.add(words)
    return [words for words in prefs.por_valorar if words not in priced]


def pricing_of(budget: BudgetResult, prefs: AbstractedPreferences, conceptos: Iterable[StoredLine]) -> Quote.Pricing:
    if all(line.key == DISCOUNT_KEY or line.por_valorar for line in budget.charged):
        return Quote.Pricing.UNPRICED
    waiting = any(line.por_valorar for line in budget.partidas) or still_unpriced(prefs, conceptos)
    return Quote.Pricing.INCOMPLETE if waiting else Quote.Pricing.COMPLETE


@dataclass(frozen=True)
class Margin:
    coste: int
    importe: int
    percent: Decimal
    estimated_lines: int
    """How many lines had no cost, and took the firm's usual margin."""


def margin_of(budget: BudgetResult, unit_costs: Mapping[str, int | None], usual_percent: int) -> Margin:
    lines = [(line, unit_costs.get(line.key)) for line in budget.charged if line.key != DISCOUNT_KEY]
    coste = sum(
        percent_of(max(line.importe, 0), 100 - usual_percent) if cost is None else cents(line.cantidad * cost)
        for line, cost in lines
    )
    margin = budget.subtotal - coste
    percent = Decimal(margin) * 100 / budget.subtotal if budget.subtotal > 0 else Decimal(0)
    return Margin(coste, margin, percent, sum(cost is None for _, cost in lines))
