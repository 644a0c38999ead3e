"""From the bytes of a CSV file or a workbook to grids of cells."""

import csv
import io
import json
import math
import re
import subprocess
import sys
import zipfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, islice
from typing import Any

from charset_normalizer import from_bytes

from plano.catalog.imports import workbook
from plano.catalog.imports.amounts import Cell, Padded
from plano.catalog.imports.columns import HEADER_REACH, Row
from plano.catalog.imports.headings import heading_count
from plano.catalog.imports.reading import MAX_ROWS, TOO_MANY_ROWS, Unreadable, tidy
from plano.catalog.imports.spreadsheet_text import unguarded

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MAX_UNPACKED_BYTES = 200 * 1024 * 1024
MAX_SECONDS = 20
MAX_COLUMNS = 200
MAX_LINES = 20 * MAX_ROWS
"""The most rows in a sheet, counting the empty ones."""
_WEB_PAGE = re.compile(
    r"\s*(?:<(?:!doctype|!--|html|head|meta|body|table|style|div|\?xml)|mime-version:)", re.IGNORECASE
)
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")

UNKNOWN_FORMAT = "El archivo no es un CSV, XLSX, XLS, ODS ni BC3 legible: puede estar dañado o tener contraseña."
WEB_PAGE = (
    "El archivo es una página web o un XML, aunque se llame como una hoja de cálculo. "
    "Ábrelo en Excel y guárdalo de nuevo como «Libro de Excel (.xlsx)»."
)
_TOO_LARGE = "La hoja de cálculo es demasiado grande una vez abierta. Copia solo la lista a un libro nuevo."


@dataclass(frozen=True, slots=True)
class Worksheet:
    name: str
    rows: Sequence[Row]
    """The rows that are not empty."""


def decode(data: bytes, *code_pages: str) -> str:
    # No threshold: a list of codes and signs looks like noise to the library, and is text all the same.
    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", *code_pages], threshold=math.inf)
    # The matches come best first, but valid UTF-8 is no accident: the library would read a short file's € as â‚¬.
    text = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    if text is None:
        raise Unreadable(UNKNOWN_FORMAT)
    return str(text)


def read_sheets(data: bytes) -> list[Worksheet]:
    if not data.startswith((ZIP, OLE)):
        return [_csv_sheet(decode(data, "cp1252"))]
    return [_workbook_sheet(name, **content) for name, content in _workbook_cells(data).items()]


def _workbook_sheet(name: str, rows: list[list[Any]], merged: list[list[int]]) -> Worksheet:
    sheet = _sheet(name, ([Padded.of(*cell) if type(cell) is list else cell for cell in row] for row in rows))
    spanned: dict[int, dict[int, Cell]] = defaultdict(dict)
    cells = {row.number: row.cells for row in sheet.rows} if merged else {}
    for column, top, bottom in merged:
        for value in cells.get(top + 1, [])[column : column + 1]:
            for number in range(top + 2, min(bottom + 1, len(rows)) + 1):
                spanned[number][column] = value
    return Worksheet(name, [row._replace(spanned=spanned.get(row.number)) for row in sheet.rows]) if merged else sheet


def _sheet(name: str, grid: Iterator[Sequence[Cell]]) -> Worksheet:
    rows = []
    for number, raw in enumerate(grid, start=1):
        if any(raw[MAX_COLUMNS:]):
            raise Unreadable(f"La fila {number} pasa del máximo de {MAX_COLUMNS} columnas.")
        cells = [tidy(cell) if cell and isinstance(cell, str) else cell for cell in raw[:MAX_COLUMNS]]
        if any(not isinstance(cell, str) or cell.strip("-=_*. ") for cell in cells):
            rows.append(Row(number, cells))
        if len(rows) > MAX_ROWS + HEADER_REACH or number > MAX_LINES:
            raise Unreadable(TOO_MANY_ROWS)
    return Worksheet(name, rows)


def _workbook_cells(data: bytes) -> dict[str, dict[str, Any]]:
    try:
        excess = data.startswith(ZIP) and _excess(zipfile.ZipFile(io.BytesIO(data)))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise Unreadable(UNKNOWN_FORMAT) from None
    if excess:
        raise Unreadable(excess)
    try:
        command = [sys.executable, "-P", workbook.__file__]
        result = subprocess.run(command, input=data, capture_output=True, timeout=MAX_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise Unreadable(_TOO_LARGE) from None
    if result.returncode:
        raise Unreadable(UNKNOWN_FORMAT if result.returncode == workbook.UNREADABLE else _TOO_LARGE)
    return json.loads(result.stdout)


def _excess(archive: zipfile.ZipFile) -> str:
    """Why a workbook is far too large, if it is, since opening it takes seconds. The exact count comes later."""
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        return _TOO_LARGE
    for member in archive.infolist():
        if member.filename.startswith("xl/worksheets/") and member.compress_type == zipfile.ZIP_DEFLATED:
            with archive.open(member) as xml:
                # A cell that holds only formatting has no closing tag.
                filled = (chunk.count(b"</c></row>") for chunk in iter(partial(xml.read, 2**20), b""))
                if any(rows > 2 * MAX_ROWS for rows in accumulate(filled)):
                    return TOO_MANY_ROWS
    return ""


def _csv_sheet(text: str) -> Worksheet:
    if _WEB_PAGE.match(text):
        raise Unreadable(WEB_PAGE)
    if text.lstrip().startswith(("%PDF", "<")) or "\0\0" in text[:4096]:
        raise Unreadable(UNKNOWN_FORMAT)
    delimiter = max(";\t,|", key=lambda candidate: _fit(text[:50_000], candidate))
    if _has_too_many_rows(text, delimiter):
        raise Unreadable(TOO_MANY_ROWS)
    return _sheet("", _csv_rows(text, delimiter))


def _has_too_many_rows(text: str, delimiter: str) -> bool:
    """Counts rows without tidying their cells, which would take ten times as long."""
    most = MAX_ROWS + HEADER_REACH
    if text.count("\n") + text.count("\r") <= most:
        return False
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    filled = filter(_LETTER_OR_DIGIT.search, map("".join, islice(rows, MAX_LINES)))
    try:
        return next(islice(filled, most, None), None) is not None or next(rows, None) is not None
    except csv.Error:
        return False


def _csv_rows(text: str, delimiter: str) -> Iterator[list[str]]:
    # Strict, or one stray quote would swallow the rows below it; but spaces after a closing quote harm nobody.
    text = re.sub(rf'" +(?=[{delimiter}\r\n]|\Z)', '"', text)
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    done = 0
    try:
        for row in rows:
            done += 1
            yield [unguarded(cell) for cell in row]
    except csv.Error:
        raise Unreadable(f"Fila {done + 1}: hay unas comillas mal cerradas o una celda demasiado larga.") from None


def _fit(sample: str, delimiter: str) -> tuple[int, int]:
    """How well a delimiter suits: by the headings that it uncovers, then by how regular a grid it makes."""
    rows = list(islice(csv.reader(io.StringIO(sample, newline=""), delimiter=delimiter), HEADER_REACH))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return (
        max((heading_count(row[:MAX_COLUMNS]) for row in rows if len(row) > 1), default=0),
        max((count for count in widths.values()), default=0),
    )
