"""What a recipe comes to, as the engine prices it alone in its usual room."""

from dataclasses import dataclass, field
from decimal import Decimal

from plano.budget.prices import PriceBook
from plano.budget.result import Partida
from plano.budget.samples import Sample, sample
from plano.budget.vocabulary import Calidad


@dataclass
class CostLine:
    """One step in all the rooms of the sample."""

    partida: Partida
    quantities: dict[Calidad, Decimal] = field(default_factory=lambda: dict.fromkeys(Calidad, Decimal(0)))
    amounts: dict[Calidad, int] = field(default_factory=lambda: dict.fromkeys(Calidad, 0))

    @property
    def quantity(self) -> Decimal:
        return self.quantities[Calidad.MEDIA] or max(self.quantities.values())


def unit_prices(book: PriceBook) -> dict[str, list[int]]:
    """By recipe, the price of one unit at each quality. It is for `PriceBook.derive`."""
    return {key: [sample(key, calidad, book).per_unit for calidad in Calidad] for key in book.recipes}


def costs_context(key: str, book: PriceBook) -> dict[str, object]:
    samples = {calidad: sample(key, calidad, book) for calidad in Calidad}
    return {"priced": book.recipes[key], "samples": samples, "usual": samples[Calidad.MEDIA], "lines": _lines(samples)}


def _lines(samples: dict[Calidad, Sample]) -> list[CostLine]:
    lines: dict[str, CostLine] = {}
    # Medium quality first, so that its materials give the lines their names.
    for calidad in sorted(samples, key=lambda calidad: calidad is not Calidad.MEDIA):
        for partida in samples[calidad].lines:
            line = lines.setdefault(partida.key.split(".", 1)[-1], CostLine(partida))
            line.quantities[calidad] += partida.cantidad
            line.amounts[calidad] += partida.importe
    return list(lines.values())
