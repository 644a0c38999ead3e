"""A reading on its way to becoming a result."""

from dataclasses import dataclass, field
from decimal import Decimal
from itertools import takewhile
from typing import Any

from interpretation.realestate.parse.terms import Term
from interpretation.text.quantities.words import UNITS
from interpretation.text.tokens import tokenize
from plano.api.json_values import Json

UNKNOWN, UNSUPPORTED = "UNKNOWN_TERM", "UNSUPPORTED_FIELD"
NEGATION, OUT_OF_SCOPE_REQUEST = "NEGATION_NOT_REPRESENTABLE", "OUT_OF_SCOPE_REQUEST"
LARGEST_FIGURE = 10**15


@dataclass(slots=True)
class Sourced:
    value: Any
    source: Json
    terms: tuple[Term, ...] = ()
    """Those that it was read from, if it comes from the text."""


@dataclass(slots=True)
class Draft:
    text: str
    values: dict[str, Sourced] = field(default_factory=dict)
    cleared: dict[str, Json] = field(default_factory=dict)
    """Each withdrawn param, with its source."""
    removed: dict[str, Json] = field(default_factory=dict)
    """Each withdrawn amenity, with its source."""
    missing: dict[str, tuple[Term, ...]] = field(default_factory=dict)
    """Each param to ask for, with the words that raise the question."""
    ambiguities: list[Json] = field(default_factory=list)
    unparsed: list[tuple[int, int, str]] = field(default_factory=list)
    read: set[Term] = field(default_factory=set)
    """The terms that some rule has used."""
    settled: list[tuple[int, int]] = field(default_factory=list)
    """The spans of words that a control has answered, or that repeat what the active search holds."""

    def cite(self, rule: str, *terms: Term) -> Json:
        return self._source(rule, terms)

    def _source(self, rule: str, terms: tuple[Term, ...]) -> Json:
        self.read.update(terms)
        start, end = _span(terms) if len(terms) > 1 else (terms[0].start, terms[0].end)
        return {"kind": "text", "span": {"start": start, "end": end}, "matched": self.text[start:end], "rule": rule}

    def state(self, param: str, value: Any, rule: str, *terms: Term) -> None:
        self.values[param] = Sourced(
            plain(value) if type(value) is Decimal else value, self._source(rule, terms), terms
        )

    def ask(self, param: str, *terms: Term) -> None:
        self.read.update(terms)
        self.missing[param] = (*self.missing.get(param, ()), *terms)

    def settle(self, param: str) -> None:
        """Takes back a value that is known from elsewhere, without reporting its words as unparsed."""
        self.settled += [(term.start, term.end) for term in self.values.pop(param).terms]

    def doubt(self, options: list[tuple[str, Any]], *terms: Term) -> None:
        self.read.update(terms)
        listed = [{"param": param, "value": plain(value)} for param, value in options]
        self.ambiguities.append(self.fragment(*_span(terms)) | {"options": listed})

    def leave(self, reason: str, *terms: Term) -> None:
        self.read.update(terms)
        self.unparsed.append((*_span(terms), reason))

    def leave_the_upper_end(self, term: Term) -> None:
        """Reports the end of a range that its param cannot hold: the "120" of "de 80 a 120 metros"."""
        if term.high and not term.is_either:
            start, words = term.high.start, tokenize(self.text[term.high.start : term.high.end])
            figure = list(takewhile(lambda word: word.text not in UNITS, words)) or words
            self.unparsed.append((start, start + figure[-1].end, UNSUPPORTED))

    def withdraw(self, param: str) -> None:
        """Takes back a value that has no place in the result, and reports its words."""
        source = self.values.pop(param).source
        if source["kind"] == "text":
            self.unparsed.append((source["span"]["start"], source["span"]["end"], UNSUPPORTED))

    def fragment(self, start: int, end: int) -> Json:
        return {"span": {"start": start, "end": end}, "matched": self.text[start:end]}

    def held_characters(self) -> bytearray:
        """1 for each character of the text that is settled, or in the span of a value, a doubt or a leftover."""
        sources = [each.source for each in self.values.values()]
        sources += [*self.cleared.values(), *self.removed.values(), *self.ambiguities]
        spans = {(each["span"]["start"], each["span"]["end"]) for each in sources if "span" in each}
        spans.update(self.settled, (fragment[:2] for fragment in self.unparsed))
        held = bytearray(len(self.text))
        for start, end in spans:
            held[start:end] = b"\1" * (end - start)
        return held

    def plain_values(self) -> Json:
        return {param: stated.value for param, stated in self.values.items()}


def plain(value: Any) -> Any:
    """A Decimal as the JSON number that says the same."""
    if isinstance(value, Decimal):
        return int(value) if value == int(value) else float(value)
    return value


def active_figure(active: Json, param: str) -> Decimal:
    """The active search's figure, to reckon with. JSON can hold numbers that no arithmetic should see."""
    return Decimal(str(min(active.get(param, 0), LARGEST_FIGURE)))


def _span(terms: tuple[Term, ...]) -> tuple[int, int]:
    start, end = terms[0].start, terms[0].end
    for term in terms[1:]:
        start, end = min(start, term.start), max(end, term.end)
    return start, end
