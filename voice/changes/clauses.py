"""Pure: a request's words, cut once into clauses for all that reads them."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from interpretation.text.clauses import split_clauses
from interpretation.text.evidence import TextSource
from interpretation.text.quantities import Quantity, read_quantities
from interpretation.text.tokens import MARK, tokenize
from voice.changes.words import WORDS


@dataclass(frozen=True, slots=True)
class Clause:
    source: TextSource
    """Without the word that opens it."""
    words: frozenset[str]
    content: tuple[str, ...]
    """Its words in order, without marks and filler."""

    @property
    def takes_out(self) -> bool:
        """Two removers ("no quites") cancel out."""
        return sum(word in WORDS["removers"] for word in self.content) == 1

    @property
    def keeps(self) -> bool:
        """ "No quites" asks for things to stay as they are."""
        return any(
            one == "no" and other != "no" and other in WORDS["removers"] for one, other in pairwise(self.content)
        )

    @property
    def asks(self) -> bool:
        """Not the courtesies, nor the "añade" that "también" parts from its object."""
        return any(word not in WORDS["more"] for word in self.content)

    @property
    def narrows(self) -> bool:
        """ "Solo pintar", but not "solo añade un grifo" nor "no solo pintar"."""
        return self.says("only") and not (self.says("more") or self.says("removers"))

    def says(self, sort: str) -> bool:
        return not self.words.isdisjoint(WORDS[sort])

    def overlaps(self, other: TextSource | Quantity) -> bool:
        return other.start < self.source.end and self.source.start < other.end


class Request:
    def __init__(self, text: str) -> None:
        self.text, self.tokens = text, tokenize(text)
        self.words = [token.text for token in self.tokens]
        self.clauses = [
            self._clause(places)
            for places in split_clauses(self.words, WORDS["openers"])
            if len(places) > 1 or self.words[places[0]] not in WORDS["openers"]
        ]

    @cached_property
    def figures(self) -> list[Quantity]:
        return read_quantities(self.text, self.tokens, "es-ES")

    def clause_at(self, source: TextSource) -> Clause:
        return next((clause for clause in self.clauses if clause.overlaps(source)), Clause(source, frozenset(), ()))

    def _clause(self, places: range) -> Clause:
        first = places.start + (self.words[places.start] in WORDS["openers"])
        said = self.tokens[first : places.stop]
        content = (token.text for token in said if token.kind != MARK and token.text not in WORDS["filler"])
        source = TextSource.cite(self.text, said[0].start, said[-1].end, "concepto")
        return Clause(source, frozenset(t.text for t in said), tuple(content))
