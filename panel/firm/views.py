from copy import copy

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from panel.firm.forms import FirmForm, ScriptForm
from plano.budget.vocabulary import TipoReforma
from plano.firms.access import MemberRequest, member_required
from plano.firms.grants import withhold
from plano.lib.images import MAX_BYTES
from plano.web.links import public_url
from plano.web.request_size import takes_a_file_of
from voice.call.retell.payloads import must_be_sent
from voice.leads.orchestrator import script_config
from voice.preferences.shapes import RawCallData
from voice.script.blocks import build_script


@takes_a_file_of(MAX_BYTES // 2**20)
@member_required
def details(request: MemberRequest) -> HttpResponse:
    form = withhold(FirmForm(request.POST or None, request.FILES or None, instance=copy(request.firm)), request.member)
    if form.is_valid():
        form.save()
        messages.success(request, "Datos de la empresa guardados.")
        return redirect("panel:firm")
    context = {"form": form, "form_url": public_url("funnel:form", request.firm.slug)}
    return render(request, "panel/firm/details.html", context)


@member_required
def script(request: MemberRequest) -> HttpResponse:
    form = ScriptForm(request.POST or None, instance=copy(request.firm))
    if form.is_valid():
        form.save()
        messages.success(request, "Guion guardado.")
        return redirect("panel:script")
    preview = build_script(script_config(request.firm), RawCallData(TipoReforma.COCINA))
    context = {"form": form, "script": preview, "must_be_sent": must_be_sent(request.firm)}
    return render(request, "panel/firm/script.html", context)
