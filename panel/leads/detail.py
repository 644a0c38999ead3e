"""A lead's page: the customer's words beside the budget that they made."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST

from panel.documents import CONTENT_TYPES
from panel.documents import render as render_document
from panel.leads.pages import get_lead, refusals, render_piece
from panel.leads.sheet import BY_JOB, Sheet
from plano.budget.money import euros
from plano.budget.rooms import OUTDOOR
from plano.budget.vocabulary import Extension
from plano.firms.access import MemberRequest, member_required
from voice.leads.detected import detected_context
from voice.leads.jobs import shown_jobs
from voice.leads.models import Lead
from voice.leads.orchestrator import price_lead
from voice.offers import agreements
from voice.offers.pages import agreed_pdf_response
from voice.preferences.apply import ASSUMED, UNPRICED
from voice.preferences.guard import RefusedPreferences
from voice.quotes.budgets import logo_of
from voice.quotes.editing import Editor
from voice.quotes.pricing import Toolkit
from voice.quotes.review import reminders_for
from voice.quotes.tally import QuoteTally

RECENT_EVENTS = 30


@member_required
def detail(request: MemberRequest, pk: int) -> HttpResponse:
    lead = get_lead(pk)
    if "por" in request.GET:
        request.session[BY_JOB] = request.GET["por"] == "trabajo"
    return lead_page(request, lead)


def lead_page(request: MemberRequest, lead: Lead, **card: Any) -> HttpResponse:
    """Draws a lead's whole page. `card` is a line's open form, for a browser that did not ask for that alone."""
    quote, conceptos = lead.quote, list(lead.quote.conceptos.all())
    sheet = Sheet(request, lead, QuoteTally.of(quote, conceptos))
    prefs, budget = sheet.prefs, sheet.budget
    return render(
        request,
        "panel/leads/detail.html",
        detected_context(lead.raw.taste_text, prefs, Toolkit.for_quote(quote).book)
        | sheet.sums
        | card
        | {
            "jobs": shown_jobs(lead.raw.taste_text, prefs, budget),
            "emptied": {row.computed["actuacion"] for row in conceptos if row.removed},
            "extensions": list(Extension),
            "switchable": [room for room in prefs.rooms if room.tipo not in OUTDOOR],
            "groups": sheet.all_rows(conceptos),
            "avisos": [aviso for aviso in budget.avisos if not aviso.startswith((UNPRICED, *ASSUMED.values()))],
            "reminders": reminders_for(budget, quote.notes),
            "unread_call": lead.call_answers and not lead.pricing_failed and lead.raw.to_wire() != quote.raw_data,
        },
    )


@member_required
def history(request: MemberRequest, pk: int) -> HttpResponse:
    lead = get_lead(pk)
    events = lead.quote.events.select_related("user").defer("undo")[:RECENT_EVENTS]
    return render_piece(request, lead, "panel/leads/history.html", events=events)


@member_required
def meanings(request: MemberRequest, pk: int) -> HttpResponse:
    """What a phrase can be taught to mean. The list is long, so the lead's page asks for it only when it is wanted."""
    return render_piece(request, get_lead(pk), "panel/leads/meanings.html")


@member_required
@require_POST
def set_status(request: MemberRequest, pk: int) -> HttpResponse:
    lead = get_lead(pk)
    if request.POST.get("status") in Lead.Status.values:
        agreements.set_status(lead, request.POST["status"], request.user)
    return redirect("panel:lead", pk)


@member_required
@require_POST
def reprice(request: MemberRequest, pk: int) -> HttpResponse:
    lead = get_lead(pk)
    try:
        with refusals(request):
            before = agreements.offer_in_hand(lead).budget.total
            price_lead(lead, Editor(request.user), todays_prices=True)
            after = agreements.offer_in_hand(get_lead(pk)).budget.total
            moved = "no cambia" if after == before else f"pasa de {euros(before)} a {euros(after)}"
            messages.success(
                request, f"Recalculado con los precios de hoy: el total {moved}. Tus cambios a mano se conservan."
            )
    except RefusedPreferences as refusal:
        messages.error(request, str(refusal))
    return redirect("panel:lead", pk)


@member_required
def document(request: MemberRequest, pk: int, format: str) -> HttpResponseBase:
    lead = get_lead(pk)
    if format not in CONTENT_TYPES:
        raise Http404
    if format == "pdf" and (agreement := agreements.agreement_of(lead)) and not agreement.pending:
        return agreed_pdf_response(agreement.version)
    content = render_document(agreements.offer_in_hand(lead), format, logo_of(lead.firm))
    disposition = content_disposition_header(format != "pdf", f"presupuesto-{lead.pk}.{format}")
    return HttpResponse(content, CONTENT_TYPES[format], headers={"Content-Disposition": disposition})
