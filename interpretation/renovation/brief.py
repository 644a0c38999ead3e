"""What a renovation text asks for, before anything is measured or priced."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import Generic, TypeVar

from interpretation.text.evidence import TextSource
from plano.budget.vocabulary import Calidad, Categoria, Parte, TipoReforma, Urgencia

T = TypeVar("T")


class Stance(StrEnum):
    WANTED = "wanted"
    DOUBTED = "doubted"
    DISCARDED = "discarded"
    """Ruled out, already there, to be kept, or replaced by something else."""


@dataclass(frozen=True, slots=True)
class Stated(Generic[T]):
    value: T
    source: TextSource


@dataclass(frozen=True, slots=True)
class Place:
    """A room as a text names it. `INTEGRAL` is the whole home: "todo el piso", "el resto"."""

    tipo: TipoReforma
    number: int | None = 1
    """Which of its kind: 1 for "el baño" and "el baño principal", 2 for "el aseo". None for "los baños"."""


@dataclass(frozen=True, slots=True)
class SaidRoom:
    """All that the text says of one place."""

    place: Place
    source: TextSource
    """Its first mention."""
    count: Stated[int] | None = None
    """How many of its kind the home has."""
    m2: Stated[Decimal] | None = None
    """Of each, where there are several."""
    sides: tuple[Decimal, Decimal] | None = None
    """Where `m2` was said as length by width."""
    height: Stated[Decimal] | None = None
    calidad: Stated[Calidad] | None = None


@dataclass(frozen=True, slots=True)
class Actuacion:
    """The customer's last word on one job in one place: repeats and corrections are already settled."""

    key: str
    """A recipe's. One that is discarded also names the step that another job is to go without."""
    source: TextSource
    stance: Stance = Stance.WANTED
    places: tuple[Place, ...] = ()
    """None where the text names no room for it."""
    quantity: Stated[Decimal] | None = None
    """For all its places together. "3,5 x 2,6" is 9.1. The next three say how to fit it to the recipe's unit."""
    counted: bool = False
    """The quantity stands before the thing, and counts it: "dos tabiques"."""
    metric: bool = False
    """The quantity is in metres or square metres, which people do not tell apart."""
    sides: tuple[Decimal, Decimal] | None = None
    """Where the quantity was said as one side by another."""
    length: Stated[Decimal] | None = None
    """In metres, where a job that goes by area was given only that: "un tabique de 3 metros de largo"."""
    several: bool = False
    """More than one is wanted and no count is said: "cambiar las ventanas"."""
    part: Parte | None = None
    size: Stated[str] | None = None
    """The product's, for the line's wording: "120x70", "80 litros"."""
    supplied: bool = False
    """The client brings the material."""
    kept: bool = False
    """It is discarded because the one that is there stays: "la bañera se queda"."""


@dataclass(frozen=True, slots=True)
class Taste:
    """A material, a way of laying one, a style, a mood or a condition of the site."""

    value: str
    """The lexicon's value. For a firm's item that is asked for by its name, its code."""
    source: TextSource
    stance: Stance = Stance.WANTED
    surface: Categoria | None = None
    """What a material or a finish goes on. A material on two surfaces is two tastes."""
    places: tuple[Place, ...] = ()


@dataclass(frozen=True, slots=True)
class Brief:
    """Each tuple is in the order of the text."""

    whole: bool = True
    """Whether the declared rooms get a whole renovation. One that the text names is also among `actuaciones`."""
    assumed: bool = False
    """The text leaves real doubt about `whole`."""
    actuaciones: tuple[Actuacion, ...] = ()
    rooms: tuple[SaidRoom, ...] = ()
    """Every place that the text names, be it only in passing."""
    materials: tuple[Taste, ...] = ()
    finishes: tuple[Taste, ...] = ()
    """Ways of laying a material, such as `espiga`."""
    conditions: tuple[Taste, ...] = ()
    """Circumstances of the site, such as `sin_ascensor`."""
    styles: tuple[Taste, ...] = ()
    moods: tuple[Taste, ...] = ()
    """Colour and mood words."""
    calidad: Stated[Calidad] | None = None
    """Of the job as a whole; one said of a room is with that room."""
    urgencia: Stated[Urgencia] | None = None
    target: Stated[int] | None = None
    """In cents."""
    m2: Stated[Decimal] | None = None
    """The size of the declared room: one said of no room, or of that one."""
    height: Stated[Decimal] | None = None
    """One said of no room, or of the whole home."""
    unpriced: tuple[TextSource, ...] = ()
    """What is asked for and no recipe covers."""
    unknown: tuple[TextSource, ...] = ()
    """Content words that the lexicon does not know, for the workbench's queue."""
