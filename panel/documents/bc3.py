"""The offer as FIEBDC-3/2020: a root, its chapters and their partidas, before tax.

Partidas go out with no breakdown, because estimating programs would recompute their prices from it.
"""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from itertools import chain, count

from panel.documents.text import one_line
from plano.budget.money import euros, exact_figure, in_euros
from plano.budget.result import Apartado, Medicion
from voice.offers.outline import Section, outline_of, reference
from voice.quotes.offer import Offer
from voice.quotes.work_lines import WorkLine

BUDGET = "2"
ADJUSTMENT = "Ajuste a la cantidad"
# The format has no way to escape its separators.
_SEPARATORS = str.maketrans("~|\\", "-//")
# In a code, these would make a chapter or a percentage of it.
_MARKS = str.maketrans("#%&", "___")


@dataclass
class _Chapter:
    code: str
    title: str
    chapters: list["_Chapter"] = field(default_factory=list)
    lines: list[tuple[str, WorkLine]] = field(default_factory=list)

    @property
    def importe(self) -> int:
        return sum(chapter.importe for chapter in self.chapters) + sum(line.importe for _, line in self.lines)


class _Codes:
    """Gives each concept a code of its own.

    A line from a file keeps its code, unless an edit has made two things of it.
    """

    def __init__(self) -> None:
        self._given: dict[Hashable, str] = {}
        self._taken: set[str] = set()

    def of(self, concept: Hashable, wanted: str) -> str:
        if concept not in self._given:
            code = _line(wanted).translate(_MARKS) or "_"
            options = chain([code], (f"{code[:16]}_{number}" for number in count(2)))
            self._given[concept] = next(option for option in options if option not in self._taken)
            self._taken.add(self._given[concept])
        return self._given[concept]


def write_bc3(offer: Offer) -> bytes:
    return ("".join(f"{record}\r\n" for record in _records(offer)) + "\x1a").encode("cp1252", errors="replace")


def _records(offer: Offer) -> Iterator[str]:
    day, sections = f"{offer.issued_on:%d%m%Y}", _sections(offer)
    root, version = _tree(offer, sections), f"FIEBDC-3/2020\\{day}"
    first, second = _decimals([line for section in sections for line in section.lines])
    yield _record("V", _line(offer.firm.name), version, "Plano", "", "ANSI", _line(reference(offer)), BUDGET)
    yield _record("K", first, f"0\\0\\0\\0\\{offer.budget.impuesto.tipo:f}", second)
    about = [offer.client.name and f"Cliente: {offer.client.name}", offer.site and f"Obra: {offer.site}", offer.notes]
    yield from _chapter_records(root, "", day, set(), [*about, *_options(offer)])


def _decimals(lines: Sequence[WorkLine]) -> tuple[str, str]:
    """The two lists of decimal places in the ~K record.

    Money has two at every step, as in the budget itself; quantities have as many as any of them needs.
    """
    factors = (factor for line in lines for each in line.mediciones for factor in each.factors)
    measure, quantity = (max([2, *map(_places, each)]) for each in (factors, (line.cantidad for line in lines)))
    amount = max(3, quantity)
    first = [measure, measure, quantity, amount, 2, 2, 2, 2, "EUR"]
    second = [amount, 2, "", 3, 3, "", 2, 2, 2, measure, measure, quantity, max(measure, quantity), 2, "EUR"]
    return _parts(*first), _parts(*second)


def _places(number: Decimal) -> int:
    return -int(number.normalize().as_tuple().exponent)


def _tree(offer: Offer, sections: Sequence[Section]) -> _Chapter:
    codes, chapters = _Codes(), dict[Apartado, _Chapter]()
    # The file's own codes are handed out first, so that none of ours takes their place.
    for line in (line for section in sections for line in section.lines if line.codigo):
        codes.of(_concept(line), line.codigo)
    for apartado in (each for section in sections if section.apartado for each in section.apartado.path):
        if apartado.codigo:
            codes.of(apartado, apartado.codigo)
    root = _Chapter(codes.of("root", "P" + re.sub(r"[^A-Za-z0-9]", "_", offer.number)[:17]) + "##", offer.title)
    for section in sections:
        chapter = root
        for apartado in section.apartado.path if section.apartado else [Apartado(section.number, section.title)]:
            if apartado not in chapters:
                chapters[apartado] = _Chapter(f"{codes.of(apartado, section.number)}#", apartado.label)
                chapter.chapters.append(chapters[apartado])
            chapter = chapters[apartado]
        for number, line in section.numbered():
            chapter.lines.append((codes.of(_concept(line) if line.codigo else number, number), line))
    return root


