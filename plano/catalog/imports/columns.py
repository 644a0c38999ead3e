"""Finds a sheet's header, and which column holds what."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from xlsxwriter.utility import xl_col_to_name

from plano.catalog.imports.amounts import Cell, as_text, is_amount
from plano.catalog.imports.headings import Heading, fields_named, heading_count, read_heading, stacked_heading
from plano.catalog.imports.reading import NO_COLUMN, Column, FilePosition, Problem, shorten
from plano.catalog.imports.words import COST_WORDS, HEADINGS, fold, known_value

HEADER_REACH = 60
SAMPLE = 300
FIELDS = {
    "codigo": "Código",
    "nombre": "Nombre",
    "unidad": "Unidad",
    "precio": "Precio",
    "categoria": "Categoría",
    "calidad": "Calidad",
    "coste": "Coste",
    "fitted": "Colocado",
    "material_share": "% material",
    "descriptor_render": "Aspecto",
}
_NUMERIC = frozenset({"mano_obra", "material", "maquinaria", "cantidad", "importe", "parcial", "por", "margen"})


class Row(NamedTuple):
    number: int
    cells: Sequence[Cell]
    spanned: Mapping[int, Cell] | None = None
    """By column, the values of the merged cells that reach it from a row above."""

    def at(self, position: int | None) -> Cell:
        return self.cells[position] if position is not None and position < len(self.cells) else ""

    @property
    def text(self) -> str:
        return " ".join(as_text(cell) for cell in self.cells if cell != "")


@dataclass(frozen=True, slots=True)
class ColumnLayout:
    titles: Sequence[Row]
    """The rows above the header."""
    header: Sequence[Row]
    """The header's rows: one, two where headings are grouped, or none."""
    body: Sequence[Row]
    headings: Sequence[Heading]
    names: Sequence[str]
    """Each column's heading, or its letter where the heading is missing or repeated."""
    positions: Mapping[str, int]
    rivals: Mapping[str, Sequence[int]]
    """The fields for which several columns would do equally well."""

    def cell(self, row: Row, field: str) -> Cell:
        return row.at(self.positions.get(field))

    def text(self, row: Row, field: str) -> str:
        return as_text(self.cell(row, field))

    def heading(self, field: str) -> Heading:
        return self.headings[self.positions[field]] if field in self.positions else Heading()

    def columns(self) -> list[Column]:
        fields = {position: field for field, position in self.positions.items()}
        sample = self.body[:HEADER_REACH]
        fullest = max((row.cells for row in sample), key=lambda cells: sum(cell != "" for cell in cells), default=())
        examples = dict(enumerate(map(as_text, fullest)))
        return [
            Column(name, shorten(examples.get(position, ""), 30), fields.get(position, ""))
            for position, name in enumerate(self.names)
        ]

    def doubts(self, labels: Mapping[str, str], required: Iterable[str], sheet: str) -> list[Problem]:
        """What the person has to say about the columns of those fields before the sheet can be read."""
        causes = {
            field: f"Varias columnas pueden ser «{labels[field]}»: {', '.join(self.names[p] for p in positions)}. "
            "Indica cuál."
            for field, positions in self.rivals.items()
            if field in labels
        }
        seen = shorten(", ".join(self.names), 200)
        for field in required:
            if field not in self.positions and field not in causes:
                name = labels[field].lower()
                whose = "de la" if name in ("cantidad", "descripción") else "del"
                causes[field] = f"No se reconoce la columna {whose} {name} entre estas: {seen}. Indica cuál es."
        return [
            Problem(cause, FilePosition(sheet=sheet), f"--column {field}=COLUMNA") for field, cause in causes.items()
        ]


def find_column(names: Sequence[str], wanted: str) -> int | None:
    """The position of the column with that heading or, failing that, that letter."""
    letters = [xl_col_to_name(position) for position in range(len(names))]
    for labels in (names, letters):
        for position, label in enumerate(labels):
            if fold(label) == fold(wanted.strip()):
                return position
    return None


def unknown_columns(layouts: Iterable[ColumnLayout], chosen: Mapping[str, str]) -> list[Problem]:
    names = [layout.names for layout in layouts]
    return [
        Problem(f"No hay ninguna columna «{shorten(wanted)}».")
        for wanted in chosen.values()
        if wanted != NO_COLUMN and all(find_column(sheet, wanted) is None for sheet in names)
    ]


def find_layout(rows: Sequence[Row], chosen: Mapping[str, str]) -> ColumnLayout:
    start, end = _header_span(rows[:HEADER_REACH])
    return layout_of(rows[:start], rows[start:end], rows[end:], chosen)


