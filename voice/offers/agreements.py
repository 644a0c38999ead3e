"""What a job was agreed at, what is pending against that, and a firm's own word that it was agreed."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from voice.leads.models import Lead
from voice.leads.offers import offer_for
from voice.offers.answers import log
from voice.offers.difference import OfferDifference, difference
from voice.offers.documents import write_pdf
from voice.offers.history import with_picks
from voice.offers.mails import mail_client
from voice.offers.models import Mail, SentVersion
from voice.offers.options import picked_keys
from voice.offers.sending import Sender, agreed_picks, lock, send_version
from voice.quotes.offer import Offer

_AMOUNT = Coalesce("accepted_total", "total")


@dataclass(frozen=True)
class Agreement:
    version: SentVersion
    pending: OfferDifference | None
    """From what was agreed to the quote as it stands, unless they are the same deal."""


def agreement_of(lead: Lead) -> Agreement | None:
    if not (version := SentVersion.objects.agreed(lead=lead).first()):
        return None
    if version.revision == lead.quote.revision:
        return Agreement(version, None)
    pending = difference(version.agreed_offer, with_picks(offer_for(lead), version.picks))
    return Agreement(version, pending if pending.changes_the_deal else None)


def offer_in_hand(lead: Lead) -> Offer:
    """The quote as it stands, counting the options that are already agreed."""
    return with_picks(offer_for(lead), agreed_picks(lead))


def agreed_amount() -> Subquery:
    """Each lead's agreed amount as a subquery, null where nothing is agreed."""
    return Subquery(SentVersion.objects.agreed(lead=OuterRef("pk")).values(agreed=_AMOUNT)[:1])


def agreed_amounts(leads: Iterable[int]) -> dict[int, int]:
    return dict(SentVersion.objects.agreed(lead__in=leads).order_by("pk").values_list("lead", _AMOUNT))


def set_status(lead: Lead, status: str, user: User) -> None:
    """Won by hand, a job is agreed on its last version. With none, the quote is frozen as its first, if it can be."""
    if status == Lead.Status.WON and not lead.versions.exists():
        with suppress(ValidationError):
            send_version(lead, Sender(user, lead.quote.revision), partial(write_pdf, lead.firm))
    with transaction.atomic():
        lock(lead)
        Lead.objects.filter(pk=lead.pk).update(status=status)
        if status != Lead.Status.WON:
            _take_back(lead)
        elif (
            not SentVersion.objects.agreed(lead=lead).exists()
            and (last := lead.versions.first())
            and not last.withdrawn_at
        ):
            agree_by_hand(last, last.picks, user)


@transaction.atomic
def agree_by_hand(version: SentVersion, picks: Collection[str], user: User) -> None:
    """Records a yes given on paper or by word. The client can still accept on their page."""
    quote = lock(version.lead)
    version = version.lead.versions.get(pk=version.pk)
    if version.replaced_at or version.is_accepted:
        raise ValidationError("Esta versión acaba de aceptarse o de sustituirse. Revisa cómo ha quedado.")
    version.picks, version.ticked = picked_keys(version.offer.budget, picks), None
    version.won_at, version.accepted_total = timezone.now(), version.agreed_offer.budget.total
    version.save()
    Lead.objects.filter(pk=version.lead_id).update(status=Lead.Status.WON)
    log(quote, user, f"Da por acordada la versión {version.version}")


@transaction.atomic
def hand_over_receipt(version: SentVersion, user: User) -> None:
    quote = lock(version.lead)
    if SentVersion.objects.filter(pk=version.pk, receipt_due=True).update(receipt_due=False):
        version.mails.filter(kind__in=Mail.RECEIPTS, status=Mail.Status.FAILED).update(dismissed=True)
        log(quote, user, f"Entrega al cliente el justificante de la versión {version.version}")


def mail_receipt(version: SentVersion, to: str) -> None:
    if not version.is_accepted:
        raise ValidationError("El cliente no ha aceptado esta versión, así que no tiene justificante.")
    mail_client(version, Mail.Kind.WITHDRAWAL_RECEIPT if version.withdrawn_at else Mail.Kind.RECEIPT, to)


def _take_back(lead: Lead) -> None:
    """The firm can unsay its own word, and never the client's."""
    by_hand = list(SentVersion.objects.agreed(lead=lead).exclude(answer=SentVersion.Answer.ACCEPTED))
    lead.versions.filter(pk__in=[version.pk for version in by_hand]).update(won_at=None, accepted_total=None)
    for version in by_hand:
        lead.versions.filter(pk=version.pk).update(picks=picked_keys(version.offer.budget, agreed_picks(lead)))
