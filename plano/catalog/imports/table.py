"""Reads the items of a sheet whose columns are known, and tells them from titles, sections and totals."""

import hashlib
import re
from collections.abc import Iterator
from decimal import Decimal

from django.utils.text import slugify

from plano.budget.money import cents
from plano.catalog.imports.amounts import AmountColumn, Cell, is_amount, unit_in
from plano.catalog.imports.columns import FIELDS, Layout, Row, as_text, heading_count
from plano.catalog.imports.reading import (
    MAX_CODE,
    MAX_EUROS,
    MAX_NAME,
    MAX_UNIT,
    Place,
    PriceRow,
    Problem,
    Unreadable,
    shorten,
    to_cents,
)
from plano.catalog.imports.words import fold, known_value, read_heading, unit_of

_TOTAL = re.compile(r"(?:(?:sub ?)?total(?:es)?|suma|importe total|base imponible|i\.?v\.?a)\b")
_CHAPTER = re.compile(r"(?:sub)?capitulo\b")


class Table:
    """Iterating gives the items; `problems` and `notes` fill up on the way."""

    def __init__(self, layout: Layout, sheet: str, decimal_mark: str) -> None:
        self.problems: list[Problem] = []
        self.notes: list[Problem] = []
        self._layout = layout
        self._sheet = sheet
        self._amounts = {
            field: AmountColumn((self._cell(row, field) for row in layout.body), decimal_mark)
            for field in ("precio", "coste", "material_share")
            if field in layout.positions
        }
        self._heading_unit = read_heading(layout.header[layout.positions["precio"]])[1] if layout.header else None

    def __iter__(self) -> Iterator[PriceRow]:
        for row in self._layout.body:
            place = Place(row.number, self._sheet)
            try:
                self._check_width(row)
                if kind := self._kind_if_no_item(row):
                    text = " ".join(as_text(cell) for cell in row.cells if cell != "")
                    self.notes.append(Problem(f"se omite «{shorten(text)}», que parece {kind}.", place))
                else:
                    yield self._item(row, place)
            except Unreadable as error:
                self.problems.append(Problem(f"{error}.", place))

    def _cell(self, row: Row, field: str) -> Cell:
        position = self._layout.positions.get(field)
        return row.cells[position] if position is not None and position < len(row.cells) else ""

    def _text(self, row: Row, field: str) -> str:
        return as_text(self._cell(row, field))

    def _check_width(self, row: Row) -> None:
        header = self._layout.header
        if header and len(row.cells) > len(header):
            named = max(position for position, heading in enumerate(header) if heading) + 1
            if any(row.cells[named:]):
                raise Unreadable(
                    "tiene más columnas que la cabecera. Si un precio o un nombre lleva el separador de columnas, "
                    "ponlo entre comillas"
                )

    def _kind_if_no_item(self, row: Row) -> str:
        code, name, unit, price = (self._text(row, field) for field in ("codigo", "nombre", "unidad", "precio"))
        if not is_amount(price):
            if [fold(as_text(cell)) for cell in row.cells] == [fold(heading) for heading in self._layout.header]:
                return "la cabecera repetida"
            if heading_count(row.cells) >= 3:
                raise Unreadable("empieza otra tabla con otras columnas. Ponla en una hoja aparte")
        if unit and (code or name) and not _TOTAL.match(fold(unit)):
            return ""
        texts = [fold(cell) for cell in row.cells if isinstance(cell, str) and not is_amount(cell) and cell]
        if texts and _TOTAL.match(texts[0]) and (not code or fold(code) == texts[0]):
            return "un total"
        if any(_CHAPTER.match(text) for text in texts[:2]) and ("unidad" in self._layout.positions or not price):
            return "un título"
        if price and is_amount(price):
            return "" if code or name or texts else "un total"
        if not code and not name:
            return "una nota"
        # A code and a name alone are a section where items have units, or where they are set in capitals.
        numbered_section = len(texts) <= 2 and ("unidad" in self._layout.positions or name.isupper())
        return "un título" if not price and (not (code and name) or numbered_section) else ""

    def _item(self, row: Row, place: Place) -> PriceRow:
        name = self._text(row, "nombre")
        if not name:
            raise Unreadable("falta el nombre")
        price = self._money(row, "precio")
        if price is None:
            raise Unreadable(f"falta el precio de «{shorten(name)}»")
        unit = self._unit(row)
        code = self._text(row, "codigo") or _code_for(name, unit)
        if len(code) > MAX_CODE:
            raise Unreadable(f"el código «{shorten(code)}» pasa de {MAX_CODE} caracteres")
        if len(name) > MAX_NAME:
            self.notes.append(Problem(f"el nombre se acorta a {MAX_NAME} caracteres.", place))
        quality = known_value("calidad", self._text(row, "calidad"))
        if quality is None and (written := self._text(row, "calidad")):
            self.notes.append(Problem(f"la calidad «{shorten(written)}» no es básica, media ni premium.", place))
        return PriceRow(
            place,
            codigo=code,
            nombre=shorten(name, MAX_NAME),
            precio=price,
            unidad=unit,
            categoria=known_value("categoria", self._text(row, "categoria")),
            calidad=quality,
            descriptor_render=shorten(self._text(row, "descriptor_render"), MAX_NAME) or None,
            coste=self._money(row, "coste"),
            fitted=self._fitted(row),
            material_share=self._percent(row),
        )

    def _number(self, row: Row, field: str, most: int) -> Decimal | None:
        cell = self._cell(row, field)
        if cell in ("", "-"):
            return None
        label = f"en la columna {FIELDS[field].lower()},"
        if field != "material_share" and "%" in as_text(cell):
            raise Unreadable(f"{label} «{shorten(as_text(cell))}» es un porcentaje y no un importe")
        try:
            value = self._amounts[field].read(cell)
        except Unreadable as error:
            raise Unreadable(f"{label} {error}") from None
        if not 0 <= value <= most:
            raise Unreadable(f"{label} «{as_text(cell)}» es {'negativo' if value < 0 else 'demasiado grande'}")
        return value

    def _money(self, row: Row, field: str) -> int | None:
        euros = self._number(row, field, MAX_EUROS)
        return None if euros is None else to_cents(euros)

    def _percent(self, row: Row) -> int | None:
        value = self._number(row, "material_share", 100)
        if value is None:
            return None
        # A spreadsheet stores the 60 % that it shows as 0.6.
        return cents(value * 100 if value < 1 else value)

    def _unit(self, row: Row) -> str | None:
        written = self._text(row, "unidad").removeprefix("€/") or unit_in(self._cell(row, "precio"))
        if not written and "unidad" in self._layout.positions and not self._heading_unit:
            raise Unreadable("falta la unidad (m2, ml, ud…)")
        if not written:
            return self._heading_unit
        unit = unit_of(written)
        if is_amount(written) or not 0 < len(unit) <= MAX_UNIT:
            raise Unreadable(f"«{shorten(written)}» no es una unidad (m2, ml, ud…)")
        return unit

    def _fitted(self, row: Row) -> bool | None:
        written = self._text(row, "fitted")
        answer = known_value("fitted", written)
        if written and answer is None:
            raise Unreadable(f"en la columna colocado, «{shorten(written)}» no es «sí» ni «no»")
        return answer == "si" if written else None


def _code_for(name: str, unit: str | None) -> str:
    """The same code each time the item comes, so that next year's list updates it."""
    digest = hashlib.sha256(f"{fold(name)}|{unit or ''}".encode()).hexdigest()
    return f"{slugify(name[:40])[:9].strip('-_') or 'art'}-{digest[:10]}".upper()
