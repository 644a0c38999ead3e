"""The pages that list entries and start an edit of them. Nothing is saved here: each edit goes to review."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header

from interpretation.lexicon.editing import Edit
from interpretation.lexicon.entries import Lexicon
from interpretation.lexicon.meanings import MAX_PHRASE
from interpretation.lexicon.models import LexiconEntry, search_key
from interpretation.lexicon.shelves import Shelf
from interpretation.lexicon.spreadsheet import MAX_BYTES, write_csv
from panel.workbench.bench import Bench
from panel.workbench.forms import EntryForm, ImportForm, NewEntriesForm
from panel.workbench.review import ProposedEdit, review
from plano.web.paging import page_of
from plano.web.request_size import takes_a_file_of


def listing(request: HttpRequest, bench: Bench) -> HttpResponse:
    """A firm can also look through the shared entries, to see what it has no need to teach."""
    borrowed = bool(bench.shelf.firm and request.GET.get("de") == "plano")
    rows = (Shelf(bench.shelf.domain) if borrowed else bench.shelf).rows(LexiconEntry)
    kinds = bench.meanings.kinds
    kind = request.GET.get("tipo", "")
    rows = rows.filter(kind__in=[kind] if kind in kinds else kinds)
    if key := search_key(request.GET.get("q", "")[:MAX_PHRASE].replace("\0", "")):
        names = bench.meanings.names.values()
        named = [value for values in names for value, name in values.items() if search_key(name) == key]
        rows = rows.filter(Q(key__contains=key) | Q(value__in=named))
    page = page_of(rows, request)
    entries = [(row.pk, bench.describe(row.entry)) for row in page.rows]
    return bench.render(request, "entries", page=page, entries=entries, kinds=kinds.values(), borrowed=borrowed)


def add(request: HttpRequest, bench: Bench) -> HttpResponse:
    bench.require("add")
    form = NewEntriesForm(bench.meanings, request.POST or None, initial={"phrases": request.GET.get("frase")})
    if form.is_valid():
        return review(request, bench, ProposedEdit(Edit(added=form.entries)))
    return bench.render(request, "entry", form=form)


def edit(request: HttpRequest, bench: Bench, pk: int) -> HttpResponse:
    entry = get_object_or_404(bench.shelf.rows(LexiconEntry), pk=pk).entry
    if "remove" in request.POST:
        return review(request, bench, ProposedEdit(Edit(removed=(entry,))))
    initial = {"phrases": entry.phrase, "meaning": f"{entry.kind}:{entry.value}"}
    form = EntryForm(bench.meanings, request.POST or None, initial=initial)
    if form.is_valid():
        return review(request, bench, ProposedEdit(Edit(form.entries, (entry,))))
    return bench.render(request, "entry", form=form, entry=entry)


@takes_a_file_of(MAX_BYTES // 1_000_000)
def upload(request: HttpRequest, bench: Bench) -> HttpResponse:
    form = ImportForm(bench, request.POST, request.FILES) if request.method == "POST" else ImportForm(bench)
    if form.is_valid():
        return review(request, bench, ProposedEdit(form.edit(), note="Importación de un archivo"))
    return bench.render(request, "file", form=form)


def download(request: HttpRequest, bench: Bench) -> HttpResponse:
    shelf = bench.shelf
    name = f"vocabulario-{shelf.firm.slug if shelf.firm else shelf.domain}.csv"
    headers = {"Content-Type": "text/csv; charset=utf-8", "Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(write_csv(Lexicon.of(shelf.entries()).entries), headers=headers)
