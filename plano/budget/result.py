"""A budget: its partidas, and the totals that follow from them and from nothing else."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property

from plano.budget.money import cents, figure, percent_of
from plano.budget.prices import Rate
from plano.budget.tax import Impuesto, SuppliedMaterials, TaxRule, tax_on
from plano.budget.values import evolve
from plano.budget.vocabulary import Capitulo, Origen, Unidad

DISCOUNT_KEY = "descuento"
SITE = "obra"
"""What the lines that serve the whole site have for their actuación, and before their key."""


@dataclass(frozen=True, slots=True)
class Words:
    """The customer's words behind a line, and their span in the text that they came from."""

    matched: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Apartado:
    """A chapter of the firm's own, or of a file that it loaded."""

    codigo: str
    label: str
    parent: "Apartado | None" = field(default=None, compare=False)
    """Files nest their chapters, and go back nested as they came."""

    @property
    def path(self) -> tuple["Apartado", ...]:
        """From the outermost chapter down to this one."""
        return (*self.parent.path, self) if self.parent else (self,)


@dataclass(frozen=True, slots=True)
class Medicion:
    """One measurement line. A blank factor does not count, and negative units take off an opening."""

    comentario: str = ""
    unidades: Decimal | None = None
    largo: Decimal | None = None
    ancho: Decimal | None = None
    alto: Decimal | None = None

    @property
    def factors(self) -> list[Decimal]:
        return [each for each in (self.unidades, self.largo, self.ancho, self.alto) if each is not None]

    @property
    def parcial(self) -> Decimal:
        """Zero for a line that is only a comment."""
        return math.prod(self.factors, start=Decimal(1)) if self.factors else Decimal(0)


@dataclass(frozen=True)
class Partida:
    key: str
    capitulo: Capitulo
    label: str
    cantidad: Decimal
    unidad: Unidad
    precio_unitario: int
    origen: Origen
    material_share: int = 0
    opcional: bool = False
    aporta_cliente: bool = False
    """The client supplies the materials, so the price is the labour alone."""
    estancia: str = ""
    medicion: str = ""
    estimada: bool = False
    rate: Rate | None = None
    zone_factor: Decimal = Decimal(1)
    words: tuple[Words, ...] = ()
    work: str = ""
    """The engine's work that it prices, if any."""
    replaces: tuple[str, ...] = ()
    """Keys of the lines that drop out while this one is charged."""
    surcharge: Decimal | None = None
    """A percentage: the price then follows the labour of the lines in `applies_to`, or with none, the whole job."""
    applies_to: tuple[str, ...] = ()
    """An ajuste drops out when none of these lines is charged."""
    actuacion: str = ""
    """The id of the job that brought it, or `SITE`."""
    minimum: int | None = None
    """The price is then what the other lines fall short of this, and the line drops out when they reach it."""
    codigo: str = ""
    """The line's code in the file that it came from."""
    apartado: Apartado | None = None
    texto: str = ""
    """The long description."""
    mediciones: tuple[Medicion, ...] = ()
    """How `cantidad` was measured. Files round their sums in their own ways, so it is not derived from them."""
    allowance: int | None = None
    """The most that one unit of the material may cost within this price."""
    por_valorar: bool = False
    """Whether the line has no price yet, as opposed to a price of zero."""

    @property
    def chapter(self) -> Apartado | Capitulo:
        return self.apartado or self.capitulo

    @property
    def importe(self) -> int:
        return cents(self.cantidad * self.precio_unitario)

    @property
    def materiales(self) -> int:
        return percent_of(self.importe, self.material_share) if self.material_share else 0

    @property
    def mano_de_obra(self) -> int:
        return self.importe - self.materiales

    @property
    def listed_cost(self) -> int | None:
        """For one unit, by its price version. A line that takes only the labour of a price cannot take its cost."""
        rate = self.rate
        is_whole = rate and self.material_share == rate.material_share
        return cents(rate.coste * self.zone_factor) if rate and rate.coste and is_whole else None

    def supplied_by_client(self) -> "Partida":
        labour = self.precio_unitario - percent_of(self.precio_unitario, self.material_share)
        return evolve(self, precio_unitario=labour, material_share=0, aporta_cliente=True)


BLANK = Partida("", Capitulo.VARIOS, "", Decimal(1), Unidad.UD, 0, Origen.MANUAL)


@dataclass(frozen=True, slots=True)
class Chapter:
    capitulo: Apartado | Capitulo
    partidas: tuple[Partida, ...]

    @property
    def codigo(self) -> str:
        """The chapter's code. Only a chapter of the firm's or a file's own has one."""
        return self.capitulo.codigo if isinstance(self.capitulo, Apartado) else ""

    @property
    def importe(self) -> int:
        return sum(partida.importe for partida in self.partidas)


