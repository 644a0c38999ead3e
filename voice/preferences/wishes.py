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


@dataclass(frozen=True, slots=True)
class Stated(Generic[T]):
    value: T
    source: TextSource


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
    """What the job is limited to: values of `Trabajo` or `ObraEstructural`, element keys, or `UNPRICED`."""
    without: tuple[Wish, ...] = ()
    """Values of `Trabajo` that the job leaves out."""
    calidad: Stated[Calidad] | None = None
    urgencia: Stated[Urgencia] | None = None
    target: Stated[int] | None = None
    """In cents."""
    m2: Stated[Decimal] | None = None
    unpriced: tuple[TextSource, ...] = ()
    """Things that are asked for and that no entry names."""
    unknown: tuple[TextSource, ...] = ()
    """Content words that the lexicon does not know, for the workbench's queue."""
