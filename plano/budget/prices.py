"""A firm's prices as values: what the engine receives in place of the database."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from plano.budget.tax import TaxRule
from plano.budget.vocabulary import Calidad, Capitulo, Categoria, Medida, Territorio, TipoAjuste, TipoReforma, Unidad


@dataclass(frozen=True, slots=True)
class Rate:
    """One version of one price."""

    ref: str
    """What it is the price of, such as `extra:isla_cocina:media`."""
    version: int
    since: date
    precio: int
    material_share: int
    """The percentage of the price that is materials; the rest is labour."""
    coste: int | None = None


@dataclass(frozen=True, slots=True)
class CatalogItem:
    codigo: str
    nombre: str
    unidad: Unidad
    rate: Rate
    fitted: bool = False
    """Whether the price includes fitting. If it is supply only, the engine adds the fitting."""
    categoria: Categoria | None = None
    calidad: Calidad | None = None
    descriptor_render: str = ""
    orientativo: bool = False
    """A starter price that the firm has not made its own."""
    active: bool = True
    """A withdrawn item, extra or ajuste is never chosen again, and stays in the budgets that have it."""


@dataclass(frozen=True, slots=True)
class Work:
    """The engine's unit price for one work at one quality. With an `item`, only its labour is used, as the fitting."""

    key: str
    label: str
    capitulo: Capitulo
    unidad: Unidad
    rate: Rate
    item: CatalogItem | None = None


@dataclass(frozen=True, slots=True)
class Extra:
    key: str
    label: str
    capitulo: Capitulo
    medida: Medida
    rates: Mapping[Calidad, Rate]
    rooms: frozenset[TipoReforma] = frozenset()
    """The rooms that it suits; none means any."""
    exclusive: bool = False
    """Whether it makes no sense anywhere else."""
    replaces: frozenset[str] = frozenset()
    """The engine's works that it stands in for."""
    active: bool = True


@dataclass(frozen=True, slots=True)
class AjusteRule:
    key: str
    label: str
    motivo: str
    tipo: TipoAjuste
    factor: Decimal | None
    rate: Rate
    """Its price is the amount of a `fijo`."""
    triggers: frozenset[str]
    """A material on its surface (`encimera.marmol`), a finish (`espiga`) or a condition (`sin_ascensor`)."""
    works: frozenset[str] = frozenset()
    """The works whose lines it concerns; none means the whole job."""
    active: bool = True


@dataclass(frozen=True, eq=False)
class PriceBook:
    items: Mapping[str, CatalogItem]
    """By `codigo`."""
    works: Mapping[tuple[str, Calidad], Work]
    extras: Mapping[str, Extra]
    ajustes: Mapping[str, AjusteRule]
    taxes: Mapping[Territorio, TaxRule]
    zone_factors: Mapping[str, Decimal] = field(default_factory=dict)
    """By INE province code."""

    def extra_on_offer(self, key: str) -> Extra | None:
        extra = self.extras.get(key)
        return extra if extra and extra.active else None
