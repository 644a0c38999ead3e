"""What a client does with a version: opens it, and accepts or refuses it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from voice.leads.models import Lead
from voice.offers.mails import mail_client, notify_firm
from voice.offers.models import Mail, SentVersion
from voice.offers.options import picked_keys
from voice.offers.sending import lock
from voice.quotes.models import QuoteEvent

REPLACED = "La empresa ha enviado una versión nueva, y es la que ves ahora. Revísala antes de responder."


@dataclass(frozen=True)
class Reply:
    answer: SentVersion.Answer
    name: str
    total: int
    """The one on their screen: nobody accepts a figure that they have not seen."""
    picks: Sequence[str] = ()
    comment: str = ""
    witness: User | None = None
    """The firm's member whose session it came from, as when the client answers on the reformista's phone."""


@transaction.atomic
def mark_seen(version: SentVersion) -> None:
    lock(version.lead)
    if SentVersion.objects.filter(pk=version.pk, seen_at=None, replaced_at=None).update(seen_at=timezone.now()):
        Lead.objects.filter(pk=version.lead_id, status=Lead.Status.SENT).update(status=Lead.Status.SEEN)


@transaction.atomic
def record_answer(version: SentVersion, reply: Reply) -> None:
    lead = version.lead
    quote = lock(lead)
    version = lead.versions.get(pk=version.pk)
    _check_open(version)
    version.answer, version.answered_by, version.comment = reply.answer, reply.name, reply.comment
    version.answered_at, version.witness, version.answer_unread = timezone.now(), reply.witness, True
    version.seen_at = version.seen_at or version.answered_at
    if version.is_accepted:
        version.picks = picked_keys(version.offer.budget, reply.picks)
        version.accepted_total = version.agreed_offer.budget.total
        if version.accepted_total != reply.total:
            raise ValidationError("El total ha cambiado con los opcionales que has marcado. Revísalo y confirma.")
    version.save()
    # Refusing a change leaves the earlier agreement standing.
    agreed = lead.versions.filter(answer=SentVersion.Answer.ACCEPTED).exists()
    Lead.objects.filter(pk=lead.pk).update(status=Lead.Status.WON if agreed else Lead.Status.LOST)
    action = f"El cliente {'acepta' if version.is_accepted else 'rechaza'} la versión {version.version}"
    QuoteEvent(quote=quote, user=reply.witness, action=action, total_before=quote.total, total_after=quote.total).save()
    notify_firm(lead, Mail.Kind.ANSWER, version)
    if version.is_accepted and (to := _clients_address(version)):
        mail_client(version, Mail.Kind.RECEIPT, to)


def _check_open(version: SentVersion) -> None:
    if version.replaced_at:
        raise ValidationError(REPLACED)
    if version.answer:
        raise ValidationError("Este presupuesto ya tiene respuesta.")
    if version.is_expired:
        raise ValidationError("Este presupuesto ha caducado. Pide a la empresa que lo renueve.")


def _clients_address(version: SentVersion) -> str:
    mailed = version.mails.filter(kind=Mail.Kind.OFFER, status=Mail.Status.SENT).first()
    return mailed.to if mailed else version.lead.email
