"""The lexicon as values: what the pure readers receive in place of the database."""

import hashlib
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any, TypeVar

T = TypeVar("T")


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
    _derived: dict[Callable[..., Any], Any] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> "Lexicon":
        """A lexicon of these entries, sorted so that the same ones read alike wherever they came from."""
        return cls(tuple(sorted(set(entries), key=lambda entry: (entry.kind, entry.value, entry.phrase))))

    @cached_property
    def version(self) -> str:
        content = json.dumps([entry.rule for entry in self.entries])
        return hashlib.sha256(content.encode()).hexdigest()[:12]

    def derive(self, build: Callable[["Lexicon"], T]) -> T:
        """A reader's own index over these entries, built once and dropped with them."""
        if build not in self._derived:
            self._derived[build] = build(self)
        return self._derived[build]
