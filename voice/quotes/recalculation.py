"""Running the engine again for a stored quote, without losing what a person did to it."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from django.utils import timezone

from plano.budget.money import from_json_number
from plano.budget.result import BudgetResult, Partida
from plano.budget.tax import territory_of
from plano.budget.wire import tax_rule_to_wire
from voice.preferences.apply import budget_for
from voice.preferences.changes import CLEAR, SET, Change, amended
from voice.preferences.merge import Terms
from voice.preferences.shapes import AbstractedPreferences
from voice.preferences.wire import preferences_from_wire, preferences_to_wire
from voice.quotes.budgets import budget_with
from voice.quotes.kept_prices import KeptPrices
from voice.quotes.models import Concepto, Quote
from voice.quotes.naming import job_of, kinds_of, size_of
from voice.quotes.price_moves import MOVES, moved
from voice.quotes.pricing import Toolkit, kept_by
from voice.quotes.reconciliation import ORPHANED, reconciled, untouched_jobs
from voice.quotes.stored_line import StoredLine

LINES = "conceptos"
"""The param of a change that takes out or brings back one stored line, by its key.

One that is cleared, and not removed, comes back when the engine gives it again.
"""
DISCOUNT = "descuento"
_REWRITTEN = ("computed", "edits", "warning", "removed")


class Trial(NamedTuple):
    preferences: AbstractedPreferences
    budget: BudgetResult
    conceptos: Sequence[Concepto]


def recalculate(quote: Quote, changes: Iterable[Change] = (), *, todays_prices: bool = False) -> None:
    """Inside `editing`. Unless today's prices are asked for, only the jobs that have changed are priced again."""
    stored = list(quote.conceptos.all())
    if todays_prices:
        quote.kept_prices = None
    repricing = Repricing(quote, stored, Toolkit.for_quote(quote))
    rows = repricing.apply(changes)
    before = {row.pk: _state(row) for row in stored}
    if gone := before.keys() - {row.pk for row in rows}:
        quote.conceptos.filter(pk__in=gone).delete()
    quote.conceptos.bulk_update([row for row in rows if row.pk and before[row.pk] != _state(row)], _REWRITTEN)
    quote.conceptos.bulk_create(row for row in rows if not row.pk)
    quote.priced_at = timezone.now()


def _state(row: Concepto) -> list[object]:
    return [getattr(row, name) for name in _REWRITTEN]


class Repricing:
    """A quote as it stands, against which changes are priced. `toolkit` is the quote's own."""

    def __init__(self, quote: Quote, conceptos: Sequence[Concepto], toolkit: Toolkit) -> None:
        self.quote, self.conceptos, self.toolkit = quote, conceptos, toolkit
        self.setting = toolkit.setting(quote.raw)
        self.earlier = quote.preferences
        self.detected = preferences_from_wire(quote.detected) if quote.detected else AbstractedPreferences()

    def what_if(self, changes: Iterable[Change]) -> Trial:
        """What the quote would be after those changes. Nothing is stored."""
        trial = copy(self.quote)
        prefs, _, rows = self._priced(trial, changes)
        return Trial(prefs, budget_with(trial, rows, self._partida), rows)

    def as_it_stands(self) -> BudgetResult:
        return budget_with(self.quote, self.conceptos, self._partida)

    def _partida(self, row: StoredLine) -> Partida:
        """A trial leaves most lines as they are stored, and those are parsed once for all trials."""
        stored, partida = self._stored.get(row.key, (None, None))
        return partida if partida and row is stored else row.partida

    @cached_property
    def _stored(self) -> dict[str, tuple[Concepto, Partida]]:
        return {row.key: (row, row.partida) for row in self.conceptos}

    def apply(self, changes: Iterable[Change]) -> list[Concepto]:
        """Changes the quote, unsaved, and gives the lines that it is to have."""
        quote, lexicon, book = self.quote, self.toolkit.lexicon, self.toolkit.book
        prefs, budget, rows = self._priced(quote, changes)
        kept = replace(KeptPrices.from_wire(kept_by(quote, book)), provincia=self.setting.raw.provincia or "")
        quote.kept_prices = kept.also(budget.lines, [self.detected, prefs], lexicon, book).to_wire()
        quote.preferences_data = preferences_to_wire(prefs)
        quote.m2, quote.room_kinds = size_of(prefs), kinds_of(prefs)
        quote.job = job_of(prefs, self.setting.raw, quote.title)
        return rows

    def _priced(
        self, quote: Quote, changes: Iterable[Change]
    ) -> tuple[AbstractedPreferences, BudgetResult, list[Concepto]]:
        changes = list(changes)
        stored = _taking(changes, quote, self.conceptos)
        prefs = amended(self.detected, map(Change.from_wire, quote.changes), self.setting)
        budget = self._budget_for(prefs)
        untouched: set[str] = set()
        # The engine and the lexicon are not kept, so a job that no change reaches is not given to them again.
        if stored and quote.kept_prices:
            gone = {job.id for job in self.earlier.actuaciones if not prefs.job(job.id)}
            untouched = untouched_jobs(stored, self._baseline, budget.lines) - gone
        provinces = quote.kept_prices and (quote.kept_prices["provincia"], self.setting.raw.provincia)
        if not (quote.tax_rule and provinces and len(set(map(territory_of, provinces))) == 1):
            quote.tax_rule = tax_rule_to_wire(budget.tax_rule)
        quote.rough, quote.avisos, quote.materiales_render = budget.rough, [*budget.avisos], [*budget.materiales_render]
        return prefs, budget, moved(quote, reconciled(quote, stored, budget.lines, untouched), changes)

    @cached_property
    def _baseline(self) -> Sequence[Partida]:
        return self._budget_for(amended(self.earlier, (), self.setting)).lines

    def _budget_for(self, prefs: AbstractedPreferences) -> BudgetResult:
        terms = Terms(self.setting.raw.provincia, frozenset(self.quote.tax_conditions))
        return budget_for(prefs, terms, self.toolkit.lexicon, self.toolkit.book)


def _taking(changes: Iterable[Change], quote: Quote, stored: Sequence[Concepto]) -> list[Concepto]:
    """A change of preferences is kept for replay. The others act once, so that the panel's forms can undo them."""
    rows = {row.key: row for row in stored}
    for change in changes:
        if change.param == DISCOUNT:
            quote.discount_percent = from_json_number(change.value or 0)
        elif change.param not in (LINES, *MOVES):
            quote.changes = [*quote.changes, change.to_wire()]
        elif change.param == LINES and change.value in rows:
            row = rows[change.value]
            warning = ORPHANED if change.op == CLEAR else row.warning
            rows[row.key] = row.evolved(removed=change.op != SET, warning=warning)
    return list(rows.values())
