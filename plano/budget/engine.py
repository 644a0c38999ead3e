"""`compute_budget`: the take-off, priced."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

from plano.budget.inputs import BudgetInputs
from plano.budget.money import cents, figure, two_places
from plano.budget.prices import CatalogItem, PriceBook, Rate, Work
from plano.budget.provinces import PROVINCES
from plano.budget.result import BudgetResult, Partida
from plano.budget.takeoff import Measurement, take_off
from plano.budget.tax import territory_of
from plano.budget.vocabulary import Categoria, Origen, Trabajo

WASTE_PERCENT = 5
WASTED = frozenset({Categoria.SUELO, Categoria.PARED})
SUPPLY = "suministro"


@dataclass(frozen=True)
class Pricer:
    """The prices of one job: the versions that it already uses, else today's, in its zone."""

    inputs: BudgetInputs
    book: PriceBook

    @cached_property
    def zone_factor(self) -> Decimal:
        return self.book.zone_factors.get(self.inputs.provincia or "", Decimal(1))

    def rate(self, today: Rate) -> Rate:
        return self.inputs.kept_rates.get(today.ref, today)

    def in_zone(self, precio: int | Decimal) -> int:
        return cents(precio * self.zone_factor)


def compute_budget(inputs: BudgetInputs, book: PriceBook) -> BudgetResult:
    pricer, lines, rendered = Pricer(inputs, book), list[Partida](), dict[str, None]()
    supplied = {(job.room.id, work) for job in inputs.rooms for work in job.supplied}
    for measurement in take_off(inputs):
        work = book.works[measurement.work, inputs.calidad]
        item = measurement.finish.item if measurement.finish else work.item
        priced = _lines(measurement, work, item, pricer)
        if supplied and measurement.room and (measurement.room.id, work.key) in supplied:
            priced[0] = _brought_by_client(priced[0], None if measurement.finish else item)
        lines += priced
        if item and item.descriptor_render:
            rendered[item.descriptor_render] = None
    return BudgetResult(
        lines=tuple(lines),
        tax_rule=book.taxes[territory_of(inputs.provincia)],
        tax_conditions=inputs.tax_conditions,
        rough=any(job.room.assumed for job in inputs.rooms),
        materiales_render=tuple(rendered),
        avisos=tuple(_avisos(pricer)),
    )


def _lines(measured: Measurement, work: Work, item: CatalogItem | None, pricer: Pricer) -> list[Partida]:
    key = f"{measured.room.id if measured.room else 'obra'}.{work.key}"

    def line(key: str, label: str, rate: Rate, *, waste: int = 0, labour_only: bool = False) -> Partida:
        precio = Decimal(rate.precio) * (100 - rate.material_share) / 100 if labour_only else rate.precio
        return Partida(
            key=key,
            capitulo=work.capitulo,
            label=label,
            cantidad=two_places(Decimal(measured.quantity) * (100 + waste) / 100 if waste else measured.quantity),
            unidad=work.unidad,
            precio_unitario=pricer.in_zone(precio),
            origen=Origen.MOTOR,
            material_share=0 if labour_only else rate.material_share,
            estancia=measured.room.name if measured.room else "",
            medicion=measured.note + (f", más un {waste} % de merma" if waste else ""),
            estimada=measured.estimated,
            rate=rate,
            zone_factor=pricer.zone_factor,
            work=work.key,
        )

    own = pricer.rate(work.rate)
    if item is None:
        return [line(key, work.label, own)]
    if item.fitted:
        return [line(key, item.nombre, pricer.rate(item.rate))]
    fitting = f"{work.label}: solo mano de obra" if own.material_share else work.label
    waste = WASTE_PERCENT if item.categoria in WASTED else 0
    return [
        line(f"{key}.{SUPPLY}", item.nombre, pricer.rate(item.rate), waste=waste),
        line(key, fitting, own, labour_only=True),
    ]


def _brought_by_client(line: Partida, usual: CatalogItem | None) -> Partida:
    """It keeps its whole price, for the firm to take the mark off. What they bring is not the engine's usual item."""
    label = Trabajo(usual.categoria).label if usual and usual.categoria and not usual.fitted else line.label
    return replace(line, label=label, aporta_cliente=True)


def _avisos(pricer: Pricer) -> Iterator[str]:
    inputs = pricer.inputs
    assumed = [job.room for job in inputs.rooms if job.room.assumed]
    if home := [room.area for room in assumed if room.apportioned]:
        yield f"Faltan los m² de la vivienda: se calcula con {figure(sum(home))} m², y la horquilla es más ancha."
    for room in assumed:
        if not room.apportioned:
            yield f"Faltan los m² de «{room.name}»: se calcula con {figure(room.area)} m², y la horquilla es más ancha."
    if len({job.room.apportioned for job in inputs.rooms}) > 1:
        yield "Hay estancias además de las de la vivienda completa: si ya son parte de ella, se cobran dos veces."
    if inputs.estructural and not inputs.obras_estructurales:
        yield "Hay obra estructural, pero no consta cuál: se valora el derribo de un tabique."
    if inputs.provincia and pricer.zone_factor != 1:
        yield f"Cada precio lleva el factor de zona de {PROVINCES[inputs.provincia]}: × {figure(pricer.zone_factor)}."
