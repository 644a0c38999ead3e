"""A shelf is one owner's part of one lexicon: the shared entries of a domain, or a firm's own."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from django.db import connection, transaction
from django.db.models import QuerySet
from django_scopes import scopes_disabled

from interpretation.lexicon.entries import Domain, Entry
from interpretation.lexicon.models import LexiconEntry, Revision, Shelved, search_key
from plano.firms.models import Firm

Row = TypeVar("Row", bound=Shelved)

# The starter lexicon is thousands of rows, and making a model of each would be most of the time it takes to load.
_INSERT = (
    f'INSERT INTO {LexiconEntry._meta.db_table} (domain, firm_id, starter, kind, "value", phrase, "key")'
    " VALUES (%s, %s, %s, %s, %s, %s, %s)"
)


@dataclass(frozen=True)
class Shelf:
    domain: Domain
    firm: Firm | None = None

    def rows(self, model: type[Row]) -> QuerySet[Row]:
        """The shelf names its owner itself, and a firm's scope would hide the shared rows."""
        with scopes_disabled():
            return model._default_manager.filter(domain=self.domain, firm=self.firm)

    def entries(self) -> list[Entry]:
        return [Entry(*row) for row in self.rows(LexiconEntry).order_by().values_list("kind", "value", "phrase")]

    @transaction.atomic
    def add(self, entries: Iterable[Entry], *, starter: bool = False) -> None:
        owner = self.domain.value, self.firm.pk if self.firm else None, starter
        rows = [(*owner, new.kind, new.value, new.phrase, search_key(new.phrase)) for new in entries]
        with connection.cursor() as cursor:
            cursor.executemany(_INSERT, rows)
        Revision.renew([owner[:2]])
