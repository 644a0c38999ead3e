"""Reads the items of a price list whose columns are known."""

import hashlib
import re
from collections.abc import Iterator
from decimal import Decimal

from django.utils.text import slugify

from plano.budget.money import cents, figure
from plano.catalog.imports import remarks
from plano.catalog.imports.amounts import AmountColumn, as_text, is_amount, unit_in
from plano.catalog.imports.columns import FIELDS, ColumnLayout, Row
from plano.catalog.imports.entries import Entries, RowKind
from plano.catalog.imports.price_column import check_not_cost, included_tax
from plano.catalog.imports.reading import (
    MAX_CODE,
    MAX_EUROS,
    MAX_NAME,
    MAX_UNIT,
    FilePosition,
    Options,
    PriceRow,
    Problem,
    Unreadable,
    shorten,
    to_cents,
)
from plano.catalog.imports.words import fold, known_value, unit_of

_AMOUNTS = FIELDS | {"material": "Material", "mano_obra": "Mano de obra", "maquinaria": "Maquinaria", "por": "Por"}
_NO_AMOUNT = re.compile(r"\D*|[^\W\d]\D* 20[2-4]\d")
_LOT = re.compile(r"(1\.?000|100) ?(.*)")


def is_summed(layout: ColumnLayout) -> bool:
    """Whether the list gives each price as its materials and its labour, with no total."""
    return "precio" not in layout.positions and "material" in layout.positions


