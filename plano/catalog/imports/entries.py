"""Tells a sheet's items from its chapters, totals and notes, and gathers the rows that one item takes up."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import islice, takewhile
from typing import NamedTuple

from plano.catalog.imports.amounts import Cell, as_text, is_amount, roughly
from plano.catalog.imports.columns import ColumnLayout, Row, count_column, is_figure
from plano.catalog.imports.headings import fields_named, heading_count, read_heading
from plano.catalog.imports.reading import FilePosition, Problem, shorten
from plano.catalog.imports.words import fold

FACTORS = ("unidades", "largo", "ancho", "alto")
LONGEST_TITLE = 60
LONGEST_RUN = 500
_TOTAL = re.compile(r"(?:(?:sub ?)?total(?:es)?|suma|importe total|base imponible|i\.?v\.?a)\b")
_ENDS_IN_TOTAL = re.compile(r"\bsub ?total\)?$|\(total\)$")
_NUMBERING = re.compile(r"\d[\d.,]*(?= |$)")
_CHAPTER = re.compile(r"(?:sub)?cap(?:itulo|itol)\b|cap\.? ?\d")
_TOO_WIDE = (
    "tiene más columnas que la cabecera. Si un número o un nombre lleva el separador de columnas, ponlo entre comillas."
)


class RowKind(StrEnum):
    """Each value is what a note calls a row of that kind."""

    ITEM = "un concepto"
    CHAPTER = "un título"
    TOTAL = "un total"
    NOTE = "una nota"
    HEADER = "la cabecera repetida"


class Measured(NamedTuple):
    row: int
    comment: str
    factors: Sequence[Cell]


@dataclass(slots=True)
class TableEntry:
    kind: RowKind
    row: Row
    """The entry's row, with the figures of the row that closes it where it has none of its own."""
    paragraphs: list[str] = field(default_factory=list)
    measured: list[Measured] = field(default_factory=list)

    def omission(self, sheet: str) -> Problem:
        return Problem(
            f"se omite «{shorten(self.row.text)}», que parece {self.kind}.", FilePosition(self.row.number, sheet)
        )


