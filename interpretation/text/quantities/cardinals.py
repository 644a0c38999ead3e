"""Cardinal numbers in words, in digits or in both: "doce mil quinientos", "3 millones 200 mil", "millón y medio"."""

from decimal import Decimal
from typing import NamedTuple

from interpretation.text.quantities import words
from interpretation.text.quantities.cursor import Cursor
from interpretation.text.quantities.figures import figure_value
from interpretation.text.quantities.measures import currency_after, unit_at
from interpretation.text.quantities.quantity import LENGTH
from interpretation.text.quantities.words import MILLION, THOUSAND

HALF = Decimal("0.5")
HALF_SIGN = "1⁄2"
_CONTINUATIONS = frozenset({*words.MULTIPLIERS, *words.DECIMAL_POINTS, "m", "mm", "y", "con", "1", HALF_SIGN})


class Cardinal(NamedTuple):
    value: Decimal
    stop: int
    scale: int = 1


def number_at(cursor: Cursor, at: int, is_money: bool = False) -> Cardinal | None:
    """A whole number with its decimals and multipliers."""
    if cursor.words[at] in words.HALVES:
        head: Cardinal | None = Cardinal(HALF, at + 1)
    elif cursor.words[at] in words.STANDALONE_MULTIPLIERS:
        head = Cardinal(Decimal(1), at)
    else:
        head = _group(cursor, at) or _bare_decimals(cursor, at)
    if head is None or cursor.words[head.stop] not in _CONTINUATIONS:
        return head
    number = _multiplied(cursor, _with_fraction(cursor, head), is_money)
    return _with_fraction(cursor, number) if number.scale > 1 else number


def whole_number_at(cursor: Cursor, at: int) -> Cardinal | None:
    """A number below a thousand with no decimals, such as the cents of a price."""
    group = _group(cursor, at)
    return group if group and group.value < THOUSAND and group.value % 1 == 0 else None


def half_at(cursor: Cursor, at: int) -> bool:
    """Whether "y medio" here ends a number, as it does not in "2 recámaras y medio baño"."""
    said = cursor.words
    return said[at] == "y" and said[at + 1] in words.HALVES and said[at + 2] not in words.COME_IN_HALVES


def counts_next_word(cursor: Cursor, at: int) -> bool:
    """Whether a number that stops here belongs to the word that follows."""
    return cursor.is_word(at) and cursor.words[at] not in words.FUNCTION_WORDS and not currency_after(cursor, at)


def _group(cursor: Cursor, at: int) -> Cardinal | None:
    """What a multiplier can multiply: a figure, or words up to 999."""
    if cursor.is_figure(at):
        return _figure(cursor, at)
    said, total, stop = cursor.words, 0, at
    if said[at] == HALF_SIGN:
        return Cardinal(HALF, at + 1)
    if said[at] in words.HUNDREDS:
        total, stop = words.HUNDREDS[said[at]], at + 1
    elif said[at + 1] in ("cientos", "cientas") and 1 < words.BELOW_HUNDRED.get(said[at], 0) < 10:
        total, stop = words.BELOW_HUNDRED[said[at]] * 100, at + 2
    rest = None if said[at] == "cien" else words.BELOW_HUNDRED.get(said[stop])
    if rest is not None and not (total and rest < 10 and _counts_the_next_thing(cursor, at, stop + 1)):
        total, stop = total + rest, stop + 1
        if rest % 10 == 0 and rest and said[stop] == "y":
            digit = _digit(said[stop + 1])
            if (
                (5 if rest == 10 else 0) < digit < 10
                and not _is_article(cursor, stop + 1)
                and not _counts_the_next_thing(cursor, at, stop + 2)
            ):
                total, stop = total + digit, stop + 2
    return Cardinal(Decimal(total), stop) if stop > at else None


def _counts_a_plural(cursor: Cursor, at: int) -> bool:
    noun = cursor.words[at]
    is_a_thing = noun.endswith("s") and noun not in words.SPELLED and noun not in words.NO_PLURAL_NOUNS
    return is_a_thing and counts_next_word(cursor, at)


