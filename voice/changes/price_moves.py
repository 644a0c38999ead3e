"""Pure: the rises, cuts, discounts and totals that a firm gives in so many words."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from interpretation.renovation.brief import Brief, Move, PriceMove
from plano.budget.limits import MAX_CENTS
from plano.budget.money import cents, json_number, two_places
from plano.budget.result import BudgetResult
from voice.changes.scopes import scope_of
from voice.preferences.changes import SET, Change
from voice.preferences.shapes import AbstractedPreferences, Setting
from voice.quotes.price_moves import BY_AMOUNT, BY_PERCENT, TO_TOTAL
from voice.quotes.recalculation import DISCOUNT

STEEPEST_RISE = 200


def price_move_changes(
    brief: Brief, prefs: AbstractedPreferences, budget: BudgetResult, setting: Setting
) -> Iterator[Change]:
    """One that is past all reason, or is of something that the quote lacks, is left to a person."""
    for said in sorted(brief.price_moves, key=lambda said: said.move is Move.TOTAL):
        keys, name = scope_of(said, brief, prefs, budget, setting)
        if keys != [] and (
            change := _by_percent(said, keys, budget) if said.percent else _in_euros(said, keys, budget)
        ):
            yield replace(change, value=change.value | {"ambito": name}) if name else change


def _by_percent(said: PriceMove, keys: list[str] | None, budget: BudgetResult) -> Change | None:
    percent = two_places(min(said.value, Decimal(MAX_CENTS)))
    if said.move is Move.DISCOUNT and keys is None:
        percent += budget.discount_percent if said.on_top else 0
        return Change(SET, DISCOUNT, json_number(percent), said.source) if 0 < percent <= 100 else None
    signed = percent if said.move is Move.RISE else -percent
    if said.move is Move.TOTAL or not -100 < signed <= STEEPEST_RISE:
        return None
    return Change(SET, BY_PERCENT, {"porcentaje": json_number(signed), "conceptos": keys}, said.source)


def _in_euros(said: PriceMove, keys: list[str] | None, budget: BudgetResult) -> Change | None:
    amount = cents(min(said.value * 100, Decimal(MAX_CENTS + 1)))
    most = sum(line.importe for line in budget.charged if keys is None or line.key in keys)
    if not 0 < amount <= MAX_CENTS or most <= 0:
        return None
    if said.move is Move.TOTAL:
        return None if keys else Change(SET, TO_TOTAL, {"importe": amount, "conImpuestos": said.taxed}, said.source)
    if said.move is not Move.RISE and amount >= most:
        return None
    value = {"importe": amount if said.move is Move.RISE else -amount, "conImpuestos": said.taxed, "conceptos": keys}
    return Change(SET, BY_AMOUNT, value, said.source)
