"""What a renovation text asks for, before anything is measured or priced."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import Generic, TypeVar

from interpretation.text.evidence import TextSource
from plano.budget.vocabulary import Calidad, Categoria, Parte, TipoReforma, Unidad, Urgencia

T = TypeVar("T")


class Genre(StrEnum):
    """Who says a text, and whether there is a job already."""

    REQUEST = "request"
    NOTE = "note"
    """The firm's own account of a job."""
    FOLLOW_UP = "follow_up"
    """What a customer says of a job that exists: an answer in a call, a request for changes."""
    INSTRUCTION = "instruction"
    """The firm's change to a quote."""

    @property
    def sets_prices(self) -> bool:
        return self in (Genre.NOTE, Genre.INSTRUCTION)

    @property
    def is_later(self) -> bool:
        return self in (Genre.FOLLOW_UP, Genre.INSTRUCTION)


class Manner(StrEnum):
    """How a later text's job stands to those that there are."""

    MORE = "mas"
    INSTEAD = "envez"
    """The job takes the place of a rival that is not named: "mejor un vestidor"."""
    ONLY = "solo"


class Move(StrEnum):
    RISE = "sube"
    CUT = "baja"
    DISCOUNT = "descuento"
    TOTAL = "total"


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
class Price:
    cents: int
    source: TextSource
    lump: bool = False
    """Whether the price is for the whole quantity, and not for one unit."""
    taxed: bool = False
    """Whether the price is said to include the tax."""
    bare: bool = False
    """No word says whether it is of one unit or of all: "enlucir 40 m2 720"."""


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
    """The room's first mention."""
    count: Stated[int] | None = None
    """How many of its kind the home has."""
    m2: Stated[Decimal] | None = None
    """The area of each room, where there are several."""
    sides: tuple[Decimal, Decimal] | None = None
    """Where `m2` was said as length by width."""
    height: Stated[Decimal] | None = None
    calidad: Stated[Calidad] | None = None
    singled_out: bool = False
    """The words say which of its kind it is: "el baño principal", but not "el baño"."""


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
    """Whether the job is discarded because the existing thing stays: "la bañera se queda"."""
    price: Price | None = None
    manner: Manner | None = None


@dataclass(frozen=True, slots=True)
class PricedThing:
    """Something that no recipe covers, with the firm's price for it."""

    source: TextSource
    price: Price
    quantity: Stated[Decimal] | None = None
    unidad: Unidad = Unidad.UD


@dataclass(frozen=True, slots=True)
class PriceMove:
    """The firm moves the prices of the whole quote, or of one job."""

    move: Move
    value: Decimal
    """Euros, or a percentage."""
    source: TextSource
    percent: bool = False
    taxed: bool = False
    on_top: bool = False
    """A discount is in addition to the one that there is."""
    job: Actuacion | None = None
    partial: bool = False
    """It is said of something in particular: its `job`, or else a thing that only the quote can tell."""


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
    """The quality of the job as a whole. A quality said of a room is kept with that room."""
    urgencia: Stated[Urgencia] | None = None
    target: Stated[int] | None = None
    """In cents."""
    m2: Stated[Decimal] | None = None
    """The size of the declared room: one said of no room, or of that one."""
    height: Stated[Decimal] | None = None
    """A ceiling height said of no room, or of the whole home."""
    unpriced: tuple[TextSource, ...] = ()
    """What is asked for and no recipe covers."""
    priced: tuple[PricedThing, ...] = ()
    price_moves: tuple[PriceMove, ...] = ()
    dropped: tuple[TextSource, ...] = ()
    """What a later text takes out of the quote and no recipe names: a line, by its own words."""
    clauses: tuple[TextSource, ...] = ()
    """A later text's clauses that say anything, kept to tell which were not understood."""
    unknown: tuple[TextSource, ...] = ()
    """Content words that the lexicon does not know, for the workbench's queue."""
