"""Amounts, sizes, counts and ordinals as people say and type them in Spain and Mexico."""

from interpretation.text.quantities.areas import join_sides
from interpretation.text.quantities.quantity import AREA, BY, LENGTH, PERCENT, RANGE, Quantity
from interpretation.text.quantities.reader import read_quantities

__all__ = ["AREA", "BY", "LENGTH", "PERCENT", "RANGE", "Quantity", "join_sides", "read_quantities"]
