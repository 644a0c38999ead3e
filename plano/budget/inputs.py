"""What the engine is asked to price. It knows nothing of who asked, or in which words."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from plano.budget.prices import CatalogItem, Rate
from plano.budget.rooms import Room
from plano.budget.vocabulary import Calidad, Categoria, ObraEstructural, Trabajo


@dataclass(frozen=True, slots=True)
class Finish:
    """An item in place of the engine's usual one."""

    item: CatalogItem
    work: str | None = None
    """The work that lays it, if not the usual one for that surface."""
    accent: bool = False
    """It covers one wall of a dry room, and the others are painted."""


@dataclass(frozen=True, slots=True)
class RoomJob:
    room: Room
    finishes: Mapping[Categoria, Finish] = field(default_factory=dict)
    trabajos: frozenset[Trabajo] = frozenset(Trabajo)
    limited: bool = False
    """The job was narrowed to `trabajos`, as opposed to a full one that leaves something out."""
    kept: frozenset[str] = frozenset()
    """Single works that are left out, such as `inodoro`."""
    supplied: frozenset[str] = frozenset()
    """Works whose material the client brings."""


@dataclass(frozen=True, slots=True)
class BudgetInputs:
    rooms: tuple[RoomJob, ...]
    calidad: Calidad = Calidad.MEDIA
    estructural: bool = False
    obras_estructurales: tuple[ObraEstructural, ...] = ()
    tabiques: int = 1
    provincia: str | None = None
    """Its INE code."""
    tax_conditions: frozenset[str] = frozenset()
    """The conditions of the reduced rate that the firm has confirmed."""
    kept_rates: Mapping[str, Rate] = field(default_factory=dict)
    """By `ref`, the price versions that this budget already uses; they beat today's."""
