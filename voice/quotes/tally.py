"""A stored quote added up."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from plano.budget.result import BudgetResult
from voice.quotes.budgets import budget_of
from voice.quotes.models import Concepto, Quote


@dataclass(frozen=True)
class Tally:
    budget: BudgetResult
    ids: Mapping[str, int]
    """Of the conceptos, by key."""
    costs: Mapping[str, int | None]
    """For one unit, by key."""
    valuations: Sequence[Concepto]
    """The conceptos that may answer for something that was por valorar."""

    @classmethod
    def of(cls, quote: Quote, conceptos: Sequence[Concepto]) -> Self:
        ids, costs = {row.key: row.pk for row in conceptos}, {row.key: row.coste for row in conceptos}
        valuations = [row for row in conceptos if row.computed.get("valora") or row.computed["palabras"]]
        return cls(budget_of(quote, conceptos), ids, costs, valuations)


def tally_of(quote: Quote) -> Tally:
    return Tally.of(quote, list(quote.conceptos.all()))
