"""Amounts, sizes, counts and ordinals as people say and type them in Spain and Mexico."""

from interpretation.text.quantities.quantity import AREA, BY, LENGTH, PERCENT, RANGE, Quantity
from interpretation.text.quantities.reader import read_quantities

__all__ = ["AREA", "BY", "LENGTH", "PERCENT", "RANGE", "Quantity", "read_quantities"]
