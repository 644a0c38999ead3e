"""A quote's jobs, changed from the lead's page."""

from decimal import Decimal

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from panel.leads.pages import get_lead, one_at_a_time, refusals
from panel.leads.patches import whole_page
from plano.budget.limits import MAX_QUANTITY
from plano.budget.vocabulary import Extension
from plano.firms.access import MemberRequest, member_required
from plano.web.edits import EditForm
from plano.web.forms import FigureField
from voice.changes import controls
from voice.quotes.editing import Editor
from voice.quotes.models import Quote
from voice.quotes.pricing import Toolkit
from voice.quotes.recipe_search import find_recipes

SEARCH_RESULTS = 8


class QuantityForm(EditForm, forms.Form):
    cantidad = FigureField(required=False, min_value=Decimal("0.01"), max_value=MAX_QUANTITY)


@member_required
def search(request: MemberRequest, pk: int) -> HttpResponse:
    lead, query = get_lead(pk), request.GET.get("q", "").strip()
    toolkit = Toolkit.of(lead.firm)
    recipes = find_recipes(query, toolkit.lexicon, toolkit.book)[:SEARCH_RESULTS]
    context = {"lead": lead, "query": query, "recipes": recipes, "rooms": lead.quote.preferences.rooms}
    return render(request, "panel/leads/recipes.html", context)


@member_required
@require_POST
def add(request: MemberRequest, pk: int) -> HttpResponse:
    quote, posted = get_lead(pk).quote, request.POST
    with refusals(request):
        controls.add_job(quote, Editor(request.user), posted.get("receta", ""), posted.get("estancia", ""))
        controls.drop_unpriced(quote, Editor(request.user), request.GET.get("valorar", ""))
    return whole_page(request, pk)


@member_required
@require_POST
@one_at_a_time
def change(request: MemberRequest, pk: int) -> HttpResponse:
    quote, editor = get_lead(pk).quote, Editor(request.user)
    job, action = request.POST.get("trabajo", ""), request.POST.get("accion")
    with refusals(request):
        if "por_valorar" in request.POST:
            controls.drop_unpriced(quote, editor, request.POST["por_valorar"])
        elif action == "quitar":
            controls.remove_job(quote, editor, job)
        elif action in ("opcional", "incluir"):
            controls.set_optional(quote, editor, job, action == "opcional")
        else:
            controls.set_quantity(quote, editor, job, _typed_quantity(request, quote, job))
    return redirect("panel:lead", pk)


def _typed_quantity(request: MemberRequest, quote: Quote, job_id: str) -> Decimal | None:
    job = quote.preferences.job(job_id)
    form = QuantityForm(request.POST, initial={"cantidad": job and job.quantity})
    if not form.is_valid():
        raise ValidationError(form.errors["cantidad"].as_data())
    return form.cleaned_data["cantidad"]


@member_required
@require_POST
def extent(request: MemberRequest, pk: int) -> HttpResponse:
    quote, editor, posted = get_lead(pk).quote, Editor(request.user), request.POST
    with refusals(request):
        if room := posted.get("completa") or posted.get("parcial"):
            controls.set_whole(quote, editor, room, whole="completa" in posted)
        elif posted.get("extension") in list(Extension):
            controls.set_extension(quote, editor, Extension(posted["extension"]))
        else:
            raise ValidationError("Elige entre una reforma completa y solo algunos trabajos.")
    return redirect("panel:lead", pk)
