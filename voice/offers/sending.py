"""Freezing a quote as its next version."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from plano.firms.models import new_token
from plano.lib.files import atomic_with_files
from voice.leads.models import Lead
from voice.leads.offers import offer_for
from voice.offers.checks import faults_of
from voice.offers.history import with_picks
from voice.offers.mails import end_link, mail_client
from voice.offers.models import Mail, SentVersion, Series, pdf_path
from voice.offers.options import picked_keys
from voice.quotes.editing import Editor
from voice.quotes.models import Quote, QuoteEvent
from voice.quotes.offer import Offer


class _NumberTaken(Exception):
    """Another quote took the number while this one's PDF was being made."""


@dataclass(frozen=True)
class Sender(Editor):
    last_version: int = 0
    """The newest version that they knew of, so that pressing twice sends once."""
    mail_to: str = ""
    note: str = ""


def send_version(lead: Lead, sender: Sender, write_pdf: Callable[[Offer], bytes], qualities: Any = None) -> SentVersion:
    """The PDF prints the number and is made outside any transaction: the number is guessed, and then claimed."""
    draft, previous = offer_for(lead), lead.versions.first()
    _check_unchanged(lead, sender)
    if faults := faults_of(draft):
        raise ValidationError(faults)
    while True:
        if previous:
            series, number = None, previous.number
        else:
            series, _ = Series.objects.get_or_create(firm=lead.firm, year=draft.issued_on.year)
            number = series.next_number
        offer = replace(draft, number=number, version=sender.last_version + 1, incomplete=False)
        version = _frozen(lead, sender, offer, qualities)
        version.pdf = name = pdf_path(version, "presupuesto.pdf")
        with suppress(_NumberTaken):
            with atomic_with_files({name: write_pdf(version.agreed_offer)}):
                _publish(version, sender, series)
            return version


@transaction.atomic
def renew_link(lead: Lead) -> None:
    """Replaces a link that reached the wrong person: every link given out so far stops working."""
    lock(lead)
    for pk in lead.versions.values_list("pk", flat=True):
        lead.versions.filter(pk=pk).update(token=new_token())
    end_link(lead)


def lock(lead: Lead) -> Quote:
    """Edits, sends and answers all queue on the quote's row."""
    return Quote._base_manager.select_for_update().get(lead=lead)


def agreed_picks(lead: Lead) -> list[str]:
    """The quote keeps them as options, so whatever shows or sends it counts them from here."""
    return SentVersion.objects.agreed(lead=lead).values_list("picks", flat=True).first() or []


def _check_unchanged(lead: Lead, sender: Sender) -> None:
    if (lead.versions.values_list("version", flat=True).first() or 0) != sender.last_version:
        raise ValidationError("Se acaba de enviar una versión de este presupuesto. Revísala antes de enviar otra.")
    if sender.revision != lead.quote.revision:
        raise ValidationError("El presupuesto ha cambiado desde que abriste esta página. Revísalo y vuelve a enviarlo.")


def _frozen(lead: Lead, sender: Sender, offer: Offer, qualities: Any) -> SentVersion:
    picks = picked_keys(offer.budget, agreed_picks(lead))
    return SentVersion(
        firm=lead.firm,
        lead=lead,
        number=offer.number,
        version=offer.version,
        revision=lead.quote.revision,
        offer_data=offer.to_wire(),
        qualities=qualities,
        logo=lead.firm.logo.name or "",
        picks=picks,
        total=with_picks(offer, picks).budget.total,
        valid_until=offer.valid_until,
        sent_by=sender.user,
    )


def _publish(version: SentVersion, sender: Sender, series: Series | None) -> None:
    lead = version.lead
    lead.quote = lock(lead)
    _check_unchanged(lead, sender)
    if series and not Series.objects.filter(pk=series.pk, last=series.last).update(last=series.last + 1):
        raise _NumberTaken
    if version.picks != picked_keys(version.offer.budget, agreed_picks(lead)):
        raise ValidationError("El cliente acaba de responder a la versión anterior. Revísalo antes de enviar otra.")
    current = lead.versions.filter(replaced_at=None)
    version.ticked = current.values_list("ticked", flat=True).first()
    current.update(replaced_at=timezone.now())
    version.save()
    # A job that is won stays won while a change to it is being agreed.
    Lead.objects.filter(pk=lead.pk).exclude(status=Lead.Status.WON).update(status=Lead.Status.SENT)
    totals = {"total_before": version.total, "total_after": version.total}
    QuoteEvent(quote=lead.quote, user=sender.user, action=f"Envía la versión {version.version}", **totals).save()
    if sender.mail_to:
        mail_client(version, Mail.Kind.OFFER, sender.mail_to, sender.note)
