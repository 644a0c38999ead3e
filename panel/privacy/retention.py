"""A firm's retention period: a lead that nothing has touched for that long is announced, and a month later erased."""

from datetime import date, datetime, time, timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django_scopes import scope
from django_tasks import task

from panel.privacy.erasure import erase_contracts, erase_leads, lock_leads
from panel.privacy.models import Erasure, Expiry, KeptContract
from plano.firms.models import CONTRACT_YEARS, Firm
from voice.call.models import Call
from voice.changes.models import ChangeRequest
from voice.leads.models import Lead
from voice.offers.mails import queue
from voice.offers.models import Mail, SentVersion
from voice.quotes.models import Quote, QuoteEvent

WARNING = timedelta(days=30)
BATCH = 100
WARNINGS_AT_ONCE = 2_000
SIGNS_OF_LIFE = (
    (QuoteEvent, "quote__lead", ["at"]),
    (Quote, "lead", ["starts_on", "ends_on"]),
    (SentVersion, "lead", ["valid_until", "seen_at", "followed_up_at"]),
    (ChangeRequest, "lead", ["created_at"]),
    (Mail, "lead", ["queued_at"]),
    (Call, "lead", ["started_at"]),
)
"""Each model, its way to the lead, and its dates. An edit, a send and an answer all leave a QuoteEvent."""


def next_erasure_day(today: date) -> date:
    """The day to erase a lead that is announced today: the first of a month, so that warnings come once a month."""
    return _month_start(today + WARNING - timedelta(days=1), 1)


def _month_start(day: date, months_later: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months_later, 12)
    return date(year, month + 1, 1)


def expired_leads(firm: Firm, day: date) -> QuerySet[Lead]:
    """The leads whose retention is over by the first of that day's month. A won job has the law's period."""
    accepted = SentVersion.objects.filter(lead=OuterRef("pk"), answer=SentVersion.Answer.ACCEPTED)
    won = Q(status=Lead.Status.WON) | Q(Exists(accepted))
    idle = _idle_since(_month_start(day, -firm.retention_months))
    return Lead.objects.filter(idle & (~won | _idle_since(_month_start(day, -12 * CONTRACT_YEARS))))


def _idle_since(day: date) -> Q:
    moment = timezone.make_aware(datetime.combine(day, time.min))
    idle = Q(created_at__lt=moment)
    for model, lead, dates in SIGNS_OF_LIFE:
        recent = Q(*((f"{name}__gte", moment) for name in dates), _connector=Q.OR)
        idle &= ~Q(Exists(model._base_manager.filter(recent, **{lead: OuterRef("pk")})))
    return idle


def withdraw_stale_warnings(firm: Firm) -> None:
    """Withdraws the warnings that no longer hold: the lead has come back to life, or the period was made longer."""
    for day in set(Expiry.objects.values_list("due_on", flat=True)):
        # Read first: on SQLite a long DELETE would hold up every other writer.
        still_expired = expired_leads(firm, day).filter(pk=OuterRef("lead"))
        stale = list(Expiry.objects.filter(~Exists(still_expired), due_on=day).values_list("pk", flat=True))
        for start in range(0, len(stale), WARNINGS_AT_ONCE):
            Expiry.objects.filter(pk__in=stale[start : start + WARNINGS_AT_ONCE]).delete()


@transaction.atomic
def keep_lead(lead: Lead, user: User) -> None:
    """Starts a lead's retention period anew."""
    totals = {"total_before": lead.quote.total, "total_after": lead.quote.total}
    QuoteEvent(quote=lead.quote, user=user, action="Conserva la solicitud, que sigue en curso", **totals).save()
    Expiry.objects.filter(lead=lead).delete()


@task()
def apply_retention(firm_id: int) -> None:
    """The day's one look at all of a firm's leads. Safe to repeat."""
    if not (firm := Firm.objects.filter(pk=firm_id).first()):
        return
    day = next_erasure_day(timezone.localdate())
    with scope(firm=firm):
        withdraw_stale_warnings(firm)
        unwarned = list(expired_leads(firm, day).filter(expiry=None).values_list("pk", flat=True))
        for start in range(0, len(unwarned), WARNINGS_AT_ONCE):
            _warn(firm, unwarned[start : start + WARNINGS_AT_ONCE], day)
    erase_due.enqueue(firm_id)


@task()
def erase_due(firm_id: int) -> None:
    """Erases one batch of leads, which costs the same however many wait.

    It queues the next, so that other jobs get their turn.
    """
    if not (firm := Firm.objects.filter(pk=firm_id).first()):
        return
    today = timezone.localdate()
    with scope(firm=firm):
        ended = list(KeptContract.objects.filter(keep_until__lt=today)[:BATCH])
        erase_contracts(ended)
        due = list(Expiry.objects.filter(due_on__lte=today).values_list("lead", flat=True)[:BATCH])
        if due:
            _erase_if_idle(firm, due, today)
    if BATCH in (len(ended), len(due)):
        erase_due.enqueue(firm_id)


@transaction.atomic
def _erase_if_idle(firm: Firm, due: list[int], today: date) -> None:
    lock_leads(due)
    # Asked again under the lock, for the one that someone touched a moment ago.
    still_idle = list(expired_leads(firm, today).filter(pk__in=due).values_list("pk", flat=True))
    erase_leads(firm, still_idle, Erasure.Reason.RETENTION)
    Expiry.objects.filter(lead__in=due).delete()


@transaction.atomic
def _warn(firm: Firm, ids: list[int], day: date) -> None:
    if not Expiry.objects.filter(due_on=day).exists():
        queue(firm, Mail.Kind.RETENTION, about=day.isoformat())
    not_erased = Lead.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk")
    warnings = [Expiry(firm=firm, lead_id=pk, due_on=day) for pk in not_erased.values_list("pk", flat=True)]
    Expiry.objects.bulk_create(warnings, ignore_conflicts=True)
