"""Recomputes every price of a BC3 file from its leaves, rounding half up at each step as the file asks."""

import re
from decimal import ROUND_HALF_UP, Decimal
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from plano.catalog.imports.bc3.records import Component, Concept, Database, bounded
from plano.catalog.imports.reading import Unreadable, shorten

LABOUR, PLANT, MATERIAL = "1", "2", "3"
_ZERO = Decimal(0)
_MAX_PERCENTAGES = 50
_PERCENTAGE = re.compile(r"([^%&]*)[%&]")


class Cost(NamedTuple):
    direct: Decimal = _ZERO
    materials: Decimal = _ZERO
    work: Decimal = _ZERO
    """Labour and plant."""


class _Priced(NamedTuple):
    code: str
    price: Decimal
    amount: Decimal


def is_percentage(code: str) -> bool:
    return bool(_PERCENTAGE.match(code))


class Costs:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._decimals = database.decimals
        self._costs: dict[str, Cost] = {}
        order = [code for code in _leaves_first(database) if code in database.concepts]
        self.chapters: set[str] = set()
        self.partidas: set[str] = set()
        self.incomplete: dict[str, str] = {}
        """By concept, the code in its breakdown that the file lacks."""
        for code in reversed(order):
            self._classify(database.concepts[code])
        for code in order:
            self._costs[code] = self._cost(database.concepts[code])

    def __getitem__(self, code: str) -> Cost:
        return self._costs.get(code, Cost())

    @property
    def tops(self) -> list[Concept]:
        """The top-level chapters."""
        database, codes = self._database, self.chapters - self.partidas
        return [concept for code, concept in database.concepts.items() if code in codes and database.lines.get(code)]

    @property
    def root(self) -> Concept | None:
        """The concept marked ##, or else the only chapter that no other holds."""
        tops = self.tops
        return next((top for top in tops if top.hashes >= 2), tops[0] if len(tops) == 1 else None)

    def price(self, code: str) -> Decimal:
        """What the concept sells at: a partida carries the indirect costs, and its ingredients do not."""
        direct = self[code].direct
        if code in self.chapters or code not in self.partidas:
            return direct
        return _rounded(direct * (1 + self._database.indirect_percent / 100), self._decimals.partida)

    def _classify(self, concept: Concept) -> None:
        lines = self._database.lines.get(concept.code, [])
        # Some programs mark only the upper chapters: the lower ones show by having neither unit nor ingredients.
        unmarked = concept.code in self.partidas and lines and not concept.unit
        if concept.hashes or (unmarked and not any(self._is_ingredient(line.code) for line in lines)):
            self.chapters.add(concept.code)
            self.partidas.update(line.code for line in lines)

    def _is_ingredient(self, code: str) -> bool:
        concept = self._database.concepts.get(code)
        return is_percentage(code) or (concept is not None and concept.kind in (LABOUR, PLANT))

    def _cost(self, concept: Concept) -> Cost:
        lines = self._database.lines.get(concept.code, [])
        known = self._database.concepts
        if missing := [line.code for line in lines if line.code not in known and not is_percentage(line.code)]:
            self.incomplete[concept.code] = missing[0]
        if lines and concept.code in self.chapters:
            return Cost(self._sum(concept, lines))
        places = self._decimals.partida
        if concept.kind in (LABOUR, PLANT, MATERIAL) and concept.code not in self.partidas:
            places = self._decimals.compound if lines else self._decimals.simple
        # A breakdown that is cut short, or whose prices were blanked, says less than the stated price.
        if lines and not missing and (direct := self._sum(concept, lines)):
            return Cost(
                _rounded(direct, places),
                materials=bounded(sum((quantity_of(line) * self[line.code].materials for line in lines), _ZERO)),
                work=bounded(sum((quantity_of(line) * self[line.code].work for line in lines), _ZERO)),
            )
        price = _ZERO if is_percentage(concept.code) else _rounded(concept.price or _ZERO, places)
        return Cost(
            price,
            materials=price if concept.kind == MATERIAL else _ZERO,
            work=price if concept.kind in (LABOUR, PLANT) else _ZERO,
        )

    def base_of(self, parent: Concept, position: int) -> Decimal:
        """What the percentage at that place in a chapter is taken of."""
        return self._priced(parent, self._database.lines[parent.code][: position + 1])[-1].price

    def _sum(self, parent: Concept, lines: list[Component]) -> Decimal:
        return sum((line.amount for line in self._priced(parent, lines)), _ZERO)

    def _priced(self, parent: Concept, lines: list[Component]) -> list[_Priced]:
        in_chapter = parent.code in self.chapters
        places = self._decimals.chapter_line if in_chapter else self._decimals.line
        if sum(is_percentage(line.code) for line in lines) > _MAX_PERCENTAGES:
            raise Unreadable(f"Fila {parent.row}: «{parent.code}» tiene más de {_MAX_PERCENTAGES} porcentajes.")
        priced: list[_Priced] = []
        for line in lines:
            if (percentage := _PERCENTAGE.match(line.code)) and line.code not in self.chapters:
                price = sum((each.amount for each in priced if each.code.startswith(percentage[1])), _ZERO)
            else:
                price = self.price(line.code) if in_chapter else self[line.code].direct
            priced.append(_Priced(line.code, price, _rounded(quantity_of(line) * price, places)))
        return priced


def _leaves_first(database: Database) -> list[str]:
    graph = {code: [line.code for line in database.lines.get(code, [])] for code in database.concepts}
    try:
        return list(TopologicalSorter(graph).static_order())
    except CycleError as error:
        cycle = error.args[1][::-1]
        row = database.concepts[cycle[0]].row
        path = shorten(" → ".join(cycle), 200)
        raise Unreadable(f"Fila {row}: hay un ciclo, un concepto que se contiene a sí mismo: {path}.") from None


def quantity_of(line: Component) -> Decimal:
    return bounded(line.factor * (1 if line.amount is None else line.amount))


def _rounded(value: Decimal, places: int) -> Decimal:
    return bounded(value).quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)
