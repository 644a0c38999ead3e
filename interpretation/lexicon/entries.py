"""The lexicon as values: what the pure readers receive in place of the database."""

import hashlib
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from operator import attrgetter
from typing import Any, TypeVar

T = TypeVar("T")
_ORDER = attrgetter("kind", "value", "phrase")


class Domain(StrEnum):
    REFORMA = "reforma"
    INMUEBLE = "inmueble"


IGNORE = "ignorar"
"""The kind of a phrase that means nothing, and hides the shorter phrases inside it."""


@dataclass(frozen=True, slots=True)
class Entry:
    """`phrase` means `value`, a thing of the sort `kind`: "isla central" is the elemento `isla_cocina`."""

    kind: str
    value: str
    phrase: str

    @property
    def rule(self) -> str:
        """How evidence names this entry."""
        return f"{self.kind}.{self.value}:{self.phrase}"


@dataclass(frozen=True, eq=False)
class Lexicon:
    entries: tuple[Entry, ...]
    base: "Lexicon | None" = field(default=None, repr=False)
    """The lexicon that this is a variant of. A reader may build on that one's indexes, and must read the same."""
    _derived: dict[Callable[..., Any], Any] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> "Lexicon":
        """A lexicon of these entries, sorted so that the same ones read alike wherever they came from."""
        return cls(tuple(sorted(set(entries), key=_ORDER)))

    def edited(self, added: Iterable[Entry], removed: Iterable[Entry] = ()) -> "Lexicon":
        """A variant of this lexicon. An entry that is both added and removed stays."""
        new = set(added)
        gone = new.union(removed)
        phrases = {entry.phrase for entry in gone}
        kept = [entry for entry in self.entries if entry.phrase not in phrases or entry not in gone]
        return Lexicon(tuple(sorted([*kept, *new], key=_ORDER)), self.base or self)

    @cached_property
    def version(self) -> str:
        content = json.dumps([entry.rule for entry in self.entries])
        return hashlib.sha256(content.encode()).hexdigest()[:12]

    def derive(self, build: Callable[["Lexicon"], T]) -> T:
        """A reader's own index over these entries, built once and dropped with them."""
        if build not in self._derived:
            self._derived[build] = build(self)
        return self._derived[build]
