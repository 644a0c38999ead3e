"""What a sentence is parsed into: nouns, and the predicates that say something of them."""

from enum import StrEnum, auto

from voice.preferences.reading.terms import Term


class Act(StrEnum):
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


WANT, CHANGE, REFUSE, REMOVE, KEEP, HAVE, FAULT, MENTION, DOUBT, CORRECT = Act
WISHES = frozenset({WANT, CHANGE})
THERE = frozenset({HAVE, FAULT, KEEP})
COPULAS = frozenset({"ser", "estar", "era"})
BREAKS = frozenset({"coma", "punto", "y", "o", "ni", "pero", "que", "causa", "giro", "basta", "si"})
"""The links that part two units."""


class Noun:
    """The parser sets what the constructor takes. Later steps find out the rest, which begins as written here."""

    def __init__(self, at: int, term: Term, role: str, links: set[str], breaks: frozenset[str], sentence: int) -> None:
        self.at = at
        """Its place among the units."""
        self.term = term
        self.role = role
        self.value = term.value
        self.links = links
        """The roles of the small words and pauses since the unit before."""
        self.breaks = breaks
        """Those of them that part it from that unit."""
        self.sentence = sentence
        self.root = self
        """The head of its phrase: "encimera", for the "mármol" of "encimera de mármol"."""

    # Its phrase
    prep = ""
    det = ""
    article = ""
    count: int | None = None
    opening: int | None = None
    """The token that its determiner begins at."""
    host: "Noun | None" = None
    """The noun just before it."""
    definite = False
    fresh = False
    """Called new."""
    old = False
    qualified = False
    """Whether the phrase says what sort it is."""
    owned = False
    """Whether it belongs to something that is no part of a home: "la chimenea de la fábrica"."""
    closed = False
    """Whether nothing but its own phrase follows it in its clause."""
    adjectival = False
    """An element named by a bare adjective: "exenta", "correderas"."""
    after_verb = False

    # What is said of it
    act: Act | None = None
    governed = False
    """Whether its act was said of it, rather than carried over from a neighbour."""
    doubted = False
    corrects = False
    """Whether it comes instead of something said before."""
    obscure = False
    """Whether something that was not understood is said of it."""
    requested = False
    """Whether a main clause asks for it."""
    installed = False
    """Whether it is the object of a verb such as "instalar"."""
    wishful = False
    """Whether a verb of wishing comes earlier in its sentence."""
    judged_by: "Predicate | None" = None
    """The predicate that gave it its act."""
    wished_by: "Predicate | None" = None
    """The last predicate that asked for it."""
    sound = False
    """Said to be in good condition."""
    place: "Noun | None" = None
    """The surface that a later clause puts it on: "lo quiero en las paredes"."""
    room = ""
    rooms: "tuple[Noun, ...]" = ()
    """The nouns that name the rooms that it is said of; `room` is the value of the first."""

    @property
    def repaired(self) -> bool:
        return self.judged_by is not None and self.judged_by.cue == "reparar" and not self.judged_by.negated


class Predicate:
    """A chain of verbs with its negation and pronouns ("no la queremos quitar"), or a comment ("ni hablar")."""

    def __init__(self, term: Term, links: set[str], breaks: frozenset[str], sentence: int) -> None:
        self.term = term
        self.links = links
        self.breaks = breaks
        self.sentence = sentence

    cue = ""
    """The lexicon's value for the verb that decides."""
    outer = ""
    """The same for the first: "querer", in "quiero subir"."""
    verb: Term | None = None
    """The last verb."""
    act: Act | None = None
    comment = False
    negated = False
    finite = True
    past = False
    plural = False
    heading = False
    """Whether it opens a sentence and a colon follows."""
    lead = ""
    """The word of its first verb."""
    reflexive = False
    pronoun = ""

    topic: "Noun | None" = None
    """The phrase that it comes straight after."""
    object: "Noun | None" = None
    """The noun that comes straight after it."""
    about: "Noun | None" = None
    """The earlier noun that it turned out to speak of."""

    @property
    def neuter(self) -> bool:
        return self.pronoun in ("eso", "esto", "ello", "ambos")

    @property
    def hedged(self) -> bool:
        """Whether it is anything but the speaker's plain "quiero": "me encantaría", "quería", "quiere"."""
        return (self.outer == "querer" and not self.lead.endswith(("o", "emos", "amos"))) or self.lead.endswith("iamos")

    @property
    def aside(self) -> bool:
        """Whether it is a relative clause or a reason."""
        return "que" in self.breaks or "causa" in self.breaks


Unit = Noun | Predicate
