"""Running the engine again for a stored quote, without losing what a person did to it."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from django.utils import timezone

from plano.budget.money import from_json_number
from plano.budget.prices import Rate
from plano.budget.result import BudgetResult
from plano.budget.wire import partida_from_wire, tax_rule_to_wire
from voice.preferences.apply import budget_for
from voice.preferences.changes import CLEAR, SET, Change, amended
from voice.preferences.merge import Terms
from voice.preferences.shapes import AbstractedPreferences
from voice.preferences.wire import preferences_from_wire
from voice.quotes.budgets import budget_of
from voice.quotes.models import Concepto, Quote
from voice.quotes.naming import name_of
from voice.quotes.pricing import Toolkit
from voice.quotes.reconciliation import ORPHANED, reconciled, untouched_jobs

LINES = "conceptos"
"""The param of a change that takes out or brings back one stored line, by its key.

One that is cleared, and not removed, comes back when the engine gives it again.
"""
DISCOUNT = "descuento"


class Trial(NamedTuple):
    preferences: AbstractedPreferences
    budget: BudgetResult
    conceptos: Sequence[Concepto]


def recalculate(quote: Quote, toolkit: Toolkit, changes: Iterable[Change] = (), *, todays_prices: bool = False) -> None:
    """Inside `editing`. Unless today's prices are asked for, only the jobs that have changed are priced again."""
    stored = list(quote.conceptos.all())
    rows = _recalculated(quote, _taking(changes, quote, stored), toolkit, todays_prices)
    before = {row.pk: (row.computed, row.warning, row.removed) for row in stored}
    if gone := before.keys() - {row.pk for row in rows}:
        quote.conceptos.filter(pk__in=gone).delete()
    changed = [row for row in rows if row.pk and before[row.pk] != (row.computed, row.warning, row.removed)]
    quote.conceptos.bulk_update(changed, ["computed", "warning", "removed"])
    quote.conceptos.bulk_create(row for row in rows if not row.pk)
    quote.priced_at = timezone.now()


def what_if(quote: Quote, conceptos: Sequence[Concepto], changes: Iterable[Change], toolkit: Toolkit) -> Trial:
    """What the quote would be after those changes. Nothing is stored."""
    trial = copy(quote)
    rows = _recalculated(trial, _taking(changes, trial, conceptos), toolkit, todays_prices=False)
    return Trial(trial.preferences, budget_of(trial, rows), rows)


def _taking(changes: Iterable[Change], quote: Quote, stored: Sequence[Concepto]) -> list[Concepto]:
    """A change of preferences is kept for replay. The others act once, so that the panel's forms can undo them."""
    rows = {row.key: copy(row) for row in stored}
    for change in changes:
        if change.param == DISCOUNT:
            quote.discount_percent = from_json_number(change.value or 0)
        elif change.param != LINES:
            quote.changes = [*quote.changes, change.to_wire()]
        elif change.value in rows:
            row = rows[change.value]
            row.removed, row.warning = change.op != SET, ORPHANED if change.op == CLEAR else row.warning
    return list(rows.values())


def _recalculated(quote: Quote, stored: Sequence[Concepto], toolkit: Toolkit, todays_prices: bool) -> list[Concepto]:
    setting, earlier = toolkit.setting(quote.raw), quote.preferences
    detected = preferences_from_wire(quote.detected) if quote.detected else AbstractedPreferences()
    prefs = amended(detected, map(Change.from_wire, quote.changes), setting)
    terms = Terms(setting.raw.provincia, frozenset(quote.tax_conditions), {} if todays_prices else _rates_in(stored))
    budget = budget_for(prefs, terms, toolkit.lexicon, toolkit.book)
    untouched: set[str] = set()
    if stored and not todays_prices:
        before = budget_for(amended(earlier, (), setting), terms, toolkit.lexicon, toolkit.book)
        gone = {job.id for job in earlier.actuaciones if not prefs.job(job.id)}
        untouched = untouched_jobs(stored, before.lines, budget.lines) - gone
    quote.preferences_data, quote.tax_rule = prefs.to_wire(), tax_rule_to_wire(budget.tax_rule)
    quote.rough, quote.avisos, quote.materiales_render = budget.rough, [*budget.avisos], [*budget.materiales_render]
    quote.job = name_of(prefs) or setting.raw.tipo_reforma.label
    return reconciled(quote, stored, budget.lines, untouched)


def _rates_in(conceptos: Iterable[Concepto]) -> dict[str, Rate]:
    rates = ((partida_from_wire(row.computed).rate, row.computed["costeVersion"]) for row in conceptos)
    return {rate.ref: replace(rate, coste=coste) for rate, coste in rates if rate}
