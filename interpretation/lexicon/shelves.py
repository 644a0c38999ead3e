"""A shelf is one owner's part of one lexicon: the shared entries of a domain, or a firm's own."""

from dataclasses import dataclass
from typing import TypeVar

from django.db.models import QuerySet
from django_scopes import scopes_disabled

from interpretation.lexicon.entries import Domain, Entry
from interpretation.lexicon.models import LexiconEntry, Shelved
from plano.firms.models import Firm

Row = TypeVar("Row", bound=Shelved)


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

    def add(self, entries: list[Entry], *, starter: bool = False) -> None:
        owner = {"domain": self.domain, "firm": self.firm, "starter": starter}
        rows = (LexiconEntry(kind=new.kind, value=new.value, phrase=new.phrase, **owner) for new in entries)
        self.rows(LexiconEntry).bulk_create(rows)
