"""A measurement and a price make a partida."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from plano.budget.inputs import BudgetInputs
from plano.budget.measures import Amount
from plano.budget.money import cents, two_places
from plano.budget.prices import CatalogItem, PriceBook, Rate, Recipe, Work
from plano.budget.prose import in_passing
from plano.budget.result import SITE, Partida
from plano.budget.takeoff import Measurement
from plano.budget.values import evolve
from plano.budget.vocabulary import Capitulo, Categoria, Origen, Parte, Unidad

WASTE_PERCENT = 5
WASTED = frozenset({Categoria.SUELO, Categoria.PARED})
SUPPLY = "suministro"
_BLANK = Partida("", Capitulo.VARIOS, "", Decimal(0), Unidad.UD, 0, Origen.MOTOR)
"""A home has over a hundred lines, and copying this is quicker than building each."""


@dataclass(frozen=True)
class Pricer:
    """The prices of one budget: those of its book, in its zone."""

    inputs: BudgetInputs
    book: PriceBook

    @cached_property
    def zone_factor(self) -> Decimal:
        return self.book.zone_factors.get(self.inputs.provincia or "", Decimal(1))

    def in_zone(self, precio: int | Decimal) -> int:
        return precio if type(precio) is int and self.zone_factor == 1 else cents(precio * self.zone_factor)


def item_of(measured: Measurement, book: PriceBook) -> CatalogItem | None:
    if measured.leaf.own:
        return None
    return measured.finish.item if measured.finish else book.works[measured.work, measured.calidad].item


def job_lines(measured: Measurement, item: CatalogItem | None, pricer: Pricer) -> list[Partida]:
    """One line, or with a supply-only item, that and its fitting."""
    if own := measured.leaf.own:
        return [_asked_for(_line(measured, own, own.label, own.rates[measured.calidad], pricer), measured, None)]
    work = pricer.book.works[measured.work, measured.calidad]
    if item is None:
        return [_asked_for(_line(measured, work, work.label, work.rate, pricer), measured, None)]
    if item.fitted:
        return [_asked_for(_line(measured, work, item.nombre, item.rate, pricer), measured, None)]
    waste = WASTE_PERCENT if item.categoria in WASTED else 0
    supply = _line(measured, work, item.nombre, item.rate, pricer, f".{SUPPLY}", waste)
    fitting = _line(measured, work, work.label, work.rate, pricer)
    if fitting.material_share and fitting.rate:
        labour = pricer.in_zone(Decimal(fitting.rate.precio) * (100 - fitting.material_share) / 100)
        fitting = evolve(fitting, label=f"{work.label}: solo mano de obra", precio_unitario=labour, material_share=0)
    return [_asked_for(supply, measured, None if measured.finish else item), fitting]


def site_line(work: Work, amount: Amount, pricer: Pricer) -> Partida:
    rate = work.item.rate if work.item and work.item.fitted else work.rate
    return Partida(
        key=f"{SITE}.{work.key}",
        capitulo=work.capitulo,
        label=work.label,
        cantidad=two_places(amount.value),
        unidad=work.unidad,
        precio_unitario=pricer.in_zone(rate.precio),
        origen=Origen.MOTOR,
        material_share=rate.material_share,
        medicion=amount.note,
        estimada=amount.estimated,
        rate=rate,
        zone_factor=pricer.zone_factor,
        work=work.key,
        actuacion=SITE,
    )


def _line(
    measured: Measurement,
    priced: Work | Recipe,
    label: str,
    rate: Rate,
    pricer: Pricer,
    suffix: str = "",
    waste: int = 0,
) -> Partida:
    job, rooms = measured.task.job, measured.rooms
    return evolve(
        _BLANK,
        key=measured.key + suffix,
        capitulo=priced.capitulo,
        label=f"{label} ({in_passing(measured.task.recipe.label)})" if measured.ambiguous else label,
        cantidad=two_places(measured.quantity * (100 + waste) / 100 if waste else measured.quantity),
        unidad=priced.unidad,
        precio_unitario=pricer.in_zone(rate.precio),
        origen=Origen.EXTRA if measured.leaf.own else Origen.MOTOR,
        material_share=rate.material_share,
        opcional=job.opcional,
        estancia=rooms[0].name if len(rooms) == 1 else "",
        medicion=f"{measured.note}, más un {waste} % de merma" if waste else measured.note,
        estimada=measured.estimated,
        rate=rate,
        zone_factor=pricer.zone_factor,
        work="" if measured.leaf.own else measured.work,
        replaces=_replaced(measured) if measured.replaces else (),
        actuacion=job.id,
    )


def _replaced(measured: Measurement) -> tuple[str, ...]:
    keys = [other.key for other in measured.replaces if other.quantity]
    return (*keys, *(f"{key}.{SUPPLY}" for key in keys))


def _asked_for(line: Partida, measured: Measurement, usual: CatalogItem | None) -> Partida:
    """The line of the thing itself says its size, and whether the client brings it.

    It then keeps its whole price, for the firm to take the mark off. What they bring is not the engine's usual item.
    """
    job = measured.task.job
    if not ((job.supplied or job.size or job.part) and measured.leaf.main):
        return line
    label = usual.categoria.label if job.supplied and usual and usual.categoria else line.label
    if job.part is Parte.TECHO and "techo" not in label:
        label += ", en el techo"
    return evolve(line, label=f"{label} ({job.size})" if job.size else label, aporta_cliente=job.supplied)
