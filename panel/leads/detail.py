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
from plano.budget.rooms import OUTDOOR
from plano.budget.vocabulary import Extension
from plano.catalog.book import price_book
from plano.firms.access import MemberRequest, member_required
from voice.leads.detected import detected_context
from voice.leads.jobs import Group, by_job, of_no_job, shown_jobs, valued_jobs
from voice.leads.models import Lead, Photo
from voice.leads.orchestrator import price_lead
from voice.offers import agreements
from voice.offers.pages import agreed_pdf_response
from voice.offers.sending import agreed_picks
from voice.preferences.apply import ASSUMED, UNPRICED
from voice.preferences.guard import RefusedPreferences
from voice.quotes.budgets import budget_of, logo_of
from voice.quotes.review import margin_of, reminders_for, still_unpriced

RECENT_EVENTS = 30
BY_JOB = "budget_by_job"
"""In the session, so that the choice outlasts each edit."""


@member_required
def detail(request: MemberRequest, pk: int) -> HttpResponse:
    lead = get_lead(pk)
    if "por" in request.GET:
        request.session[BY_JOB] = request.GET["por"] == "trabajo"
    return lead_page(request, lead)


def lead_page(request: MemberRequest, lead: Lead, **editor: Any) -> HttpResponse:
    quote, prefs = lead.quote, lead.quote.preferences
    conceptos = {concepto.key: concepto for concepto in quote.conceptos.all()}
    budget = budget_of(quote, conceptos.values()).choosing(agreed_picks(lead))
    valued = valued_jobs(budget, conceptos.values())
    target = prefs.presupuesto_target
    in_jobs = request.session.get(BY_JOB, False)
    chapters = [Group(chapter.capitulo.label, chapter.partidas) for chapter in budget.chapters]
    return render_lead(
        request,
        lead,
        "panel/leads/detail.html",
        **detected_context(lead.raw.taste_text, prefs, price_book(lead.firm)),
        budget=budget,
        jobs=shown_jobs(lead.raw.taste_text, prefs, budget),
        emptied={row.computed["actuacion"] for row in conceptos.values() if row.removed},
        valued=valued,
        of_no_job=of_no_job(prefs, budget, valued),
        extensions=list(Extension),
        switchable=[room for room in prefs.rooms if room.tipo not in OUTDOOR],
        by_job=in_jobs,
        groups=[
            (group, [(line, conceptos.get(line.key)) for line in group.partidas])
            for group in (by_job(prefs, budget, valued) if in_jobs else chapters)
        ],
        optional=[(line, conceptos[line.key]) for line in budget.opcionales],
        removed=[concepto for concepto in conceptos.values() if concepto.removed],
        unpriced=still_unpriced(prefs, conceptos.values()),
        avisos=[aviso for aviso in budget.avisos if not aviso.startswith((UNPRICED, *ASSUMED.values()))],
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
        agreements.set_status(lead, request.POST["status"], request.user)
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
def document(request: MemberRequest, pk: int, format: str) -> HttpResponseBase:
    lead = get_lead(pk)
    if format not in CONTENT_TYPES:
        raise Http404
    if format == "pdf" and (agreement := agreements.agreement_of(lead)) and not agreement.pending:
        return agreed_pdf_response(agreement.version)
    content = render_document(agreements.offer_in_hand(lead), format, logo_of(lead.firm))
    disposition = content_disposition_header(format != "pdf", f"presupuesto-{lead.pk}.{format}")
    return HttpResponse(content, CONTENT_TYPES[format], headers={"Content-Disposition": disposition})
