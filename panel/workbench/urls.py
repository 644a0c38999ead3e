"""The panel's workbench, on the member's own firm."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpResponse
from django.urls import path

from interpretation.lexicon.entries import Domain
from interpretation.lexicon.shelves import Shelf
from panel.workbench import corrections
from panel.workbench.bench import Bench
from panel.workbench.pages import PAGES
from plano.firms.access import MemberRequest, View, member_required


def at_own_bench(view: Callable[..., HttpResponse]) -> View:
    @member_required
    @wraps(view)
    def seated(request: MemberRequest, **kwargs: Any) -> HttpResponse:
        return view(request, Bench(Shelf(Domain.REFORMA, request.firm), request.user), **kwargs)

    return seated


app_name = "workbench"
urlpatterns = [
    *(path(route, at_own_bench(view), name=name) for route, view, name in PAGES),
    path("solicitudes/<int:pk>/ensenar/", at_own_bench(corrections.teach), name="teach"),
    path("solicitudes/<int:pk>/rechazar/", at_own_bench(corrections.reject), name="reject"),
]
