"""The pipeline month by month. A lead counts in the month that it arrived, whenever it is decided."""

from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import Count, OuterRef, Q, Subquery, Sum
from django.db.models.functions import Coalesce, TruncMonth
from django.utils import timezone

from voice.leads.models import Lead
from voice.offers.agreements import agreed_amount
from voice.offers.models import SentVersion

MONTHS = 12


@dataclass(frozen=True)
class Month:
    start: date
    leads: int = 0
    won: int = 0
    lost: int = 0
    quoted: int = 0
    won_amount: int = 0

    @property
    def win_rate(self) -> int | None:
        """The leads won, as a percentage of the leads won or lost."""
        decided = self.won + self.lost
        return round(100 * self.won / decided) if decided else None


def last_months() -> list[Month]:
    today = timezone.localdate()
    last = today.year * 12 + today.month - 1
    starts = [date(index // 12, index % 12 + 1, 1) for index in range(last - MONTHS + 1, last + 1)]
    sent = Subquery(SentVersion.objects.filter(lead=OuterRef("pk"), replaced_at=None).order_by().values("total"))
    won, agreed = Q(status=Lead.Status.WON), Coalesce(agreed_amount(), "quote__total")
    rows = (
        Lead.objects.filter(created_at__gte=timezone.make_aware(datetime(starts[0].year, starts[0].month, 1)))
        .values(month=TruncMonth("created_at"))
        .annotate(
            leads=Count("pk"),
            won=Count("pk", filter=won),
            lost=Count("pk", filter=Q(status=Lead.Status.LOST)),
            pending_amount=Sum(sent, filter=~won, default=0),
            won_amount=Sum(agreed, filter=won, default=0),
        )
        .order_by()
    )
    found = {
        row["month"].date(): (
            *(row["leads"], row["won"], row["lost"]),
            *(row["pending_amount"] + row["won_amount"], row["won_amount"]),
        )
        for row in rows
    }
    return [Month(start, *found.get(start, ())) for start in starts]


def whole_period(months: list[Month]) -> Month:
    names = "leads", "won", "lost", "quoted", "won_amount"
    return Month(months[0].start, *(sum(getattr(month, name) for month in months) for name in names))
