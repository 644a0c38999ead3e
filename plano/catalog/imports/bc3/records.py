"""From the text of a BC3 file to its concepts. Records that bear on no price or measurement are passed over."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from plano.budget.result import Medicion
from plano.catalog.imports.reading import MAX_ROWS, TOO_MANY_ROWS, Overheads, Unreadable, shorten, tidy

MAX_LINES = 5 * MAX_ROWS
_NUMBER = re.compile(r"[-+]?(?:\d{1,20}[.,]?\d{0,30}|[.,]\d{1,30})(?:[eE][-+]?\d{1,3})?")
_SUBTOTALS, _FORMULA = ("1", "2"), "3"
_RECORD = re.compile(r"~\s*([A-Za-z])\s*\|([^~]*)")


class Component(NamedTuple):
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
    """How many # end the code: two mark the root, and one a chapter."""
    unit: str = ""
    summary: str = ""
    price: Decimal | None = None
    kind: str = ""


@dataclass(slots=True)
class MeasurementRecord:
    total: Decimal | None
    fields: list[str]
    """Six fields for each measurement line: its type, comment, units, length, width and height."""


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
    lines: dict[str, list[Component]] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)
    measured: dict[tuple[str, str], dict[str, MeasurementRecord]] = field(default_factory=dict)
    """The measurements by chapter and partida, then by position, since a chapter may hold one partida twice."""
    repeated: dict[str, int] = field(default_factory=dict)
    """The codes that are given to two different things, and the row of the second."""
    synonyms: dict[str, str] = field(default_factory=dict)
    namesakes: dict[str, list[tuple[Concept, list[Component]]]] = field(default_factory=dict)
    """The chapters whose code a later one has taken."""
    decimals: Decimals = Decimals()
    indirect_percent: Decimal = Decimal(0)
    currency: str = ""
    version: str = ""
    overheads: Overheads = field(default_factory=Overheads)

    def measurements(self, parent: str) -> Iterator[MeasurementRecord | None]:
        """The measurement of each line in a concept's breakdown, or None where it has none."""
        waiting: dict[str, Iterator[MeasurementRecord]] = {}
        for line in self.lines.get(parent, []):
            if line.code not in waiting:
                found = self.measured.get((written_code(parent), line.code)) or self.measured.get(("", line.code), {})
                waiting[line.code] = iter(found.values())
            yield next(waiting[line.code], None)


class RawRecord:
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
    _tell_namesakes_apart(database)
    _resolve_references(database)
    return database


def _records(text: str) -> Iterator[tuple[str, RawRecord]]:
    row, position = 1, 0
    for match in _RECORD.finditer(text):
        row += text.count("\n", position, match.start())
        position = match.start()
        yield match[1].upper(), RawRecord(match[2], row)


def _bare(code: str) -> str:
    return tidy(code).rstrip("#")


def _version(database: Database, record: RawRecord) -> None:
    database.version = record.parts(1)[0]


def _coefficients(database: Database, record: RawRecord) -> None:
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
    percents = [record.number(text) or Decimal(0) for text in [*record.parts(1), "", "", ""][:4]]
    database.indirect_percent, database.overheads = percents[0], Overheads(*percents[1:])
    database.currency = next((tidy(text) for text in (new[14], new[12], old[8]) if text.isalpha()), "")


def _concept(database: Database, record: RawRecord) -> None:
    code, (written, *synonyms) = record.code(), record.parts(0)
    if not code:
        return
    concept = database.concepts.setdefault(code, Concept(code, record.row))
    if concept.summary and tidy(record.text(2)) not in ("", concept.summary):
        database.repeated.setdefault(code, record.row)
        if concept.hashes == 1 and code in database.lines:
            database.namesakes.setdefault(code, []).append((concept, database.lines[code]))
            concept = database.concepts[code] = Concept(code, record.row)
    database.synonyms.update((_bare(synonym), code) for synonym in synonyms if synonym)
    concept.hashes = max(concept.hashes, len(written) - len(written.rstrip("#")))
    # An empty field keeps what an earlier record said.
    concept.unit = tidy(record.text(1)) or concept.unit
    concept.summary = tidy(record.text(2)) or concept.summary
    concept.kind = record.text(5) or concept.kind
    if (price := record.number(record.parts(3)[0])) is not None:
        concept.price = price


def _lines(record: RawRecord) -> list[Component]:
    # Since 2016 a second list repeats the first, with one more part on each line.
    index, step = (1, 3) if record.text(1) else (2, 4)
    parts = [*record.parts(index), "", ""]
    lines = []
    for start in range(0, len(parts) - 2, step):
        if code := _bare(parts[start]):
            factor = record.number(parts[start + 1])
            lines.append(Component(code, Decimal(1) if factor is None else factor, record.number(parts[start + 2])))
    return lines


def _breakdown(database: Database, record: RawRecord) -> None:
    if lines := _lines(record):
        if database.lines.get(record.code(), lines) != lines:
            database.repeated.setdefault(record.code(), record.row)
        database.lines[record.code()] = lines


