"""A program that turns the workbook on its standard input into JSON.

It runs apart from the web server because a few kilobytes can describe a grid of gigabytes, and the library
answers a failed allocation by aborting its process.
"""

import contextlib
import io
import json
import math
import resource
import sys

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MAX_MEMORY = 400 * 1024 * 1024
MAX_CELLS = 5_000_000
UNREADABLE, TOO_LARGE = 3, 4


def _plain(cell: object) -> str | float:
    if isinstance(cell, int | float) and not isinstance(cell, bool) and math.isfinite(cell):
        return float(cell)
    return str(getattr(cell, "value", cell))


def _visible_sheets(data: bytes) -> dict[str, list[list[str | float]]]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets, cells = {}, 0
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            last_row, last_column = sheet.end or (0, 0)
            cells += (last_row + 1) * (last_column + 1)
            if cells > MAX_CELLS:
                raise MemoryError
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            sheets[about.name] = [[_plain(cell) for cell in row] for row in rows]
    return sheets


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with contextlib.suppress(ValueError):  # macOS has no such limit.
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    try:
        sys.stdout.write(json.dumps(_visible_sheets(sys.stdin.buffer.read())))
    except BaseException as error:  # A panic in the library is no Exception.
        sys.exit(TOO_LARGE if isinstance(error, MemoryError) or "limit exceeded" in str(error) else UNREADABLE)
