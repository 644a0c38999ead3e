from collections.abc import Iterable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_POST

from panel.leads.pages import editor_of, get_lead, refusals, render_lead
from plano.firms.access import MemberRequest, member_required
from voice.changes import requests
from voice.changes.forms import RequestForm
from voice.changes.models import ChangeRequest
from voice.changes.qualities import three_qualities
from voice.changes.swaps import swaps_to_target
from voice.changes.trials import ProposedStep, Trials
from voice.quotes.editing import StaleQuote
from voice.quotes.models import Quote

RECENT_REQUESTS = 30


def _ticked(request: MemberRequest, steps: Iterable[ProposedStep | None]) -> list[ProposedStep]:
    ids = set(request.POST.getlist("paso"))
    ticked = [step for step in steps if step and step.id in ids]
    if ids != {step.id for step in ticked}:
        raise StaleQuote
    return ticked


@member_required
def qualities(request: MemberRequest, pk: int) -> HttpResponse:
    lead = get_lead(pk)
    trials = Trials(lead.quote)
    if request.method == "POST":
        with refusals(request):
            swaps = swaps_to_target(trials) if "ahorro" in request.POST else None
            offered = swaps.steps if swaps else [quality.step for quality in three_qualities(trials)]
            requests.take_steps(lead, editor_of(request), _ticked(request, offered))
            messages.success(request, "Presupuesto actualizado.")
            return redirect("panel:lead", pk)
        return redirect("panel-changes:qualities", pk)
    three, swaps, pricing = three_qualities(trials), swaps_to_target(trials), lead.quote.pricing
    return render_lead(
        request,
        lead,
        "panel/changes/qualities.html",
        qualities=[(quality.for_client(), quality.step) for quality in three if pricing != Quote.Pricing.UNPRICED],
        incomplete=pricing == Quote.Pricing.INCOMPLETE,
        swaps=swaps,
        target=trials.prefs.presupuesto_target,
    )


@member_required
def changes(request: MemberRequest, pk: int) -> HttpResponse:
    lead, form = get_lead(pk), RequestForm(request.POST or None)
    if form.is_valid():
        with refusals(request, form):
            requests.ask(lead, form.cleaned_data["text"])
            return redirect("panel-changes:changes", pk)
    trials, asked = Trials(lead.quote), lead.change_requests.all()
    waiting = asked.filter(status=ChangeRequest.Status.PENDING).order_by("-by_client", "-id")
    pending = [(each, trials.propose(each.text, from_firm=not each.by_client)) for each in waiting]
    decided = asked.exclude(status=ChangeRequest.Status.PENDING)[:RECENT_REQUESTS]
    # The firm's earlier trials go below the box, which they would push off a phone's screen.
    first = sum(each.by_client for each, _ in pending) + 1
    shown = {"pending": pending[:first], "earlier": pending[first:], "decided": decided}
    return render_lead(request, lead, "panel/changes/changes.html", form=form, **shown)


@member_required
@require_GET
def ticked(request: MemberRequest, pk: int, asked: int) -> HttpResponse:
    """Redraws a proposal's steps and its difference in euros, for the steps that are ticked now."""
    lead = get_lead(pk)
    row = get_object_or_404(lead.change_requests, pk=asked)
    proposal = Trials(lead.quote).propose(row.text, from_firm=not row.by_client, ticked=request.GET.getlist("paso"))
    return render(request, "panel/changes/proposal.html", {"quote": lead.quote, "asked": row, "proposal": proposal})


@member_required
@require_POST
def decide(request: MemberRequest, pk: int, asked: int) -> HttpResponse:
    lead = get_lead(pk)
    row = get_object_or_404(lead.change_requests, pk=asked)
    with refusals(request):
        if "descartar" in request.POST:
            requests.decline(row, request.user)
        else:
            steps = _ticked(request, Trials(lead.quote).propose(row.text, from_firm=not row.by_client).steps)
            requests.confirm(row, lead, editor_of(request), steps)
            messages.success(
                request, "Cambios confirmados." + (" Falta enviárselos al cliente." if row.by_client else "")
            )
            return redirect("sending:send" if row.by_client else "panel:lead", pk)
    return redirect("panel-changes:changes", pk)
