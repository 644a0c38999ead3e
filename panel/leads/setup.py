"""The forms around a quote: starting or copying one, and its client, rooms and terms."""

from copy import copy

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from panel.leads.forms import ClientForm, NewLeadForm, OwnLeadForm, RoomForm, RoomFormSet, TermsForm
from panel.leads.pages import editor_of, get_lead, refusals, render_lead
from plano.budget.tax import material_percent
from plano.firms.access import MemberRequest, member_required
from voice.leads.models import Lead
from voice.leads.own_quotes import duplicate_lead, start_quote, update_lead
from voice.quotes.budgets import budget_of
from voice.quotes.editing import confirm_changes, update_quote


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
    if form.is_valid():
        return redirect("panel:lead", duplicate_lead(lead, form.cleaned_data, request.user).pk)
    return render_lead(request, lead, "panel/leads/duplicate.html", form=form)


@member_required
def client(request: MemberRequest, pk: int) -> HttpResponse:
    lead = get_lead(pk)
    form_class = OwnLeadForm if lead.origin == Lead.Origin.PANEL else ClientForm
    form = form_class(request.POST or None, instance=copy(lead))
    if form.is_valid():
        with refusals(request, form):
            update_lead(lead, editor_of(request), form.cleaned_data)
            messages.success(request, "Datos guardados.")
            return redirect("panel:lead", pk)
    return render_lead(request, lead, "panel/leads/client.html", form=form)


@member_required
def rooms(request: MemberRequest, pk: int) -> HttpResponse:
    lead = get_lead(pk)
    prefs = lead.quote.preferences
    initial = [RoomForm.initial_for(room, whole=room.id in prefs.whole_rooms) for room in prefs.measured_rooms]
    formset = RoomFormSet(request.POST or None, initial=initial, prefix="estancias")
    if formset.is_valid():
        with refusals(request):
            if changes := formset.changes(others_whole=bool(prefs.whole_rooms) or not prefs.actuaciones):
                confirm_changes(lead.quote, editor_of(request), "Cambia las estancias", changes)
            return redirect("panel:lead", pk)
    return render_lead(request, lead, "panel/leads/rooms.html", formset=formset)


@member_required
def terms(request: MemberRequest, pk: int) -> HttpResponse:
    lead = get_lead(pk)
    form = TermsForm(request.POST or None, instance=copy(lead.quote))
    if form.is_valid():
        with refusals(request, form):
            update_quote(lead.quote, editor_of(request), "Cambia las condiciones", **form.cleaned_data)
            messages.success(request, "Condiciones guardadas.")
            return redirect("panel:lead", pk)
    budget = budget_of(lead.quote)
    share = material_percent(budget.materiales, budget.subtotal)
    return render_lead(request, lead, "panel/leads/terms.html", form=form, budget=budget, share=share)
