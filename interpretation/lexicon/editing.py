"""Every change that a person makes to a lexicon: checked, recorded and reversible."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass
from typing import Self

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction

from interpretation.lexicon.entries import Domain, Entry, Lexicon
from interpretation.lexicon.meanings import Meanings, tidy
from interpretation.lexicon.models import LexiconEntry, Revision, SavedEdit, search_key
from interpretation.lexicon.shelves import Shelf
from interpretation.lexicon.store import current_lexicon, overlay
from plano.firms.models import Firm

MAX_ENTRIES = 50_000


@dataclass(frozen=True)
class Edit:
    """Rewording an entry removes one and adds another."""

    added: tuple[Entry, ...] = ()
    removed: tuple[Entry, ...] = ()

    @classmethod
    def of(cls, change: SavedEdit) -> Self:
        return cls(tuple(Entry(*row) for row in change.added), tuple(Entry(*row) for row in change.removed))

    def __bool__(self) -> bool:
        return bool(self.added or self.removed)

    def inverse(self) -> "Edit":
        return Edit(self.removed, self.added)

    def on(self, entries: Iterable[Entry]) -> "Edit":
        """The part that would change these entries: no repeat of one of them, however it is spelled."""
        present = set(entries)
        removed = present.intersection(self.removed).difference(self.added)
        meant = {(entry.kind, entry.value) for entry in self.added}
        seen = {_identity(entry) for entry in present - removed if (entry.kind, entry.value) in meant}
        added = []
        for entry in self.added:
            if _identity(entry) not in seen:
                seen.add(_identity(entry))
                added.append(entry)
        return Edit(tuple(added), tuple(entry for entry in dict.fromkeys(self.removed) if entry in removed))

    def applied(self, entries: Iterable[Entry]) -> set[Entry]:
        return set(entries).difference(self.removed).union(self.added)


def _identity(entry: Entry) -> tuple[str, str, str]:
    return entry.kind, entry.value, search_key(entry.phrase)


def lexicon_after(shelf: Shelf, edit: Edit) -> Lexicon:
    """What the shelf's owner would read with, were the edit saved."""
    shared = current_lexicon(shelf.domain)
    return overlay(shared, edit.applied(shelf.entries())) if shelf.firm else shared.edited(edit.added, edit.removed)


@transaction.atomic
def save(
    shelf: Shelf, user: User | None, edit: Edit, note: str = "", undoes: SavedEdit | None = None
) -> SavedEdit | None:
    """Returns None where there was nothing to change, and raises ValidationError for an entry that cannot be."""
    _lock(shelf)
    stored = {Entry(*row): pk for pk, *row in shelf.rows(LexiconEntry).values_list("pk", "kind", "value", "phrase")}
    edit = edit.on(stored)
    if not edit:
        return None
    if len(stored) + len(edit.added) - len(edit.removed) > MAX_ENTRIES:
        raise ValidationError(f"Un vocabulario admite {MAX_ENTRIES} entradas como mucho.")
    meanings = Meanings(shelf.domain, shelf.firm)
    for entry in edit.added:
        meanings.check(entry)
    shelf.rows(LexiconEntry).filter(pk__in=[stored[entry] for entry in edit.removed]).delete()
    shelf.add(edit.added)
    return shelf.rows(SavedEdit).create(
        domain=shelf.domain,
        firm=shelf.firm,
        user=user,
        note=note,
        undoes=undoes,
        added=[astuple(entry) for entry in edit.added],
        removed=[astuple(entry) for entry in edit.removed],
    )


@transaction.atomic
def undo(change: SavedEdit, user: User | None) -> SavedEdit:
    """Refuses once a later change has touched the same entries, rather than undo half or bury that one."""
    shelf, edit = Shelf(Domain(change.domain), change.firm), Edit.of(change)
    _lock(shelf)
    if shelf.rows(SavedEdit).filter(undoes=change).exists():
        raise ValidationError("Ese cambio ya está deshecho.")
    intact = set(edit.added) <= set(shelf.entries())
    if intact and (undoing := save(shelf, user, edit.inverse(), "Cambio deshecho", undoes=change)):
        return undoing
    raise ValidationError("Esas entradas han cambiado después. Deshaz antes los cambios más recientes.")


def teach(firm: Firm, user: User | None, kind: str, value: str, phrases: Iterable[str]) -> SavedEdit | None:
    """Makes each phrase mean `value` for this firm. Blank and repeated ones are skipped; a bad one saves none."""
    entries = tuple(Entry(kind, value, phrase) for phrase in map(tidy, phrases) if phrase)
    return save(Shelf(Domain.REFORMA, firm), user, Edit(added=entries))


def _lock(shelf: Shelf) -> None:
    """Two editors of one shelf take turns."""
    Revision.objects.select_for_update().get_or_create(domain=shelf.domain, firm=shelf.firm)
