"""Where each line of a file gets its price: the file, its code, what the firm chose before, or its wording."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from plano.budget.money import cents, figure
from plano.budget.prices import Rate
from plano.budget.result import Apartado, Partida
from plano.budget.vocabulary import Capitulo, Labelled, Origen, Unidad
from plano.budget.wire import partida_from_wire
from plano.catalog.book import price_book
from plano.catalog.imports.reading import Overheads
from plano.catalog.matching.matcher import CANDIDATES, in_same_unit, matcher_of
from plano.catalog.matching.prices import BookPrice
from plano.catalog.matching.wording import wording_of
from plano.catalog.takeoffs.takeoff import Takeoff
from plano.firms.models import Firm
from plano.lib.search import search_text
from voice.quotes.suggestions import typed_lines

BEFORE = "antes"
"""The reference of a price that the firm typed for the same text in another line."""
OVERHEADS = Apartado("", "Gastos generales y beneficio")
_TEXTS_AT_ONCE = 500


class Source(Labelled):
    FILE = "archivo", "Precio del archivo"
    CODE = "codigo", "Por su código"
    MEMORY = "memoria", "Como la última vez"
    WORDING = "texto", "Por su texto"
    NONE = "", "Por valorar"


class PriceChoice(NamedTuple):
    """A price that a line can take, in the quote's zone."""

    ref: str
    nombre: str
    remark: str
    precio: int
    material_share: int
    rate: Rate | None = None
    zone_factor: Decimal = Decimal(1)

    def given_to(self, line: Partida) -> Partida:
        priced = replace(line, precio_unitario=self.precio, material_share=self.material_share, por_valorar=False)
        return replace(priced, rate=self.rate, zone_factor=self.zone_factor)


class Valued(NamedTuple):
    line: Partida
    source: Source
    passed_over: int = 0
    """The file's own price, where it was not taken."""


@dataclass
class Valuer:
    """Finds prices for the lines of one file or one quote, inside the firm's scope."""

    firm: Firm
    lines: Sequence[Partida]
    provincia: str = ""

    def __post_init__(self) -> None:
        self._matcher = matcher_of(self.firm)
        self._zone_factor = price_book(self.firm).zone_factors.get(self.provincia, Decimal(1))

    def sure(self, line: Partida) -> tuple[PriceChoice, Source] | None:
        coded, earlier = self._matcher.by_code(line), self._earlier(line)
        if coded and coded.is_sure:
            return self._choice(coded.price), Source.CODE
        if earlier and _says_the_same(earlier, line):
            return self._again(earlier), Source.MEMORY
        # Summaries are cut short, so two that read alike over different descriptions do not say which work each is.
        if not earlier and len(self._descriptions[_text_of(line)]) < 2 and (price := self._matcher.by_wording(line)):
            return self._choice(price), Source.WORDING
        return None

    def candidates(self, line: Partida) -> list[PriceChoice]:
        coded, earlier, sure = self._matcher.by_code(line), self._earlier(line), self.sure(line)
        first = [
            sure[0] if sure else None,
            self._again(earlier) if earlier else None,
            self._choice(coded.price) if coded else None,
        ]
        found = chain(filter(None, first), map(self._choice, self._matcher.candidates(line)))
        return list({choice.ref: choice for choice in found}.values())[:CANDIDATES]

    def search(self, line: Partida, words: str, most: int) -> list[PriceChoice]:
        found = self._matcher.search(words, line.unidad, wording_of(line.label), most)
        return list(map(self._choice, found))

    def named(self, ref: str, line: Partida) -> PriceChoice | None:
        if ref == BEFORE:
            return self._again(earlier) if (earlier := self._earlier(line)) else None
        price = self._matcher.named(ref)
        return self._choice(price) if price and in_same_unit(price, line) else None

    def _choice(self, price: BookPrice) -> PriceChoice:
        rate, zone = price.rate, self._zone_factor
        return PriceChoice(
            price.ref, price.nombre, price.remark, cents(rate.precio * zone), rate.material_share, rate, zone
        )

    def _again(self, earlier: Partida) -> PriceChoice:
        """An earlier line's price, to use again: today's if it was chosen from the book, and else as it was typed."""
        rate = earlier.rate
        was_chosen = rate and cents(rate.precio * earlier.zone_factor) == earlier.precio_unitario
        if rate and was_chosen and (today := self.named(rate.ref, earlier)):
            return today
        return PriceChoice(
            BEFORE, earlier.label, "el precio que le pusiste", earlier.precio_unitario, earlier.material_share
        )

    def _earlier(self, line: Partida) -> Partida | None:
        found = self._typed.get(_text_of(line), [])
        return next((each for each in found if _says_the_same(each, line)), found[0] if found else None)

    @cached_property
    def _typed(self) -> dict[tuple[str, str], list[Partida]]:
        """The lines that the firm has priced before, by their text, newest first."""
        texts, typed = sorted({text for text, _ in self._descriptions if text}), defaultdict(list)
        for start in range(0, len(texts), _TEXTS_AT_ONCE):
            rows = typed_lines().filter(search_text__in=texts[start : start + _TEXTS_AT_ONCE])
            for computed, edits in rows.values_list("computed", "edits").iterator():
                # A rise or a rebate for a whole quote is no part of what the firm chose for the line.
                if (line := partida_from_wire(computed | edits)).precio_unitario:
                    typed[_text_of(line)].append(line)
        return typed

    @cached_property
    def _descriptions(self) -> dict[tuple[str, str], set[str]]:
        found: dict[tuple[str, str], set[str]] = defaultdict(set)
        for line in self.lines:
            found[_text_of(line)] |= {line.texto} - {""}
        return found


