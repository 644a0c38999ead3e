"""One pass over the tokens that finds each number and what it measures."""

from collections.abc import Sequence
from decimal import Decimal

from interpretation.text.quantities import words
from interpretation.text.quantities.cardinals import (
    HALF,
    HALF_SIGN,
    Cardinal,
    counts_next_word,
    half_at,
    number_at,
    whole_number_at,
)
from interpretation.text.quantities.cursor import Cursor
from interpretation.text.quantities.links import linked
from interpretation.text.quantities.measures import Unit, currency_after, currency_at, unit_at
from interpretation.text.quantities.ordinals import ordinal_at
from interpretation.text.quantities.quantity import AREA, LENGTH, Quantity
from interpretation.text.tokens import NUMBER, Token

_ONE = Decimal(1)
_NUMERALS = frozenset({*words.BELOW_HUNDRED, *words.HUNDREDS, *words.STANDALONE_MULTIPLIERS})
_OPENERS = _NUMERALS.union(
    words.HALVES, words.ORDINALS, words.DECIMAL_POINTS, words.LEADING_CURRENCIES, {HALF_SIGN, "metro", "par"}
)
_AFTER_ONE = frozenset().union(words.SPELLED, words.DECIMAL_POINTS, words.RANGE_WORDS, words.BY_WORDS, {"con"})
"""The words before which "un" may be a number."""


def read_quantities(text: str, tokens: Sequence[Token], locale: str, *, with_prices: bool = False) -> list[Quantity]:
    """Every quantity in `tokens`, which are those of `text`, in order. `locale` is "es-ES" or "es-MX".

    "Un" and "una" before a noun are articles, so "una isla" holds no quantity while "un metro" does. `with_prices`
    says that a quantity may be followed by its price, as in "4 a 60", which is otherwise a range.
    """
    openers = [at for at, (word, kind, _, _) in enumerate(tokens) if kind == NUMBER or word in _OPENERS]
    if "." in text or "," in text:
        openers = sorted({*openers, *(at - 1 for at in openers if at and tokens[at - 1].text in (".", ","))})
    if not openers:
        return []
    cursor = Cursor(text, tokens, locale, with_prices)
    found: list[Quantity] = []
    stop = 0
    for at in openers:
        if at >= stop and (quantity := _quantity_at(cursor, at)):
            if found and at - stop <= 2:
                found[-1], quantity = linked(cursor, found[-1], quantity)
            found.append(quantity)
            stop = quantity.stop
    return found


def _quantity_at(cursor: Cursor, at: int) -> Quantity | None:
    word = cursor.words[at]
    if word in (".", ",") and not cursor.is_glued(at + 1):
        return None
    if (
        word in ("un", "una")
        and cursor.is_word(at + 1)
        and cursor.words[at + 1] not in _AFTER_ONE
        and cursor.words[at + 2] != "y"
    ):
        return None
    if word in words.LEADING_CURRENCIES:
        sign = currency_at(cursor, at)
        number = sign and number_at(cursor, sign[1], is_money=True)
        return _money(cursor, at, number, sign[0]) if sign and number else None
    if word == "metro":
        is_length = half_at(cursor, at + 1)
        return _measure(cursor, at, Cardinal(Decimal(1), at), Unit(LENGTH, Decimal(1), at + 1)) if is_length else None
    if word == "par":
        return _spanning(cursor, at - 1, at + 1, Decimal(2)) if cursor.words[at - 1] == "un" else None
    if ordinal := ordinal_at(cursor, at):
        return _spanning(cursor, at, ordinal.stop, ordinal.value)._replace(ordinal=True)
    number = number_at(cursor, at)
    return _with_what_it_counts(cursor, at, number) if number else None


