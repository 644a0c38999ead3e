"""The area that two sides give, whether they are a room's or a plot's."""

from decimal import Decimal

from interpretation.text.quantities.quantity import AREA, Quantity

_CENTIMETRE = Decimal("0.01")


def join_sides(one: Quantity, other: Quantity, longest_side: int | None = None) -> Quantity:
    """One quantity over both sides. A side over `longest_side` metres is taken to have been said in centimetres."""
    if one.sides:  # A third side is a height or a depth.
        return one._replace(stop=other.stop, end=other.end)
    length, width = _in_metres(one, longest_side), _in_metres(other, longest_side)
    area = Quantity(length.value * width.value, one.first, other.stop, one.start, other.end, AREA)
    return area._replace(factor=min(length.factor, width.factor), sides=(length.value, width.value))


def _in_metres(side: Quantity, longest_side: int | None) -> Quantity:
    if longest_side is None or side.value <= longest_side or side.factor < 1:
        return side
    return side._replace(value=side.value / 100, factor=_CENTIMETRE)
