"""The one way in: the bytes of any file of measurements, or of pasted rows, to a `Takeoff`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from plano.budget.result import Partida
from plano.catalog.imports.columns import ColumnLayout, Row, find_layout, layout_of, unknown_columns
from plano.catalog.imports.files import bc3_text, sheets_to_read
from plano.catalog.imports.price_column import with_price_column
from plano.catalog.imports.reading import FilePosition, Options, Problem, Unreadable, shorten
from plano.catalog.imports.sheets import OLE, ZIP, decode
from plano.catalog.takeoffs.bc3 import read_bc3
from plano.catalog.takeoffs.loose import LINE_HEADER, guessed_header, rows_of_lines
from plano.catalog.takeoffs.sheet import SheetPartidas, is_of_lump_sums
from plano.catalog.takeoffs.takeoff import MAX_LINES, MAX_ROWS, TOO_MANY_LINES, Takeoff

FIELDS = {"codigo": "Código", "nombre": "Descripción", "unidad": "Unidad", "cantidad": "Cantidad", "precio": "Precio"}
_GUESSED = "No hay cabecera, así que las columnas se toman por lo que contienen: {}."


def read_takeoff(data: bytes, options: Options | None = None) -> Takeoff:
    try:
        text = bc3_text(data)
        takeoff = _read_sheets(data, options or Options()) if text is None else read_bc3(text)
    except Unreadable as error:
        return Takeoff(problems=[Problem(str(error))])
    if len(takeoff.lines) > MAX_LINES:
        return Takeoff(problems=[Problem(TOO_MANY_LINES)])
    if not takeoff.lines and not takeoff.problems:
        return replace(takeoff, problems=[Problem("El archivo no tiene ninguna partida con su cantidad.")], notes=[])
    return replace(takeoff, lines=[replace(line, key=f"archivo.{n}") for n, line in enumerate(takeoff.lines, start=1)])


def _read_sheets(data: bytes, options: Options) -> Takeoff:
    names, sheets = sheets_to_read(data, options.sheet)
    if sum(map(len, sheets.values())) > MAX_ROWS:
        raise Unreadable(TOO_MANY_LINES)
    layouts = {
        name: _with_figures(find_layout(rows, options.columns), options.columns) for name, rows in sheets.items()
    }
    lists = {name: layout for name, layout in layouts.items() if layout.header and _is_complete(layout)}
    notes = [
        Problem("se omite: no tiene descripciones y cantidades.", FilePosition(sheet=n))
        for n in layouts
        if n not in lists
    ]
    if not lists:
        notes = []
        lists = {name: _headless(layouts[name], rows, data, options.columns, notes) for name, rows in sheets.items()}
    problems, lines = unknown_columns(lists.values(), options.columns), list[Partida]()
    for name, layout in lists.items():
        if doubts := layout.doubts(FIELDS, ["nombre"] if _is_complete(layout) else ["nombre", "cantidad"], name):
            problems += doubts
            continue
        try:
            sheet = SheetPartidas(layout, name if len(lists) > 1 else "", options, _usual_mark(data, layout))
        except Unreadable as error:
            problems.append(error.at(FilePosition(sheet=name)))
            continue
        lines += sheet
        problems += sheet.problems
        notes += sheet.notes
    columns = {column.name: column for layout in lists.values() for column in layout.columns()}
    titles = [row.text for layout in lists.values() for row in layout.titles if not row.text.startswith("sep=")]
    return Takeoff(lines, problems, notes, list(columns.values()), names, shorten(titles[0], 140) if titles else "")


def _with_figures(layout: ColumnLayout, chosen: Mapping[str, str]) -> ColumnLayout:
    """The layout with its quantity and price columns settled. With neither beside it, «Total» is what was measured."""
    positions = dict(layout.positions)
    if not {"cantidad", "precio"} & {*positions, *layout.rivals} and layout.heading("importe").key.startswith("total"):
        positions["cantidad"] = positions.pop("importe")
    return (
        with_price_column(replace(layout, positions=positions), chosen)
        if "largo" not in positions or "cantidad" in positions
        else layout
    )


def _usual_mark(data: bytes, layout: ColumnLayout) -> str:
    """The decimal mark to assume: programs part cells with commas only where it is a point."""
    is_text = not data.startswith((ZIP, OLE)) and list(layout.header) != [LINE_HEADER]
    return "." if is_text and not any(mark in data[:4096] for mark in b";\t|") else ","


def _is_complete(layout: ColumnLayout) -> bool:
    found = {*layout.positions, *layout.rivals}
    return "nombre" in found and (bool(found & {"cantidad", "largo"}) or is_of_lump_sums(layout))


def _headless(
    found: ColumnLayout, rows: Sequence[Row], data: bytes, chosen: Mapping[str, str], notes: list[Problem]
) -> ColumnLayout:
    if sum(bool(heading.field) for heading in found.headings) >= 2:
        return found
    is_text = not data.startswith((ZIP, OLE))
    text = decode(data, "cp1252") if is_text else "\n".join(row.text for row in rows)
    # A comma is as likely to be a decimal mark, or part of a sentence, as to part two cells.
    is_grid = any(mark in text for mark in "\t;|") if is_text else any(len(row.cells) > 1 for row in rows)
    header = guessed_header(rows)
    if header and (is_grid or "Unidad" in header.cells):
        notes.append(Problem(_GUESSED.format(", ".join(str(cell).lower() for cell in header.cells if cell))))
        return _lettered(header, rows, chosen)
    lines = rows_of_lines(text)
    return layout_of([], [LINE_HEADER], lines, {}) if any(row.cells[3] for row in lines) else found


def _lettered(header: Row, rows: Sequence[Row], chosen: Mapping[str, str]) -> ColumnLayout:
    letters = layout_of([], [], rows, {}).names
    return replace(layout_of([], [header], rows, chosen), header=[], names=letters)
