"""Who is working on which shelf. The panel and the admin run the same views, each with a bench of its own."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from interpretation.lexicon.editing import Edit
from interpretation.lexicon.entries import Domain, Entry, Lexicon
from interpretation.lexicon.meanings import Meanings
from interpretation.lexicon.shelves import Shelf
from interpretation.lexicon.store import current_lexicon
from voice.leads.models import Lead

ACTIONS = frozenset({"add", "change", "delete"})


@dataclass(frozen=True)
class Described:
    """An entry in the words that people see."""

    phrase: str
    kind: str
    meaning: str


@dataclass(frozen=True)
class Bench:
    shelf: Shelf
    user: User
    frame: str = "panel/base.html"
    namespace: str = "workbench"
    url_args: tuple[str, ...] = ()
    actions: frozenset[str] = ACTIONS
    may_view_leads: bool = True

    @cached_property
    def meanings(self) -> Meanings:
        return Meanings(self.shelf.domain, self.shelf.firm, self.lexicon.entries)

    @cached_property
    def lexicon(self) -> Lexicon:
        return current_lexicon(self.shelf.domain, self.shelf.firm)

    @property
    def reads_leads(self) -> bool:
        """The property lexicon has none to look at: no search is ever stored."""
        return self.shelf.domain is Domain.REFORMA

    @property
    def shows_leads(self) -> bool:
        return self.reads_leads and self.may_view_leads

    def leads(self) -> QuerySet[Lead]:
        """The one way from the workbench to a lead that will be shown."""
        if not self.shows_leads:
            raise PermissionDenied("Hace falta el permiso para ver solicitudes.")
        return self.leads_to_count()

    def leads_to_count(self) -> QuerySet[Lead]:
        return Lead.objects.filter(firm=self.shelf.firm) if self.shelf.firm else Lead.objects.all()

    def require(self, *actions: str) -> None:
        if not self.actions.issuperset(actions):
            raise PermissionDenied("No tienes permiso para hacer este cambio en el vocabulario.")

    def authorize(self, edit: Edit) -> None:
        added, removed = len(edit.added), len(edit.removed)
        needed = {"add": added > removed, "delete": removed > added, "change": added and removed}
        self.require(*(action for action, applies in needed.items() if applies))

    def describe(self, entry: Entry) -> Described:
        return Described(entry.phrase, self.meanings.title(entry.kind), self.meanings.name(entry.kind, entry.value))

    def url(self, page: str, *args: int) -> str:
        return reverse(f"{self.namespace}:{page}", args=[*self.url_args, *args])

    def render(self, request: HttpRequest, template: str, **context: Any) -> HttpResponse:
        return render(request, f"panel/workbench/{template}.html", {"bench": self, **context})
