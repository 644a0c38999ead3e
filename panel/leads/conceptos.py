"""A quote's lines: typed over in place, or opened in a card under their row."""

from dataclasses import replace
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from panel.leads.concepto_form import CellForm, ConceptoForm, line_values
from panel.leads.detail import lead_page
from panel.leads.line_fields import chapter_named
from panel.leads.pages import get_lead, one_at_a_time, refusals, render_piece
from panel.leads.patches import edited, lines_patch, wants_patch, whole_page
from plano.budget.result import BLANK, Apartado, Partida, Words
from plano.catalog.models import CatalogItem
from plano.firms.access import MemberRequest, member_required
from plano.firms.grants import withhold
from plano.web.edits import SHOWN
from voice.leads.models import Lead
from voice.quotes import editing
from voice.quotes.arranging import move_concepto
from voice.quotes.editing import Editor, QuoteEdit
from voice.quotes.learning import make_item
from voice.quotes.models import Concepto
from voice.quotes.reconciliation import stored_form
from voice.quotes.suggestions import Sources, as_new_line, earlier_prices, typed_lines
from voice.quotes.tally import tally_of

ACTIONS = {
    "quitar": editing.remove_concepto,
    "recuperar": editing.restore_concepto,
    "restablecer": editing.reset_concepto,
    "subir": partial(move_concepto, step=-1),
    "bajar": partial(move_concepto, step=1),
}
SOURCES = "anterior", "obra", "articulo"


def open_card(request: MemberRequest, lead: Lead, template: str, **context: Any) -> HttpResponse:
    if wants_patch(request):
        return render_piece(request, lead, "panel/leads/patch.html", card=template, **context)
    return lead_page(request, lead, card=template, **context)


@member_required
def add(request: MemberRequest, pk: int) -> HttpResponse:
    lead, asked = get_lead(pk), request.GET
    line, coste = _starting_line(request, lead)
    initial = line_values(line) | {"coste": coste}
    if is_blank := not any(source in asked for source in SOURCES):
        initial |= {"precioUnitario": None, "porcentajeMateriales": None}
    form = ConceptoForm(request.POST or None, lead.quote, initial, is_new=True)
    if withhold(form, request.member).is_valid():
        with refusals(request, form):
            values = {"coste": coste} | form.on_the_wire(form.cleaned_data) | {"valora": asked.get("valorar") or None}
            edit = editing.add_concepto(lead.quote, Editor(request.user), line, **values)
            following = form.fields["capitulo"].prepare_value(form.cleaned_data["capitulo"])
            reminded = {"redraw": True} if "texto" in asked else {}
            return edited(request, lead, edit, then_add="otro" in request.POST and following, **reminded)
    found = Sources(lead.quote).suggest(line.label) if is_blank and line.label and not form.is_bound else None
    return open_card(request, lead, "panel/leads/concepto_form.html", form=form, adding=True, found=found)


def _starting_line(request: MemberRequest, lead: Lead) -> tuple[Partida, int | None]:
    """A new line and its cost: empty, or from a reminder, words por valorar, an earlier line, a work or an item."""
    asked, words = request.GET, request.GET.get("valorar", "")
    line, coste = replace(BLANK, label=asked.get("texto") or words[:1].upper() + words[1:]), None
    if (number := asked.get("anterior", "")[:12]).isdecimal():
        typed = get_object_or_404(typed_lines(), pk=number)
        line, coste = as_new_line(typed), typed.values["coste"]
    elif (number := asked.get("articulo", "")[:12]).isdecimal():
        line = Sources(lead.quote).of_item(get_object_or_404(CatalogItem, pk=number))
    elif "obra" in asked:
        sources = Sources(lead.quote)
        if not (work := sources.book.works.get((asked["obra"], sources.calidad))):
            raise Http404
        line = sources.of_work(work)
    with refusals(request):
        if asked.get("capitulo"):
            chapter = chapter_named(asked["capitulo"])
            own = isinstance(chapter, Apartado)
            line = replace(line, apartado=chapter) if own else replace(line, capitulo=chapter, apartado=None)  # type: ignore[arg-type]
    said = lead.quote.preferences.sources("porValorar", words)
    line = replace(line, words=tuple(Words(each.matched, each.start, each.end) for each in said))
    return line, stored_form(line)["coste"] if line.rate else coste