def _concept(line: WorkLine) -> Hashable:
    return line.codigo, line.label, str(line.unidad), line.precio_unitario, line.description


def _chapter_records(
    chapter: _Chapter, place: str, day: str, written: set[str], about: Sequence[str] = ()
) -> Iterator[str]:
    """A chapter's records.

    `place` is its position within each chapter above it, and `written` the partidas that are already out.
    """
    yield _record("C", chapter.code, "", _line(chapter.title), in_euros(chapter.importe), day, "0")
    children = [_parts(code, 1, f"{line.cantidad:f}") for code, line in chapter.lines]
    children += [_parts(inner.code, 1, 1) for inner in chapter.chapters]
    if children:
        yield _record("D", chapter.code, "".join(children))
    yield from _long_text(chapter.code, about)
    for position, (code, line) in enumerate(chapter.lines, start=1):
        if code not in written:
            written.add(code)
            yield _record(
                "C", code, _line(line.unidad.value), _line(line.label), in_euros(line.precio_unitario), day, "0"
            )
            yield from _long_text(code, [line.description] if line.codigo else [line.label, line.description])
        measured = "".join(map(_measurement, _adding_up(line)))
        yield _record("M", f"{chapter.code}\\{code}", place + _parts(position), f"{line.cantidad:f}", measured)
    for position, inner in enumerate(chapter.chapters, start=len(chapter.lines) + 1):
        yield from _chapter_records(inner, place + _parts(position), day, written)


def _adding_up(line: WorkLine) -> Sequence[Medicion]:
    """Measurement lines that add up to the line's quantity, since estimating programs take it from them."""
    if not line.mediciones:
        return [] if line.codigo else [Medicion(line.place, line.cantidad)]
    measured = sum((each.parcial for each in line.mediciones), Decimal(0))
    step = Decimal(1).scaleb(-max(2, _places(line.cantidad)))
    rest = line.cantidad - measured.quantize(step, ROUND_HALF_UP)
    return [*line.mediciones, Medicion(ADJUSTMENT, rest)] if rest else line.mediciones


def _measurement(each: Medicion) -> str:
    # A hash in a comment would start a BIM identifier.
    factors = (each.unidades, each.largo, each.ancho, each.alto)
    return _parts("", _line(each.comentario).replace("#", "n.º"), *("" if f is None else f"{f:f}" for f in factors))


def _sections(offer: Offer) -> list[Section]:
    outline = outline_of(offer)
    sections = list(outline.chapters)
    if outline.adjustments:
        sections.append(Section("DTO", "Descuento" if outline.discount else "Redondeo", outline.adjustments))
    return sections


def _options(offer: Offer) -> Iterator[str]:
    """The offer's options, as text.

    The format has no optional lines, and some readers take a quantity of zero for one.
    """
    for partida in outline_of(offer).optional.lines:
        quantity = f"{exact_figure(partida.cantidad)} {partida.unidad.label}"
        yield f"Opcional, no incluido en el total: {partida.label}, {quantity}, {euros(partida.importe)}"


def _long_text(code: str, paragraphs: Sequence[str]) -> Iterator[str]:
    if text := "\r\n".join(filter(None, map(_line, "\n".join(paragraphs).splitlines()))):
        yield _record("T", code, text)


def _line(text: str) -> str:
    return one_line(text).translate(_SEPARATORS)


def _parts(*parts: object) -> str:
    return "".join(f"{part}\\" for part in parts)


def _record(letter: str, *fields: object) -> str:
    return f"~{letter}|" + "".join(f"{field}|" for field in fields)
