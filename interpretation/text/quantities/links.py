"""Two quantities said as one, which share what only one of them states: "de 15 a 20 mil", "3x4 metros"."""

from interpretation.text.quantities import words
from interpretation.text.quantities.cardinals import counts_next_word
from interpretation.text.quantities.cursor import Cursor
from interpretation.text.quantities.quantity import AREA, BY, LENGTH, RANGE, Quantity
from interpretation.text.quantities.words import MILLION, THOUSAND

LONGEST_SIDE = 40
"""In metres. Longer sides with no unit are in centimetres."""
USUAL_SIDE = 10
"""Few rooms have a longer one."""
WIDEST_RANGE = 20
"""How many times its lower end the upper end of a range can be: "recámaras 3 - $15,000" is no range."""


def linked(cursor: Cursor, left: Quantity, right: Quantity) -> tuple[Quantity, Quantity]:
    between = cursor.words[left.stop : min(right.first, left.stop + 3)]
    if len(between) == 2 and between[1] in ("unos", "unas", "los", "hasta"):
        between.pop()
    if len(between) != 1 or left.ordinal or right.ordinal:
        return left, right
    if cursor.with_prices and _may_be_its_price(cursor, left, right, between[0]):
        return left, right
    if between[0] in words.BY_WORDS:
        return _sides(left, right)
    opens_with_entre = "entre" in (cursor.words[left.first - 1], cursor.words[left.first - 2])
    if left.link != BY and between[0] in words.RANGE_WORDS and (between[0] != "y" or opens_with_entre):
        return _range(cursor, left, right)
    return left, right


def _may_be_its_price(cursor: Cursor, left: Quantity, right: Quantity, joint: str) -> bool:
    """Sides are typed with no space, or are both a room's or both a product's."""
    said = cursor.words
    if joint not in words.BY_WORDS:
        is_a_range = said[left.first - 1] == "de" and (right.unit or right.scale > 1)
        return joint not in ("o", "u", "y") and not is_a_range
    if right.unit or left.link == BY:
        return not right.unit and right.value > 2 * LONGEST_SIDE
    if said[left.stop - 1] == "ml" or (left.unit and left.factor == 1 and right.value > USUAL_SIDE):
        return True
    if joint == "por" or (cursor.is_glued(left.stop) and cursor.is_glued(right.first)):
        return left.value <= USUAL_SIDE and right.value > 2 * LONGEST_SIDE and cursor.is_figure(right.first)
    in_centimetres = all(side.value > LONGEST_SIDE and side.value % 5 == 0 for side in (left, right))
    return said[right.stop] == "=" or (max(left.value, right.value) > USUAL_SIDE and not in_centimetres)


def _sides(left: Quantity, right: Quantity) -> tuple[Quantity, Quantity]:
    if left.currency or right.currency or left.scale > 1 or right.scale >= MILLION or left.unit == AREA:
        return left, right
    if left.unit is None and right.unit == LENGTH:
        left = left._replace(value=left.value * right.factor, unit=LENGTH, factor=right.factor)
    return left, right._replace(link=BY)


def _range(cursor: Cursor, left: Quantity, right: Quantity) -> tuple[Quantity, Quantity]:
    if (left.unit and (right.currency or right.unit not in (None, left.unit))) or (left.currency and right.unit):
        return left, right
    low, high = left, right
    if low.unit is None and high.unit:
        low = low._replace(value=low.value * high.factor, unit=high.unit, factor=high.factor)
    if low.scale == 1 and low.value < THOUSAND and (high.scale > 1 or 1 < high.value / THOUSAND <= low.value * 3):
        low = _scaled(
            low, max((scale for scale in (1, THOUSAND, MILLION) if low.value * scale <= high.value), default=1)
        )
    elif high.scale == 1 and high.value < THOUSAND <= low.value and not counts_next_word(cursor, high.stop):
        high = _scaled(high, THOUSAND if high.value * THOUSAND > low.value else MILLION) if low.scale > 1 else high
    if not low.value <= high.value <= low.value * WIDEST_RANGE:
        return left, right
    named = [currency for currency in (high.currency, low.currency) if currency and currency != "$"]
    currency = named[0] if named else high.currency or low.currency
    return low._replace(currency=currency), high._replace(currency=currency, unit=low.unit, link=RANGE)


def _scaled(quantity: Quantity, scale: int) -> Quantity:
    return quantity._replace(value=quantity.value * scale, scale=scale)
