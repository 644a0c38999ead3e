"""What the engine is asked to price. It knows nothing of who asked, or in which words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal

from plano.budget.prices import CatalogItem
from plano.budget.rooms import Room
from plano.budget.vocabulary import Calidad, Categoria, Parte


@dataclass(frozen=True)
class Job:
    """One recipe, to be done in some rooms."""

    key: str
    rooms: tuple[str, ...] = ()
    """The ids of the job's rooms; none for a job that is in no room in particular."""
    quantity: Decimal | None = None
    """The quantity that was said, in the recipe's unit."""
    length: Decimal | None = None
    """In metres, where that is all that was said of a job that goes by area."""
    several: bool = False
    """With no quantity, a job in units is one for each room; if several, as many as its recipe measures."""
    times: int = 1
    """How many of the usual size, for a job that no room measures: two partitions."""
    part: Parte | None = None
    size: str = ""
    """The product's, for the line's wording."""
    opcional: bool = False
    supplied: bool = False
    """The client brings the material."""
    price: int | None = None
    """In cents, as the firm said it. The job is then one line at that price, with all that it takes."""
    lump: bool = False
    """Whether the said price is of all the quantity, and not of one unit."""
    additional: bool = False
    """Whether the job is on top of what the other jobs include, and not a part of that."""
    id: str = ""
    """What partidas name the job by: its key, plus its first room if another job has that key."""


@dataclass(frozen=True, slots=True)
class Finish:
    """An item in place of the engine's usual one."""

    item: CatalogItem
    work: str | None = None
    """The work that lays it, if not the usual one for that surface."""
    accent: bool = False
    """Whether the material covers one wall of a dry room, the others being painted."""


@dataclass(frozen=True, slots=True, eq=False)
class RoomPlan:
    room: Room
    finishes: Mapping[Categoria, Finish] = field(default_factory=dict)
    without: frozenset[str] = frozenset()
    """The recipes and works that no job takes as a mere step here."""
    spared: frozenset[str] = frozenset()
    """More of them, which only the jobs that cover the room go without: a shower still needs its patch of tiles."""


@dataclass(frozen=True, slots=True)
class BudgetInputs:
    rooms: tuple[RoomPlan, ...]
    jobs: tuple[Job, ...]
    calidad: Calidad = Calidad.MEDIA
    provincia: str | None = None
    """The province's INE code."""
    tax_conditions: frozenset[str] = frozenset()
    """The conditions of the reduced rate that the firm has confirmed."""