def _with_what_it_counts(cursor: Cursor, at: int, number: Cardinal) -> Quantity | None:
    stop = number.stop
    if cursor.words[stop - 1] in words.MULTIPLIER_CURRENCIES or currency_after(cursor, stop):
        return _money(cursor, at, number, None)
    if unit := unit_at(cursor, stop):
        return _measure(cursor, at, number, unit)
    if cursor.is_word(stop) and half_at(cursor, stop + 1) and number.value % 1 == 0 and number.value < 100:
        return _spanning(cursor, at, stop + 3, number.value + HALF)._replace(noun=stop)
    if stop == at + 1 and _is_no_number(cursor, at):
        return None
    return _spanning(cursor, at, stop, number.value, scale=number.scale)


def _is_no_number(cursor: Cursor, at: int) -> bool:
    """Whether a lone numeral is an article, a courtesy, the 2 of "m2" or part of a name ("en Tres Marías")."""
    word, following = cursor.words[at], cursor.words[at + 1]
    if cursor.is_figure(at):
        return word == "2" and cursor.words[at - 1] in words.METRES and cursor.is_glued(at)
    if word == "uno" and cursor.with_prices and words.BELOW_HUNDRED.get(following, 0) >= 10:  # "uno ochenta"
        return False
    if word in words.ARTICLES:
        is_linked = following in words.RANGE_WORDS or following in words.BY_WORDS
        opens_pair = is_linked and (cursor.is_figure(at + 2) or cursor.words[at + 2] in _NUMERALS)
        return (cursor.is_word(at + 1) or cursor.is_figure(at + 1)) and not opens_pair
    if word in words.HALVES or word == "melon" or following in words.COURTESIES:
        return True
    return cursor.typed(at).istitle() and cursor.typed(at + 1).istitle() and cursor.words[at - 1] in ("en", "por")


def _money(cursor: Cursor, first: int, number: Cardinal, sign: str | None) -> Quantity:
    value, stop, scale = number
    currency = words.MULTIPLIER_CURRENCIES.get(cursor.words[stop - 1], sign)
    if after := currency_after(cursor, stop):
        currency, stop = (currency or "$") if after[0] == "$" else after[0], after[1]
        if scale == 1 and words.MULTIPLIERS.get(cursor.words[stop]) == words.MILLION:  # "75 USD millones"
            value, stop, scale = value * words.MILLION, stop + 1, words.MILLION
        elif cents := _hundredths(cursor, stop, value):
            value, stop = value + cents.value, cents.stop
    return _spanning(cursor, first, stop, value, currency=currency, scale=scale)


def _measure(cursor: Cursor, first: int, number: Cardinal, unit: Unit) -> Quantity:
    value, stop = number.value, unit.stop
    if half_at(cursor, stop):
        value, stop = value + HALF, stop + 2
        if unit.name == LENGTH and cursor.words[stop] in words.SQUARED:
            unit, stop = Unit(AREA, unit.factor**2, stop + 1), stop + 1
    elif cursor.words[stop - 1] in ("metro", "metros") and value < 10 and (rest := _hundredths(cursor, stop, value)):
        value, stop = value + rest.value, rest.stop
    quantity = _spanning(cursor, first, stop, value * unit.factor, scale=number.scale)
    return quantity._replace(unit=unit.name, factor=unit.factor)


def _hundredths(cursor: Cursor, at: int, whole: Decimal) -> Cardinal | None:
    """The cents in "15 euros con 50", and the centimetres in "dos metros cuarenta"."""
    first = at + 1 if cursor.words[at] in ("con", "y") else at
    part = whole_number_at(cursor, first)
    if part is None or part.value >= 100 or whole % 1:
        return None
    following = cursor.words[part.stop]
    if following in words.HUNDREDTHS:
        return Cardinal(part.value / 100, part.stop + 1)
    if part.value < 10 or following in words.MULTIPLIERS or following in words.UNITS or following in words.CURRENCIES:
        return None
    if whole >= words.THOUSAND and (first == at or counts_next_word(cursor, part.stop)):
        return None
    return Cardinal(part.value / 100, part.stop)


def _spanning(
    cursor: Cursor, first: int, stop: int, value: Decimal, currency: str | None = None, scale: int = 1
) -> Quantity:
    tokens = cursor.tokens
    return Quantity(value, first, stop, tokens[first].start, tokens[stop - 1].end, None, _ONE, currency, scale)
