"""Quantities joined into the figures that people mean by them: "3, 40 m", "3,5 x 2,6", "de 40 a 50 m2"."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from interpretation.text.quantities import AREA, BY, RANGE, Quantity, join_sides, read_quantities
from interpretation.text.quantities.links import LONGEST_SIDE
from interpretation.text.quantities.words import BY_WORDS, SIDES
from interpretation.text.tokens import NUMBER, Token

_JOINTS = BY_WORDS | {"y", ","}


class Figure(NamedTuple):
    """The tokens from `first` up to `stop`."""

    value: Decimal
    first: int
    stop: int
    unit: str | None = None
    money: bool = False
    sides: tuple[Decimal, Decimal] | None = None
    """In metres; `value` is then their product."""
    small: bool = False
    """Whether the figure was said in centimetres or millimetres, as a product's size is."""
    noun: int | None = None
    """The token of the counted thing, where it stands inside the figure: "dos meses y medio"."""
    low: Decimal | None = None
    """The lower end of a range; `value` is then the upper."""

    @property
    def middle(self) -> Decimal:
        return self.value if self.low is None else (self.low + self.value) / 2


def read_figures(text: str, tokens: Sequence[Token], *, with_prices: bool = False) -> list[Figure]:
    """In a text `with_prices`, "4 a 60" and "6 x 320" are a quantity and its price, and "a 6, 25 m" two figures."""
    quantities: list[Quantity] = []
    for quantity in read_quantities(text, tokens, "es-ES", with_prices=with_prices):
        if quantity.ordinal:
            continue
        if quantities and (decimal := _with_decimals(tokens, quantities[-1], quantity, with_prices)):
            quantities[-1] = decimal
        else:
            quantities.append(quantity)
    joined: list[tuple[Quantity, Decimal | None]] = []
    for quantity in quantities:
        last = joined[-1][0] if joined else None
        if last and quantity.link == RANGE:
            joined[-1] = quantity._replace(first=last.first, start=last.start), last.value
        elif last and (quantity.link == BY or _are_named_sides(tokens, last, quantity)):
            joined[-1] = join_sides(last, quantity, LONGEST_SIDE), None
        else:
            joined.append((quantity, None))
    return [_figure(quantity, low) for quantity, low in joined]


def _figure(said: Quantity, low: Decimal | None) -> Figure:
    is_money, is_small = said.currency is not None, said.factor < 1
    return Figure(said.value, said.first, said.stop, said.unit, is_money, said.sides, is_small, said.noun, low)


def _word(tokens: Sequence[Token], at: int) -> str:
    return tokens[at].text if 0 <= at < len(tokens) else ""


def _with_decimals(tokens: Sequence[Token], whole: Quantity, part: Quantity, with_prices: bool) -> Quantity | None:
    """One number that was typed "3. 10" or said "cuatro con cinco" or "dos cuarenta". Only a measure is."""
    if part.first - whole.stop > 1 or whole.unit or whole.currency or part.currency or part.factor != 1:
        return None
    is_a_price = with_prices and _word(tokens, whole.first - 1) == "a"
    if whole.value % 1 or part.value % 1 or part.value >= 100 or (whole.value >= 100 and not is_a_price):
        return None
    digits = tokens[part.first].text if tokens[part.first].kind == NUMBER else str(part.value)
    centimetres = len(digits) == 2 and part.value % 5 == 0
    is_measure = bool(part.unit) or whole.link == BY or _word(tokens, part.stop) in BY_WORDS
    if whole.stop == part.first:
        # "A seis cincuenta" is one price, but "a seis cincuenta metros de rodapié" goes on to the next job.
        is_one = not is_measure if is_a_price else is_measure or with_prices
        joins = centimetres and whole.value < 10 and is_one and tokens[part.first].kind != NUMBER
    elif tokens[whole.stop].text == "con":
        joins = (whole.value < 20 and (is_measure or centimetres)) or (with_prices and centimetres)
    else:
        typed = tokens[whole.stop].text in (",", ".", "'") and tokens[whole.stop].start == whole.end
        typed = typed and tokens[part.first].kind == NUMBER
        typed = typed and not (with_prices and tokens[whole.stop].end < part.start)
        joins = typed and (is_measure or centimetres) and _may_be_decimals(whole, part, digits)
    if not joins:
        return None
    value = whole.value + part.value / 10 ** len(digits)
    return whole._replace(value=value, stop=part.stop, end=part.end, unit=part.unit)


def _may_be_decimals(whole: Quantity, part: Quantity, digits: str) -> bool:
    """In "dormitorio 2, 12 m2" the area is a figure of its own."""
    return part.unit != AREA or len(digits) == 1 or digits in ("25", "50", "75")


def _are_named_sides(tokens: Sequence[Token], one: Quantity, other: Quantity) -> bool:
    """ "4 m de largo por 2,6 de alto"."""
    if one.sides or other.unit == AREA or not 2 <= other.first - one.stop <= 3:
        return False
    named, joint = _word(tokens, other.first - 2), _word(tokens, other.first - 1)
    also_named = not SIDES.isdisjoint((_word(tokens, other.stop), _word(tokens, other.stop + 1)))
    return named in SIDES and joint in _JOINTS and (also_named or joint in BY_WORDS)
