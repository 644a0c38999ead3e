"""The one way in: the bytes of any price file to a `Reading`. The format is told from the content."""

import re
from collections.abc import Iterable
from dataclasses import replace

from plano.catalog.imports.bc3.items import read_bc3
from plano.catalog.imports.columns import FIELDS, Layout, find_column, find_layout
from plano.catalog.imports.reading import (
    MAX_BYTES,
    MAX_MEGABYTES,
    MAX_ROWS,
    NO_COLUMN,
    TOO_MANY_ROWS,
    Options,
    Place,
    PriceRow,
    Problem,
    Reading,
    Unreadable,
    shorten,
)
from plano.catalog.imports.sheets import OLE, ZIP, Sheet, decode, read_sheets
from plano.catalog.imports.table import Table

TOO_LARGE = f"El archivo pasa del máximo de {MAX_MEGABYTES} MB. Divídelo en varios."
_BC3_RECORD = re.compile(rb"(?:\A|[\r\n\xbf\xfe\xff])\s*~[VKC]\s*\|")


def read(data: bytes, options: Options | None = None) -> Reading:
    try:
        if len(data) > MAX_BYTES:
            raise Unreadable(TOO_LARGE)
        if not data.startswith((ZIP, OLE)) and _BC3_RECORD.search(data[:2048].replace(b"\0", b"")):
            # ANSI is often a lie for UTF-8, but never for the DOS code page that the format has by default.
            reading = read_bc3(decode(data) if b"|ANSI" in data[:2048] else decode(data, "cp850"))
        else:
            reading = _read_sheets(read_sheets(data), options or Options())
    except Unreadable as error:
        return Reading(problems=[Problem(str(error))])
    if not reading.rows and not reading.problems:
        return replace(reading, problems=[Problem("El archivo no tiene ningún precio.")])
    return reading


def _read_sheets(sheets: list[Sheet], options: Options) -> Reading:
    names = [sheet.name for sheet in sheets if sheet.rows]
    if options.sheet and options.sheet not in names:
        raise Unreadable(f"El archivo no tiene ninguna hoja «{options.sheet}» con datos.")
    wanted = [sheet for sheet in sheets if sheet.rows and options.sheet in ("", sheet.name)]
    if not wanted:
        raise Unreadable("El archivo está vacío.")
    layouts = {sheet.name if len(names) > 1 else "": find_layout(sheet.rows, options.columns) for sheet in wanted}
    # A cover or a sheet of conditions is passed over, unless nothing else looks like a price list.
    lists = {name: layout for name, layout in layouts.items() if _looks_like_a_list(layout)} or layouts
    notes = [
        Problem("se omite: no tiene columnas de nombre y precio.", Place(sheet=n)) for n in layouts if n not in lists
    ]
    problems = _unknown_columns(lists.values(), options)
    rows: list[PriceRow] = []
    for name, layout in lists.items():
        if doubts := _doubts(layout):
            problems += [Problem(doubt, Place(sheet=name)) for doubt in doubts]
            continue
        table = Table(layout, name, options.decimal_mark)
        rows += table
        problems += table.problems
        notes += table.notes
    if len(rows) > MAX_ROWS:
        raise Unreadable(TOO_MANY_ROWS)
    columns = {column.name: column for layout in lists.values() for column in layout.columns()}
    return Reading(_without_repeats(rows, problems, notes), problems, notes, list(columns.values()), names)


def _looks_like_a_list(layout: Layout) -> bool:
    found = {*layout.positions, *layout.rivals}
    return len(found & {"codigo", "nombre", "unidad", "precio"}) >= 2


def _unknown_columns(layouts: Iterable[Layout], options: Options) -> list[Problem]:
    names = [layout.names for layout in layouts]
    return [
        Problem(f"No hay ninguna columna «{shorten(wanted)}».")
        for wanted in options.columns.values()
        if wanted != NO_COLUMN and all(find_column(sheet, wanted) is None for sheet in names)
    ]


def _doubts(layout: Layout) -> list[str]:
    doubts = [
        f"Varias columnas pueden ser «{FIELDS[field]}»: {', '.join(layout.names[p] for p in positions)}. Indica cuál."
        for field, positions in layout.rivals.items()
    ]
    seen = shorten(", ".join(layout.names), 200)
    return doubts + [
        f"No se reconoce la columna del {field} entre estas: {seen}. Indica cuál es."
        for field in ("nombre", "precio")
        if field not in layout.positions and field not in layout.rivals
    ]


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
