"""What a customer's text says, before anything is priced."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import Generic, TypeVar

from interpretation.text.evidence import TextSource
from plano.budget.vocabulary import Calidad, Categoria, TipoReforma, Urgencia

T = TypeVar("T")

UNPRICED = "por_valorar"
"""In `Wishes.only`: the job is limited to something that nothing prices ("solo quiero un toldo")."""
WHOLE = "todo"
"""In `Wishes.only` and `Wishes.without`: all the work of the wish's room ("la cocina no se toca")."""
NOTHING_ELSE = "nada_mas"
"""In `Wishes.only`: the rooms with no limit of their own are not part of the job ("solo el suelo del salón")."""
SUPPLIED = "material."
"""In `Wishes.without`, before a work or a fixture, and its material if one is said: the client brings that."""


class Stance(StrEnum):
    WANTED = "wanted"
    DOUBTED = "doubted"
    DISCARDED = "discarded"
    """Ruled out, already there, or to be kept."""


@dataclass(frozen=True, slots=True)
class Wish:
    """The customer's last word on one thing: corrections and repeats are already settled."""

    value: str
    source: TextSource
    stance: Stance = Stance.WANTED
    room: TipoReforma | None = None
    """The room that it was said of, if any."""
    count: int | None = None
    """The count that was said, if any. "Una ventana" is 1; "ventanas" says none."""
    surface: Categoria | None = None
    """What a material or a finish goes on."""
    rooms: tuple[TipoReforma, ...] = ()
    """All the rooms that an element was said of, where there are several. A material is one wish for each."""
    each_room: bool = False
    """Whether an element goes in every room of a sort, with no count said: "armarios en los dormitorios"."""


@dataclass(frozen=True, slots=True)
class Stated(Generic[T]):
    value: T
    source: TextSource
    room: TipoReforma | None = None
    """The room that an area was said of."""


@dataclass(frozen=True, slots=True)
class Wishes:
    """Each tuple is in the order of the text."""

    elements: tuple[Wish, ...] = ()
    materials: tuple[Wish, ...] = ()
    finishes: tuple[Wish, ...] = ()
    """Ways of laying a material, such as `espiga`."""
    conditions: tuple[Wish, ...] = ()
    """Circumstances of the site, such as `sin_ascensor`."""
    styles: tuple[Wish, ...] = ()
    moods: tuple[Wish, ...] = ()
    """Colour and mood words."""
    structural: tuple[Wish, ...] = ()
    """Values of `ObraEstructural`."""
    only: tuple[Wish, ...] = ()
    """What the job is limited to: values of `Trabajo` or `ObraEstructural`, element keys, or those above."""
    without: tuple[Wish, ...] = ()
    """What the job leaves out: values of `Trabajo`, `WHOLE`, fixtures such as `inodoro`, or `SUPPLIED` ones."""
    works: tuple[Wish, ...] = ()
    """Values of `Trabajo` that are plainly asked for: "cambiar también el suelo", "sí queremos pintar"."""
    calidad: Stated[Calidad] | None = None
    urgencia: Stated[Urgencia] | None = None
    target: Stated[int] | None = None
    """In cents."""
    m2: Stated[Decimal] | None = None
    """The size of the job itself: one said of no room, or of the room that the job is."""
    areas: tuple[Stated[Decimal], ...] = ()
    """The sizes that are said of a room, each with its room."""
    unpriced: tuple[TextSource, ...] = ()
    """Things that are asked for and that no entry names."""
    unknown: tuple[TextSource, ...] = ()
    """Content words that the lexicon does not know, for the workbench's queue."""
