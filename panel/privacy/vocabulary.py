"""A surname can reach a firm's vocabulary: taught from the queue as a word to ignore, or in a phrase off its lead."""

from collections.abc import Sequence

from django.contrib.admin.models import LogEntry

from interpretation.lexicon.entries import IGNORE, Domain, Entry, Lexicon
from interpretation.lexicon.models import LexiconEntry, SavedEdit, search_key
from interpretation.lexicon.shelves import Shelf
from interpretation.lexicon.store import current_lexicon
from plano.firms.models import Firm
from voice.leads.models import Lead

SHORTEST_WORD = 3


def forget_names(firm: Firm, leads: Sequence[Lead]) -> None:
    """Takes these people's names out of the firm's vocabulary.

    Anyone can give any name, so a trade phrase goes only if it was taught from that person's own lead.
    """
    shelf = Shelf(Domain.REFORMA, firm)
    changes = list(shelf.rows(SavedEdit))
    if not changes:
        return
    names = _identifying_words(leads)
    own_notes = tuple(f": {lead}" for lead in leads)
    personal = {
        entry
        for change in changes
        for entry in (Entry(*row) for row in change.added)
        if (entry.kind == IGNORE or change.note.endswith(own_notes)) and names & set(search_key(entry.phrase).split())
    }
    for entry in personal:
        shelf.rows(LexiconEntry).filter(kind=entry.kind, value=entry.value, phrase=entry.phrase).delete()
        LogEntry.objects.filter(content_type__app_label="lexicon", object_repr=entry.phrase).update(object_repr="")
    for change in changes:
        added, removed = (
            [row for row in rows if Entry(*row) not in personal] for rows in (change.added, change.removed)
        )
        if (added, removed) != (change.added, change.removed):
            shelf.rows(SavedEdit).filter(pk=change.pk).update(added=added, removed=removed, note="Datos borrados")


def _identifying_words(leads: Sequence[Lead]) -> set[str]:
    """The words that identify these people, less those that are trade words too, as Blanco and Roble are."""
    details = (f"{lead.name} {lead.phone[-9:]} {lead.nif} {lead.email.partition('@')[0]}" for lead in leads)
    words = {word for text in details for word in search_key(text).split() if len(word) >= SHORTEST_WORD}
    return words - current_lexicon(Domain.REFORMA).derive(_words_of)


def _words_of(lexicon: Lexicon) -> set[str]:
    return {word for entry in lexicon.entries for word in search_key(entry.phrase).split()}