def _counts_the_next_thing(cursor: Cursor, first: int, stop: int) -> bool:
    """Dictation runs a price into the next count: "a ochenta y dos grifos a noventa" is 80, and two taps.

    It is so where the number is a price, a plural follows, and that plural has no count of its own after it.
    """
    said = cursor.words
    is_a_price = said[first - 1] == "a" or said[first] in words.HUNDREDS
    if not (cursor.with_prices and is_a_price and _counts_a_plural(cursor, stop)):
        return False
    later = (
        at for at in range(stop, min(stop + 6, len(said))) if said[at] in words.BELOW_HUNDRED or cursor.is_figure(at)
    )
    count = next(later, None)
    return count is None or said[count - 1] in ("a", "y", "de") or said[count - 1] in words.HUNDREDS


def _digit(word: str) -> int:
    return int(word) if len(word) == 1 and word in "123456789" else words.BELOW_HUNDRED.get(word, 0)


def _is_article(cursor: Cursor, at: int) -> bool:
    """In "una mampara de ochenta y un espejo" the tens are complete; in "treinta y un metros" they are not."""
    noun = cursor.words[at + 1]
    is_singular_noun = cursor.is_word(at + 1) and not noun.endswith("s") and noun not in words.MULTIPLIERS
    return cursor.words[at] in ("un", "una") and is_singular_noun


def _figure(cursor: Cursor, at: int) -> Cardinal | None:
    said = cursor.words
    if said[at] == "1" and said[at + 1] == "/" and said[at + 2] == "2" and said[at - 1] != "/" != said[at + 3]:
        return Cardinal(HALF, at + 3)
    stop = _spaced_thousands_stop(cursor, at)
    figure = said[at] if stop == at + 1 else "".join(said[at:stop])
    # Nobody prices to the thousandth, so the locale only decides where a measure or a multiplier follows.
    is_exact = (said[stop] in words.MULTIPLIERS or said[stop] in words.UNITS) and not figure.endswith("000")
    value = figure_value(figure, cursor.decimal_mark if is_exact else None)
    return None if value is None else Cardinal(value, stop)


def _spaced_thousands_stop(cursor: Cursor, at: int) -> int:
    """Where "12 000" stops. "Baños 2 120 m2" is two figures, and so is a count with its price: "25 300 €"."""
    said, tokens, stop = cursor.words, cursor.tokens, at + 1
    if len(said[at]) > 3 or not said[at].isdigit():
        return stop
    while stop < at + 5 and cursor.is_figure(stop) and tokens[stop].start == tokens[stop - 1].end + 1:
        if not said[stop][:3].isdigit() or len(said[stop]) < 3 or said[stop][3:4].isdigit():
            break
        stop += 1
    apart = cursor.with_prices or (stop == at + 2 and said[at - 1] != "$" and counts_next_word(cursor, stop))
    return at + 1 if stop > at + 1 and said[at + 1][0] != "0" and apart else stop


def _bare_decimals(cursor: Cursor, at: int) -> Cardinal | None:
    """Decimals with no whole part: ",77", "punto cinco"."""
    word = cursor.words[at]
    if word in words.DECIMAL_POINTS:
        return None if cursor.is_word(at - 1) else _spoken_decimals(cursor, at + 1)
    if word == cursor.decimal_mark and cursor.is_figure(at + 1) and cursor.is_glued(at + 1) and not cursor.is_glued(at):
        digits = cursor.words[at + 1]
        return Cardinal(Decimal("0." + digits), at + 2) if digits.isdigit() else None
    return None


def _spoken_decimals(cursor: Cursor, at: int) -> Cardinal | None:
    zeros = 0
    while zeros < 3 and cursor.words[at + zeros] == "cero":
        zeros += 1
    at += zeros
    if cursor.is_figure(at):
        digits, stop = cursor.words[at], at + 1
    elif group := _group(cursor, at):
        digits, stop = str(group.value), group.stop
    else:
        return Cardinal(Decimal(0), at) if zeros else None
    return Cardinal(Decimal("0." + "0" * zeros + digits), stop) if digits.isdigit() else None


def _with_fraction(cursor: Cursor, number: Cardinal) -> Cardinal:
    said, at = cursor.words, number.stop
    if number.value % 1 or said[at - 1] in words.MULTIPLIERS:
        return number
    fraction = None
    if half_at(cursor, at):
        fraction = Cardinal(HALF, at + 2)
    elif said[at] == HALF_SIGN or said[at : at + 3] == ["1", "/", "2"]:
        fraction = _group(cursor, at) if number.value < 10 else None
    elif said[at] in words.DECIMAL_POINTS:
        fraction = _spoken_decimals(cursor, at + 1)
    elif said[at] == "con" and (fraction := _spoken_decimals(cursor, at + 1)):
        fraction = fraction if _ends_decimals(cursor, number, fraction.stop) else None
    return Cardinal(number.value + fraction.value, fraction.stop, number.scale) if fraction else number


