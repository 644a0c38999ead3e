"""The forms around a quote: starting or copying one, and its client, rooms and terms."""

from copy import copy

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from panel.leads.forms import ClientForm, NewLeadForm, OwnLeadForm
from panel.leads.pages import get_lead, one_at_a_time, refusals, render_lead
from panel.leads.room_forms import room_forms
from panel.leads.terms import CopiedTermsForm
from plano.firms.access import MemberRequest, member_required
from voice.leads.clients import find_clients
from voice.leads.models import Lead
from voice.leads.own_quotes import duplicate_lead, start_quote, update_lead
from voice.quotes.editing import Editor, confirm_changes


@member_required
def new_lead(request: MemberRequest) -> HttpResponse:
    form = NewLeadForm(request.POST or None, instance=Lead(firm=request.firm))
    if form.is_valid():
        start_quote(form.lead(), from_nothing="en_blanco" in request.POST)
        return redirect("panel:lead", form.instance.pk)
    return render(request, "panel/leads/new.html", {"form": form})


@member_required
def duplicate(request: MemberRequest, pk: int) -> HttpResponse:
    lead = get_lead(pk)
    form = ClientForm(request.POST or None, initial={"provincia": lead.provincia})
    terms = CopiedTermsForm(request.POST or None, instance=copy(lead.quote))
    if form.is_valid() and terms.is_valid():
        return redirect("panel:lead", duplicate_lead(lead, form.cleaned_data, request.user, **terms.terms).pk)
    return render_lead(request, lead, "panel/leads/duplicate.html", form=form, terms=terms)


@member_required
def earlier_clients(request: MemberRequest) -> HttpResponse:
    query = request.GET.get("cliente", "").strip()
    return render(request, "panel/leads/clients.html", {"query": query, "clients": find_clients(query)})


@member_required
@one_at_a_time
def client(request: MemberRequest, pk: int) -> HttpResponse:
    lead = get_lead(pk)
    form_class = OwnLeadForm if lead.origin == Lead.Origin.PANEL else ClientForm
    form = form_class(request.POST or None, instance=copy(lead))
    if form.is_valid():
        with refusals(request, form):
            update_lead(lead, Editor(request.user), form.edits)
            messages.success(request, "Datos guardados.")
            return redirect("panel:lead", pk)
    return render_lead(request, lead, "panel/leads/client.html", form=form)


@member_required
@one_at_a_time
def rooms(request: MemberRequest, pk: int) -> HttpResponse:
    lead = get_lead(pk)
    prefs = lead.quote.preferences
    formset = room_forms(request.POST or None, prefs)
    if formset.is_valid():
        with refusals(request):
            if changes := formset.changes(others_whole=bool(prefs.whole_rooms) or not prefs.actuaciones):
                confirm_changes(lead.quote, Editor(request.user), "Cambia las estancias", changes)
            return redirect("panel:lead", pk)
    return render_lead(request, lead, "panel/leads/rooms.html", formset=formset)
