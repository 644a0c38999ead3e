"""A range said from the top down, "de 5 a 3 millones", is put in order and then read as any other."""

from interpretation.realestate.parse.amounts import SMALLEST_BARE_AMOUNT
from interpretation.realestate.parse.sizes import COUNT_LABELS
from interpretation.realestate.parse.terms import Parse, Term, tags
from interpretation.text.quantities import AREA, RANGE, Quantity
from interpretation.text.quantities.links import WIDEST_RANGE

_FRAMES = {("de", "a"), ("entre", "y")}
_MOVING = tags("raise lower change")


def order_ranges(parse: Parse) -> None:
    for second in parse.having(tags("number")):
        first = second.before.before
        if not (first.quantity and second.quantity) or (first.before.word, second.before.word) not in _FRAMES:
            continue
        low = second.quantity
        high = _in_the_terms_of(low, first.quantity)
        is_reversed = high and not low.link and low.value < high.value <= low.value * WIDEST_RANGE
        if high and is_reversed and _is_a_criterion(second, low) and not _is_a_move(first):
            first.quantity, second.quantity = low._replace(currency=high.currency), high._replace(link=RANGE)


def _in_the_terms_of(low: Quantity, high: Quantity) -> Quantity | None:
    """The first figure with what only the second states, unless the two measure different things."""
    if high.link or high.unit not in (None, low.unit) or (low.unit and (high.currency or high.scale > 1)):
        return None
    if high.scale == 1 and high.value < SMALLEST_BARE_AMOUNT:
        high = high._replace(value=high.value * low.scale, scale=low.scale)
    value = high.value if high.unit else high.value * low.factor
    return high._replace(value=value, unit=low.unit, currency=low.currency or high.currency)


def _is_a_criterion(term: Term, quantity: Quantity) -> bool:
    """Whether a range is of money, an area or a count, and not the distance of "de 15 a 10 minutos"."""
    if quantity.unit:
        return quantity.unit == AREA
    return quantity.value >= SMALLEST_BARE_AMOUNT or term.after.has(COUNT_LABELS)


def _is_a_move(first: Term) -> bool:
    """Whether a verb of change makes the first figure the one left behind: "bájale de 5 a 3 millones"."""
    return first.before.word == "de" and any(term.has(_MOVING) for term in first.preceding(5))
