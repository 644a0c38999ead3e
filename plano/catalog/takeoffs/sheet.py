"""The partidas of a sheet of measurements whose columns are known."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from plano.budget.result import Apartado, Medicion, Partida
from plano.budget.vocabulary import Unidad
from plano.catalog.imports.amounts import AmountColumn, Cell, as_text, is_amount
from plano.catalog.imports.columns import ColumnLayout, Row
from plano.catalog.imports.entries import FACTORS, Entries, RowKind, TableEntry, is_within
from plano.catalog.imports.price_column import included_tax
from plano.catalog.imports.reading import MAX_NAME, FilePosition, Options, Problem, Unreadable, shorten, to_cents
from plano.catalog.imports.words import fold, known_value
from plano.catalog.takeoffs.takeoff import MAX_DEPTH, line_of

_NUMBERED = re.compile(
    r"(?:(?:sub)?cap(?:[ií]tulo|[ií]tol|\.)\s*(?:n[º°.]+\s*)?(?P<named>[A-Z]*\d[\w.]*?|[IVX]+)|(?P<bare>\d[\d.]*?))"
    r"[\s.:)–-]+(?P<label>[^\W\d].*)",
    re.IGNORECASE,
)
_WITH_UNIT = re.compile(r"(-?[\d.,]+) ?([^\W\d][\w. ]{0,15})")
_CHAPTER_HEADINGS = ("capitulo", "seccion", "oficio", "grupo", "familia", "categoria")
_OPTIONAL = "opcionales, no incluidos"


def is_of_lump_sums(layout: ColumnLayout) -> bool:
    """Whether the sheet has an amount for each line, and neither quantities nor unit prices."""
    return layout.heading("precio").field == "importe" and not {"cantidad", "largo"} & layout.positions.keys()


class SheetPartidas:
    """A sheet of measurements. Iterating gives its partidas; `problems` and `notes` fill up on the way."""

    def __init__(self, layout: ColumnLayout, name: str, options: Options, usual_mark: str) -> None:
        self._layout, self._name, self._entries = layout, name, Entries(layout, name)
        self.problems, self.notes = self._entries.problems, list[Problem]()
        columns = [at for field, at in layout.positions.items() if field in ("cantidad", "precio", "importe", *FACTORS)]
        # One person or one program wrote them all, so any column may show what the decimal mark is.
        cells = [_split(row.at(at))[0] for row in layout.body for at in columns]
        self._amounts = AmountColumn(cells, options.decimal_mark, usual_mark=usual_mark)
        said = [row.text for row in layout.titles] + [e.row.text for e in self._entries if e.kind is RowKind.NOTE]
        has_prices = any(is_amount(layout.cell(row, "precio")) for row in layout.body)
        self._tax = included_tax(layout, "precio", said if has_prices else [], options.tax_included)
        if self._tax:
            self.notes.append(Problem("Los precios incluyen el IVA: se toman sin él.", FilePosition(sheet=name)))
        self._outermost = Apartado("", name) if name else None
        self._in_column: Apartado | None = None

    def __iter__(self) -> Iterator[Partida]:
        chapter, empty = self._outermost, None
        for entry in self._entries:
            place = FilePosition(entry.row.number, self._name)
            if entry.kind is RowKind.CHAPTER:
                earlier, chapter = chapter, self._chapter(entry.row, chapter)
                if empty and earlier != chapter.parent:
                    self.notes.append(empty.omission(self._name))
                empty = entry
            elif entry.kind is RowKind.ITEM and self._is_measured(entry):
                empty = None
                try:
                    yield self._partida(entry, self._chapter_in_column(entry.row) or chapter, place)
                except Unreadable as error:
                    self.problems.append(error.at(place))
            elif entry.kind in (RowKind.ITEM, RowKind.NOTE):
                cause = f"se omite «{shorten(entry.row.text)}», que no tiene cantidad ni unidad."
                self.notes.append(Problem(cause, place))
        if empty:
            self.notes.append(empty.omission(self._name))

    def _is_measured(self, entry: TableEntry) -> bool:
        fields = ("cantidad", "unidad", "precio") if is_of_lump_sums(self._layout) else ("cantidad", "unidad")
        has = (self._layout.text(entry.row, field) for field in fields)
        return any(has) or bool(entry.measured or self._entries.code(entry.row))

    def _chapter(self, row: Row, current: Apartado | None) -> Apartado:
        code, label = self._entries.code(row), self._layout.text(row, "nombre")
        if not label or " " in code:
            code, label = "", f"{code} {label}".strip()
        if not code and (numbered := _NUMBERED.fullmatch(label)):
            code, label = numbered["named"] or numbered["bare"], numbered["label"]
        outer = [each for each in (current.path if current else ())[: MAX_DEPTH - 1] if is_within(code, each.codigo)]
        return Apartado(shorten(code), shorten(label, MAX_NAME), outer[-1] if outer else self._outermost)

    def _chapter_in_column(self, row: Row) -> Apartado | None:
        """A row's chapter, where a column names it: beside the chapter's first line, or beside each of them."""
        if self._layout.heading("categoria").key not in _CHAPTER_HEADINGS:
            return None
        if written := shorten(self._layout.text(row, "categoria"), MAX_NAME):
            numbered = _NUMBERED.fullmatch(written)
            parts = (numbered["named"] or numbered["bare"], numbered["label"]) if numbered else ("", written)
            self._in_column = Apartado(*parts, self._outermost)
        return self._in_column

    def _partida(self, entry: TableEntry, chapter: Apartado | None, place: FilePosition) -> Partida:
        layout, row = self._layout, entry.row
        name, code = layout.text(row, "nombre"), self._entries.code(row)
        text = "\n".join([layout.text(row, "texto"), *entry.paragraphs])
        if not (name or text.strip()):
            raise Unreadable("falta la descripción")
        measured = [Medicion(each.comment, *(self._factor(cell) for cell in each.factors)) for each in entry.measured]
        written, unit = _split(layout.cell(row, "cantidad"))
        unit = layout.text(row, "unidad") or unit or known_value("unidad", layout.heading("cantidad").key) or ""
        quantity = self._number(written, "cantidad") if written not in ("", "-") else None
        if quantity is None and any(each.parcial for each in measured):
            quantity = sum((each.parcial for each in measured), Decimal(0))
        if is_of_lump_sums(layout):
            quantity, unit = Decimal(1), Unidad.PA
        if quantity is None:
            quantity = Decimal(1)
            self.notes.append(Problem(f"«{shorten(name)}» no tiene cantidad: se pone 1.", place))
        if not unit:
            self.notes.append(Problem(f"«{shorten(name)}» no tiene unidad: se pone «ud».", place))
        line = line_of(
            code=code,
            summary=name,
            text=text,
            unit=unit,
            quantity=quantity,
            price=self._price(row, quantity),
            chapter=chapter,
            measured=measured,
        )
        return replace(line, opcional=True) if chapter and fold(chapter.label).startswith(_OPTIONAL) else line

    def _price(self, row: Row, quantity: Decimal) -> int:
        price, amount = (self._layout.cell(row, field) for field in ("precio", "importe"))
        if any(map(str.isdigit, as_text(price))) and not as_text(price).startswith("#"):
            return to_cents(self._tax.taken_off(self._number(price, "precio"), row))
        if is_amount(amount) and quantity:
            return to_cents(self._tax.taken_off(self._number(amount, "importe") / quantity, row))
        return 0

    def _factor(self, cell: Cell) -> Decimal | None:
        return self._number(cell, "de medición") or None if is_amount(cell) else None

    def _number(self, cell: Cell, column: str) -> Decimal:
        try:
            value = self._amounts.read(cell)
        except Unreadable as error:
            raise Unreadable(f"en la columna {column}, {error}", error.option) from None
        if abs(value) >= 10**12:
            raise Unreadable(f"en la columna {column}, «{shorten(as_text(cell))}» es demasiado grande")
        return value


def _split(cell: Cell) -> tuple[Cell, str]:
    """The quantity and the unit of «12,5 m²»."""
    match = _WITH_UNIT.fullmatch(cell) if isinstance(cell, str) and not is_amount(cell) else None
    return (match[1], match[2]) if match else (cell, "")
