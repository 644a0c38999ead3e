"""The «Privacidad» tab. A search is posted, so that no phone or email is left in a URL or a proxy's log."""

from copy import copy
from tempfile import TemporaryFile
from typing import TypeVar

from django.contrib import messages
from django.db.models import Model
from django.http import FileResponse, Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from panel.leads.pages import get_lead
from panel.privacy import people, retention
from panel.privacy.contracts import contracts_to_keep
from panel.privacy.erasure import erase_leads
from panel.privacy.export import write_export
from panel.privacy.forms import RetentionForm, SearchForm
from panel.privacy.models import Erasure, Expiry, KeptContract
from plano.firms.access import MemberRequest, member_required, owner_required
from plano.firms.models import CONTRACT_YEARS
from plano.web.paging import page_of
from voice.leads.models import Lead

Row = TypeVar("Row", bound=Model)
RECENT_ERASURES = 10


@member_required
def home(request: MemberRequest) -> HttpResponse:
    return _home(request)


def _home(
    request: MemberRequest, search: SearchForm | None = None, period: RetentionForm | None = None
) -> HttpResponse:
    context = {
        "search": search or SearchForm(),
        "period": period or RetentionForm(instance=request.firm),
        "contract_years": CONTRACT_YEARS,
        "page": page_of(Expiry.objects.select_related("lead__quote"), request),
        "kept": KeptContract.objects.count(),
        "erasures": Erasure.objects.select_related("user")[:RECENT_ERASURES],
    }
    return render(request, "privacy/home.html", context)


@owner_required
@require_POST
def set_period(request: MemberRequest) -> HttpResponse:
    form = RetentionForm(request.POST, instance=copy(request.firm))
    if not form.is_valid():
        return _home(request, period=form)
    form.instance.save(update_fields=["retention_months"])
    retention.withdraw_stale_warnings(form.instance)
    messages.success(request, "Plazo guardado. Nada se borra sin avisarte aquí con 30 días.")
    return redirect("privacy:home")


@member_required
@require_POST
def keep(request: MemberRequest, pk: int) -> HttpResponse:
    retention.keep_lead(get_lead(pk), request.user)
    messages.success(request, "La solicitud se conserva: su plazo vuelve a empezar hoy.")
    return redirect("privacy:home")


@owner_required
def search(request: MemberRequest) -> HttpResponse:
    form = SearchForm(request.POST or None)
    if not form.is_valid():
        return _home(request, search=form)
    return render(request, "privacy/person.html", {"found": people.find_by_contact(form.cleaned_data["contact"])})


@owner_required
def person(request: MemberRequest, pk: int) -> HttpResponse:
    return render(request, "privacy/person.html", {"found": people.find_from_lead(get_lead(pk))})


@owner_required
@require_POST
def export(request: MemberRequest) -> HttpResponseBase:
    leads, contracts = _ticked(request, Lead, "solicitud"), _ticked(request, KeptContract, "conservado")
    if not (leads or contracts):
        return _nothing_ticked(request)
    archive = TemporaryFile()  # noqa: SIM115 (the response closes it)
    write_export(archive, request.firm, leads, contracts)
    archive.seek(0)
    return FileResponse(archive, as_attachment=True, filename=f"datos-personales-{timezone.localdate()}.zip")


@owner_required
@require_POST
def erase(request: MemberRequest) -> HttpResponse:
    leads = _ticked(request, Lead, "solicitud")
    if not leads:
        return _nothing_ticked(request)
    if "confirmar" not in request.POST:
        contracts = [contract for lead in leads for contract in contracts_to_keep(lead)]
        return render(request, "privacy/erase.html", {"leads": leads, "contracts": contracts})
    kept = erase_leads(request.firm, [lead.pk for lead in leads], Erasure.Reason.REQUEST, request.user)
    messages.success(request, "Datos borrados." + (" Solo se conserva lo que aceptó." if kept else ""))
    return redirect("privacy:home")


@owner_required
def contracts(request: MemberRequest) -> HttpResponse:
    return render(request, "privacy/contracts.html", {"page": page_of(KeptContract.objects.all(), request)})


@owner_required
def contract_pdf(request: MemberRequest, pk: int) -> HttpResponseBase:
    contract = get_object_or_404(KeptContract, pk=pk)
    return FileResponse(contract.pdf.open(), filename=f"{contract.filename}.pdf")


def _ticked(request: MemberRequest, model: type[Row], field: str) -> list[Row]:
    posted = set(request.POST.getlist(field))
    rows = list(model._default_manager.filter(pk__in=[pk for pk in posted if pk.isdecimal() and len(pk) < 19]))
    if len(rows) != len(posted):
        raise Http404
    return rows


def _nothing_ticked(request: MemberRequest) -> HttpResponse:
    messages.error(request, "No has marcado ninguna solicitud.")
    return redirect("privacy:home")
