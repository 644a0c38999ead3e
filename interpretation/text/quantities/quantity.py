"""What the quantity reader returns."""

from decimal import Decimal
from typing import NamedTuple

AREA, LENGTH, PERCENT = "m2", "m", "%"
RANGE, BY = "range", "by"


class Quantity(NamedTuple):
    """The tokens from `first` up to `stop`, unit and currency included; `start` and `end` are their span."""

    value: Decimal
    first: int
    stop: int
    start: int
    end: int
    unit: str | None = None
    """AREA in square metres, LENGTH in metres or PERCENT: hectares and centimetres arrive converted."""
    factor: Decimal = Decimal(1)
    """What that conversion multiplied by."""
    currency: str | None = None
    """MXN, USD or EUR, or "$" where only the sign was written."""
    scale: int = 1
    """What the figure as said was multiplied by: 1000 in "15 mil"."""
    ordinal: bool = False
    link: str | None = None
    """How it follows the quantity before it: RANGE in "de 15 a 20" or "2 o 3", BY in "3x4"."""
    noun: int | None = None
    """The token of the counted thing, where it stands inside the quantity: "2 baños y medio"."""
    sides: tuple[Decimal, Decimal] | None = None
    """In metres, once `join_sides` has joined them; `value` is then their product."""