def layout_of(
    titles: Sequence[Row], header: Sequence[Row], body: Sequence[Row], chosen: Mapping[str, str]
) -> ColumnLayout:
    headings = _headings(header) or [Heading()] * max((len(row.cells) for row in body), default=0)
    folded = [fold(heading.text) for heading in headings]
    names = [
        heading.text if heading.text and folded.count(folded[position]) == 1 else xl_col_to_name(position)
        for position, heading in enumerate(headings)
    ]
    positions = {field: found for field, wanted in chosen.items() if (found := find_column(names, wanted)) is not None}
    keys = [heading.key for heading in headings]
    count = count_column(keys)
    if count is not None and count not in positions.values() and not mostly(is_unit, filled_cells(body, count)):
        positions["unidades"] = count
    rivals: dict[str, Sequence[int]] = {}
    for field, groups in HEADINGS.items():
        is_half_a_pair = field == "material" and "mano_obra" not in positions
        if field in positions or chosen.get(field) == NO_COLUMN or field == "unidades" or is_half_a_pair:
            continue
        free = [position for position in range(len(keys)) if position not in positions.values()]
        found_by_group = (
            [at for at in free if keys[at] in group and _suits(field, rank, filled_cells(body, at))]
            for rank, group in enumerate(groups)
        )
        matches = next(filter(None, found_by_group), [])
        if len(matches) > 1 and (field in FIELDS or field == "cantidad"):
            rivals[field] = matches
        elif matches:
            # Materials and labour may each be given twice, at cost and as sold.
            positions[field] = min(matches, key=lambda at: bool(headings[at].words & COST_WORDS))
    return ColumnLayout(titles, header, body, headings, names, positions, rivals)


def count_column(keys: Sequence[str]) -> int | None:
    """The «Uds» of a measurement line, which only its place before the length tells from a unit or a quantity."""
    length = next((position for position, key in enumerate(keys) if key in HEADINGS["largo"][0]), 0)
    return length - 1 if length and keys[length - 1] in HEADINGS["unidades"][0] else None


def filled_cells(body: Sequence[Row], position: int) -> list[Cell]:
    return [cell for row in body[:SAMPLE] if (cell := row.at(position)) not in ("", "-")]


def mostly(test: Callable[[Cell], object], cells: Sequence[Cell]) -> bool:
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def is_unit(cell: Cell) -> bool:
    return isinstance(cell, str) and len(cell) < 20 and known_value("unidad", cell) is not None


def is_figure(cell: Cell) -> bool:
    """Whether the cell holds an amount, or a quantity with its unit."""
    return is_amount(cell) or (as_text(cell)[:1].isdigit() and is_unit(as_text(cell).lstrip("0123456789.,")))


def _suits(field: str, rank: int, cells: Sequence[Cell]) -> bool:
    """Whether a column's cells fit the field: some headings name different things in different lists."""
    if field in _NUMERIC or field == "precio":
        is_plain = (field, rank) in (("precio", 0), ("cantidad", 0), ("cantidad", 1))
        return is_plain or not cells or any(map(is_figure, cells))
    if field == "unidad" and rank:
        return any(map(is_unit, cells))
    if field == "orden":
        return mostly(lambda cell: " " not in as_text(cell), cells)
    return field not in ("nombre", "unidad", "texto") or not mostly(is_amount, cells)


def _headings(header: Sequence[Row]) -> list[Heading]:
    if len(header) < 2:
        return [read_heading(as_text(cell)) for row in header for cell in row.cells]
    headings, group = [], ""
    for upper, lower in zip_longest(*(map(as_text, row.cells) for row in header), fillvalue=""):
        # A heading that spans several columns is stored in the first of them.
        headings.append(stacked_heading(upper or (group if lower else ""), lower))
        group = (upper or group) if lower else ""
    return headings


def _has_price(row: Row) -> bool:
    return any(
        cell != "" and is_amount(cell) and not re.fullmatch(r"20\d\d|\d\d? ?%", as_text(cell)) for cell in row.cells
    )


def _header_span(rows: Sequence[Row]) -> tuple[int, int]:
    """Where the header is: the row with most known headings, with its other half; else the row above the first item."""
    scores = [0 if _has_price(row) else heading_count(row.cells) for row in rows]
    if max(scores, default=0) >= 2:
        # The first full header, so that no items are lost above a later, fuller one.
        index = next((i for i, score in enumerate(scores) if score >= 3), scores.index(max(scores)))
        if index + 1 < len(rows) and _completes(rows[index + 1], rows[index]):
            return index, index + 2
        return index - bool(index and _completes(rows[index - 1], rows[index])), index + 1
    filled = [sum(cell != "" for cell in row.cells) for row in rows]
    first_item = next((i for i, row in enumerate(rows) if filled[i] > 1 and _has_price(row)), 0)
    index = next((i for i in reversed(range(first_item)) if filled[i] >= filled[first_item]), -1)
    return max(index, 0), index + 1


def _completes(half: Row, header: Row) -> bool:
    """Whether a row next to the header holds more headings. Titles and items have something under the name."""
    fields, others = fields_named(header.cells), fields_named(half.cells)
    if abs(half.number - header.number) > 1 or _has_price(half):
        return False
    if "nombre" not in fields:
        return "nombre" in others
    if any(half.at(position) != "" for position in range(fields.index("nombre") + 1)):
        return False
    return any(others) or sum(cell != "" for cell in half.cells) > 1
