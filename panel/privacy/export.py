"""All that a firm holds on a person, as one ZIP. Each field is named here, so no cost or link can slip in."""

import json
import shutil
from collections.abc import Iterable
from datetime import datetime
from typing import IO
from zipfile import ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models.fields.files import FieldFile
from django.utils import timezone

from panel.privacy.models import KeptContract
from plano.budget.money import euros
from plano.budget.result import Partida
from plano.budget.wire import Json
from plano.firms.models import Firm
from voice.leads.consent import privacy_notice
from voice.leads.models import Lead
from voice.offers.documents import agreed_filename
from voice.offers.models import SentVersion
from voice.preferences.wire import room_to_wire
from voice.quotes.models import Quote

README = "Los importes sin símbolo están en céntimos de euro. Las fotos y los PDF van en este mismo archivo."


def write_export(out: IO[bytes], firm: Firm, leads: Iterable[Lead], contracts: Iterable[KeptContract]) -> None:
    with ZipFile(out, "w") as archive:
        data = {
            "empresa": firm.name,
            "fecha": _local(timezone.now()),
            "avisoPrivacidad": privacy_notice(firm),
            "nota": README,
            "solicitudes": [_lead(lead, archive) for lead in leads],
            "presupuestosConservados": [_contract(contract, archive) for contract in contracts],
        }
        archive.writestr("datos.json", json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2))


def _attach(archive: ZipFile, name: str, file: FieldFile) -> str:
    with file.open() as source, archive.open(name, "w") as target:
        shutil.copyfileobj(source, target)
    return name


def _local(moment: datetime | None) -> str | None:
    return timezone.localtime(moment).isoformat(" ", "seconds") if moment else None


def _lead(lead: Lead, archive: ZipFile) -> Json:
    folder = f"solicitud-{lead.pk}"
    return {
        "numero": lead.pk,
        "recibida": _local(lead.created_at),
        "origen": lead.get_origin_display(),
        "estado": lead.get_status_display(),
        "nombre": lead.name,
        "telefono": lead.phone,
        "correo": lead.email,
        "nif": lead.nif,
        "direccion": lead.address,
        "respuestas": lead.form_raw.to_wire(),
        "respuestasTrasLaLlamada": lead.call_answers,
        "fotos": [_attach(archive, f"{folder}/foto-{photo.pk}.jpg", photo.image) for photo in lead.photos.all()],
        "consentimientos": [
            {
                "finalidad": str(consent),
                "concedido": consent.granted,
                "texto": consent.wording,
                "respuesta": consent.answer,
                "fecha": _local(consent.at),
            }
            for consent in lead.consents.all()
        ],
        "guionReconstruidoDelFormulario": _said((turn["speaker"], turn["text"]) for turn in lead.form_transcript),
        "llamadas": [
            {
                "inicio": _local(call.started_at),
                "estado": call.get_estado_display(),
                "referenciaDeRetell": call.retell_id,
                "transcripcion": _said((turn.speaker, turn.text) for turn in call.dialogue.transcript),
            }
            for call in lead.calls.all()
        ],
        "preferenciasDetectadas": [
            {"fecha": _local(snapshot.at), "respuestas": snapshot.raw, "preferencias": snapshot.preferences}
            for snapshot in lead.snapshots.all()
        ],
        "palabrasNoEntendidas": [str(word) for word in lead.unknown_words.all()],
        "borrador": _draft(lead.quote),
        "presupuestosEnviados": [_version(version, folder, archive) for version in lead.versions.all()],
        "peticionesDeCambios": [
            {"fecha": _local(asked.created_at), "texto": asked.text, "estado": asked.get_status_display()}
            for asked in lead.change_requests.all()
        ],
        "correos": [
            {"fecha": _local(mail.queued_at), "tipo": str(mail), "para": mail.to, "mensaje": mail.note}
            for mail in lead.mails.all()
        ],
    }


def _said(turns: Iterable[tuple[str, str]]) -> list[str]:
    return [f"{speaker}: {text}" for speaker, text in turns]


def _draft(quote: Quote) -> Json:
    """A quote's texts, which may speak of the person. Prices that the firm has not sent are its own business."""
    return {
        "titulo": quote.title,
        "resumen": quote.summary,
        "noIncluye": quote.excluded,
        "notas": quote.notes,
        "motivoDelTipoDeImpuesto": quote.own_tax and quote.own_tax["motivo"],
        "formaDePago": quote.payment_schedule,
        "garantia": quote.guarantee,
        "inicio": quote.starts_on,
        "fin": quote.ends_on,
        "obra": quote.job,
        "estancias": [room_to_wire(room) for room in quote.preferences.rooms],
        "conceptos": [_words_of(concepto.partida) for concepto in quote.conceptos.all()],
        "historial": [f"{_local(event.at)} {event.action}" for event in quote.events.all()],
    }


def _words_of(line: Partida) -> str:
    chapter, comments = line.apartado.label if line.apartado else "", (each.comentario for each in line.mediciones)
    return ". ".join(filter(None, [chapter, line.label, line.texto, *comments]))


def _version(version: SentVersion, folder: str, archive: ZipFile) -> Json:
    return {
        "numero": version.number,
        "version": version.version,
        "pdf": _attach(archive, f"{folder}/{version.filename}.pdf", version.pdf),
        "total": euros(version.agreed_offer.budget.total),
        "enviado": _local(version.sent_at),
        "visto": _local(version.seen_at),
        "estado": version.state,
        "respondido": _local(version.answered_at),
        "respondidoPor": version.answered_by,
        "comentario": version.comment,
        "opcionalesElegidos": [line.label for line in version.picked_lines],
        "opcionalesMarcados": [line.label for line in version.offer.budget.lines if line.key in (version.ticked or ())],
        "pideEmpezarAntes": version.early_start,
        "dadoPorAcordado": _local(version.won_at),
        "desistido": _local(version.withdrawn_at),
        "desistidoPor": version.withdrawn_by,
        "pdfDeLoAcordado": _attach(archive, f"{folder}/{agreed_filename(version)}", version.agreed_pdf)
        if version.agreed_pdf
        else None,
    }


def _contract(contract: KeptContract, archive: ZipFile) -> Json:
    return {
        "numero": contract.number,
        "version": contract.version,
        "pdf": _attach(archive, f"conservados/{contract.filename}.pdf", contract.pdf),
        "nombre": contract.name,
        "telefono": contract.phone,
        "correo": contract.email,
        "total": euros(contract.total),
        "aceptado": _local(contract.accepted_at),
        "aceptadoPor": contract.accepted_by,
        "opcionalesElegidos": contract.options,
        "seConservaHasta": contract.keep_until,
    }