class Entries:
    def __init__(self, layout: ColumnLayout, sheet: str) -> None:
        self.problems: list[Problem] = []
        self._layout, self._sheet = layout, sheet
        self._factors: Mapping[str, int] = {name: at for name, at in layout.positions.items() if name in FACTORS}
        self._headers = [_folded(row) for row in layout.header]
        self._chapters_have_codes = self._is_headed_anew = False
        self._entries: list[TableEntry] = []
        for index, row in enumerate(layout.body):
            self._take(row, index)
        for index, entry in enumerate(self._entries):
            if entry.kind is RowKind.ITEM and not layout.text(entry.row, "unidad") and self._sums_the_next(index):
                entry.kind = RowKind.CHAPTER

    def __iter__(self) -> Iterator[TableEntry]:
        return iter(self._entries)

    def code(self, row: Row) -> str:
        return self._layout.text(row, "codigo") or self._layout.text(row, "orden")

    def _take(self, row: Row, index: int) -> None:
        if self._is_too_wide(row):
            self.problems.append(Problem(_TOO_WIDE, FilePosition(row.number, self._sheet)))
        elif not self._has_figures(row) and heading_count(row.cells) >= 2 and self._take_header(row):
            return
        elif not (self._entries and self._entries[-1].kind is RowKind.ITEM and self._continues(row, index)):
            if row.spanned:
                row = Row(row.number, [row.spanned.get(at, cell) for at, cell in enumerate(row.cells)])
            entry = TableEntry(self._kind(row), row)
            self._chapters_have_codes |= entry.kind is RowKind.CHAPTER and bool(self.code(row))
            if factors := self._factors_of(row, self._layout.positions):
                entry.measured.append(Measured(row.number, self._layout.text(row, "comentario"), factors))
            self._entries.append(entry)

    def _is_too_wide(self, row: Row) -> bool:
        headings = self._layout.headings
        if not self._headers or len(row.cells) <= len(headings):
            return False
        return any(row.cells[max(position for position, heading in enumerate(headings) if heading.text) + 1 :])

    def _take_header(self, row: Row) -> bool:
        named = fields_named(row.cells)
        if _folded(row) in self._headers:
            self._entries.append(TableEntry(RowKind.HEADER, row))
        elif "largo" in named:
            # Some programs head each item's measurement lines anew, over the columns of its price.
            self._is_headed_anew = True
            count = count_column([read_heading(as_text(cell)).key for cell in row.cells])
            self._factors = {name: named.index(name) for name in FACTORS[1:] if name in named}
            self._factors |= {} if count is None else {"unidades": count}
        elif len(set(named) - {""}) >= 3:
            cause = "empieza otra tabla con otras columnas. Ponla en una hoja aparte."
            self.problems.append(Problem(cause, FilePosition(row.number, self._sheet)))
        else:
            return False
        return True

    def _has(self, row: Row, field: str) -> bool:
        return is_figure(self._layout.cell(row, field))

    def _has_figures(self, row: Row) -> bool:
        return self._has(row, "precio") or self._has(row, "cantidad") or self._has(row, "mano_obra")

    def _factors_of(self, row: Row, positions: Mapping[str, int]) -> list[Cell]:
        cells = [row.at(positions.get(name)) for name in FACTORS]
        return cells if any(cell != "" and is_amount(cell) for cell in cells) else []

    def _continues(self, row: Row, index: int) -> bool:
        """Takes the row into the item above it, if it is its text, one of its measurement lines or its sum."""
        layout, item = self._layout, self._entries[-1]
        name, unit = layout.text(row, "nombre"), layout.text(row, "unidad")
        if self.code(row) or (unit and name) or not (self.code(item.row) or layout.text(item.row, "unidad")):
            return False
        if row.spanned and self._has(row, "precio") and self._has(item.row, "precio"):
            return False
        words = _words(row)
        is_sum = bool(words and _TOTAL.match(fold(words[0])))
        is_priced = self._has(row, "precio") and not self._is_headed_anew
        if not (is_sum or is_priced) and (factors := self._factors_of(row, self._factors) or self._bare(row, index)):
            item.measured.append(Measured(row.number, " ".join(words), factors))
            return True
        if any(cell != "" and is_amount(cell) for cell in row.cells):
            return (is_sum or not name or len(name) > LONGEST_TITLE) and self._close(row, is_sum)
        return not is_sum and self._describe(" ".join(words), is_name=bool(name))

    def _bare(self, row: Row, index: int) -> list[Cell]:
        """The factors of a measurement line with no dimensions, as «Baño 12».

        Empty if the item's quantity is not their sum.
        """
        layout, item = self._layout, self._entries[-1]
        column = "parcial" if self._has(row, "parcial") else "cantidad"
        if not (self._has(row, column) and _words(row) and layout.text(item.row, "unidad")):
            return []
        if column == "cantidad" and self._has(item.row, column) and not item.measured:
            following = layout.body[index : index + LONGEST_RUN]
            run = takewhile(lambda each: not (self.code(each) or layout.text(each, "unidad")), following)
            if not _adds_up([layout.cell(each, column) for each in run], layout.cell(item.row, column)):
                return []
        return [layout.cell(row, column), "", "", ""]

    def _close(self, row: Row, is_sum: bool) -> bool:
        layout, item = self._layout, self._entries[-1]
        if self._has(item.row, "cantidad") or not (self._has(row, "cantidad") or self._has(row, "precio")):
            return bool(item.measured) and not is_sum
        if not self._has(row, "cantidad") and (is_sum or self._has(item.row, "precio")):
            return False
        if is_sum and "capitulo" in fold(row.text):
            return False
        figures = {layout.positions.get(name) for name in ("cantidad", "precio", "importe")}
        width = max(len(row.cells), len(item.row.cells))
        cells = [row.at(at) if at in figures and item.row.at(at) == "" else item.row.at(at) for at in range(width)]
        item.row = Row(item.row.number, cells)
        if not is_sum and (text := layout.text(row, "nombre")):
            item.paragraphs.append(text)
        return True

    def _describe(self, text: str, *, is_name: bool) -> bool:
        item = self._entries[-1]
        is_prose = len(text) > LONGEST_TITLE or (text.endswith(".") and not text.isupper())
        is_title = _CHAPTER.match(fold(text)) or not (is_prose or (self._chapters_have_codes and not text.isupper()))
        if is_name and is_title:
            return False
        if is_prose or (is_name and not item.measured):
            item.paragraphs.append(text)
        elif self._factors and not _CHAPTER.match(fold(text)) and not text.isupper():
            item.measured.append(Measured(item.row.number, text, ["", "", "", ""]))
        else:
            return False
        return True

    def _kind(self, row: Row) -> RowKind:
        layout = self._layout
        code, name, unit = self.code(row), layout.text(row, "nombre"), layout.text(row, "unidad")
        if unit and (code or name) and not _TOTAL.match(fold(unit)):
            return RowKind.ITEM
        texts, has_units = [fold(text) for text in _words(row)], "unidad" in layout.positions
        if (
            texts
            and (_TOTAL.match(texts[0]) or _ENDS_IN_TOTAL.search(texts[0]))
            and (not code or fold(code) == texts[0])
        ):
            return RowKind.TOTAL
        has_figures = self._has_figures(row)
        if any(_CHAPTER.match(text) for text in texts[:2]) and (has_units or not self._has(row, "cantidad")):
            return RowKind.CHAPTER if has_units or not has_figures or _CHAPTER.match(fold(name)) else RowKind.ITEM
        if has_figures:
            return RowKind.ITEM if code or name or texts else RowKind.TOTAL
        if not code and not name:
            return RowKind.NOTE
        # A code and a name alone are a chapter where items have units, or where they are set in capitals.
        is_numbered = len(texts) <= 2 and (has_units or name.isupper() or "cantidad" in layout.positions)
        is_chapter = not layout.text(row, "precio") and (not (code and name) or is_numbered)
        return RowKind.CHAPTER if is_chapter else RowKind.ITEM

    def _numbering(self, row: Row) -> str:
        """A row's outline number, such as 1.2, from its code or from the start of its name."""
        numbered = _NUMBERING.match(self.code(row) or self._layout.text(row, "nombre"))
        return numbered[0] if numbered else ""

    def _sums_the_next(self, index: int) -> bool:
        """Whether a row is a chapter with its subtotal: only its numbering or the sum below tells it from an item."""
        layout, row = self._layout, self._entries[index].row
        if index + 1 == len(self._entries):
            return False
        below = self._entries[index + 1].row
        if is_within(self._numbering(below), self._numbering(row)):
            return True

        def stands_out(other: Row) -> bool:
            is_louder = layout.text(row, "nombre").isupper() and not layout.text(other, "nombre").isupper()
            is_shorter = len(self.code(row)) < len(self.code(other)) and self.code(other).startswith(self.code(row))
            return is_louder or is_shorter or bool(layout.text(other, "unidad"))

        if not stands_out(below):
            return False
        column = "importe" if self._has(row, "importe") else "precio"
        following = (entry for entry in self._entries[index + 1 : index + LONGEST_RUN])
        run = takewhile(lambda entry: entry.kind is RowKind.ITEM and stands_out(entry.row), following)
        amounts = [layout.cell(entry.row, column) for entry in islice(run, LONGEST_RUN)]
        is_titled = layout.text(row, "nombre").isupper() or not self.code(row)
        return (len(amounts) > 1 or is_titled) and _adds_up(amounts, layout.cell(row, column))


def is_within(code: str, chapter: str) -> bool:
    """Whether an outline number belongs under a chapter's, as 1.2 does under 1."""
    chapter = chapter.rstrip(".")
    return bool(chapter) and len(code.rstrip(".")) > len(chapter) and code.startswith((f"{chapter}.", f"{chapter},"))


def _adds_up(cells: Sequence[Cell], total: Cell) -> bool:
    expected = roughly(total)
    return bool(expected) and math.isclose(sum(roughly(cell) or 0 for cell in cells), expected or 0, abs_tol=0.015)


def _words(row: Row) -> list[str]:
    return [cell for cell in row.cells if isinstance(cell, str) and cell and not is_amount(cell)]


def _folded(row: Row) -> list[str]:
    return [fold(as_text(cell)) for cell in row.cells if cell != ""]
