"""The unit or the currency beside a number."""

from decimal import Decimal
from typing import NamedTuple

from interpretation.text.quantities import words
from interpretation.text.quantities.cursor import Cursor
from interpretation.text.quantities.quantity import AREA, LENGTH, PERCENT

_PHRASE_OPENERS = frozenset(phrase[0] for phrase in words.CURRENCY_PHRASES)


class Unit(NamedTuple):
    name: str
    factor: Decimal
    stop: int


def unit_at(cursor: Cursor, at: int) -> Unit | None:
    word, following = cursor.words[at], cursor.words[at + 1]
    if word == "por" and following in ("ciento", "cien"):
        return Unit(PERCENT, Decimal(1), at + 2)
    if word not in words.UNITS or _one_currency_at(cursor, at):
        return None
    name, factor = words.UNITS[word]
    if name == LENGTH:
        if following in words.SQUARED or (following == "2" and cursor.is_glued(at + 1)):
            return Unit(AREA, factor * factor, at + 2)
        if following in ("^", ".") and cursor.words[at + 2] == "2" and cursor.is_glued(at + 2):
            return Unit(AREA, factor * factor, at + 3)
        if following == "." and cursor.words[at + 2] in words.SQUARED:
            return Unit(AREA, factor * factor, at + 3)
        if following in ("lineal", "lineales"):
            return Unit(name, factor, at + 2)
    return Unit(name, factor, at + 1)


def currency_at(cursor: Cursor, at: int) -> tuple[str, int] | None:
    """The currency and where it stops. A sign and a name may go together: "MXN$", "$ USD", "pesos m.n."."""
    found = _one_currency_at(cursor, at)
    if found and (second := _one_currency_at(cursor, found[1])):
        opens_another_amount = cursor.is_figure(second[1]) and not cursor.is_glued(found[1])
        if not opens_another_amount or not cursor.is_figure(at - 1):
            return (second[0] if found[0] == "$" else found[0]), second[1]
    return found


def currency_after(cursor: Cursor, at: int) -> tuple[str, int] | None:
    """The currency of the number that stops here, and not the sign of the next one: "recámaras 3 $9,000"."""
    if cursor.words[at] == "de" and cursor.words[at + 1] != "$":
        at += 1
    found = currency_at(cursor, at)
    if found and cursor.words[at] == "$" and cursor.is_figure(found[1]):
        return None
    if found and cursor.words[found[1] - 1] == "$" and cursor.is_figure(found[1]):
        return _one_currency_at(cursor, at)
    return found


def _one_currency_at(cursor: Cursor, at: int) -> tuple[str, int] | None:
    word = cursor.words[at]
    if word in words.CURRENCIES:
        return words.CURRENCIES[word], at + 1
    if word in _PHRASE_OPENERS:
        for stop in (at + 3, at + 2):
            if currency := words.CURRENCY_PHRASES.get(tuple(cursor.words[at:stop])):
                return currency, stop
    return None