def _text_of(line: Partida) -> tuple[str, str]:
    return search_text(line.label), str(line.unidad)


def _says_the_same(one: Partida, other: Partida) -> bool:
    """Whether two lines with one search text are alike. That text drops signs, and «> 2 m» is not «< 2 m»."""
    is_told_apart = one.texto and other.texto and search_text(one.texto) != search_text(other.texto)
    return not is_told_apart and wording_of(one.label) == wording_of(other.label)


def valued(takeoff: Takeoff, firm: Firm, provincia: str = "", *, own_prices: bool, overheads: bool) -> list[Valued]:
    has_gaps = own_prices or takeoff.priced < len(takeoff.lines)
    valuer, result = Valuer(firm, takeoff.lines, provincia) if has_gaps else None, []
    for line in takeoff.lines:
        stated = line.precio_unitario
        if not valuer or not (own_prices or line.por_valorar):
            result.append(Valued(line, Source.FILE))
        elif sure := valuer.sure(line):
            result.append(Valued(sure[0].given_to(line), sure[1], stated))
        else:
            result.append(Valued(replace(line, precio_unitario=0, por_valorar=True), Source.NONE, stated))
    return result + [Valued(line, Source.FILE) for line in _overhead_lines(takeoff.overheads) if overheads]


def _overhead_lines(overheads: Overheads) -> Iterator[Partida]:
    """The overheads as lines of percentages, which go on following the other lines as those are priced and edited."""
    reduction = overheads.reduction * (100 + overheads.general + overheads.profit) / 100
    for key, label, stated, percent in (
        ("GG", "Gastos generales", overheads.general, overheads.general),
        ("BI", "Beneficio industrial", overheads.profit, overheads.profit),
        ("BAJA", "Baja", overheads.reduction, -reduction),
    ):
        if percent:
            name = f"{label} ({figure(stated)} %)"
            line = Partida(f"archivo.{key}", Capitulo.VARIOS, name, Decimal(1), Unidad.PA, 0, Origen.MANUAL)
            yield replace(line, surcharge=percent, apartado=OVERHEADS)
