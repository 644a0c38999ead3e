"""Changes that a person has confirmed. They are replayed over each new reading of the text, so they outlive it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

from interpretation.lexicon.entries import Lexicon
from interpretation.text.evidence import TextSource
from plano.budget.prices import PriceBook
from plano.budget.vocabulary import Calidad
from plano.budget.wire import Json
from voice.preferences.revision import at_quality, completed, still_priced, without
from voice.preferences.shapes import AbstractedPreferences, RawCallData


@dataclass(frozen=True, slots=True)
class Change:
    op: str
    """`set`, `clear` or `remove`, as in the interpretation contract."""
    param: str
    """A key of `AbstractedPreferences` on the wire."""
    value: Any = None
    source: TextSource | None = None
    """None where it was made with a control."""

    @classmethod
    def from_wire(cls, data: Json) -> Self:
        source = data.get("source")
        return cls(data["op"], data["param"], data.get("value"), source and TextSource.from_wire(source))

    def to_wire(self) -> Json:
        return {
            "op": self.op,
            "param": self.param,
            "value": self.value,
            "source": self.source and self.source.to_wire(),
        }


def amended(
    prefs: AbstractedPreferences, changes: Iterable[Change], raw: RawCallData, lexicon: Lexicon, book: PriceBook
) -> AbstractedPreferences:
    prefs, changes = still_priced(prefs, book), list(changes)
    for change in changes:
        if change.op == "set" and change.param == "calidadGlobal":
            prefs = at_quality(prefs, Calidad(change.value), lexicon, book)
        elif change.op == "remove":
            prefs = without(prefs, change.param, change.value, raw)
            if change.param == "calidadGlobal":
                prefs = at_quality(prefs, prefs.calidad_global, lexicon, book)
    return completed(prefs, raw, lexicon, book) if changes else prefs