def _more_breakdown(database: Database, record: RawRecord) -> None:
    database.lines.setdefault(record.code(), []).extend(_lines(record))


def _text(database: Database, record: RawRecord) -> None:
    database.texts[record.code()] = record.text(1)


def _measured(database: Database, record: RawRecord) -> tuple[dict[str, MeasurementRecord], MeasurementRecord]:
    *parent, child = map(_bare, filter(None, record.parts(0))) if record.text(0).strip("\\ \t\r\n") else [""]
    fields = record.parts(3) if record.text(3) else []
    if len(fields) % 6 == 1 and not fields[-1]:
        fields.pop()
    total = record.number(record.text(2)) if _NUMBER.fullmatch(record.text(2)) else None
    others = database.measured.setdefault((parent[0] if parent else "", child), {})
    return others, MeasurementRecord(total, fields + [""] * (-len(fields) % 6))


def _measurement(database: Database, record: RawRecord) -> None:
    others, measurement = _measured(database, record)
    others[record.text(1)] = measurement


def _more_measurement(database: Database, record: RawRecord) -> None:
    others, more = _measured(database, record)
    if not (earlier := others.get(record.text(1)) or next(reversed(others.values()), None)):
        others[record.text(1)] = more
        return
    earlier.fields += more.fields
    # An addition's total is its own lines' in some programs, and the new whole in others; the lines leave no doubt.
    if more.fields or more.total is None:
        added = sum((line.parcial for line in measurement_lines(more.fields)), Decimal(0))
        earlier.total = None if earlier.total is None else earlier.total + added
    else:
        earlier.total = (earlier.total or 0) + more.total


def measurement_lines(fields: list[str]) -> list[Medicion]:
    lines, formula = [], ""
    for start in range(0, len(fields), 6):
        kind, comment, *written = fields[start : start + 6]
        # A hash starts the identifier of a BIM element, and a zero is how some programs write a blank.
        comment = tidy(comment.partition("#")[0])
        factors = [
            bounded(Decimal(text.replace(",", "."))) or None if _NUMBER.fullmatch(text) else None for text in written
        ]
        formula = comment if kind == _FORMULA else formula
        if formula and any(factors):
            # The product of its factors is not what a formula gives, so they stay as words.
            given = ", ".join(f"{name} = {value}" for name, value in zip("abcd", factors, strict=True) if value)
            lines.append(Medicion(f"{comment} ({given})".strip()))
        elif kind not in _SUBTOTALS and (comment or any(factors)):
            lines.append(Medicion(comment, *factors))
    return lines


def _amount(line: Component, measurement: MeasurementRecord | None) -> Decimal | None:
    if line.amount is not None or measurement is None:
        return line.amount
    if measurement.total is not None or not measurement.fields:
        return measurement.total
    return bounded(sum((each.parcial for each in measurement_lines(measurement.fields)), Decimal(0)))


def _change_of_code(database: Database, record: RawRecord) -> None:
    old, new = record.code(), _bare(record.text(1))
    concept, lines = database.concepts.pop(old, None), database.lines.pop(old, None)
    if concept and new:  # With no new code, the concept is deleted.
        concept.code = database.synonyms[old] = new
        database.concepts[new] = concept
        database.lines[new] = lines or []


def _tell_namesakes_apart(database: Database) -> None:
    """Where chapters share a code and it is listed once for each, makes each listing mean the next chapter."""
    listed = defaultdict(list)
    for lines in database.lines.values() if database.namesakes else ():
        for position, line in enumerate(lines):
            listed[line.code].append((lines, position))
    for code, earlier in database.namesakes.items():
        if len(listed[code]) == len(earlier) + 1:
            del database.repeated[code]
            for (concept, own), (lines, position) in zip(earlier, listed[code], strict=False):
                concept.code = f"{code}~{concept.row}~{position}"
                database.concepts[concept.code], database.lines[concept.code] = concept, own
                lines[position] = lines[position]._replace(code=concept.code)


def written_code(code: str) -> str:
    """A code as the file has it, less the suffix that tells it from a namesake. No file's code has a tilde."""
    return code.partition("~")[0]


def _resolve_references(database: Database) -> None:
    def resolved(code: str) -> str:
        return code if code in database.concepts else database.synonyms.get(code, code)

    database.lines = {
        resolved(parent): [
            Component(resolved(line.code), line.factor, _amount(line, measurement))
            for line, measurement in zip(lines, database.measurements(parent), strict=True)
        ]
        for parent, lines in database.lines.items()
    }
    database.measured = {(resolved(parent), resolved(code)): m for (parent, code), m in database.measured.items()}


_READERS = {
    "V": _version,
    "K": _coefficients,
    "C": _concept,
    "D": _breakdown,
    "Y": _more_breakdown,
    "T": _text,
    "M": _measurement,
    "N": _more_measurement,
    "B": _change_of_code,
}
