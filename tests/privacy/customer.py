"""One customer's whole dealings with a firm, through the real pages, with a marker in all that is written of them."""

import hmac
import json
import time
from unittest.mock import patch

from django.test import Client, override_settings
from django.urls import reverse

from plano.firms.models import new_token
from plano.ops.jobs import run_pending
from tests.call.caller import WHOLE_CALL, Caller
from tests.funnel.pictures import located_photo
from tests.offers.sent import fresh, plain_pdf
from voice.call.retell.payloads import call_fields
from voice.call.services import agent_of
from voice.leads.models import Lead
from voice.script.blocks import Topic

MARK = "wqxk"
"""In no Spanish word. Each field adds its own name, so a find says where it came from."""
NAME, EMAIL, PHONE, NIF = f"Ana {MARK}apellido", f"{MARK}correo@example.com", "611223344", "12345678Z"
FIELDS = (
    *("apellido", "correo", "gusto", "llamada", "retell", "encurso", "calle", "titulo", "nota", "estancia"),
    *("concepto", "destino", "mensaje", "cambio", "firma", "comentario"),
)
TRACES = (MARK, PHONE, NIF.lower())


def post(client, name, /, *args, **data):
    response = client.post(reverse(name, args=args), data)
    assert response.status_code == 302, name
    return response


def writes_in(firm, **changes):
    answers = {"tipo": "cocina", "m2": "12", "provincia": "28", "presupuesto": "on", "llamada": "on"}
    answers |= {"name": NAME, "phone": PHONE, "email": EMAIL, "key": f"{MARK}-clave-de-envio-{new_token()}"}
    answers |= {"taste_text": f"Con isla y encimera de mármol. Quiero un {MARK}gusto", "photos": [located_photo()]}
    thanks = post(Client(), "funnel:form", firm.slug, **answers | changes)
    return Lead.objects.get(token=thanks.url.split("/")[-2])


def talks(lead):
    """In the browser, then by telephone, and then in a call that is still under way."""
    Caller(lead).call(*WHOLE_CALL[:-1], f"una despensa {MARK}llamada")
    Caller(lead).post("hang-up/")
    script = agent_of(lead.firm, fresh(lead).raw).script
    said = script.preamble, "Sí, acepto.", script.lines[Topic.TASTE], f"Con vinoteca {MARK}retell"
    turns = [{"role": role, "content": text} for role, text in zip(["agent", "user"] * 2, said, strict=True)]
    call = {"call_id": f"{MARK}_{lead.pk}", "transcript_object": turns, **call_fields(lead)}
    body, now = json.dumps({"event": "call_ended", "call": call}), int(time.time() * 1000)
    signature = f"v={now},d={hmac.new(b'clave', f'{body}{now}'.encode(), 'sha256').hexdigest()}"
    with override_settings(RETELL_API_KEY="clave"):
        Client().post(reverse("call:retell"), body, "application/json", headers={"x-retell-signature": signature})
    Caller(lead).call("sí, acepto", f"{MARK}encurso")


def edit(panel, name, lead, /, **data):
    post(panel, name, lead.pk, revision=fresh(lead).quote.revision, **data)


def is_quoted(lead, panel):
    contact = {"name": NAME, "phone": PHONE, "email": EMAIL, "nif": NIF}
    edit(panel, "panel:lead-client", lead, **contact, address=f"Calle {MARK}calle 3", provincia="28")
    terms = {"discount_percent": "0", "validity_days": 30, "show_line_prices": "on"}
    edit(panel, "panel:lead-terms", lead, **terms, title=f"Cocina {MARK}titulo", notes=f"Llaves en {MARK}nota")
    rooms = {"TOTAL_FORMS": 1, "INITIAL_FORMS": 0, "0-tipo": "cocina", "0-m2": "12", "0-nombre": f"{MARK}estancia"}
    edit(panel, "panel:lead-rooms", lead, **{f"estancias-{name}": value for name, value in rooms.items()})
    line = {"cantidad": "1", "unidad": "ud", "precioUnitario": "900", "capitulo": "varios", "porcentajeMateriales": 0}
    edit(panel, "panel:concepto-add", lead, **line, label=f"Mueble {MARK}concepto", coste="777,31", opcional="on")


def is_sent(lead, panel):
    """The PDF is a stand-in whose text can be searched."""
    mail = {"to": f"{MARK}destino@example.com", "note": f"Hola {MARK}mensaje", "qualities": "on"}
    with (
        override_settings(EMAIL_ENABLED=True),
        patch("panel.sending.views.write_pdf", lambda offer, logo: plain_pdf(offer) + offer.client.name.encode()),
    ):
        edit(panel, "sending:send", lead, **mail, last_version=lead.versions.count())
        run_pending()
    return lead.versions.first()


def accepts(version):
    picks = [line.key for line in version.offer.budget.opcionales]
    total = version.offer.budget.choosing(picks).total
    reply = {"name": f"Ana {MARK}firma", "comment": f"Gracias {MARK}comentario", "picks": picks, "total": total}
    with override_settings(EMAIL_ENABLED=True):
        post(Client(), "offers:page", version.token, **reply, answer="accepted", version=version.version)


def deals_with(firm, panel):
    """Ends with the second version of their quote open."""
    lead = writes_in(firm)
    talks(lead)
    is_quoted(lead, panel)
    first = is_sent(lead, panel)
    with override_settings(EMAIL_ENABLED=True):
        post(Client(), "changes:request", first.token, text=f"Sin isla, {MARK}cambio")
    is_sent(lead, panel)
    post(panel, "workbench:teach", lead.pk, phrases=f"{MARK}apellido", meaning="ignorar:ignorar")
    return fresh(lead)
