"""The firm's side of an agreement: noting one made by word, its PDF, and its receipt."""

from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from panel.leads.pages import refusals
from panel.sending.forms import MailForm
from plano.firms.access import MemberRequest, member_required
from voice.offers.agreements import agree_by_hand, hand_over_receipt, mail_receipt
from voice.offers.models import SentVersion
from voice.offers.pages import agreed_pdf_response


@member_required
@require_POST
def agree(request: MemberRequest, pk: int, number: int) -> HttpResponse:
    version = get_object_or_404(SentVersion, lead=pk, version=number)
    with refusals(request):
        agree_by_hand(version, request.POST.getlist("picks"), request.user)
    return redirect("sending:send", pk)


@member_required
def agreed_pdf(request: MemberRequest, pk: int, number: int) -> FileResponse:
    return agreed_pdf_response(get_object_or_404(SentVersion, lead=pk, version=number))


@member_required
@require_POST
def receipt(request: MemberRequest, pk: int, number: int) -> HttpResponse:
    version, form = get_object_or_404(SentVersion, lead=pk, version=number), MailForm(request.POST)
    with refusals(request):
        if "handed" in request.POST:
            hand_over_receipt(version, request.user)
        elif form.is_valid():
            mail_receipt(version, form.cleaned_data["to"])
        else:
            messages.error(request, "Esa dirección de correo no es válida.")
    return redirect("sending:send", pk)
