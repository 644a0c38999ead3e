"""Numbers as price lists spell them. «1.240» means what the rest of its column shows it to mean."""

import re
from collections.abc import Iterable
from decimal import Decimal

from plano.catalog.imports.reading import Unreadable, shorten

Cell = str | float


class Padded(float):
    """A number that its cell shows with zeros of its own: as a code, 1.10 is not 1.1, nor 00417 417."""

    shown: str

    @classmethod
    def of(cls, value: float, shown: str) -> "Padded":
        number = cls(value)
        number.shown = shown
        return number


_AMOUNT = re.compile(
    r"(?:€|eur)?\s*(?P<minus>[-−–]?)\s*(?P<digits>[.,]?\d[\d.,'’´ ]{0,30}?)\s*(?:€|eur(?:os?)?\.?|%)?"
    r"(?:\s*/\s*(?P<unit>(?:[^\W\d]|1\.?00)[\w. ]{0,15}))?(?:\s*\+\s*iva)?",
    re.IGNORECASE,
)
_SCIENTIFIC = re.compile(r"\d[.,]\d+E[-+]\d\d", re.IGNORECASE)
_SPELLINGS = {
    ",": re.compile(r"(\d*|[1-9]\d{0,2}(?:[. ]\d{3})+)(?:(?:,|['’´](?=\d\d?$))(\d+))?"),
    ".": re.compile(r"(\d*|[1-9]\d{0,2}(?:[, ]\d{3})+)(?:\.(\d+))?"),
}


def _readings(digits: str) -> dict[str, Decimal]:
    """A number's value under each decimal mark that its spelling allows."""
    return {
        mark: Decimal(re.sub(r"\D", "", match[1]) + "." + (match[2] or ""))
        for mark, spelling in _SPELLINGS.items()
        if (match := spelling.fullmatch(digits))
    }


def as_text(cell: Cell) -> str:
    return cell if isinstance(cell, str) else cell.shown if isinstance(cell, Padded) else f"{cell:.15g}"


def roughly(cell: Cell) -> float | None:
    """A cell's number by its likeliest spelling, which is good enough to compare columns and rows."""
    if not isinstance(cell, str):
        return cell
    match = _AMOUNT.fullmatch(cell)
    value = next(iter(_readings(match["digits"]).values()), None) if match else None
    return None if match is None or value is None else float(-value if match["minus"] else value)


def is_amount(cell: Cell) -> bool:
    return not isinstance(cell, str) or bool(_AMOUNT.fullmatch(cell) or _SCIENTIFIC.fullmatch(cell))


def unit_in(cell: Cell) -> str:
    """The unit that is written with an amount: the m2 of «28,90 €/m2»."""
    match = _AMOUNT.fullmatch(cell) if isinstance(cell, str) and "/" in cell else None
    return match["unit"] if match else ""


class AmountColumn:
    def __init__(self, cells: Iterable[Cell], decimal_mark: str = "", *, usual_mark: str = "") -> None:
        """`usual_mark` holds unless the cells show the other. Measurements often have three decimals."""
        self._told, self._usual = decimal_mark, usual_mark
        self._marks: set[str] = set()
        self._has_three_decimals = False
        for cell in cells:
            match = _AMOUNT.fullmatch(cell) if isinstance(cell, str) else None
            if match and len(readings := _readings(match["digits"])) == 1:
                self._marks.update(readings)
                self._has_three_decimals |= bool(re.search(r"\.\d{3,}$", match["digits"]))

    def read(self, cell: Cell) -> Decimal:
        if not isinstance(cell, str):
            # Spreadsheets show 15 digits; what lies beyond is binary noise that would tip a half cent.
            return Decimal(f"{cell:.15g}")
        if _SCIENTIFIC.fullmatch(cell):
            return Decimal(cell.replace(",", "."))
        match = _AMOUNT.fullmatch(cell)
        readings = _readings(match["digits"]) if match else {}
        if not match or not readings:
            raise Unreadable(f"«{shorten(cell)}» no es un número")
        values = set(readings.values())
        value = values.pop() if len(values) == 1 else readings[self._deciding_mark(match["digits"], readings)]
        return -value if match["minus"] else value

    def _deciding_mark(self, digits: str, readings: dict[str, Decimal]) -> str:
        if self._told:
            return self._told
        # People who type 28.90 still write thousands as 1.240, so a point needs more proof than a comma.
        if self._marks == {","} or (self._marks == {"."} and ("," in digits or self._has_three_decimals)):
            return next(iter(self._marks))
        if self._usual and self._usual in digits and self._marks <= {self._usual}:
            return self._usual
        small, large = sorted(readings.values())
        raise Unreadable(
            f"«{digits}» es ambiguo: puede ser {large} o {str(small.normalize()).replace('.', ',')}. "
            "Escríbelo con dos decimales o indica el separador decimal",
            '--decimal-mark "," o --decimal-mark "."',
        )
