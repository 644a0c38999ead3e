"""Who changed what, and undoing it."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from interpretation.lexicon import editing
from interpretation.lexicon.editing import Edit
from interpretation.lexicon.models import SavedEdit
from panel.workbench.bench import Bench
from panel.workbench.review import Summary
from plano.web.paging import page_of

CHANGES_PER_PAGE = 20
ENTRIES_PER_CHANGE = 8


def listing(request: HttpRequest, bench: Bench) -> HttpResponse:
    page = page_of(bench.shelf.rows(SavedEdit).select_related("user", "undone_by"), request, CHANGES_PER_PAGE)
    changes = [(change, Summary.of(bench, Edit.of(change), ENTRIES_PER_CHANGE)) for change in page.rows]
    return bench.render(request, "history", page=page, changes=changes)


@require_POST
def undo(request: HttpRequest, bench: Bench, pk: int) -> HttpResponse:
    change = get_object_or_404(bench.shelf.rows(SavedEdit), pk=pk)
    bench.authorize(Edit.of(change).inverse())
    try:
        editing.undo(change, bench.user)
    except ValidationError as error:
        messages.error(request, error.messages[0])
    else:
        messages.success(request, "Cambio deshecho.")
    return redirect(bench.url("history"))
