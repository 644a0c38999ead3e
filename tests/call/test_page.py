"""The call's page in Chromium, without the speech model."""

import pytest
from playwright.sync_api import expect

from tests.call.steps import line, press, start, write
from voice.leads.models import Lead

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


def test_without_speech_the_call_is_typed_spoken_aloud_and_survives_a_reload(page, lead):
    start(page, lead)
    preamble = line(page).text_content()
    expect(page.locator(".call-status")).to_contain_text("por escrito")
    expect(page.get_by_role("button", name="Micrófono")).to_have_count(0)
    spoken = page.evaluate("spoken")
    assert ({voice for voice, _ in spoken}, " ".join(text for _, text in spoken)) == ({"local"}, preamble)

    press(page, "Sí, acepto", "Quieres reformar la cocina")
    write(page, "sí <b>claro</b>", "¿Qué calidad")
    page.reload()
    expect(page.locator(".call-cliente").last).to_contain_text("sí <b>claro</b>")
    press(page, "Premium", "Apunto: calidad premium")
    press(page, "Colgar", "Prepararemos tu presupuesto")
    assert Lead.objects.get(pk=lead.pk).raw.calidad == "premium"

    page.reload()
    press(page, "Retirar mi consentimiento y borrar lo dicho", "no guardo nada")
    assert Lead.objects.get(pk=lead.pk).raw == lead.raw


def test_a_denied_microphone_or_a_lost_connection_leaves_a_way_on(page, lead, listen_with):
    listen_with(lambda recording, hotwords: "")
    start(page, lead)
    expect(page.get_by_role("alert")).to_contain_text("Puedes seguir por escrito")
    page.context.set_offline(True)
    write(page, "sí, acepto", "soy el asistente")
    expect(page.get_by_role("alert")).to_contain_text("No hay conexión")
    page.context.set_offline(False)
    press(page, "Enviar", "Quieres reformar la cocina")
