"""A lead's page: the customer's words beside the budget that they made."""

from typing import Any

from django.contrib import messages
from django.http import FileResponse, Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST

from panel.documents import CONTENT_TYPES
from panel.documents import render as render_document
from panel.leads.pages import editor_of, get_lead, refusals, render_lead
from plano.budget.result import by_chapter
from plano.firms.access import MemberRequest, member_required
from voice.changes.room_mentions import rooms_left_out
from voice.leads.detected import detected_context
from voice.leads.models import Lead, Photo
from voice.leads.offers import offer_for
from voice.leads.orchestrator import price_lead
from voice.preferences.apply import UNPRICED
from voice.preferences.guard import RefusedPreferences
from voice.quotes.budgets import budget_of, logo_of
from voice.quotes.pricing import Toolkit
from voice.quotes.review import margin_of, reminders_for, still_unpriced

RECENT_EVENTS = 30


@member_required
def detail(request: MemberRequest, pk: int) -> HttpResponse:
    return lead_page(request, get_lead(pk))


def lead_page(request: MemberRequest, lead: Lead, **editor: Any) -> HttpResponse:
    quote, prefs = lead.quote, lead.quote.preferences
    conceptos = {concepto.key: concepto for concepto in quote.conceptos.all()}
    budget = budget_of(quote, conceptos.values())
    target, toolkit = prefs.presupuesto_target, Toolkit.of(lead.firm)
    return render_lead(
        request,
        lead,
        "panel/leads/detail.html",
        **detected_context(lead.raw.taste_text, prefs, toolkit.book),
        budget=budget,
        chapters=[
            (chapter, [(line, conceptos.get(line.key)) for line in chapter.partidas])
            for chapter in by_chapter(budget.charged)
        ],
        optional=[(line, conceptos[line.key]) for line in budget.opcionales],
        removed=[concepto for concepto in conceptos.values() if concepto.removed],
        unpriced=still_unpriced(prefs, conceptos.values()),
        absent_rooms=rooms_left_out(lead.raw.taste_text, quote.measured_rooms, toolkit.lexicon),
        avisos=[aviso for aviso in budget.avisos if not aviso.startswith(UNPRICED)],
        gap=target and budget.total - target,
        margin=margin_of(budget, {key: row.coste for key, row in conceptos.items()}, lead.firm.usual_margin),
        reminders=reminders_for(budget, quote.notes),
        events=quote.events.select_related("user")[:RECENT_EVENTS],
        **editor,
    )


@member_required
@require_POST
def set_status(request: MemberRequest, pk: int) -> HttpResponse:
    lead = get_lead(pk)
    if request.POST.get("status") in Lead.Status.values:
        Lead.objects.filter(pk=lead.pk).update(status=request.POST["status"])
    return redirect("panel:lead", pk)


@member_required
@require_POST
def reprice(request: MemberRequest, pk: int) -> HttpResponse:
    lead = get_lead(pk)
    try:
        with refusals(request):
            price_lead(lead, editor_of(request), todays_prices=True)
            messages.success(request, "Recalculado con los precios de hoy. Tus cambios a mano se conservan.")
    except RefusedPreferences as refusal:
        messages.error(request, str(refusal))
    return redirect("panel:lead", pk)


@member_required
def photo(request: MemberRequest, pk: int, photo: int) -> HttpResponseBase:
    return FileResponse(get_object_or_404(Photo, lead=pk, pk=photo).image.open(), content_type="image/jpeg")


@member_required
def document(request: MemberRequest, pk: int, format: str) -> HttpResponse:
    lead = get_lead(pk)
    if format not in CONTENT_TYPES:
        raise Http404
    content = render_document(offer_for(lead), format, logo_of(lead.firm))
    disposition = content_disposition_header(format != "pdf", f"presupuesto-{lead.pk}.{format}")
    return HttpResponse(content, CONTENT_TYPES[format], headers={"Content-Disposition": disposition})
