"""Moving a quote's prices as a whole: by a percentage, by an amount, or to a round total.

A rise goes into the unit prices, since no client is shown a surcharge for it. A cut in euros is a line of its own.
"""

from collections.abc import Collection, Iterable, Sequence
from copy import copy
from decimal import Decimal

from plano.budget.measures import ONE
from plano.budget.money import cents, from_json_number, json_number
from plano.budget.result import Partida
from plano.budget.vocabulary import Capitulo, Origen, Unidad
from plano.budget.wire import Json
from voice.preferences.changes import Change
from voice.quotes.budgets import budget_of
from voice.quotes.models import PRICE_FACTOR, Concepto, Quote
from voice.quotes.reconciliation import edits_after, stored_form

BY_PERCENT, BY_AMOUNT, TO_TOTAL, UNIT_PRICE = "precios.porcentaje", "precios.importe", "precios.total", "precios.uno"
MOVES = frozenset({BY_PERCENT, BY_AMOUNT, TO_TOTAL, UNIT_PRICE})
"""The params of the changes that act once, on the lines that the engine has given."""
CUT_KEY = "manual.descuento"
MOST_TRIES = 12
_FACTOR_PLACES = Decimal("0.000001")


def moved(quote: Quote, conceptos: Iterable[Concepto], changes: Iterable[Change]) -> list[Concepto]:
    rows = list(conceptos)
    for change in (change for change in changes if change.param in MOVES):
        value = change.value
        if change.param == UNIT_PRICE:
            rows = [_repriced(row, value["precio"]) if row.key == value["key"] else row for row in rows]
        elif change.param == BY_PERCENT:
            rows = _scaled(rows, 1 + from_json_number(value["porcentaje"]) / 100, value["conceptos"])
        elif change.param == TO_TOTAL:
            rows = _brought_to(quote, rows, value["importe"], taxed=value["conImpuestos"])
        else:
            rows = _by_amount(quote, rows, value)
    return rows


def _repriced(row: Concepto, precio: int) -> Concepto:
    return row.evolved(edits=edits_after(row, {"precioUnitario": precio}))


def _scaled(conceptos: Iterable[Concepto], factor: Decimal, keys: Collection[str] | None = None) -> list[Concepto]:
    def scaled(row: Concepto) -> Concepto:
        product = from_json_number(row.edits.get(PRICE_FACTOR, 1)) * factor
        return row.evolved(edits=row.edits | {PRICE_FACTOR: json_number(product.quantize(_FACTOR_PLACES))})

    return [
        scaled(row) if (keys is None or row.key in keys) and row.values["precioUnitario"] > 0 else row
        for row in conceptos
    ]


def _sum(quote: Quote, rows: Iterable[Concepto], taxed: bool) -> int:
    budget = budget_of(quote, rows)
    return budget.total if taxed else budget.subtotal


def _by_amount(quote: Quote, rows: Sequence[Concepto], value: Json) -> list[Concepto]:
    amount, keys, taxed = value["importe"], value["conceptos"], value["conImpuestos"]
    if keys is None:
        return _brought_to(quote, rows, _sum(quote, rows, taxed) + amount, taxed=taxed)
    budget = budget_of(quote, rows)
    theirs = sum(line.importe for line in budget.partidas if line.key in keys)
    change = amount * 100 / (100 + budget.impuesto.tipo) if taxed else Decimal(amount)
    return _scaled(rows, 1 + change / theirs, keys) if theirs + change > 0 < theirs else list(rows)


def _brought_to(quote: Quote, conceptos: Sequence[Concepto], target: int, *, taxed: bool) -> list[Concepto]:
    """Unit prices are whole cents, so a rise overshoots a little, and the cut then takes that back."""
    earlier = next((row for row in conceptos if row.key == CUT_KEY), None)
    uncut = rows = [row for row in conceptos if row is not earlier]
    start = reached = _sum(quote, rows, taxed)
    if min(start, target) <= 0:
        return list(conceptos)
    factor = ONE
    for tries in range(MOST_TRIES):
        if reached >= target:
            break
        factor += Decimal(target - reached) * 2**tries / start
        reached = _sum(quote, rows := _scaled(uncut, factor), taxed)
    if reached <= target:
        return rows
    row = copy(earlier) if earlier else Concepto(quote=quote, key=CUT_KEY)
    row.position, row.edits, row.removed = max(each.position for each in rows) + 1, {}, False
    # A discount, a surcharge and the tax all act on the cut too, so each try corrects the one before it.
    gross = sum(line.importe for line in budget_of(quote, rows).charged if line.importe > 0)
    cut, per_cent = 0, Decimal(reached) / gross
    for _ in range(MOST_TRIES):
        cut += cents((reached - target) / per_cent) or (1 if reached > target else -1)
        row.computed = stored_form(_cut_line(cut, "Descuento" if factor == ONE else "Redondeo"))
        if (reached := _sum(quote, [*rows, row], taxed)) == target:
            break
    return [*rows, row]


def _cut_line(amount: int, label: str) -> Partida:
    return Partida(CUT_KEY, Capitulo.VARIOS, label, ONE, Unidad.PA, -amount, Origen.MANUAL)
