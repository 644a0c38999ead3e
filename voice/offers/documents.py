"""The PDF of what was agreed, which is also the client's receipt for accepting and for withdrawing."""

from contextlib import suppress
from datetime import datetime

from django.conf import settings
from django.utils import timezone
from django.utils.module_loading import import_string

from plano.budget.money import euros
from plano.firms.models import Firm
from plano.lib.files import atomic_with_files
from voice.offers.models import SentVersion, pdf_path
from voice.offers.outline import Stamp, long_date
from voice.offers.withdrawal import EARLY_START, last_day
from voice.quotes.budgets import logo_of
from voice.quotes.offer import Offer


class _Overtaken(Exception):
    """Another request stored it first, or the client withdrew while it was being made."""


def write_pdf(firm: Firm, offer: Offer, stamp: Stamp | None = None) -> bytes:
    return import_string(settings.PLANO_PDF_WRITER)(offer, logo_of(firm), stamp)


def agreed_filename(version: SentVersion) -> str:
    return f"{version.filename}-{'desistido' if version.withdrawn_at else 'acordado'}.pdf"


def agreed_pdf(version: SentVersion) -> bytes:
    """The PDF of what was agreed. For an acceptance it is made once and kept, so no release rewords a contract."""
    if version.agreed_pdf:
        with version.agreed_pdf.open() as stored:
            return stored.read()
    content, name = write_pdf(version.firm, version.agreed_offer, stamp_of(version)), pdf_path(version, "")
    if version.is_accepted:
        unchanged = SentVersion._base_manager.filter(pk=version.pk, agreed_pdf="", withdrawn_at=version.withdrawn_at)
        with suppress(_Overtaken), atomic_with_files({name: content}):
            if not unchanged.update(agreed_pdf=name):
                raise _Overtaken
    return content


def stamp_of(version: SentVersion) -> Stamp:
    total, facts = euros(version.amount), []
    if version.withdrawn_at:
        facts.append(f"{version.withdrawn_by} desistió de este contrato por internet {_moment(version.withdrawn_at)}.")
    if version.is_accepted and version.answered_at:
        when = _moment(version.answered_at)
        facts.append(f"{version.answered_by} lo aceptó por internet {when}, por {total} con impuestos.")
    elif version.won_at:
        facts.append(f"La empresa lo anotó como acordado {_moment(version.won_at)}, por {total} con impuestos.")
    if labels := dict.fromkeys(line.label for line in version.picked_lines):
        facts.append(f"El total incluye estos opcionales: {'; '.join(labels)}.")
    if version.is_accepted and version.answered_at and version.offer.off_premises:
        asked = f"Marcó esta petición: «{EARLY_START}»"
        facts.append(asked if version.early_start else "No pidió que los trabajos empiecen en el plazo para desistir.")
        if not version.withdrawn_at:
            facts.append(f"Puede desistir hasta el {long_date(last_day(timezone.localdate(version.answered_at)))}.")
    return Stamp(
        "Justificante de desistimiento" if version.withdrawn_at else f"Presupuesto {version.state.lower()}", facts
    )


def _moment(at: datetime) -> str:
    local = timezone.localtime(at)
    return f"el {long_date(local.date())}, a las {local:%H:%M}"
