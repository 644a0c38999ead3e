"""What a person chose or added survives an error, a lost connection and Back."""

import pytest
from playwright.sync_api import expect

from plano.firms.models import Firm
from tests.browser.steps import (
    press,
    send_request,
    sign_in,
)
from tests.chromium import PHONE
from tests.funnel.pictures import located_photo
from voice.leads.models import Lead

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


def picture():
    return {"name": "foto.jpg", "mimeType": "image/jpeg", "buffer": located_photo().read()}


@pytest.fixture
def phone(new_page, firm, vocabulary):
    """The public form, filled in as far as the person's details."""
    page = new_page(PHONE)
    page.goto("/r/prueba/")
    page.get_by_role("radio", name="Cocina").check()
    page.locator("[name=m2]").fill("3x4")
    for number, tipo in enumerate(["salon", "bano"]):
        page.get_by_role("button", name="Añadir otra estancia").click()
        page.locator(f"[name=otras-{number}-tipo]").select_option(tipo)
        page.locator(f"[name=otras-{number}-m2]").fill("5")
    page.get_by_role("button", name="Quitar").first.click()
    page.locator("[name=target]").fill("10.000-15.000")
    page.locator("[name=photos]").set_input_files(picture())
    return page


def stored():
    lead = Lead.objects.get()
    return lead.m2_suelo, [room.tipo for room in lead.raw.otras_estancias], lead.presupuesto_target, lead.photos.count()


def test_back_shows_the_form_as_it_was_sent_and_sending_it_again_makes_no_second_lead(phone):
    send_request(phone)
    assert stored() == (12, ["bano"], 1_500_000, 1)
    for area, notice in [("3x4", "Gracias"), ("4x4", "Hemos corregido")]:
        phone.go_back()
        for name, typed in {"otras-0-tipo": "bano", "otras-0-m2": "5", "m2": "3x4", "target": "10.000-15.000"}.items():
            expect(phone.locator(f"[name={name}]")).to_have_value(typed)
        expect(phone.get_by_text("Ya tenemos esta solicitud")).to_be_visible()
        phone.locator("[name=m2]").fill(area)
        press(phone, "Pedir presupuesto")
        expect(phone.get_by_text(notice)).to_be_visible()
    assert stored() == (16, ["bano"], 1_500_000, 1)


def test_photos_outlive_an_error_and_an_answer_that_is_lost_on_its_way_back(phone):
    phone.get_by_label("Provincia").select_option(label="Madrid")
    phone.get_by_label("Nombre").fill("Cliente de Prueba")
    phone.get_by_label("Teléfono").fill("12")
    phone.get_by_label("preparar y enviarme el presupuesto").check()
    phone.get_by_role("button", name="Pedir presupuesto").click()
    expect(phone.get_by_role("alert")).to_contain_text("Escribe un teléfono completo")
    expect(phone.get_by_text("Vuelve a elegir las fotos")).to_have_count(0)
    phone.get_by_label("Teléfono").fill("600 00 00 00")
    phone.evaluate(
        """() => { const real = fetch; window.fetch = async (url, how) => {
            const answer = await real(url, how);
            if (how.method !== "POST") return answer;
            window.fetch = real;
            throw new TypeError("lost");
        } }"""
    )
    phone.get_by_role("button", name="Pedir presupuesto").click()
    expect(phone.locator("#unsaved")).to_contain_text("No hay conexión")
    press(phone, "Pedir presupuesto")
    expect(phone.get_by_text("Ya lo habíamos recibido")).to_be_visible()
    assert stored() == (12, ["bano"], 1_500_000, 1)


def test_a_logo_outlives_an_error(new_page, owner):
    page = new_page()
    page.goto("/panel/empresa/")
    sign_in(page, owner)
    page.locator("[name=new_logo]").set_input_files(picture())
    page.get_by_label("NIF").fill("123")
    page.get_by_role("button", name="Guardar").click()
    expect(page.get_by_role("alert")).to_contain_text("Este NIF no es válido")
    page.get_by_label("NIF").fill("")
    press(page, "Guardar")
    expect(page.get_by_text("Datos de la empresa guardados")).to_be_visible()
    assert Firm.objects.get().logo
