"""Entries as a CSV file that survives a trip through a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Iterator

from charset_normalizer import from_bytes
from django.core.exceptions import ValidationError

from interpretation.lexicon.entries import Entry
from interpretation.lexicon.meanings import Meanings, tidy
from interpretation.text.folding import fold

COLUMNS = ("tipo", "significado", "frase")
MAX_BYTES = 3_000_000
MAX_ROWS = 100_000
MAX_ERRORS = 20
HEADER_WITHIN = 20

Rows = Iterator[tuple[int, list[str]]]


def write_csv(entries: Iterable[Entry]) -> bytes:
    """Entries as CSV, with the semicolons and the byte order mark that a Spanish Excel expects."""
    out = io.StringIO()
    writer = csv.writer(out, delimiter=";")
    writer.writerow(COLUMNS)
    writer.writerows(map(_as_text, (entry.kind, entry.value, entry.phrase)) for entry in entries)
    return out.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    """A spreadsheet would run "=1+1", and make a date of "20 de noviembre"."""
    return cell if cell[:1].isalpha() else f"'{cell}"


def read_csv(data: bytes, meanings: Meanings) -> list[Entry]:
    """Every entry of the file, or a ValidationError that names each bad row."""
    entries, errors = [], []
    try:
        for number, (kind, value, phrase) in _rows(_decode(data)):
            try:
                entries.append(meanings.entry(kind, value, phrase))
            except ValidationError as error:
                errors.append(f"Fila {number}: {error.messages[0]}")
            if len(errors) == MAX_ERRORS:
                break
    except csv.Error:
        errors.append("El archivo no es un CSV válido: revisa que no queden comillas sin cerrar.")
    if errors or not entries:
        raise ValidationError(errors or ["El archivo no tiene ninguna entrada bajo la cabecera."])
    return entries


def _decode(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise ValidationError(f"El archivo pasa de {MAX_BYTES // 1_000_000} MB.")
    decoded = from_bytes(data, cp_isolation=["utf_8", "cp1252", "utf_16"], threshold=1.0).best()
    if decoded is None or "\0" in str(decoded):
        raise ValidationError("El archivo no es de texto. Guárdalo desde tu hoja de cálculo como CSV.")
    return str(decoded)


def _rows(text: str) -> Rows:
    """The three cells of each row under the header. The right separator is the one that finds that header."""
    for separator in ";,\t|":
        rows = enumerate(csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True), 1)
        for number, cells in rows:
            header = [fold(tidy(cell)) for cell in cells]
            if set(COLUMNS) <= set(header):
                return _under(header, rows)
            if number == HEADER_WITHIN:
                break
    raise ValidationError("Falta la fila de cabecera, con las columnas «tipo», «significado» y «frase».")


def _under(header: list[str], rows: Rows) -> Rows:
    if repeated := [name for name in COLUMNS if header.count(name) > 1]:
        raise ValidationError(f"La columna «{repeated[0]}» está repetida.")
    for number, raw in rows:
        cells = [tidy(cell) for cell in raw] + [""] * (len(header) - len(raw))
        if number > MAX_ROWS:
            raise ValidationError(f"El archivo pasa de {MAX_ROWS} filas.")
        if any(cells[len(header) :]):
            raise ValidationError(f"Fila {number}: Tiene más celdas que la cabecera. Pon una sola frase por fila.")
        if "\n" in "".join(raw[header.index("frase") :][:1]).strip():
            raise ValidationError(f"Fila {number}: Pon una sola frase por fila, y que no queden comillas sin cerrar.")
        named = [cells[header.index(name)].removeprefix("'") for name in COLUMNS]
        if any(named) and tuple(map(fold, named)) != COLUMNS:
            yield number, named
