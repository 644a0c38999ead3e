"""On a lead's own page: reject what was read wrongly, or teach what was missed."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from interpretation.lexicon.editing import Edit
from interpretation.lexicon.entries import IGNORE, Entry
from interpretation.lexicon.models import search_key
from panel.workbench import rejections
from panel.workbench.bench import Bench
from panel.workbench.forms import PhraseForm, RejectionForm, first_error
from panel.workbench.review import ProposedEdit, review, save_or_review
from voice.leads.models import Lead
from voice.leads.orchestrator import reject_detection


@require_POST
def teach(request: HttpRequest, bench: Bench, pk: int) -> HttpResponse:
    lead = get_object_or_404(bench.leads(), pk=pk)
    form = PhraseForm(bench.meanings, request.POST)
    if not form.is_valid():
        messages.error(request, first_error(form))
        return redirect("panel:lead", pk)
    return save_or_review(request, bench, ProposedEdit(Edit(added=form.entries), f"Enseñada en: {lead}", lead=pk))


@require_POST
def reject(request: HttpRequest, bench: Bench, pk: int) -> HttpResponse:
    """For the future it is an entry like any other, and is reviewed: to ignore "isla" would lose every island."""
    lead = get_object_or_404(bench.leads(), pk=pk)
    if "restore" in request.POST:
        return _restore(request, bench, lead)
    form = RejectionForm(lead, request.POST)
    if not form.is_valid():
        messages.error(request, first_error(form))
        return redirect("panel:lead", pk)
    found, phrase = form.cleaned_data["detection"], form.cleaned_data["phrase"]
    reject_detection(lead, found.campo, found.valor, bench.user)
    messages.success(request, f"Quitado de esta solicitud: {found.label}. El presupuesto se ha recalculado.")
    if not phrase:
        return redirect("panel:lead", pk)
    ignored = Entry(IGNORE, IGNORE, phrase)
    same = tuple(entry for entry in bench.shelf.entries() if search_key(entry.phrase) == search_key(phrase))
    return review(request, bench, ProposedEdit(Edit((ignored,), same), f"Rechazada en: {lead}", lead=pk))


def _restore(request: HttpRequest, bench: Bench, lead: Lead) -> HttpResponse:
    if found := rejections.chosen(rejections.rejected(lead), request.POST["restore"]):
        try:
            rejections.restore(lead, found, bench.user)
        except ValidationError as error:
            messages.error(request, error.messages[0])
        else:
            messages.success(request, f"Recuperado: {found.label}. El presupuesto se ha recalculado.")
    return redirect("panel:lead", lead.pk)
