"""What a member can do about a mail that has not gone."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from panel.leads.pages import refusals
from plano.firms.access import MemberRequest, member_required
from voice.offers import mails
from voice.offers.models import Mail


@member_required
@require_POST
def resend(request: MemberRequest, pk: int) -> HttpResponse:
    mail = get_object_or_404(Mail, pk=pk)
    with refusals(request):
        mails.resend(mail)
    return _back(request, mail)


@member_required
@require_POST
def dismiss(request: MemberRequest, pk: int) -> HttpResponse:
    mail = get_object_or_404(Mail, pk=pk)
    mails.dismiss(mail)
    return _back(request, mail)


def _back(request: MemberRequest, mail: Mail) -> HttpResponse:
    if request.POST.get("back") == "pipeline":
        return redirect("sending:pipeline")
    return redirect("sending:send", mail.lead_id) if mail.lead_id else redirect("team:team")
