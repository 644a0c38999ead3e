"""A firm's prices as values: what the engine receives in place of the database."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Any, TypeVar

from plano.budget.money import percent_of
from plano.budget.tax import TaxRule
from plano.budget.vocabulary import (
    Calidad,
    Capitulo,
    Categoria,
    Cuando,
    Medida,
    Territorio,
    TipoAjuste,
    TipoReforma,
    Unidad,
)

T = TypeVar("T")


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
    """A withdrawn item, recipe or ajuste is never chosen again, and stays in the budgets that have it."""


@dataclass(frozen=True, slots=True)
class Work:
    """The engine's unit price for one work at one quality. With an `item`, only its labour is used, as the fitting."""

    key: str
    label: str
    capitulo: Capitulo
    unidad: Unidad
    rate: Rate
    item: CatalogItem | None = None
    rubble: Decimal = Decimal(0)
    """The m³ that one unit leaves to be taken away."""

    @property
    def labour(self) -> int:
        return percent_of(self.rate.precio, 100 - self.rate.material_share)

    @property
    def charged(self) -> int:
        """For one unit, with its item and before waste."""
        if self.item is None:
            return self.rate.precio
        return self.item.rate.precio + (0 if self.item.fitted else self.labour)


@dataclass(frozen=True, slots=True)
class Step:
    """A priced work or another recipe, and how much of it: a factor on one named measure."""

    work: str = ""
    recipe: str = ""
    factor: Decimal = Decimal(1)
    medida: Medida = Medida.CANTIDAD
    rooms: frozenset[TipoReforma] = frozenset()
    """The rooms that it is taken in; none means all."""
    when: Cuando = Cuando.SIEMPRE
    main: bool = False
    """Whether the step is the thing asked for, and so what a client may bring. The other steps serve it."""
    shared: bool = False
    """Whether the step is one line for the whole site, and not one for each room."""


@dataclass(frozen=True, slots=True)
class Recipe:
    """A job that a customer would name: a price of its own, steps, or both."""

    key: str
    label: str
    capitulo: Capitulo
    unidad: Unidad = Unidad.UD
    medida: Medida = Medida.UNIDAD
    usual: Decimal = Decimal(1)
    """With no quantity said, the job has this much for each unit of its `medida`."""
    rates: Mapping[Calidad, Rate] = field(default_factory=dict)
    """The recipe's own price for one unit, if it has one."""
    steps: tuple[Step, ...] = ()
    rooms: frozenset[TipoReforma] = frozenset()
    """The rooms that it suits; none means any."""
    exclusive: bool = False
    """Whether it makes no sense anywhere else."""
    usual_room: TipoReforma | None = None
    """Where it is done when neither the form nor the text says."""
    replaces: frozenset[str] = frozenset()
    """The works and recipes that it stands in for among the steps of other jobs."""
    spares: frozenset[str] = frozenset()
    """The works that jobs on the whole room go without when this job is ruled out."""
    whole: bool = False
    """Whether the job is the whole renovation of its `rooms`."""
    structural: bool = False
    dusty: bool = False
    """Whether the job's rooms need protecting and cleaning."""
    common: bool = False
    """The form offers it to tick."""
    question: str = ""
    """How a call asks for its quantity. With none, it does not."""
    alias: str = ""
    """The job's name in `elementos`, `obrasEstructurales` and `alcance`, where that is not its key."""
    active: bool = True


@dataclass(frozen=True, slots=True)
class AjusteRule:
    key: str
    label: str
    motivo: str
    tipo: TipoAjuste
    factor: Decimal | None
    rate: Rate
    """Holds the amount of a `fijo` ajuste."""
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
    recipes: Mapping[str, Recipe]
    ajustes: Mapping[str, AjusteRule]
    taxes: Mapping[Territorio, TaxRule]
    zone_factors: Mapping[str, Decimal] = field(default_factory=dict)
    """By INE province code."""
    chosen: Mapping[tuple[Categoria, str, Calidad], str] = field(default_factory=dict)
    """In a quote's own book, the code of the item that a material has meant in it."""
    _derived: dict[Callable[..., Any], Any] = field(default_factory=dict, init=False, repr=False)

    def on_offer(self, key: str) -> Recipe | None:
        recipe = self.recipes.get(key)
        return recipe if recipe and recipe.active else None

    def derive(self, build: Callable[["PriceBook"], T]) -> T:
        """An index over these prices, built once and dropped with them."""
        if build not in self._derived:
            self._derived[build] = build(self)
        return self._derived[build]