class Table:
    """A sheet of a price list. Iterating gives its items; `problems` and `notes` fill up on the way."""

    def __init__(self, layout: ColumnLayout, sheet: str, options: Options) -> None:
        self._layout, self._sheet, self._entries = layout, sheet, Entries(layout, sheet)
        self.problems, self.notes = self._entries.problems, list[Problem]()
        self._amounts = {
            field: AmountColumn((layout.cell(row, field) for row in layout.body), options.decimal_mark)
            for field in ("precio", "coste", "material_share", "material", "mano_obra", "maquinaria", "por")
            if field in layout.positions
        }
        self._name_above = ""
        titles = [sheet, *(row.text for row in layout.titles)]
        said = [*titles, *self._asides()]
        if "precio" not in options.columns:
            check_not_cost(layout, titles)
        self._tax = {
            field: included_tax(layout, field, said, options.tax_included)
            for field in ("precio", "coste")
            if field == "precio" or field in layout.positions
        }
        if tax := self._tax["precio"]:
            which = f"el {figure(tax.rate)} % de IVA" if tax.rate else "el IVA de cada fila"
            self.notes.append(Problem(f"Los precios incluyen {which}: se guardan sin él.", FilePosition(sheet=sheet)))
        heading = layout.heading("precio")
        self._unit = self._chapter_unit = heading.unit or next(filter(None, map(remarks.unit_priced, titles)), None)
        self._lot = self._chapter_lot = heading.lot or next(filter(None, map(remarks.lot_priced, titles)), None)
        claims = {remarks.fitting_included(text) for text in (heading.text, *titles)} - {None}
        self._fitted = claims.pop() if len(claims) == 1 else None

    def _asides(self) -> Iterator[str]:
        for entry in self._entries:
            if entry.kind in (RowKind.CHAPTER, RowKind.NOTE):
                yield entry.row.text
            # A footnote cannot be told from the last item's description.
            yield from entry.paragraphs

    def __iter__(self) -> Iterator[PriceRow]:
        for entry in self._entries:
            place = FilePosition(entry.row.number, self._sheet)
            if entry.kind is RowKind.CHAPTER:
                self._chapter_unit = remarks.unit_priced(entry.row.text) or self._unit
                self._chapter_lot = remarks.lot_priced(entry.row.text) or self._lot
            try:
                if entry.kind is not RowKind.ITEM:
                    self.notes.append(entry.omission(self._sheet))
                elif item := self._item(entry.row, place):
                    yield item
            except Unreadable as error:
                self.problems.append(error.at(place))

    def _item(self, row: Row, place: FilePosition) -> PriceRow | None:
        text = self._layout.text
        name, size = text(row, "nombre"), text(row, "formato")
        # A product's other sizes are listed under its name, which is written once.
        self._name_above = name = name or (self._name_above if size else "")
        materials, labour = self._money(row, "material"), self._money(row, "mano_obra")
        labour = labour and labour + (self._money(row, "maquinaria") or 0)
        price = (materials or 0) + (labour or 0) if is_summed(self._layout) else self._money(row, "precio")
        if not price:
            self.notes.append(Problem(f"se omite «{shorten(name or row.text)}», que no tiene precio.", place))
            return None
        if not name:
            raise Unreadable("falta el nombre")
        if size and fold(size) not in fold(name):
            name = f"{name} {size}"
        unit = self._unit_of(row)
        code = text(row, "codigo") or code_for(name, unit)
        if len(code) > MAX_CODE:
            raise Unreadable(f"el código «{shorten(code)}» pasa de {MAX_CODE} caracteres")
        if len(name) > MAX_NAME:
            self.notes.append(Problem(f"el nombre se acorta a {MAX_NAME} caracteres.", place))
        quality = known_value("calidad", text(row, "calidad"))
        if quality is None and (written := text(row, "calidad")):
            self.notes.append(Problem(f"la calidad «{shorten(written)}» no es básica, media ni premium.", place))
        fitted, share = self._fitting(row, name), self._percent(row)
        if "material" in self._layout.positions and materials is None and labour and labour < price:
            # The rest of the price may be materials or margin: the blank cell does not say that there are none.
            fitted = True
        elif "material" in self._layout.positions and (materials or labour):
            fitted, share = bool(labour), cents(Decimal(materials or 0) * 100 / ((materials or 0) + (labour or 0)))
        return PriceRow(
            place,
            codigo=code,
            nombre=shorten(name, MAX_NAME),
            precio=price,
            unidad=unit,
            categoria=known_value("categoria", text(row, "categoria")),
            calidad=quality,
            descriptor_render=shorten(text(row, "descriptor_render"), MAX_NAME) or None,
            coste=self._money(row, "coste"),
            fitted=fitted,
            material_share=share,
        )

    def _number(self, row: Row, field: str, most: int) -> Decimal | None:
        cell = self._layout.cell(row, field)
        # «Consultar», a dash or a formula's #DIV/0! all stand where there is no amount.
        if isinstance(cell, str) and (cell.startswith("#") or _NO_AMOUNT.fullmatch(cell)):
            return None
        label = f"en la columna {_AMOUNTS[field].lower()},"
        if field != "material_share" and "%" in as_text(cell):
            raise Unreadable(f"{label} «{shorten(as_text(cell))}» es un porcentaje y no un importe")
        try:
            value = self._amounts[field].read(cell)
        except Unreadable as error:
            raise Unreadable(f"{label} {error}", error.option) from None
        if not 0 <= value <= most:
            raise Unreadable(f"{label} «{as_text(cell)}» es {'negativo' if value < 0 else 'demasiado grande'}")
        return value

    def _money(self, row: Row, field: str) -> int | None:
        if field not in self._amounts or (euros := self._number(row, field, MAX_EUROS)) is None:
            return None
        return to_cents(self._tax.get(field, self._tax["precio"]).taken_off(euros, row))

    def _percent(self, row: Row) -> int | None:
        value = self._number(row, "material_share", 100)
        if value is None:
            return None
        # A spreadsheet stores the 60 % that it shows as 0.6.
        return cents(value * 100 if value < 1 else value)

    def _unit_of(self, row: Row) -> str | None:
        """A row's unit. One that is written with the price beats the column's, which may be how the item is packed."""
        layout = self._layout
        with_price, in_column = unit_in(layout.cell(row, "precio")), layout.text(row, "unidad").removeprefix("€/")
        if layout.heading("precio").unit not in (None, "ud") and not known_value("unidad", in_column):
            in_column = ""
        written, lot = with_price or in_column, self._lot_of(row)
        if counted := _LOT.fullmatch(written):
            written, lot = counted[2] or (in_column if with_price else ""), remarks.lot_size(counted[1])
        unit = unit_of(written) if written else self._chapter_unit
        if written and (is_amount(written) or not unit):
            raise Unreadable(f"«{shorten(written)}» no es una unidad (m2, ml, ud…)")
        if lot > 1 and unit != "millar":
            unit = "millar" if lot == 1000 and unit in (None, "ud") else f"{lot} {unit or 'ud'}"
        if len(unit or "") > MAX_UNIT:
            raise Unreadable(f"«{shorten(written)}» no es una unidad (m2, ml, ud…)")
        return unit

    def _lot_of(self, row: Row) -> int:
        """How many units the price buys."""
        written = fold(self._layout.text(row, "por"))
        if named := remarks.LOT.match(f"/{written}"):
            return remarks.lot_size(named["lot"])
        if written and (count := self._number(row, "por", MAX_EUROS)):
            return int(count)
        in_words = (remarks.lot_priced(cell) for cell in row.cells if isinstance(cell, str) and len(cell) > 8)
        return next(filter(None, in_words), self._chapter_lot or 1)

    def _fitting(self, row: Row, name: str) -> bool | None:
        written = self._layout.text(row, "fitted")
        if not written:
            return self._fitted if (said := remarks.fitting_included(name)) is None else said
        if (answer := known_value("fitted", written)) is None:
            raise Unreadable(f"en la columna colocado, «{shorten(written)}» no es «sí» ni «no»")
        return answer == "si"


def code_for(name: str, unit: str | None) -> str:
    """A code made from an item's name and unit, so that next year's list updates it."""
    digest = hashlib.sha256(f"{fold(name)}|{unit or ''}".encode()).hexdigest()
    return f"{slugify(name[:40])[:9].strip('-_') or 'art'}-{digest[:10]}".upper()
