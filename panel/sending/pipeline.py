"""The «Seguimiento» page."""

from django.conf import settings
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from panel.sending.charts import charts_of
from panel.sending.follow_ups import (
    follow_ups,
    pending_changes,
    receipts_to_hand_over,
    troubled_mails,
    unread_answers,
    waiting_leads,
)
from panel.sending.months import last_months
from plano.firms.access import MemberRequest, member_required
from voice.leads.models import Lead
from voice.offers.mails import addresses_of
from voice.offers.models import SentVersion

SHOWN = 20


@member_required
def pipeline(request: MemberRequest) -> HttpResponse:
    counts = dict(Lead.objects.values_list("status").annotate(Count("pk")).order_by())
    months = last_months()
    context = {
        "stages": [(status, counts.get(status, 0)) for status in Lead.Status],
        "answers": unread_answers().select_related("lead").defer("offer_data", "qualities")[:SHOWN],
        "changes": pending_changes().select_related("lead")[:SHOWN],
        "leads": waiting_leads()
        .select_related("quote")
        .only("name", "created_at", "quote__job", "quote__raw_data")[:SHOWN],
        "follow_ups": follow_ups(SHOWN),
        "months": months,
        "charts": charts_of(months),
        "shown": SHOWN,
        "mail_enabled": settings.EMAIL_ENABLED,
        "addresses": addresses_of(request.firm),
        "mails": troubled_mails().select_related("lead")[:SHOWN],
        "receipts": receipts_to_hand_over().select_related("lead").defer("offer_data", "qualities")[:SHOWN],
    }
    return render(request, "panel/sending/pipeline.html", context)


@member_required
@require_POST
def followed_up(request: MemberRequest, pk: int) -> HttpResponse:
    version = get_object_or_404(SentVersion, lead=pk, replaced_at=None)
    version.followed_up_at = timezone.now()
    version.save(update_fields=["followed_up_at"])
    return redirect("sending:pipeline")
