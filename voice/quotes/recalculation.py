"""Running the engine again for a stored quote, without losing what a person did to it."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from django.utils import timezone

from plano.budget.money import cents, from_json_number
from plano.budget.prices import Rate
from plano.budget.result import BudgetResult, Partida
from plano.budget.rooms import measure_rooms
from plano.budget.vocabulary import Origen
from plano.budget.wire import Json, partida_from_wire, partida_to_wire, tax_rule_to_wire
from voice.preferences.apply import budget_for
from voice.preferences.changes import REMOVE, Change, Setting, amended
from voice.preferences.merge import Job
from voice.preferences.shapes import AbstractedPreferences
from voice.quotes.budgets import budget_of
from voice.quotes.models import Concepto, Quote
from voice.quotes.pricing import Toolkit

LINES = "conceptos"
"""The param of a change that takes out or brings back one stored line, by its key."""
ROOMS = "estancias"
"""That of one that adds a room to the quote's own, or gives one its size."""
DISCOUNT = "descuento"
ORPHANED = "El cálculo ya no incluye este concepto. Se conserva porque lo editaste: quítalo si sobra."
OTHER_PRICE = "El material o la calidad han cambiado desde que editaste este concepto: revisa su texto y su precio."


class Trial(NamedTuple):
    preferences: AbstractedPreferences
    budget: BudgetResult
    conceptos: Sequence[Concepto]


def recalculate(quote: Quote, toolkit: Toolkit, changes: Iterable[Change] = (), *, todays_prices: bool = False) -> None:
    """Inside `editing`. Lines keep the price versions that they have, unless today's are asked for."""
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
        if change.param == ROOMS:
            quote.set_room(change.value)
        elif change.param == DISCOUNT:
            quote.discount_percent = from_json_number(change.value or 0)
        elif change.param != LINES:
            quote.changes = [*quote.changes, change.to_wire()]
        elif change.value in rows:
            rows[change.value].removed = change.op == REMOVE
    return list(rows.values())


def _recalculated(quote: Quote, stored: Sequence[Concepto], toolkit: Toolkit, todays_prices: bool) -> list[Concepto]:
    raw, lexicon, book = quote.raw, toolkit.lexicon, toolkit.book
    detected = AbstractedPreferences.from_wire(quote.detected) if quote.detected else AbstractedPreferences()
    setting = Setting(raw, measure_rooms(quote.estancias(detected), whole_home=quote.whole_home), lexicon, book)
    prefs = amended(detected, map(Change.from_wire, quote.changes), setting)
    kept = {} if todays_prices else _rates_in(stored)
    job = Job(quote.estancias(prefs), raw.provincia, quote.whole_home, frozenset(quote.tax_conditions), kept)
    budget = budget_for(prefs, job, lexicon, book)
    quote.preferences_data, quote.tax_rule = prefs.to_wire(), tax_rule_to_wire(budget.tax_rule)
    quote.rough, quote.avisos, quote.materiales_render = budget.rough, [*budget.avisos], [*budget.materiales_render]
    return _reconciled(quote, stored, budget.lines)


def _rates_in(conceptos: Iterable[Concepto]) -> dict[str, Rate]:
    rates = ((partida_from_wire(row.computed).rate, row.computed["costeVersion"]) for row in conceptos)
    return {rate.ref: replace(rate, coste=coste) for rate, coste in rates if rate}


def stored_form(partida: Partida) -> Json:
    """The wire form, with the costs that the wire leaves out."""
    rate = partida.rate
    coste = rate.coste if rate else None
    # A line that takes only the labour of a price cannot take its whole cost.
    applies = rate and coste is not None and partida.material_share == rate.material_share
    unit_cost = cents(coste * partida.zone_factor) if applies and coste else None
    return partida_to_wire(partida) | {"coste": unit_cost, "costeVersion": coste}


def _reconciled(quote: Quote, stored: Sequence[Concepto], fresh: Iterable[Partida]) -> list[Concepto]:
    waiting = {line.key: stored_form(line) for line in fresh}
    rows = []
    for row in stored:
        if (computed := waiting.pop(row.key, None)) is not None:
            if _ref(computed) != _ref(row.computed) and row.edits.keys() & {"label", "precioUnitario"}:
                row.warning = OTHER_PRICE
            elif row.warning == ORPHANED:
                row.warning = ""
            row.computed = computed
        elif row.computed["origen"] != Origen.MANUAL:
            # A removed line is remembered, so that it stays out should the engine give it again.
            if not (row.edits or row.removed):
                continue
            row.computed, row.warning = row.computed | {"origen": Origen.MANUAL.value, "palabras": []}, ORPHANED
        rows.append(row)
    last = max((row.position for row in stored), default=0)
    new = enumerate(waiting.items(), last + 1)
    return rows + [Concepto(quote=quote, key=key, position=at, computed=computed) for at, (key, computed) in new]


def _ref(computed: Json) -> str | None:
    return (computed["versionPrecio"] or {}).get("ref")
