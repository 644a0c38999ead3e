"""What reading a price file gives, whatever its format."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from plano.budget.limits import MAX_CENTS
from plano.budget.money import cents, figure
from plano.budget.prose import listed

MAX_MEGABYTES = 20
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_ROWS = 100_000
MAX_CODE = 64
MAX_NAME = 300
MAX_UNIT = 16
MAX_EUROS = MAX_CENTS // 100
USUAL_MATERIAL_SHARE = 50

TOO_MANY_ROWS = "El archivo pasa del máximo de 100.000 filas o conceptos. Divídelo en varios."
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u200b\ud800-\udfff\ufeff]")


class Unreadable(ValueError):
    """A file, or a value in it, cannot be read. The message names the cause, in Spanish."""

    def __init__(self, cause: str, option: str = "") -> None:
        super().__init__(cause)
        self.option = option

    def at(self, place: "FilePosition") -> "Problem":
        return Problem(f"{self}.", place, self.option)


@dataclass(frozen=True, slots=True)
class Options:
    """What the person tells us where the file is not plain."""

    columns: Mapping[str, str] = field(default_factory=dict)
    """Field to column, by heading or letter; `NO_COLUMN` leaves the field unread."""
    sheet: str = ""
    decimal_mark: str = ""
    tax_included: Decimal | None = None
    """The percentage of tax that the prices hold; zero says that they hold none."""
    overheads: bool | None = None
    """Whether to add the overheads and profit that a BC3 declares."""


NO_COLUMN = "-"


@dataclass(frozen=True, slots=True)
class FilePosition:
    row: int | None = None
    sheet: str = ""

    def __str__(self) -> str:
        parts = [f"hoja «{self.sheet}»" if self.sheet else "", f"fila {self.row}" if self.row else ""]
        return ", ".join(filter(None, parts))


@dataclass(frozen=True, slots=True)
class Problem:
    cause: str
    place: FilePosition = FilePosition()
    option: str = ""
    """The command-line option that settles the problem, where the panel has a field."""

    @property
    def for_terminal(self) -> str:
        return f"{self} Opción: {self.option}" if self.option else str(self)

    def __str__(self) -> str:
        where = str(self.place)
        return f"{where[0].upper()}{where[1:]}: {self.cause}" if where else self.cause


@dataclass(frozen=True, slots=True)
class PriceRow:
    """One item as the file gives it. None is "the file does not say", which leaves a stored value alone."""

    place: FilePosition
    codigo: str
    nombre: str
    precio: int
    unidad: str | None = None
    categoria: str | None = None
    calidad: str | None = None
    descriptor_render: str | None = None
    coste: int | None = None
    fitted: bool | None = None
    material_share: int | None = None


@dataclass(frozen=True, slots=True)
class Column:
    name: str
    """What to put in `Options.columns` to pick this column."""
    example: str
    field: str


@dataclass(frozen=True, slots=True)
class Overheads:
    """The percentages that take a BC3's execution cost to its contract price."""

    general: Decimal = Decimal(0)
    profit: Decimal = Decimal(0)
    reduction: Decimal = Decimal(0)
    """The baja, which is taken off the sum."""

    def __bool__(self) -> bool:
        return bool(self.general or self.profit or self.reduction)

    def __str__(self) -> str:
        parts = {"gastos generales": self.general, "beneficio industrial": self.profit, "baja": self.reduction}
        return listed([f"un {figure(percent)} % de {name}" for name, percent in parts.items() if percent])

    @property
    def factor(self) -> Decimal:
        return (100 + self.general + self.profit) * (100 - self.reduction) / 10_000


@dataclass(frozen=True, slots=True)
class PriceFile:
    rows: Sequence[PriceRow] = ()
    problems: Sequence[Problem] = ()
    """Faults, any of which stops the whole import."""
    notes: Sequence[Problem] = ()
    """What was left out or assumed."""
    columns: Sequence[Column] = ()
    sheets: Sequence[str] = ()
    is_bc3: bool = False
    total: int | None = None
    """A BC3 budget before tax, recomputed from its leaves."""
    stated_total: int | None = None
    overheads: Overheads = Overheads()
    questions: Sequence[Problem] = ()
    """What the person must answer before the rows are saved. They can be shown meanwhile."""


def tidy(text: str) -> str:
    """The text on one line, singly spaced and in Unicode's composed form."""
    return " ".join(_CONTROL.sub(" ", unicodedata.normalize("NFC", text)).split())


def shorten(text: str, length: int = 60) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def to_cents(euros: Decimal) -> int:
    return cents(euros * 100)
