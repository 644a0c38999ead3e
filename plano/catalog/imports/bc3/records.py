"""From the text of a BC3 file to its concepts. Records that bear on no price are passed over."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from plano.catalog.imports.reading import MAX_ROWS, TOO_MANY_ROWS, Unreadable, shorten, tidy

MAX_LINES = 5 * MAX_ROWS
_NUMBER = re.compile(r"[-+]?(?:\d{1,20}[.,]?\d{0,30}|[.,]\d{1,30})(?:[eE][-+]?\d{1,3})?")
_RECORD = re.compile(r"~\s*([A-Za-z])\s*\|([^~]*)")


class Line(NamedTuple):
    """One child in a concept's breakdown."""

    code: str
    factor: Decimal
    amount: Decimal | None
    """The yield in a price, the measurement in a chapter, the rate of a percentage."""


@dataclass(slots=True)
class Concept:
    code: str
    row: int
    hashes: int = 0
    """Two mark the root, one a chapter."""
    unit: str = ""
    summary: str = ""
    price: Decimal | None = None
    kind: str = ""


@dataclass(frozen=True, slots=True)
class Decimals:
    """How many decimals each step is rounded to."""

    line: int = 2
    simple: int = 9
    compound: int = 2
    partida: int = 2
    chapter_line: int = 2


@dataclass(slots=True)
class Database:
    concepts: dict[str, Concept] = field(default_factory=dict)
    lines: dict[str, list[Line]] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)
    measured: dict[tuple[str, str], Decimal | None] = field(default_factory=dict)
    synonyms: dict[str, str] = field(default_factory=dict)
    decimals: Decimals = Decimals()
    indirect_percent: Decimal = Decimal(0)
    currency: str = ""
    version: str = ""


class Record:
    def __init__(self, body: str, row: int) -> None:
        self.row = row
        self._fields = body.rstrip("\x1a\0 \t\r\n").split("|")

    def text(self, index: int) -> str:
        return self._fields[index].strip() if index < len(self._fields) else ""

    def parts(self, index: int) -> list[str]:
        return [part.strip() for part in self.text(index).split("\\")]

    def code(self) -> str:
        return _bare(self.parts(0)[0])

    def number(self, text: str) -> Decimal | None:
        if not text:
            return None
        if not _NUMBER.fullmatch(text):
            raise Unreadable(f"Fila {self.row}: en «{shorten(self.code())}», «{shorten(tidy(text))}» no es un número.")
        return bounded(Decimal(text.replace(",", ".")))


def bounded(value: Decimal) -> Decimal:
    if abs(value) >= 10**15:
        raise Unreadable("El archivo tiene importes o cantidades demasiado grandes para ser reales.")
    return value


def parse(text: str) -> Database:
    if text.count("~") > MAX_LINES or text.count("\\") > 10 * MAX_LINES:
        raise Unreadable(TOO_MANY_ROWS)
    database = Database()
    for letter, record in _records(text):
        if reader := _READERS.get(letter):
            reader(database, record)
        if len(database.concepts) > MAX_ROWS:
            raise Unreadable(TOO_MANY_ROWS)
    if sum(map(len, database.lines.values())) > MAX_LINES:
        raise Unreadable(TOO_MANY_ROWS)
    _resolve_references(database)
    return database


def _records(text: str) -> Iterator[tuple[str, Record]]:
    row, position = 1, 0
    for match in _RECORD.finditer(text):
        row += text.count("\n", position, match.start())
        position = match.start()
        yield match[1].upper(), Record(match[2], row)


def _bare(code: str) -> str:
    return tidy(code).rstrip("#")


def _version(database: Database, record: Record) -> None:
    database.version = record.parts(1)[0]


def _coefficients(database: Database, record: Record) -> None:
    old, new = record.parts(0) + [""] * 9, record.parts(2) + [""] * 15

    def places(*candidates: str, default: int = 2) -> int:
        # The newer field wins. A negative count means "at most", which rounds alike.
        return next((min(abs(int(text)), 9) for text in candidates if re.fullmatch(r"-?\d\d?", text)), default)

    # The 2002 edition has a shorter third field, with its currency where later ones have decimals.
    database.decimals = Decimals(
        line=places(new[7], old[4]),
        simple=places(new[8], default=Decimals().simple),
        compound=places(new[13], old[6]),
        partida=places(new[6], old[6]),
        chapter_line=places(new[1], old[7]),
    )
    database.indirect_percent = record.number(record.parts(1)[0]) or Decimal(0)
    database.currency = next((tidy(text) for text in (new[14], new[12], old[8]) if text.isalpha()), "")


def _concept(database: Database, record: Record) -> None:
    code, (written, *synonyms) = record.code(), record.parts(0)
    if not code:
        return
    concept = database.concepts.setdefault(code, Concept(code, record.row))
    database.synonyms.update((_bare(synonym), code) for synonym in synonyms if synonym)
    concept.hashes = max(concept.hashes, len(written) - len(written.rstrip("#")))
    # An empty field keeps what an earlier record said.
    concept.unit = tidy(record.text(1)) or concept.unit
    concept.summary = tidy(record.text(2)) or concept.summary
    concept.kind = record.text(5) or concept.kind
    if (price := record.number(record.parts(3)[0])) is not None:
        concept.price = price


def _lines(record: Record) -> list[Line]:
    # Since 2016 a second list repeats the first, with one more part on each line.
    index, step = (1, 3) if record.text(1) else (2, 4)
    parts = [*record.parts(index), "", ""]
    lines = []
    for start in range(0, len(parts) - 2, step):
        if code := _bare(parts[start]):
            factor = record.number(parts[start + 1])
            lines.append(Line(code, Decimal(1) if factor is None else factor, record.number(parts[start + 2])))
    return lines


def _breakdown(database: Database, record: Record) -> None:
    if lines := _lines(record):
        database.lines[record.code()] = lines


def _more_breakdown(database: Database, record: Record) -> None:
    database.lines.setdefault(record.code(), []).extend(_lines(record))


def _text(database: Database, record: Record) -> None:
    database.texts[record.code()] = record.text(1)


def _measurement(database: Database, record: Record) -> None:
    parent, child, *_ = [*record.parts(0), ""]
    if _NUMBER.fullmatch(record.text(2)):
        database.measured[_bare(parent), _bare(child)] = record.number(record.text(2))


def _change_of_code(database: Database, record: Record) -> None:
    old, new = record.code(), _bare(record.text(1))
    concept, lines = database.concepts.pop(old, None), database.lines.pop(old, None)
    if concept and new:  # With no new code, the concept is deleted.
        concept.code = database.synonyms[old] = new
        database.concepts[new] = concept
        database.lines[new] = lines or []


def _resolve_references(database: Database) -> None:
    def resolved(code: str) -> str:
        return code if code in database.concepts else database.synonyms.get(code, code)

    database.lines = {
        resolved(parent): [
            Line(resolved(code), factor, database.measured.get((parent, code)) if amount is None else amount)
            for code, factor, amount in lines
        ]
        for parent, lines in database.lines.items()
    }


_READERS = {
    "V": _version,
    "K": _coefficients,
    "C": _concept,
    "D": _breakdown,
    "Y": _more_breakdown,
    "T": _text,
    "M": _measurement,
    "B": _change_of_code,
}
