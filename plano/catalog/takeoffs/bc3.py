"""The partidas of a BC3 budget, each in its chapter."""

from collections.abc import Iterator
from decimal import Decimal

from plano.budget.money import exact_figure
from plano.budget.result import Apartado, Medicion, Partida
from plano.catalog.imports.bc3.costs import Costs, is_percentage, quantity_of
from plano.catalog.imports.bc3.items import file_notes
from plano.catalog.imports.bc3.records import Concept, measurement_lines, parse, written_code
from plano.catalog.imports.reading import (
    MAX_NAME,
    USUAL_MATERIAL_SHARE,
    FilePosition,
    Problem,
    Unreadable,
    shorten,
    to_cents,
)
from plano.catalog.takeoffs.takeoff import MAX_DEPTH, MAX_ROWS, TOO_MANY_LINES, Takeoff, line_of

_ONCE = Decimal(1)
_UNUSED = "@SinRef"
"""The chapter in which Arquímedes keeps the concepts that the budget does not use."""


def read_bc3(text: str) -> Takeoff:
    return _Budget(text).takeoff()


class _Budget:
    def __init__(self, text: str) -> None:
        self._database = parse(text)
        self._costs = Costs(self._database)
        self._notes, self._problems = file_notes(self._database), list[Problem]()
        self._rows = 0

    def takeoff(self) -> Takeoff:
        root = self._costs.root
        if root:
            lines = list(self._lines(root, None, _ONCE))
        else:
            lines = [line for top in self._costs.tops for line in self._lines(top, _chapter(top, None), _ONCE)]
        if not lines and not self._problems:
            raise Unreadable("Este BC3 no tiene capítulos con partidas. Si es una tarifa, impórtala en «Precios».")
        return Takeoff(
            lines,
            self._problems,
            self._notes,
            title=root.summary if root else "",
            stated_total=to_cents(root.price) if root and root.price else None,
            overheads=self._database.overheads,
        )

    def _lines(self, parent: Concept, chapter: Apartado | None, times: Decimal) -> Iterator[Partida]:
        """A chapter's partidas. `times` is how often it counts: a block of flats measures only one of them."""
        database = self._database
        if chapter and len(chapter.path) > MAX_DEPTH:
            raise Unreadable(f"El archivo tiene más de {MAX_DEPTH} niveles de capítulos.")
        children = database.lines.get(parent.code, [])
        for position, (line, measurement) in enumerate(zip(children, database.measurements(parent.code), strict=True)):
            self._rows += 1 + (len(measurement.fields) // 6 if measurement else 0)
            if self._rows > MAX_ROWS:
                raise Unreadable(TOO_MANY_LINES)
            concept, quantity = database.concepts.get(line.code), quantity_of(line) * times
            if concept is None:
                cause = f"se omite «{shorten(line.code)}», que «{written_code(parent.code)}» usa y el archivo no trae."
                self._notes.append(Problem(cause, FilePosition(parent.row)))
            elif line.code in self._costs.chapters and (not quantity or line.code == _UNUSED):
                cause = f"se omite el capítulo «{shorten(concept.summary)}», que no cuenta en el presupuesto."
                self._notes.append(Problem(cause, FilePosition(concept.row)))
            elif line.code in self._costs.chapters:
                yield from self._lines(concept, _chapter(concept, chapter), quantity)
            else:
                measured = measurement_lines(measurement.fields) if measurement else []
                if measured and times * line.factor != 1:
                    measured.append(Medicion(f"Todo ello × {exact_figure(times * line.factor)}"))
                is_rate = is_percentage(line.code)
                price = self._costs.base_of(parent, position) if is_rate else self._costs.price(line.code)
                try:
                    yield self._partida(concept, quantity, price, chapter, measured)
                except Unreadable as error:
                    self._problems.append(error.at(FilePosition(concept.row)))

    def _partida(
        self, concept: Concept, quantity: Decimal, price: Decimal, chapter: Apartado | None, measured: list[Medicion]
    ) -> Partida:
        cost = self._costs[concept.code]
        is_split = price > 0 and (cost.materials or cost.work)
        return line_of(
            code=concept.code,
            summary=concept.summary,
            text=self._database.texts.get(concept.code, ""),
            unit=concept.unit,
            quantity=quantity,
            price=to_cents(price),
            chapter=chapter,
            measured=measured,
            material_share=max(0, min(100, to_cents(cost.materials / price))) if is_split else USUAL_MATERIAL_SHARE,
        )


def _chapter(concept: Concept, parent: Apartado | None) -> Apartado:
    code = shorten(written_code(concept.code))
    return Apartado(code, shorten(concept.summary, MAX_NAME) or code, parent)
