"""Quotes sent after a backup was made are not in it, but their clients still hold them, with their numbers."""

from datetime import datetime

from django.db.models import Count
from django.db.models.functions import TruncDate
from django.utils import timezone

from plano.firms.models import Firm
from voice.offers.models import SentVersion, Series

LEAST_SKIPPED, LEAST_A_DAY = 100, 10


def skip_numbers_since(firm: Firm, moment: datetime) -> str:
    """Leaves room for every day since then to have been twice the firm's busiest, and returns its next number."""
    today = timezone.localdate()
    days = (today - max(timezone.localdate(moment), today.replace(month=1, day=1))).days + 1
    by_day = SentVersion.objects.filter(firm=firm, version=1).order_by().values(day=TruncDate("sent_at"))
    busiest = max(by_day.annotate(sent=Count("pk")).values_list("sent", flat=True), default=0)
    series, _ = Series.objects.get_or_create(firm=firm, year=today.year)
    series.last += max(LEAST_SKIPPED, days * max(LEAST_A_DAY, 2 * busiest))
    series.save()
    return series.next_number
