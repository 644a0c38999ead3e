"""A stored quote added up."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self, TypedDict

import msgspec
from django.db.models import TextField
from django.db.models.functions import Cast

from plano.budget.result import BLANK, BudgetResult
from plano.budget.wire import Json
from voice.quotes.budgets import budget_of
from voice.quotes.models import PRICE_FACTOR, Quote
from voice.quotes.reconciliation import stored_form
from voice.quotes.stored_line import StoredLine

_PROSE = {"label": "", "texto": "", "medicion": "", "mediciones": (), "versionPrecio": None}
_KEYS = {*stored_form(BLANK), PRICE_FACTOR, "valora"} - _PROSE.keys()
_figures = msgspec.json.Decoder(TypedDict("Figures", dict.fromkeys(_KEYS, Any), total=False)).decode  # type: ignore[operator]


@dataclass
class _Figures(StoredLine):
    pk: int
    key: str
    computed: Json
    edits: Json
    removed: bool


@dataclass(frozen=True)
class QuoteTally:
    budget: BudgetResult
    ids: Mapping[str, int]
    """The conceptos' ids, by key."""
    costs: Mapping[str, int | None]
    """For one unit, by key."""
    valuations: Sequence[StoredLine]
    """The conceptos that may answer for something that was por valorar."""

    @classmethod
    def of(cls, quote: Quote, conceptos: Sequence[StoredLine]) -> Self:
        ids, costs = {row.key: row.pk for row in conceptos}, {row.key: row.coste for row in conceptos}
        valuations = [row for row in conceptos if row.computed.get("valora") or row.computed["palabras"]]
        return cls(budget_of(quote, conceptos), ids, costs, valuations)


def tally_of(quote: Quote) -> QuoteTally:
    """A quote's sums, for every save. Lines are read without their prose, which is most of what a long one stores."""
    as_text = Cast("computed", TextField()), Cast("edits", TextField())
    rows = quote.conceptos.values_list("pk", "key", "removed", *as_text)
    lines = [
        _Figures(pk, key, _PROSE | _figures(computed), _figures(edits), removed)
        for pk, key, removed, computed, edits in rows
    ]
    return QuoteTally.of(quote, lines)
