"""Sending a lead's quote, with a stand-in for its PDF."""

from voice.leads.models import Lead
from voice.offers.sending import Sender, send_version


def fresh(lead):
    return Lead.objects.select_related("firm", "quote").get(pk=lead.pk)


def sender_of(lead, user=None):
    return Sender(user, lead.quote.revision, lead.versions.count())


def plain_pdf(offer):
    return f"%PDF {offer.number} {offer.version}".encode()


def send(lead, qualities=None):
    lead = fresh(lead)
    return send_version(lead, sender_of(lead), plain_pdf, qualities)
