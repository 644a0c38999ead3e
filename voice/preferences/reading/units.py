"""What a sentence is parsed into: nouns, and the predicates that say something of them."""

from dataclasses import dataclass, field
from enum import Enum, auto

from voice.preferences.reading.terms import Term


class Act(Enum):
    """What the customer does in speaking of a thing."""

    WANT = auto()
    CHANGE = auto()
    """Wants a new one in its place."""
    REFUSE = auto()
    REMOVE = auto()
    KEEP = auto()
    HAVE = auto()
    FAULT = auto()
    """Has one, and complains of it."""
    MENTION = auto()
    """Uses it, lacks it, saw it, was offered it."""
    DOUBT = auto()
    CORRECT = auto()


WISHES = frozenset({Act.WANT, Act.CHANGE})
THERE = frozenset({Act.HAVE, Act.FAULT, Act.KEEP})


@dataclass(slots=True, eq=False)
class Noun:
    term: Term
    role: str
    links: set[str]
    """The roles of the small words and pauses since the unit before."""
    sentence: int
    prep: str = ""
    det: str = ""
    article: str = ""
    count: int | None = None
    opening: int = 0
    """The token that it begins at, with its determiner."""
    fresh: bool = False
    """Called new."""
    old: bool = False
    root: "Noun" = field(init=False)
    """The head of its phrase: "encimera", for the "mármol" of "encimera de mármol"."""
    host: "Noun | None" = None
    """The noun just before it in that phrase."""
    act: Act | None = None
    governed: bool = False
    """Whether its act was said of it, rather than carried over from a neighbour."""
    requested: bool = False
    """Whether a main clause asks for it."""
    installed: bool = False
    """Whether it is the object of a verb such as "instalar"."""
    sound: bool = False
    """Said to be in good condition."""
    doubted: bool = False
    corrects: bool = False
    """Whether it comes instead of something said before."""
    obscure: bool = False
    """Whether something that was not understood is said of it."""
    place: "Noun | None" = None
    """The surface that a later clause puts it on: "lo quiero en las paredes"."""
    wishful: bool = False
    """Whether a verb of wishing comes earlier in its sentence."""
    former: bool = False
    """Wanted "al principio", and so dropped if a "pero" follows."""
    after_verb: bool = False
    owned: bool = False
    """Whether it belongs to something outside the home's vocabulary: "la chimenea de la fábrica"."""
    qualified: bool = False
    """Whether its phrase says what sort it is."""
    closed: bool = False
    """Whether nothing but its own phrase follows it in its clause."""
    room: str = ""

    def __post_init__(self) -> None:
        self.root = self

    @property
    def value(self) -> str:
        return self.term.value

    @property
    def definite(self) -> bool:
        return self.det in ("definido", "posesivo", "demostrativo")


@dataclass(slots=True, eq=False)
class Predicate:
    """A chain of verbs with its negation and pronouns ("no la queremos quitar"), or a comment ("ni hablar")."""

    term: Term
    links: set[str]
    sentence: int
    verb: Term | None = None
    """The last verb of the chain."""
    about: Noun | None = None
    """The earlier noun that it turned out to speak of."""
    cue: str = ""
    """The lexicon's value for the verb that decides."""
    act: Act | None = None
    comment: bool = False
    negated: bool = False
    outer: str = ""
    """The same for the first: "querer", in "quiero subir"."""
    finite: bool = True
    past: bool = False
    pronoun: str = ""

    @property
    def neuter(self) -> bool:
        return self.pronoun in ("eso", "esto", "ello")


Unit = Noun | Predicate

BREAKS = frozenset({"coma", "punto", "y", "o", "ni", "pero", "que", "causa", "giro", "basta", "si"})
"""The links that part two units."""