@dataclass(frozen=True)
class BudgetResult:
    lines: tuple[Partida, ...]
    """Every line, with those that another replaces: they come back if that one goes."""
    tax_rule: TaxRule
    tax_conditions: frozenset[str] = frozenset()
    discount_percent: Decimal = Decimal(0)
    rough: bool = False
    """Some area was assumed, which widens the range."""
    materiales_render: tuple[str, ...] = ()
    avisos: tuple[str, ...] = ()
    unit_costs: Mapping[str, int] = field(default_factory=dict)
    """By key, for stored lines, whose price versions have left their cost behind."""

    @cached_property
    def partidas(self) -> tuple[Partida, ...]:
        """The lines in force, by chapter, with the discount as the last one."""
        replaced = {key for line in self.lines if not line.opcional for key in line.replaces}
        kept = [line for line in self.lines if line.key not in replaced]
        lines = _in_chapter_order([line.supplied_by_client() if line.aporta_cliente else line for line in kept])
        if [line for line in lines if line.applies_to or line.surcharge is not None or line.minimum is not None]:
            lines = _topped_up(_adjusted(lines))
        if self.discount_percent:
            lines.append(_discount([line for line in lines if not line.opcional], self.discount_percent))
        return tuple(lines)

    @cached_property
    def charged(self) -> tuple[Partida, ...]:
        return tuple([partida for partida in self.partidas if not partida.opcional])

    @property
    def opcionales(self) -> tuple[Partida, ...]:
        return tuple(partida for partida in self.partidas if partida.opcional)

    @property
    def chapters(self) -> tuple[Chapter, ...]:
        """The charged lines."""
        return by_chapter(self.charged)

    @cached_property
    def _sums(self) -> tuple[int, int]:
        amounts = [(partida.importe, partida.material_share) for partida in self.charged]
        return sum([importe for importe, _ in amounts]), sum([percent_of(*amount) for amount in amounts if amount[1]])

    @property
    def subtotal(self) -> int:
        return self._sums[0]

    @property
    def undiscounted(self) -> int:
        return sum(partida.importe for partida in self.charged if partida.key != DISCOUNT_KEY)

    @property
    def materiales(self) -> int:
        return self._sums[1]

    @cached_property
    def impuesto(self) -> Impuesto:
        return tax_on(self.subtotal, self._materials_brought(), self.tax_rule, self.tax_conditions)

    def _materials_brought(self) -> SuppliedMaterials:
        """A line's cost is shared between materials and labour as its price is."""
        known, uncosted = 0, self.materiales
        for line in self.charged if self.tax_rule.margin is not None else ():
            if line.material_share and (cost := self.unit_costs.get(line.key, line.listed_cost)) is not None:
                known += percent_of(cents(line.cantidad * cost), line.material_share)
                uncosted -= line.materiales
        return SuppliedMaterials(known, uncosted)

    @property
    def total(self) -> int:
        return self.subtotal + self.impuesto.importe

    @property
    def is_estimate(self) -> bool:
        """Not where the firm has given every quantity and every price itself."""
        return any(line.estimada or (line.rate and line.origen is not Origen.MANUAL) for line in self.charged)

    @property
    def rango(self) -> tuple[int, int]:
        below, above = (20, 30) if self.rough else (10, 15)
        return self.total - percent_of(abs(self.total), below), self.total + percent_of(abs(self.total), above)

    def choosing(self, keys: Iterable[str]) -> "BudgetResult":
        """This budget with those optional lines charged."""
        chosen = set(keys)
        lines = tuple(evolve(line, opcional=False) if line.key in chosen else line for line in self.lines)
        return replace(self, lines=lines)


_CHAPTER_ORDER = {capitulo: position for position, capitulo in enumerate(Capitulo)}


def _in_chapter_order(partidas: list[Partida]) -> list[Partida]:
    """The trades, then the own chapters as they first appear, and last the sundries."""
    own = {apartado: at for at, apartado in enumerate(dict.fromkeys(p.apartado for p in partidas if p.apartado))}
    sundries = _CHAPTER_ORDER[Capitulo.VARIOS]
    return sorted(
        partidas, key=lambda p: (sundries, own[p.apartado]) if p.apartado else (_CHAPTER_ORDER[p.capitulo], len(own))
    )


def by_chapter(partidas: Iterable[Partida]) -> tuple[Chapter, ...]:
    grouped: dict[Apartado | Capitulo, list[Partida]] = {}
    for partida in _in_chapter_order(list(partidas)):
        grouped.setdefault(partida.chapter, []).append(partida)
    return tuple(Chapter(capitulo, tuple(lines)) for capitulo, lines in grouped.items())


def _adjusted(lines: list[Partida]) -> list[Partida]:
    in_force = {line.key for line in lines if not line.opcional}
    return [
        line if line.surcharge is None else _surcharged(line, lines)
        for line in lines
        if not (line.applies_to and line.origen is Origen.AJUSTE and in_force.isdisjoint(line.applies_to))
    ]


def _surcharged(line: Partida, lines: list[Partida]) -> Partida:
    charged = [
        other for other in lines if not other.opcional and other.origen is not Origen.AJUSTE and not other.minimum
    ]
    if line.applies_to:
        base = sum(other.mano_de_obra for other in charged if other.key in line.applies_to)
    else:
        base = sum(other.importe for other in charged)
    return evolve(line, precio_unitario=percent_of(base, line.surcharge or 0))


def _topped_up(lines: list[Partida]) -> list[Partida]:
    if all(line.minimum is None for line in lines):
        return lines
    base = sum(line.importe for line in lines if not line.opcional and line.minimum is None)
    return [
        line if line.minimum is None else evolve(line, precio_unitario=line.minimum - base)
        for line in lines
        if line.minimum is None or 0 < base < line.minimum
    ]


def _discount(charged: list[Partida], percent: Decimal) -> Partida:
    base = sum(partida.importe for partida in charged)
    # A discount lowers the base and not what the materials cost, so it counts against the reduced rate.
    amount = -percent_of(base, percent)
    label = f"Descuento del {figure(percent)} %"
    return Partida(DISCOUNT_KEY, Capitulo.VARIOS, label, Decimal(1), Unidad.PA, amount, Origen.MANUAL)
