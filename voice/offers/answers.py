"""What a client does with a version: opens it, ticks its options, accepts or refuses it, and withdraws."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from plano.budget.money import euros
from plano.lib.files import discard
from voice.leads.models import Lead
from voice.offers.documents import agreed_pdf
from voice.offers.mails import client_address, mail_client, notify_firm
from voice.offers.models import Mail, SentVersion
from voice.offers.options import picked_keys
from voice.offers.sending import lock
from voice.quotes.models import Quote, QuoteEvent

REPLACED = "La empresa ha enviado una versión nueva, y es la que ves ahora. Revísala antes de responder."
TOO_LATE = "No hay ningún plazo de desistimiento abierto. Si quieres dejar la obra, habla con la empresa."


@dataclass(frozen=True)
class ClientReply:
    answer: SentVersion.Answer
    name: str
    total: int
    """The total on the client's screen: nobody accepts a figure that they have not seen."""
    picks: Sequence[str] = ()
    comment: str = ""
    witness: User | None = None
    """The firm's member whose session it came from, as when the client answers on the reformista's phone."""
    early_start: bool = False
    email: str | None = None
    """For their receipt. None if they were not asked."""


@transaction.atomic
def mark_seen(version: SentVersion) -> None:
    lock(version.lead)
    if SentVersion.objects.filter(pk=version.pk, seen_at=None, replaced_at=None).update(seen_at=timezone.now()):
        Lead.objects.filter(pk=version.lead_id, status=Lead.Status.SENT).update(status=Lead.Status.SEEN)


def keep_ticks(version: SentVersion, picks: Sequence[str]) -> None:
    SentVersion.objects.filter(pk=version.pk, answer="").update(ticked=picked_keys(version.offer.budget, picks))


@transaction.atomic
def record_answer(version: SentVersion, reply: ClientReply) -> None:
    lead = version.lead
    quote = lock(lead)
    version = _as_it_stands(version)
    _check_open(version)
    was_won = not version.won_at and Lead.objects.filter(pk=lead.pk, status=Lead.Status.WON).exists()
    version.answer, version.answered_by, version.comment = reply.answer, reply.name, reply.comment
    version.answered_at, version.witness, version.answer_unread = timezone.now(), reply.witness, True
    version.seen_at = version.seen_at or version.answered_at
    # The client's own answer takes the place of what the firm had noted of this version.
    version.won_at = version.accepted_total = None
    if version.is_accepted:
        version.picks = picked_keys(version.offer.budget, reply.picks)
        version.accepted_total = version.agreed_offer.budget.total
        version.early_start, version.receipt_due = reply.early_start and version.offer.off_premises, True
        if version.accepted_total != reply.total:
            raise ValidationError("El total ha cambiado con los opcionales que has marcado. Revísalo y confirma.")
    # Refusing a change leaves the earlier agreement standing, and the next version starts from that one's options.
    if (
        is_won := version.is_accepted
        or was_won
        or SentVersion.objects.agreed(lead=lead).exclude(pk=version.pk).exists()
    ):
        version.ticked = None
    version.save()
    Lead.objects.filter(pk=lead.pk).update(status=Lead.Status.WON if is_won else Lead.Status.LOST)
    said = f"acepta por {euros(version.amount)}" if version.is_accepted else "rechaza"
    log(quote, reply.witness, f"El cliente {said} la versión {version.version}")
    notify_firm(lead, Mail.Kind.ANSWER, version)
    if version.is_accepted:
        _give_receipt(version, Mail.Kind.RECEIPT, reply.email)


def withdrawable(lead: Lead) -> list[SentVersion]:
    """Newest first: every acceptance whose period still runs, and the changes agreed on top of it."""
    agreed = list(SentVersion.objects.agreed(lead=lead))
    while agreed and not agreed[-1].last_day_to_withdraw:
        agreed.pop()
    return agreed


@transaction.atomic
def withdraw(current: SentVersion, name: str, email: str | None = None, witness: User | None = None) -> None:
    """What was agreed earlier, and is past its own period, stands."""
    lead = current.lead
    quote = lock(lead)
    _as_it_stands(current)
    if not (versions := withdrawable(lead)):
        raise ValidationError(TOO_LATE)
    newest, now = next(version for version in versions if version.is_accepted), timezone.now()
    if outdated := [version.agreed_pdf.name for version in versions if version.agreed_pdf]:
        discard.enqueue(outdated)
    for version in versions:
        version.withdrawn_at, version.withdrawn_by, version.agreed_pdf = now, name, ""
        version.answer_unread = version.receipt_due = version is newest
        version.save()
    if not SentVersion.objects.agreed(lead=lead).exists():
        Lead.objects.filter(pk=lead.pk).update(status=Lead.Status.LOST)
    log(quote, witness, f"El cliente desiste de la versión {newest.version}")
    notify_firm(lead, Mail.Kind.WITHDRAWAL, newest)
    _give_receipt(newest, Mail.Kind.WITHDRAWAL_RECEIPT, email)


def log(quote: Quote, user: User | None, action: str) -> None:
    QuoteEvent(quote=quote, user=user, action=action, total_before=quote.total, total_after=quote.total).save()


def _as_it_stands(version: SentVersion) -> SentVersion:
    """By its token too: whoever held a link that has just been ended must not answer, nor be mailed the new one."""
    # Storing a PDF and recording a receipt write to a version without the quote's lock.
    list(version.lead.versions.select_for_update(no_key=True).values_list("pk"))
    return version.lead.versions.get(pk=version.pk, token=version.token)


def _check_open(version: SentVersion) -> None:
    if version.replaced_at:
        raise ValidationError(REPLACED)
    if version.answer or version.withdrawn_at:
        raise ValidationError("Este presupuesto ya tiene respuesta.")
    if version.is_expired:
        raise ValidationError("Este presupuesto ha caducado. Pide a la empresa que lo renueve.")


def _give_receipt(version: SentVersion, kind: str, email: str | None) -> None:
    # Should this fail, the answer stands, and the PDF is made when it is first asked for.
    transaction.on_commit(lambda: agreed_pdf(version), robust=True)
    if to := client_address(version.lead) if email is None else email:
        mail_client(version, kind, to)
