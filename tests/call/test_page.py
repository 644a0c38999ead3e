"""The call's page in Chromium, without the speech model."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    go,
    open_lead,
    send_request,
)
from tests.call.conftest import VOICES, WEBKIT
from tests.call.steps import line, press, start, write
from tests.chromium import PHONE
from voice.leads.models import Lead

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


def test_without_speech_the_call_is_typed_spoken_aloud_and_survives_a_reload(page, lead):
    start(page, lead)
    preamble = line(page).text_content()
    expect(page.locator(".call-status")).to_contain_text("por escrito")
    expect(page.get_by_role("button", name="Micrófono")).to_have_count(0)
    spoken = page.evaluate("spoken")
    assert ({voice for voice, _ in spoken}, " ".join(text for _, text in spoken)) == ({"local"}, preamble)

    press(page, "Sí, acepto", "por completo la cocina")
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
    expect(page.get_by_role("alert")).to_be_hidden()
    press(page, "Enviar", "por completo la cocina")


@pytest.fixture
def iphone(new_page):
    page = new_page(PHONE)
    page.add_init_script(VOICES + WEBKIT)
    return page


def test_on_an_iphone_one_tap_starts_the_sound_and_the_microphone(iphone, lead, listen_with):
    listen_with(lambda recording, hotwords: "")
    iphone.context.grant_permissions(["microphone"])
    start(iphone, lead)
    button = iphone.get_by_role("button", name="Activar el sonido y el micrófono")
    expect(button).to_be_visible()
    expect(iphone.locator(".call-status")).to_contain_text("por escrito")
    assert iphone.evaluate("spoken") == []
    button.click()
    expect(iphone.locator(".call-status")).to_have_text("Te escucho")
    assert " ".join(text for _, text in iphone.evaluate("spoken")) == line(iphone).text_content()
    expect(iphone.get_by_role("button", name="Activar")).to_be_hidden()


def test_on_an_iphone_a_tap_on_an_answer_lets_the_reply_be_heard(iphone, lead):
    start(iphone, lead)
    press(iphone, "Sí, acepto", "por completo la cocina")
    expect(iphone.locator(".call-status")).to_contain_text("por escrito")
    assert iphone.evaluate("spoken")[-1][1] == "¿Es correcto?"
    expect(iphone.get_by_role("button", name="Activar")).to_be_hidden()


def test_the_time_limit_shows_before_it_ends_and_sends_nothing_half_typed(page, lead):
    page.clock.install()
    start(page, lead)
    press(page, "Sí, acepto", "por completo la cocina")
    expect(page.get_by_role("timer")).to_be_hidden()
    page.get_by_label("Tu respuesta").fill("no quiero que")
    page.clock.fast_forward("07:00")
    expect(page.get_by_role("timer")).to_be_visible()
    with page.expect_request("**/turns/") as sent:
        page.clock.fast_forward("01:01")
    assert sent.value.post_data_json["texto"] == ""
    expect(line(page)).to_contain_text("No te he oído")


def test_a_kitchen_and_a_bathroom_are_talked_over_corrected_and_found_so(page, new_page, owner, vocabulary):
    page.goto("/r/prueba/")
    page.get_by_label("Cocina", exact=True).check()
    page.get_by_role("button", name="Añadir otra estancia").click()
    page.get_by_role("combobox", name="Otra estancia").select_option(label="Baño")
    send_request(page)
    go(page.get_by_role("button", name="Hablar ahora"))
    press(page, "Sí, acepto", "reformar por completo la cocina y el baño")
    write(page, "Eso es, la cocina y el baño", "¿Cuántos metros cuadrados tienen la cocina y el baño")
    write(page, "12 la cocina y 5 el baño", "12 metros cuadrados en la cocina y 5 metros cuadrados en el baño")
    press(page, "Sí, es correcto", "¿Qué calidad")
    press(page, "Media", "tirar algún tabique")
    write(page, "No, la cocina no se mueve", "¿Cuándo")
    write(page, "Cuanto antes, que estoy de baja", "presupuesto en mente")
    press(page, "No lo tengo claro", "cómo te lo imaginas")
    write(page, "Con isla y encimera de mármol, y una mampara en el baño", "Te leo lo que tengo")
    write(page, "Borra lo de la isla. Y la cocina son 15 metros, no 12", "la cocina, de 15 metros cuadrados")
    expect(line(page)).not_to_contain_text("isla")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    press(page, "Sí, es correcto", "Eso es todo")

    panel = new_page()
    open_lead(panel, owner)
    jobs = panel.get_by_role("list", name="Trabajos").get_by_role("listitem")
    expect(jobs).to_have_text([re.compile(each, re.DOTALL) for each in ("cocina.*15 m²", "baño.*5 m²", "Mampara")])
    assert Lead.objects.get().quote.preferences.material_selections == {"encimera": "encimera.marmol.media"}
