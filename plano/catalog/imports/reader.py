"""The one way in: the bytes of any price file to a `PriceFile`. The format is told from the content."""

from collections import defaultdict
from dataclasses import replace

from plano.catalog.imports.bc3.items import read_bc3
from plano.catalog.imports.columns import FIELDS, ColumnLayout, find_layout, unknown_columns
from plano.catalog.imports.files import bc3_text, sheets_to_read
from plano.catalog.imports.price_column import with_price_column
from plano.catalog.imports.reading import (
    MAX_CODE,
    MAX_ROWS,
    TOO_MANY_ROWS,
    FilePosition,
    Options,
    PriceFile,
    PriceRow,
    Problem,
    Unreadable,
    shorten,
)
from plano.catalog.imports.table import Table, code_for, is_summed

_NO_PRICES = "El archivo no tiene ningún precio."
_TAKEOFF = " Si son mediciones, cárgalas en «Solicitudes → Desde un archivo» para valorarlas con tu tarifa."


def read(data: bytes, options: Options | None = None) -> PriceFile:
    options = options or Options()
    try:
        text = bc3_text(data)
        reading = _read_sheets(data, options) if text is None else read_bc3(text, options.overheads)
    except Unreadable as error:
        return PriceFile(problems=[Problem(str(error))])
    if not reading.rows and not reading.problems:
        cause = f"El archivo es un BC3 sin precios.{_TAKEOFF}" if reading.is_bc3 else _NO_PRICES
        return replace(reading, problems=[Problem(cause)], notes=[], questions=[])
    return reading


def _read_sheets(data: bytes, options: Options) -> PriceFile:
    names, sheets = sheets_to_read(data, options.sheet)
    layouts = {
        name: with_price_column(find_layout(rows, options.columns), options.columns) for name, rows in sheets.items()
    }
    # A cover or a sheet of conditions is passed over, unless nothing else looks like a price list.
    lists = {name: layout for name, layout in layouts.items() if _looks_like_a_list(layout)} or layouts
    notes = [
        Problem("se omite: no tiene columnas de nombre y precio.", FilePosition(sheet=n))
        for n in layouts
        if n not in lists
    ]
    covers = [row for name, rows in sheets.items() if name not in lists for row in rows]
    problems = unknown_columns(lists.values(), options.columns)
    rows: list[PriceRow] = []
    for name, layout in lists.items():
        if doubts := layout.doubts(FIELDS, ["nombre"] if is_summed(layout) else ["nombre", "precio"], name):
            problems += doubts
            continue
        try:
            table = Table(replace(layout, titles=[*covers, *layout.titles]), name, options)
        except Unreadable as error:
            problems.append(error.at(FilePosition(sheet=name)))
            continue
        rows += table
        problems += table.problems
        notes += table.notes
    if len(rows) > MAX_ROWS:
        raise Unreadable(TOO_MANY_ROWS)
    columns = {column.name: column for layout in lists.values() for column in layout.columns()}
    rows = _without_repeats(_renumbered(rows, notes), problems, notes)
    return PriceFile(rows, problems, notes, list(columns.values()), names)


def _looks_like_a_list(layout: ColumnLayout) -> bool:
    found = {*layout.positions, *layout.rivals}
    return len(found & {"codigo", "nombre", "unidad", "precio", "mano_obra"}) >= 2


def _renumbered(rows: list[PriceRow], notes: list[Problem]) -> list[PriceRow]:
    """The rows with codes that tell them apart, where the file's numbering starts again in each sheet or chapter."""
    firsts: dict[str, PriceRow] = {}
    sheets_of: dict[str, set[str]] = defaultdict(set)
    for row in rows:
        if (first := firsts.setdefault(row.codigo, row)).nombre != row.nombre:
            sheets_of[row.codigo] |= {first.place.sheet, row.place.sheet}
    if any(code.lstrip("0") == "1" for code in sheets_of):
        notes.append(Problem("La numeración vuelve a empezar, así que cada artículo recibe un código propio."))
        return [replace(row, codigo=code_for(row.nombre, row.unidad)) if _is_ordinal(row) else row for row in rows]
    if shared := {code for code, sheets in sheets_of.items() if len(sheets) > 1}:
        notes.append(Problem("Hay códigos que se repiten en varias hojas: se les añade el nombre de la suya."))
    return [
        replace(row, codigo=f"{row.codigo} {row.place.sheet}"[:MAX_CODE]) if row.codigo in shared else row
        for row in rows
    ]


def _is_ordinal(row: PriceRow) -> bool:
    return row.codigo.isdecimal() and len(row.codigo) <= 4


def _without_repeats(rows: list[PriceRow], problems: list[Problem], notes: list[Problem]) -> list[PriceRow]:
    firsts: dict[str, PriceRow] = {}
    for row in rows:
        first = firsts.setdefault(row.codigo, row)
        if first is row:
            continue
        if replace(row, place=first.place) == first:
            notes.append(Problem(f"se omite, porque repite la {first.place}.", row.place))
        else:
            what = f"«{shorten(row.nombre)}»" if row.nombre == first.nombre else f"el código «{row.codigo}»"
            problems.append(Problem(f"{what} ya está en la {first.place}, con otros datos.", row.place))
    return list(firsts.values())