@member_required
def search(request: MemberRequest, pk: int) -> HttpResponse:
    lead, query = get_lead(pk), request.GET.get("label", "").strip()
    return render_piece(request, lead, "panel/leads/suggestions.html", found=Sources(lead.quote).suggest(query))


def _as_shown(lead: Lead, row: Concepto) -> Partida:
    """A concepto's line at the price that it comes to, where that follows other lines."""
    line = row.partida
    if line.surcharge is None and line.minimum is None:
        return line
    shown = (each for each in tally_of(lead.quote).budget.partidas if each.key == row.key)
    return replace(line, precio_unitario=next(shown, line).precio_unitario)


@member_required
@one_at_a_time
def edit(request: MemberRequest, pk: int, concepto: int) -> HttpResponse:
    lead = get_lead(pk)
    row = get_object_or_404(lead.quote.conceptos, pk=concepto)
    line = _as_shown(lead, row)
    form = ConceptoForm(request.POST or None, lead.quote, line_values(line) | {"coste": row.values["coste"]})
    if withhold(form, request.member).is_valid():
        with refusals(request, form):
            if values := form.on_the_wire(form.edits):
                return edited(request, lead, editing.edit_concepto(row, Editor(request.user), values))
            return lines_patch(request, lead, [row.key]) if wants_patch(request) else whole_page(request, pk)
    context = {"form": form, "concepto": row, "line": line, "earlier": earlier_prices(row)}
    return open_card(request, lead, "panel/leads/concepto_form.html", **context)


@member_required
@require_POST
@one_at_a_time
def cell(request: MemberRequest, pk: int, concepto: int) -> HttpResponse:
    lead = get_lead(pk)
    row = get_object_or_404(lead.quote.conceptos, pk=concepto)
    form = CellForm(request.POST, initial=line_values(_as_shown(lead, row)))
    form.fields = {name: field for name, field in form.fields.items() if name in request.POST or name == SHOWN}
    if form.is_valid() and form.edits:
        with refusals(request, form):
            edit = editing.edit_concepto(row, Editor(request.user), form.on_the_wire(form.edits))
            return edited(request, lead, edit, in_place=True)
    refusal = " ".join(str(error) for errors in form.errors.values() for error in errors)
    if refusal and (row.removed or not wants_patch(request)):
        messages.error(request, refusal)
    if row.removed or not wants_patch(request):
        return whole_page(request, pk)
    return lines_patch(request, lead, [row.key], refusal=refusal)


@member_required
@require_POST
def act(request: MemberRequest, pk: int, concepto: int) -> HttpResponse:
    lead, name = get_lead(pk), request.POST.get("accion", "")
    row = get_object_or_404(lead.quote.conceptos, pk=concepto)
    if name not in (*ACTIONS, "catalogo"):
        return HttpResponseBadRequest("Acción desconocida.")
    edit: QuoteEdit | None = None
    with refusals(request):
        if name == "catalogo":
            messages.success(request, f"«{make_item(row, request.user)}» ya está en tu catálogo.")
        else:
            edit = ACTIONS[name](row, Editor(request.user))  # type: ignore[operator]
    return edited(request, lead, edit)


@member_required
@require_POST
def undo(request: MemberRequest, pk: int) -> HttpResponse:
    lead, edit = get_lead(pk), None
    with refusals(request):
        edit = editing.undo_last(lead.quote, Editor(request.user))
    # Undoing a chapter's move or its new name rearranges more than its lines' own places.
    return edited(request, lead, edit, **{"redraw": True} if edit and len(edit.keys or ()) > 2 else {})


@member_required
def removed(request: MemberRequest, pk: int) -> HttpResponse:
    lead = get_lead(pk)
    return render_piece(request, lead, "panel/leads/removed.html", removed=lead.quote.conceptos.filter(removed=True))
