"""A program that turns the workbook on its standard input into JSON.

It runs apart from the web server because a few kilobytes can describe a grid of gigabytes, and the library
answers a failed allocation by aborting its process.
"""

import contextlib
import io
import json
import math
import posixpath
import re
import resource
import sys
import zipfile
from typing import Any
from xml.etree import ElementTree

from python_calamine import CalamineSheet, CalamineWorkbook, MergedCellsNotSupported, SheetTypeEnum, SheetVisibleEnum
from xlsxwriter.utility import xl_cell_to_rowcol

MAX_MEMORY = 400 * 1024 * 1024
MAX_CELLS = 5_000_000
UNREADABLE, TOO_LARGE = 3, 4
Padding = tuple[Any, str]
"""A cell's row and column, and its number format."""
_ZEROS = re.compile(r"0{1,20}(?:\.0{1,9})?")
_STYLED_CELL = re.compile(rb'<c r="([A-Z]{1,3}\d+)"[^>]*? s="(\d+)"')
_LINK = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"


def _plain(cell: object) -> str | float:
    if isinstance(cell, int | float) and not isinstance(cell, bool) and math.isfinite(cell):
        return float(cell)
    return str(getattr(cell, "value", cell))


def _padded_styles(archive: zipfile.ZipFile) -> dict[bytes, str]:
    """The cell styles whose number format is all zeros, such as 0.00 or 00000, by their index."""
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    formats = {"2": "0.00"} | {f.get("numFmtId"): f.get("formatCode", "") for f in styles.iterfind("{*}numFmts/*")}
    patterns = (formats.get(style.get("numFmtId"), "") for style in styles.iterfind("{*}cellXfs/*"))
    return {b"%d" % index: pattern for index, pattern in enumerate(patterns) if _ZEROS.fullmatch(pattern)}


def _paddings(data: bytes) -> dict[str, list[Padding]]:
    """By sheet, the cells with such a style. The library gives no formats, and those that do are ten times slower."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        styles = _padded_styles(archive)
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        targets = {link.get("Id"): posixpath.join("/xl", link.get("Target", ""))[1:] for link in links}
        sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/*") if styles else ()
        return {
            sheet.get("name", ""): [
                (xl_cell_to_rowcol(cell[1].decode()), styles[cell[2]])
                for cell in _STYLED_CELL.finditer(archive.read(targets[sheet.get(_LINK)]))
                if cell[2] in styles
            ]
            for sheet in sheets
        }
    except (zipfile.BadZipFile, KeyError, ElementTree.ParseError):
        return {}


def _pad(rows: list[list[Any]], paddings: list[Padding]) -> None:
    for (row, column), pattern in paddings:
        if row < len(rows) and column < len(rows[row]) and isinstance(value := rows[row][column], float):
            shown = f"{value:0{len(pattern)}.{len(pattern.partition('.')[2])}f}"
            if float(shown) == value:
                rows[row][column] = [value, shown]


def _merged_down(sheet: CalamineSheet) -> list[tuple[int, int, int]]:
    """The column, first row and last row of each cell that spans several rows."""
    try:
        return [(left, top, bottom) for (top, left), (bottom, _) in sheet.merged_cell_ranges if bottom > top]
    except MergedCellsNotSupported:
        return []


def _visible_sheets(data: bytes) -> dict[str, dict[str, Any]]:
    book, paddings = CalamineWorkbook.from_filelike(io.BytesIO(data)), _paddings(data)
    sheets, cells = {}, 0
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(about.name)
            last_row, last_column = sheet.end or (0, 0)
            merged = _merged_down(sheet)
            cells += (last_row + 1) * (last_column + 1) + sum(
                min(end, last_row) - top for _, top, end in merged if top < last_row
            )
            if cells > MAX_CELLS:
                raise MemoryError
            rows = [list(map(_plain, row)) for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)]
            _pad(rows, paddings.get(about.name, []))
            sheets[about.name] = {"rows": rows, "merged": merged}
    return sheets


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with contextlib.suppress(ValueError):  # macOS has no such limit.
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    try:
        sys.stdout.write(json.dumps(_visible_sheets(sys.stdin.buffer.read())))
    except BaseException as error:  # A panic in the library is no Exception.
        sys.exit(TOO_LARGE if isinstance(error, MemoryError) or "limit exceeded" in str(error) else UNREADABLE)
