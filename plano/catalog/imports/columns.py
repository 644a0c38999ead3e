"""Finds a sheet's header, and which column holds what."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from xlsxwriter.utility import xl_col_to_name

from plano.catalog.imports.amounts import Cell, is_amount
from plano.catalog.imports.reading import NO_COLUMN, Column, shorten
from plano.catalog.imports.words import HEADINGS, fold, read_heading

HEADER_REACH = 60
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
_FIELD_BY_HEADING = {key: field for field, groups in reversed(HEADINGS.items()) for group in groups for key in group}
_QUANTITIES = {"cantidad", "cant", "medicion", "uds", "unidades"}


class Row(NamedTuple):
    number: int
    cells: Sequence[Cell]


@dataclass(frozen=True, slots=True)
class Layout:
    header: Sequence[str]
    """Empty where the sheet has none."""
    body: Sequence[Row]
    names: Sequence[str]
    """Each column's heading, or its letter where the heading is missing or repeated."""
    positions: Mapping[str, int]
    rivals: Mapping[str, Sequence[int]]
    """The fields for which several columns would do equally well."""

    def columns(self) -> list[Column]:
        fields = {position: field for field, position in self.positions.items()}
        sample = self.body[:HEADER_REACH]
        fullest = max((row.cells for row in sample), key=lambda cells: sum(cell != "" for cell in cells), default=())
        examples = dict(enumerate(map(as_text, fullest)))
        return [
            Column(name, shorten(examples.get(position, ""), 30), fields.get(position, ""))
            for position, name in enumerate(self.names)
        ]


def as_text(cell: Cell) -> str:
    return cell if isinstance(cell, str) else f"{cell:.15g}"


def heading_count(cells: Sequence[Cell]) -> int:
    keys = (read_heading(cell)[0] for cell in cells if isinstance(cell, str) and 0 < len(cell) < 80)
    return len({_FIELD_BY_HEADING[key] for key in keys if key in _FIELD_BY_HEADING})


def find_column(names: Sequence[str], wanted: str) -> int | None:
    """By heading or, failing that, by letter."""
    letters = [xl_col_to_name(position) for position in range(len(names))]
    for labels in (names, letters):
        for position, label in enumerate(labels):
            if fold(label) == fold(wanted.strip()):
                return position
    return None


def find_layout(rows: Sequence[Row], chosen: Mapping[str, str]) -> Layout:
    index = _header_index(rows[:HEADER_REACH])
    header = [as_text(cell) for cell in rows[index].cells] if index >= 0 else []
    body = rows[index + 1 :]
    labels = header or [""] * max((len(row.cells) for row in body), default=0)
    folded = [fold(label) for label in labels]
    names = [
        label if label and folded.count(folded[position]) == 1 else xl_col_to_name(position)
        for position, label in enumerate(labels)
    ]
    positions = {field: found for field, wanted in chosen.items() if (found := find_column(names, wanted)) is not None}
    keys = [read_heading(shorten(label, 80))[0] for label in header]
    if _QUANTITIES.intersection(keys):  # Beside a quantity, «Importe» is the line's total.
        keys = ["" if key == "importe" else key for key in keys]
    rivals = {}
    for field, groups in HEADINGS.items():
        if field in positions or chosen.get(field) == NO_COLUMN:
            continue
        free = [position for position in range(len(keys)) if position not in positions.values()]
        matches = next(
            filter(None, ([position for position in free if keys[position] in group] for group in groups)), []
        )
        if len(matches) > 1:
            rivals[field] = matches
        elif matches:
            positions[field] = matches[0]
    return Layout(header, body, names, positions, rivals)


def _header_index(rows: Sequence[Row]) -> int:
    """The row with most known headings; else the one above the first that looks like an item; else -1."""
    counts = [heading_count(row.cells) for row in rows]
    filled = [[cell for cell in row.cells if cell != ""] for row in rows]
    has_price = [any(is_amount(cell) and not re.fullmatch(r"20\d\d", as_text(cell)) for cell in row) for row in filled]
    scores = [0 if priced else count for count, priced in zip(counts, has_price, strict=True)]
    if max(scores, default=0) >= 2:
        # The first full header, so that no items are lost above a later, fuller one.
        return next((i for i, score in enumerate(scores) if score >= 3), scores.index(max(scores)))
    first_item = next((i for i, row in enumerate(filled) if len(row) > 1 and has_price[i]), 0)
    return next((i for i in reversed(range(first_item)) if len(filled[i]) >= len(filled[first_item])), -1)
