"""Entries that give one phrase two meanings. They are warned of, not refused: "madera" is a floor and a worktop."""

from collections.abc import Iterator
from dataclasses import dataclass

from interpretation.lexicon.editing import Edit
from interpretation.lexicon.entries import Entry, Lexicon
from interpretation.lexicon.meanings import is_grammar
from interpretation.lexicon.models import search_key
from interpretation.lexicon.shelves import Shelf
from interpretation.lexicon.store import by_phrase, current_lexicon

UNPRICED = ("pieza", "objeto")
"""The kind and value of the things that nothing prices yet. To give one a meaning is what teaching is for."""


@dataclass(frozen=True)
class Conflict:
    entry: Entry
    other: Entry
    replaces: bool
    """Whether `entry` is a firm's and `other` the shared one that it beats. Otherwise both stay in force."""


def conflicts(shelf: Shelf, edit: Edit) -> Iterator[Conflict]:
    """What else the added phrases would mean: on the shelf, within the edit, or for everyone else."""
    beside = by_phrase(Lexicon.of(edit.applied(shelf.entries())))
    beneath = current_lexicon(shelf.domain).derive(by_phrase) if shelf.firm else {}
    return (
        Conflict(entry, other, replaces=index is beneath and not is_grammar(shelf.domain, other))
        for entry in edit.added
        for index in (beside, beneath)
        for other in index.get(search_key(entry.phrase), ())
        if (other.kind, other.value) != (entry.kind, entry.value) and (other.kind, other.value) != UNPRICED
    )
