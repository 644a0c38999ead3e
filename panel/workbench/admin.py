"""The staff's side: stock lists to search and delete from, and the workbench for everything else."""

from collections import defaultdict
from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib import admin
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import include, path

from interpretation.lexicon import editing
from interpretation.lexicon.entries import Domain, Entry
from interpretation.lexicon.models import DOMAINS, SHARED, FirmEntry, LexiconEntry, search_key
from interpretation.lexicon.shelves import Shelf
from panel.workbench.bench import ACTIONS, Bench
from panel.workbench.pages import PAGES
from plano.firms.models import Firm


class WorkbenchAdmin(admin.ModelAdmin[Any]):
    """A subclass says which shelves it covers, and what each is called in a URL."""

    search_fields = ["key"]
    change_list_template = "panel/workbench/admin_list.html"

    def shelf_named(self, name: str) -> Shelf:
        raise NotImplementedError

    def shelf_titles(self) -> dict[str, str]:
        raise NotImplementedError

    def bench(self, request: HttpRequest, name: str) -> Bench:
        if not self.has_view_permission(request):
            raise PermissionDenied
        user, model = cast(User, request.user), self.opts.model_name
        return Bench(
            self.shelf_named(name),
            user,
            frame="panel/workbench/admin_frame.html",
            namespace=f"admin:{model}",
            url_args=(name,),
            actions=frozenset(action for action in ACTIONS if user.has_perm(f"lexicon.{action}_{model}")),
            may_view_leads=user.has_perm("leads.view_lead"),
        )

    def get_urls(self) -> list[Any]:
        pages = [path(route, self._at_bench(view), name=name) for route, view, name in PAGES]
        return [path("taller/<slug:shelf>/", include((pages, str(self.opts.model_name)))), *super().get_urls()]

    def _at_bench(self, view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
        @wraps(view)
        def seated(request: HttpRequest, shelf: str, **kwargs: Any) -> HttpResponse:
            return view(request, self.bench(request, shelf), **kwargs)

        return self.admin_site.admin_view(seated)

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        shelves = {"shelves": self.shelf_titles(), "workbench": f"admin:{self.opts.model_name}:try"}
        return super().changelist_view(request, shelves | (extra_context or {}))

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        row = self.get_object(request, object_id)
        if row is None:
            raise Http404
        return redirect(self.bench(request, row.firm.slug if row.firm else row.domain).url("edit", row.pk))

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Any], search_term: str) -> Any:
        return queryset.filter(key__contains=search_key(search_term)), False

    def delete_model(self, request: HttpRequest, obj: LexiconEntry) -> None:
        self.delete_queryset(request, self.get_queryset(request).filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        """Through the same service as every edit, so that it is in the history and can be undone."""
        removed: dict[Shelf, list[Entry]] = defaultdict(list)
        for row in queryset.select_related("firm"):
            removed[Shelf(Domain(row.domain), row.firm)].append(row.entry)
        for shelf, entries in removed.items():
            editing.save(shelf, cast(User, request.user), editing.Edit(removed=tuple(entries)))


@admin.register(LexiconEntry)
class SharedEntryAdmin(WorkbenchAdmin):
    list_display = ["phrase", "domain", "kind", "value", "starter"]
    list_filter = ["domain", "starter", "kind"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).filter(SHARED)

    def shelf_named(self, name: str) -> Shelf:
        if name not in DOMAINS:
            raise Http404
        return Shelf(Domain(name))

    def shelf_titles(self) -> dict[str, str]:
        return DOMAINS

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        filtered = Domain.INMUEBLE in request.GET.get("_changelist_filters", "")
        return redirect(self.bench(request, Domain.INMUEBLE if filtered else Domain.REFORMA).url("add"))


@admin.register(FirmEntry)
class FirmEntryAdmin(WorkbenchAdmin):
    list_display = ["phrase", "firm", "kind", "value"]
    list_filter = ["kind", "firm"]
    list_select_related = ["firm"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).exclude(SHARED)

    def shelf_named(self, name: str) -> Shelf:
        return Shelf(Domain.REFORMA, get_object_or_404(Firm, slug=name))

    def shelf_titles(self) -> dict[str, str]:
        return dict(Firm.objects.values_list("slug", "name"))

    def has_add_permission(self, request: HttpRequest) -> bool:
        """The stock button cannot say for which firm; that firm's workbench has its own."""
        return False
