"""Money is integer cents, rounded half up; the engine's quantities are decimals of two places."""

from decimal import ROUND_HALF_UP, Decimal

_CENT = Decimal("0.01")
_SPANISH_SEPARATORS = str.maketrans(",.", ".,")


def cents(amount: Decimal) -> int:
    return int(amount.to_integral_value(ROUND_HALF_UP))


def percent_of(amount: int, percent: Decimal | int) -> int:
    if type(percent) is int and amount >= 0 <= percent:
        return (amount * percent + 50) // 100
    return cents(Decimal(amount * percent) * _CENT)


def two_places(quantity: Decimal | int) -> Decimal:
    return (quantity if isinstance(quantity, Decimal) else Decimal(quantity)).quantize(_CENT, ROUND_HALF_UP)


def in_euros(amount: int) -> Decimal:
    return Decimal(amount).scaleb(-2)


def euros(amount: int) -> str:
    """124075 is "1.240,75 €"."""
    return f"{in_euros(amount):,.2f}".translate(_SPANISH_SEPARATORS) + "\N{NO-BREAK SPACE}€"


def figure(quantity: Decimal | int) -> str:
    """A quantity as Spain writes it, with no idle zeros: "12,5"."""
    return f"{two_places(quantity):,}".rstrip("0").rstrip(".").translate(_SPANISH_SEPARATORS)


def exact_figure(quantity: Decimal | int) -> str:
    """A quantity that a file or a person gave, with all its decimals: "0,125"."""
    return f"{Decimal(quantity).normalize():,f}".translate(_SPANISH_SEPARATORS)


def json_number(quantity: Decimal) -> int | float:
    return int(quantity) if quantity == quantity.to_integral_value() else float(quantity)


def from_json_number(number: int | float | str | Decimal) -> Decimal:
    return Decimal(str(number))
