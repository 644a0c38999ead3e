"""Terms: the words and phrases of a text, in a chain that each step of the parse joins into larger ones.

A term's tags are the kinds and values that the lexicon gives its phrase, or else what the parse made of it:
`unknown`, `number`, `ordinal`, `pause`, `stop`, `located`, `count`, `area`, `amount`, `position`.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cache, cached_property
from typing import Any

from interpretation.lexicon.entries import Entry
from interpretation.text.quantities import Quantity

Tags = frozenset[str]

DESCRIPTION_TERMS = 28


@cache
def tags(names: str) -> Tags:
    return frozenset(names.split())


class Mood(Enum):
    WANTED = "wanted"
    REFUSED = "refused"
    """As in "sin alberca"."""
    DROPPED = "dropped"
    """As in "quita la alberca", "el precio no importa"."""
    OUT_OF_SCOPE = "out of scope"
    """As in "agéndame una visita a la casa"."""
    ASIDE = "aside"
    """As in "vivo en Toluca": said of the speaker."""


_WANTED = Mood.WANTED


@dataclass(slots=True, eq=False)
class Term:
    word: str
    tags: Tags
    entries: Mapping[str, Entry]
    start: int
    end: int
    before: "Term" = field(init=False, repr=False)
    after: "Term" = field(init=False, repr=False)
    quantity: Quantity | None = None
    high: Quantity | None = None
    """The upper end, where `quantity` opens a range."""
    is_either: bool = False
    """Whether the two figures are alternatives ("5 o 6 mil") rather than the ends of a range."""
    param: str | None = None
    value: Any = None
    bound: str | None = None
    """`at_most`, `at_least`, or the comparatives `under` and `over`, which a negation turns around."""
    step: int = 0
    """1 or -1 where the figure is said as a difference: "2 mil más de presupuesto"."""
    period: "Term | None" = None
    """The words that say how often an amount is paid."""
    rank: int = 0
    """Of two terms that give one param, the higher is the surer."""
    mood: Mood = Mood.WANTED
    governor: "Term | None" = None
    """The word that set the mood."""
    is_respelled: bool = False
    is_joined: bool = False

    def has(self, names: Tags) -> bool:
        return not names.isdisjoint(self.tags)

    def back(self, over: Tags, reach: int = 5) -> "Term":
        """The nearest earlier term that has none of these tags."""
        term = self.before
        while reach and not over.isdisjoint(term.tags):
            term, reach = term.before, reach - 1
        return term

    def ahead(self, over: Tags, reach: int = 5) -> "Term":
        term = self.after
        while reach and not over.isdisjoint(term.tags):
            term, reach = term.after, reach - 1
        return term

    def preceding(self, reach: int) -> Iterator["Term"]:
        """The terms before it in its clause, nearest first."""
        term = self.before
        while reach and BREAKS.isdisjoint(term.tags):
            yield term
            term, reach = term.before, reach - 1

    def following(self, reach: int) -> Iterator["Term"]:
        term = self.after
        while reach and BREAKS.isdisjoint(term.tags):
            yield term
            term, reach = term.after, reach - 1


BREAKS = tags("pause stop but")
ARTICLES = tags("definite indefinite")
DETERMINERS = ARTICLES | tags("possessive demonstrative")

EDGE = Term("", tags("stop edge"), {}, 0, 0)
"""What lies before the first term and after the last. Every parse shares it, so nothing writes to it."""
EDGE.before = EDGE.after = EDGE


class Parse:
    def __init__(self, text: str, terms: list[Term], amenities_by_word: Mapping[str, Sequence[Entry]]) -> None:
        """Each of the terms already knows the one before it."""
        self.amenities_by_word = amenities_by_word
        self.text, self.terms, self.has_joins = text, terms, False
        self.length = len(terms)
        held: set[str] = set()
        after = EDGE
        for term in reversed(terms):
            term.after, after = after, term
            held |= term.tags
        self.tags = held
        """Every tag that a term has or had: a step that finds none of its own has nothing to do."""

    def sweep(self) -> None:
        """Forgets the terms that were joined into others."""
        self.terms, self.has_joins = [term for term in self.terms if not term.is_joined], False

    @property
    def is_description(self) -> bool:
        """Whether the text is long and full of particulars, like a pasted listing. Ask once the parse is complete."""
        return self.length >= DESCRIPTION_TERMS and self._is_full_of_particulars

    @property
    def is_listing(self) -> bool:
        """Whether the text is a description that does not open by asking for the property."""
        return self.is_description and not self._opens_with_a_request

    @cached_property
    def _opens_with_a_request(self) -> bool:
        opening = self.having(tags("want seek offer count"))
        return bool(opening) and opening[0].has(tags("want seek")) and "offer" not in opening[0].after.tags

    @cached_property
    def _is_full_of_particulars(self) -> bool:
        particulars = tags("propertyType operationType located count area amount desiredAmenities")
        return len(self.terms) >= DESCRIPTION_TERMS and len(self.having(particulars)) > 3

    def having(self, names: Tags) -> list[Term]:
        if names.isdisjoint(self.tags):
            return []
        return [term for term in self.terms if not names.isdisjoint(term.tags)]

    def wanted(self, names: Tags) -> list[Term]:
        if names.isdisjoint(self.tags):
            return []
        return [term for term in self.terms if not names.isdisjoint(term.tags) and term.mood is _WANTED]

    def typed(self, term: Term) -> str:
        return self.text[term.start : term.end]

    def retag(self, term: Term, names: Tags) -> None:
        term.tags = names
        self.tags |= names

    def join(self, term: Term, other: Term, names: Tags | None = None) -> None:
        """`term` takes in everything as far as `other`, on either side of it."""
        while other is not term and not other.is_joined:
            self.unlink(term.after if other.start > term.start else term.before)
        if other.start < term.start:
            term.start = other.start
        if other.end > term.end:
            term.end = other.end
        if other.entries and other is not term:
            term.entries = {**other.entries, **term.entries}
        if names is not None:
            self.retag(term, names)

    def unlink(self, term: Term) -> None:
        term.is_joined = self.has_joins = True
        if term.before is not EDGE:
            term.before.after = term.after
        if term.after is not EDGE:
            term.after.before = term.before
