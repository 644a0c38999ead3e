"""One token of digits, whose dots, commas and apostrophes may part thousands or decimals."""

import re
from decimal import Decimal

MOST_CHARACTERS = 16
"""Longer figures are codes, and their products would outgrow a Decimal's precision."""
_SEPARATOR = re.compile(r"([^0-9]+)")


def figure_value(figure: str, decimal_mark: str | None) -> Decimal | None:
    """The value, or None for a list or a code ("1,2,3").

    The shape settles all but one case: a single mark before three digits, which parts thousands unless it is
    `decimal_mark`.
    """
    if len(figure) > MOST_CHARACTERS or (len(figure) > 12 and figure.isdigit()):
        return None
    if figure.isdigit():
        return Decimal(figure)
    pieces = _SEPARATOR.split(figure)
    groups, marks = pieces[::2], pieces[1::2]
    if any(len(group) != 3 for group in groups[1:-1]):
        return None
    if len(groups[-1]) == 3 and (len(marks) > 1 or _leads_thousands(groups[0], marks[0], decimal_mark)):
        return Decimal("".join(groups))
    return Decimal("".join(groups[:-1]) + "." + groups[-1])


def _leads_thousands(head: str, mark: str, decimal_mark: str | None) -> bool:
    return len(head) <= 3 and head[0] != "0" and mark != decimal_mark
