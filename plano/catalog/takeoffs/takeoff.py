"""What reading a file of measurements gives, whatever its format."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal

from plano.budget.limits import MAX_CENTS
from plano.budget.result import Apartado, Medicion, Partida
from plano.budget.vocabulary import Capitulo, Origen, Unidad
from plano.catalog.imports.reading import (
    MAX_CODE,
    MAX_NAME,
    MAX_UNIT,
    USUAL_MATERIAL_SHARE,
    Column,
    Overheads,
    Problem,
    Unreadable,
    shorten,
    tidy,
)
from plano.catalog.imports.words import unit_of

MAX_LINES = 5_000
MAX_ROWS = 10 * MAX_LINES
"""The most rows in a file, counting measurement lines and a sheet's other rows."""
MAX_DEPTH = 12
MAX_TEXT = 10_000
MAX_QUANTITY = 100_000_000
TOO_MANY_LINES = "El archivo pasa del máximo de 5.000 partidas o 50.000 líneas. Divídelo en varios."
NO_CHAPTER = Apartado("", "Partidas")
_FINEST = Decimal("0.000001")
_SENTENCE = re.compile(r"(.{20,}?[a-záéíóúñ)]{3})\.\s+[A-ZÁÉÍÓÚ]")


@dataclass(frozen=True, slots=True)
class Takeoff:
    lines: Sequence[Partida] = ()
    """The partidas in the file's order. One with no price in the file is por valorar."""
    problems: Sequence[Problem] = ()
    """Faults that leave no quote to make."""
    notes: Sequence[Problem] = ()
    columns: Sequence[Column] = ()
    sheets: Sequence[str] = ()
    title: str = ""
    stated_total: int | None = None
    overheads: Overheads = field(default_factory=Overheads)

    @property
    def total(self) -> int:
        return sum(line.importe for line in self.lines if not line.opcional)

    @property
    def priced(self) -> int:
        return sum(not line.por_valorar for line in self.lines)

    @property
    def chapters(self) -> int:
        return len({line.apartado for line in self.lines})


def line_of(
    *,
    code: str,
    summary: str,
    text: str,
    unit: str,
    quantity: Decimal,
    price: int,
    chapter: Apartado | None,
    measured: Sequence[Medicion],
    material_share: int = USUAL_MATERIAL_SHARE,
) -> Partida:
    """A partida from a file's values. A price of zero is how files say that there is none."""
    text = "\n".join(filter(None, map(tidy, text[: 2 * MAX_TEXT].splitlines())))
    if len(summary) > MAX_NAME:
        summary, text = "", f"{summary}\n{text}".strip()
    label = summary or opening_of(text) or code
    if abs(quantity) > MAX_QUANTITY or abs(price) > MAX_CENTS:
        raise Unreadable(f"la cantidad o el precio de «{shorten(label)}» son demasiado grandes")
    if len(code) > MAX_CODE:
        raise Unreadable(f"el código «{shorten(code)}» pasa de {MAX_CODE} caracteres")
    return Partida(
        key="",
        capitulo=Capitulo.VARIOS,
        label=label,
        cantidad=quantity.quantize(_FINEST, ROUND_HALF_UP).normalize() + 0,
        unidad=Unidad(unit_of(unit)[:MAX_UNIT] or Unidad.UD),
        precio_unitario=price,
        origen=Origen.MANUAL,
        material_share=material_share,
        codigo=code,
        apartado=chapter or NO_CHAPTER,
        texto="" if text == label else shorten(text, MAX_TEXT),
        mediciones=tuple(measured),
        por_valorar=not price,
    )


def opening_of(text: str) -> str:
    first = text.partition("\n")[0]
    return shorten(sentence[1] if (sentence := _SENTENCE.match(first)) else first, MAX_NAME)
