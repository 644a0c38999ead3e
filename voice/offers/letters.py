"""The mail about a lead, to its client and to its firm."""

from typing import cast

from plano.lib.mail import Letter, NotSent
from plano.web.links import public_url
from voice.leads.models import Lead
from voice.offers.documents import agreed_filename, agreed_pdf
from voice.offers.mails import Needless, addresses_of, writes
from voice.offers.models import Mail, SentVersion
from voice.offers.withdrawal import notice_of

Kind = Mail.Kind


@writes(Kind.OFFER)
def offer(mail: Mail) -> Letter:
    version = cast(SentVersion, mail.version)
    if version.replaced_at:
        raise Needless("Otra versión la sustituyó antes de que saliera.")
    if version.answer:
        raise Needless("El cliente respondió antes de que saliera.")
    if version.is_expired:
        raise NotSent("El presupuesto caducó antes de que saliera: envía otra versión.")
    with version.pdf.open() as pdf:
        return _to_client(mail, version, str(version), {f"{version.filename}.pdf": pdf.read()})


@writes(*Mail.RECEIPTS)
def receipt(mail: Mail) -> Letter:
    version = cast(SentVersion, mail.version)
    if version.withdrawn_at and mail.kind == Kind.RECEIPT:
        raise Needless("El cliente desistió antes de que saliera.")
    subject = f"{version}, {version.state.lower()}"
    return _to_client(mail, version, subject, {agreed_filename(version): agreed_pdf(version)})


def _to_client(mail: Mail, version: SentVersion, subject: str, pdfs: dict[str, bytes]) -> Letter:
    context = {
        "version": version,
        "offer": version.agreed_offer,
        "note": mail.note,
        "withdrawal": notice_of(version.offer),
        "agreement": SentVersion.objects.agreed(lead=version.lead_id).first(),
    }
    return Letter(
        [mail.to],
        f"{subject} · {version.offer.title}",
        f"offers/mail/{mail.kind}.txt",
        context,
        on_behalf_of=version.firm.name,
        reply_to=next(iter(addresses_of(version.firm)), ""),
        pdfs=pdfs,
    )


@writes(Kind.NEW_LEAD, Kind.CHANGE, Kind.ANSWER, Kind.WITHDRAWAL)
def notice(mail: Mail) -> Letter:
    lead, version = cast(Lead, mail.lead), mail.version
    subjects: dict[str, str] = {
        Kind.NEW_LEAD: "Solicitud nueva",
        Kind.CHANGE: "Petición de cambios",
        Kind.ANSWER: f"Presupuesto {version and version.get_answer_display().lower()}",
        Kind.WITHDRAWAL: "Desistimiento",
    }
    if not (addresses := addresses_of(lead.firm)):
        raise Needless("La empresa no tiene correo, y el aviso ya está en Seguimiento.")
    return Letter(
        addresses,
        f"{subjects[mail.kind]}: {lead.name}",
        f"offers/mail/{mail.kind}.txt",
        {"lead": lead, "version": version, "url": public_url("panel:lead", lead.pk)},
    )
