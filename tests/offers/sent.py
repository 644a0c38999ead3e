"""Steps in the life of a sent quote, with a stand-in for its PDF."""

from datetime import timedelta
from decimal import Decimal
from io import BytesIO

from django.utils import timezone
from pypdf import PdfReader

from plano.budget.result import Partida
from plano.budget.vocabulary import Capitulo, Origen, Unidad
from voice.leads.models import Lead
from voice.offers.answers import ClientReply, record_answer
from voice.offers.history import with_picks
from voice.offers.models import SentVersion
from voice.offers.sending import Sender, send_version
from voice.quotes.editing import Editor, add_concepto, update_quote


def fresh(lead):
    return Lead.objects.select_related("firm", "quote").get(pk=lead.pk)


def sender_of(lead, user=None):
    last = lead.versions.first()
    return Sender(user, lead.quote.revision, last.version if last else 0)


def plain_pdf(offer):
    return f"%PDF {offer.number} {offer.version}".encode()


def send(lead, qualities=None):
    lead = fresh(lead)
    return send_version(lead, sender_of(lead), plain_pdf, qualities)


def change(lead, label="Pintar el pasillo", price=10_000, **fields):
    """Adds a line to the lead's quote, and gives its key."""
    line = Partida("", Capitulo.VARIOS, label, Decimal(1), Unidad.UD, price, Origen.MANUAL, **fields)
    add_concepto(fresh(lead).quote, Editor(), line)
    return lead.quote.conceptos.last().key


def set_terms(lead, **fields):
    update_quote(fresh(lead).quote, Editor(), "Cambia las condiciones", **fields)


def answer(version, answer="accepted", picks=(), name="Cliente de Prueba"):
    total = with_picks(version.offer, picks).budget.total
    record_answer(version, ClientReply(SentVersion.Answer(answer), name, total, picks))
    return SentVersion.objects.get(pk=version.pk)


def days_pass(version, days):
    """Moves the version's dates into the past, by the local calendar: a day may have 23 or 25 hours."""
    span, stored = timedelta(days=days), SentVersion.objects.filter(pk=version.pk)
    moments = stored.values("sent_at", "seen_at", "followed_up_at", "answered_at").get()
    earlier = {name: timezone.localtime(moment) - span for name, moment in moments.items() if moment}
    stored.update(**earlier, valid_until=stored.get().valid_until - span)


def says(pdf, *phrases):
    """Those that the PDF has, whatever white space its kerning and line breaks put in them."""
    text = "".join("".join(page.extract_text() for page in PdfReader(BytesIO(pdf)).pages).split())
    return [phrase for phrase in phrases if "".join(phrase.split()) in text]