def _ends_decimals(cursor: Cursor, whole: Cardinal, at: int) -> bool:
    """Whether "con" was a decimal point, as in "dos con cuarenta metros" and not in "de 3 con 2 baños"."""
    if cursor.words[at - 1] in words.ARTICLES and cursor.is_word(at):
        return False
    unit = unit_at(cursor, at)
    return (unit.name == LENGTH and whole.value < 20) if unit else not counts_next_word(cursor, at)


def _multiplied(cursor: Cursor, head: Cardinal, is_money: bool) -> Cardinal:
    number = _thousands(cursor, head)
    if not _is_million(cursor, number, is_money):
        return number
    value, stop = number.value * MILLION, number.stop + 1
    if half_at(cursor, stop):
        return Cardinal(value + MILLION // 2, stop + 2, MILLION)
    rest = _rest_of_millions(cursor, stop) if number.value % 1 == 0 else None
    return Cardinal(value + rest.value, rest.stop, MILLION) if rest else Cardinal(value, stop, MILLION)


def _thousands(cursor: Cursor, head: Cardinal) -> Cardinal:
    if words.MULTIPLIERS.get(cursor.words[head.stop]) != THOUSAND:
        return head
    if head.value >= THOUSAND and cursor.words[head.stop] == "mil":  # "15,000 mil" says it twice
        return Cardinal(head.value, head.stop + 1)
    value, stop = head.value * THOUSAND, head.stop + 1
    rest = whole_number_at(cursor, stop) if cursor.words[head.stop] == "mil" else None
    if rest and words.MULTIPLIERS.get(cursor.words[rest.stop]) != THOUSAND and _is_remainder(cursor, stop, rest):
        return Cardinal(value + rest.value, rest.stop, THOUSAND)
    return Cardinal(value, stop, THOUSAND)


def _rest_of_millions(cursor: Cursor, at: int) -> Cardinal | None:
    if cursor.words[at - 1] in words.MULTIPLIER_CURRENCIES:
        return None
    group = whole_number_at(cursor, at)
    if group is None or words.MULTIPLIERS.get(cursor.words[group.stop]) == MILLION:
        return None
    if cursor.words[group.stop] in words.MULTIPLIERS:
        return _thousands(cursor, group)
    if unit_at(cursor, group.stop) or not _is_remainder(cursor, at, group):
        return None
    is_thousands = group.value >= 100 and group.value % 10 == 0  # "millón 800" leaves "mil" unsaid
    return Cardinal(group.value * THOUSAND, group.stop) if is_thousands else group


def _is_remainder(cursor: Cursor, at: int, rest: Cardinal) -> bool:
    """Whether `rest` ends the number before it: it does in "12 mil 500", and not in "12 mil 2 recámaras"."""
    if unit_at(cursor, rest.stop):
        return not cursor.is_figure(at) and rest.value >= 100
    if rest.value >= 100 or (cursor.with_prices and rest.value % 10 == 0 and not _counts_a_plural(cursor, rest.stop)):
        return True
    is_range = cursor.words[rest.stop] in words.RANGE_WORDS and rest.value < 10
    is_article = cursor.words[at] in words.ARTICLES and cursor.is_word(rest.stop)
    return not (is_range or is_article or counts_next_word(cursor, rest.stop))


def _is_million(cursor: Cursor, number: Cardinal, is_money: bool) -> bool:
    at = number.stop
    word = cursor.words[at]
    if word not in ("m", "mm"):
        return words.MULTIPLIERS.get(word) == MILLION
    unit = unit_at(cursor, at)
    if number.value >= 100 or unit is None or unit.stop > at + 1:
        return False
    if is_money or currency_after(cursor, at + 1):
        return True
    is_a_side = cursor.words[at + 1] in words.BY_WORDS or cursor.words[at - 2] in words.BY_WORDS
    is_a_side = is_a_side or (cursor.words[at + 1] == "de" and cursor.words[at + 2] in words.SIDES)
    # A capital M is millions where homes cost millions; a renovation is measured in metres in any letter case.
    return cursor.locale == "es-MX" and cursor.typed(at).isupper() and not is_a_side
