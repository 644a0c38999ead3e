"""Opens a file of prices or of measurements. Its format is told from the content."""

import re
from collections.abc import Sequence
from pathlib import Path

from plano.catalog.imports.columns import Row
from plano.catalog.imports.reading import MAX_BYTES, MAX_MEGABYTES, Unreadable
from plano.catalog.imports.sheets import OLE, ZIP, decode, read_sheets

TOO_LARGE = f"El archivo pasa del máximo de {MAX_MEGABYTES} MB. Divídelo en varios."
_BC3_RECORD = re.compile(rb"(?:\A|[\r\n\xbf\xfe\xff])\s*~[VKC]\s*\|")
_CHARSET = re.compile(rb"~V\s*\|(?:[^|~]*\|){4}\s*(ANSI|850|437)")


def bytes_at(path: Path) -> bytes:
    """A file's bytes, read only as far as it takes to see that it is too large."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Unreadable(f"No se puede abrir el archivo: {error.strerror}.") from None


def bc3_text(data: bytes) -> str | None:
    """The decoded text of a BC3 file, or None for any other format."""
    if len(data) > MAX_BYTES:
        raise Unreadable(TOO_LARGE)
    if data.startswith((ZIP, OLE)) or not _BC3_RECORD.search(data[:2048].replace(b"\0", b"")):
        return None
    declared = match[1].decode() if (match := _CHARSET.search(data[:8192])) else ""
    # A file may declare any code page and be UTF-8, but never another page. Undeclared, the format's default is DOS.
    return decode(data, *{"ANSI": ["cp1252"], "": ["cp1252", "cp850"]}.get(declared, [f"cp{declared}"]))


def sheets_to_read(data: bytes, only: str) -> tuple[list[str], dict[str, Sequence[Row]]]:
    """The names of all the sheets with data, and the rows of those to read. A file's only sheet goes unnamed."""
    sheets = [sheet for sheet in read_sheets(data) if sheet.rows]
    names = [sheet.name for sheet in sheets]
    if only and only not in names:
        raise Unreadable(f"El archivo no tiene ninguna hoja «{only}» con datos.")
    if not sheets:
        raise Unreadable("El archivo está vacío.")
    return names, {sheet.name if len(names) > 1 else "": sheet.rows for sheet in sheets if only in ("", sheet.name)}
