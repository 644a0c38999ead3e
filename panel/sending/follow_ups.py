"""Who is waiting for the firm, and whom the firm should chase."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from panel.sending.whatsapp import reminder_link
from voice.changes.models import ChangeRequest
from voice.leads.models import Lead
from voice.offers.models import Mail, SentVersion

QUIET = timedelta(days=3)
"""How long a client is left in peace after receiving or opening a quote."""
SNOOZE = timedelta(days=7)
LAST_DAYS = timedelta(days=3)
FORGOTTEN = timedelta(days=60)


@dataclass(frozen=True)
class FollowUp:
    version: SentVersion
    reason: str

    @property
    def whatsapp(self) -> str:
        return reminder_link(self.version)


def waiting_leads() -> QuerySet[Lead]:
    return Lead.objects.filter(status=Lead.Status.NEW, origin=Lead.Origin.FORM)


def unread_answers() -> QuerySet[SentVersion]:
    return SentVersion.objects.filter(answer_unread=True)


def pending_changes() -> QuerySet[ChangeRequest]:
    return ChangeRequest.objects.pending()


def troubled_mails() -> QuerySet[Mail]:
    return Mail.objects.troubled()


def receipts_to_hand_over() -> QuerySet[SentVersion]:
    """The agreements whose receipt the firm must hand over: the law requires one, and no mail is about to bring it."""
    queued = Mail.objects.filter(version=OuterRef("pk"), kind__in=Mail.RECEIPTS, status=Mail.Status.QUEUED)
    return SentVersion.objects.filter(~Exists(queued.exclude(pk__in=troubled_mails())), receipt_due=True)


def follow_ups(limit: int) -> list[FollowUp]:
    """The sent quotes that the firm should chase, largest amounts first."""
    now, today = timezone.now(), timezone.localdate()
    mails = Mail.objects.filter(version=OuterRef("pk"), kind=Mail.Kind.OFFER)
    undelivered = Exists(mails) & ~Exists(mails.exclude(Q(status=Mail.Status.FAILED) | Q(pk__in=troubled_mails())))
    silent = Q(seen_at=None, sent_at__lte=now - QUIET) | Q(seen_at__lte=now - QUIET)
    versions = (
        SentVersion.objects.filter(replaced_at=None, answer="", won_at=None, valid_until__gte=today - FORGOTTEN)
        .exclude(lead__status=Lead.Status.LOST)
        .exclude(lead__status=Lead.Status.WON, version=1)
        .exclude(followed_up_at__gt=now - SNOOZE)
        .exclude(lead__in=pending_changes().values("lead"))
        .annotate(undelivered=undelivered)
        .filter(silent | Q(undelivered=True, seen_at=None) | Q(valid_until__lte=today + LAST_DAYS))
        .select_related("lead__quote", "firm")
        .defer("offer_data", "qualities")
        .order_by("-total")
    )
    return [FollowUp(version, _reason(version, version.undelivered)) for version in versions[:limit]]


def _reason(version: SentVersion, undelivered: bool) -> str:
    today = timezone.localdate()
    left = (version.valid_until - today).days
    if version.is_expired:
        return "Ha caducado sin respuesta"
    if undelivered and not version.seen_at:
        return "El correo no salió"
    if left <= LAST_DAYS.days:
        return {0: "Caduca hoy", 1: "Caduca mañana"}.get(left, f"Caduca en {left} días")
    days = (today - timezone.localdate(version.seen_at or version.sent_at)).days
    return f"Lo abrió hace {days} días y no responde" if version.seen_at else f"Sin abrir desde hace {days} días"
