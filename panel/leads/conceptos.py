"""The conceptos editor. Its forms open in place on the lead's page."""

from dataclasses import replace
from functools import partial

from django.http import HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from panel.leads.concepto_form import BLANK, ConceptoForm
from panel.leads.detail import lead_page
from panel.leads.pages import editor_of, get_lead, refusals
from plano.budget.money import cents
from plano.budget.result import Partida, Words
from plano.budget.vocabulary import Capitulo, Categoria, Unidad
from plano.catalog.book import price_book
from plano.catalog.models import CatalogItem
from plano.firms.access import MemberRequest, member_required
from plano.firms.grants import withhold
from plano.lib.search import matching
from voice.leads.models import Lead
from voice.quotes import editing
from voice.quotes.budgets import budget_of
from voice.quotes.reconciliation import stored_form

ACTIONS = {
    "quitar": editing.remove_concepto,
    "recuperar": editing.restore_concepto,
    "restablecer": editing.reset_concepto,
    "subir": partial(editing.move_concepto, step=-1),
    "bajar": partial(editing.move_concepto, step=1),
}
SEARCH_RESULTS = 8


@member_required
def add(request: MemberRequest, pk: int) -> HttpResponse:
    lead = get_lead(pk)
    line = _starting_line(request, lead)
    form = ConceptoForm(request.POST or None, stored_form(line) | {"precioUnitario": line.precio_unitario or None})
    if withhold(form, request.member).is_valid():
        with refusals(request, form):
            line = replace(line, label=form.values["label"])
            editing.add_concepto(lead.quote, editor_of(request), line, **form.values, valora=request.GET.get("valorar"))
            return redirect("panel:lead", pk)
    return lead_page(request, lead, form=form, adding=True)


def _starting_line(request: MemberRequest, lead: Lead) -> Partida:
    """Empty, or filled from a reminder, from words that are por valorar, or from a catalog item."""
    words = request.GET.get("valorar", "")
    sources = lead.quote.preferences.sources("porValorar", words)
    label = request.GET.get("texto") or words[:1].upper() + words[1:]
    line = replace(BLANK, label=label, words=tuple(Words(s.matched, s.start, s.end) for s in sources))
    if not (number := request.GET.get("articulo", "")[:12]).isdecimal():
        return line
    item = get_object_or_404(CatalogItem, pk=number)
    zone = price_book(lead.firm).zone_factors.get(lead.provincia, line.zone_factor)
    is_surface = item.categoria in (Categoria.SUELO, Categoria.PARED)
    return replace(
        line,
        label=item.nombre,
        capitulo=Capitulo.REVESTIMIENTOS if is_surface else Capitulo.EQUIPAMIENTO,
        unidad=Unidad(item.unidad),
        precio_unitario=cents(item.precio * zone),
        material_share=item.material_share,
        rate=item.rate,
        zone_factor=zone,
    )


@member_required
def search_items(request: MemberRequest, pk: int) -> HttpResponse:
    lead, query = get_lead(pk), request.GET.get("q", "").strip()
    items = matching(CatalogItem.objects.filter(active=True), query)[:SEARCH_RESULTS] if query else None
    return render(request, "panel/leads/items.html", {"lead": lead, "items": items, "query": query})


@member_required
def edit(request: MemberRequest, pk: int, concepto: int) -> HttpResponse:
    lead = get_lead(pk)
    row = get_object_or_404(lead.quote.conceptos, pk=concepto)
    values, shown = row.values, {line.key: line for line in budget_of(lead.quote).partidas}
    if row.key in shown and (row.partida.surcharge, row.partida.minimum) != (None, None):
        values |= {"precioUnitario": shown[row.key].precio_unitario}
    form = ConceptoForm(request.POST or None, values)
    if withhold(form, request.member).is_valid():
        with refusals(request, form):
            editing.edit_concepto(row, editor_of(request), form.changed_values)
            return redirect("panel:lead", pk)
    # A line that someone else has just removed has no place on the page, so its form opens at the end.
    return lead_page(request, lead, form=form, editing=row.pk, stranded=row.key not in shown)


@member_required
@require_POST
def act(request: MemberRequest, pk: int, concepto: int) -> HttpResponse:
    row = get_object_or_404(get_lead(pk).quote.conceptos, pk=concepto)
    if not (action := ACTIONS.get(request.POST.get("accion", ""))):
        return HttpResponseBadRequest("Acción desconocida.")
    with refusals(request):
        action(row, editor_of(request))  # type: ignore[operator]
    return redirect("panel:lead", pk)
