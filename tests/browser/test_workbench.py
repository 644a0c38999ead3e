import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    go,
    sign_in,
)
from tests.cast import submit
from tests.chromium import PHONE

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


def test_a_reformista_teaches_rejects_and_undoes_on_a_phone(new_page, firm, owner, words):
    lead = submit(firm, "Quiero una zumbela, un trocandil y vinoteca")
    page = new_page(PHONE)
    page.goto(f"/panel/solicitudes/{lead.pk}/")
    sign_in(page, owner)

    page.get_by_text("Lo que cuenta").click()
    page.get_by_text("Enseñar una frase").click()
    page.get_by_label("Palabras del cliente").fill("zumbela")
    page.get_by_label("Significan").select_option("elemento:isla_cocina")
    go(page.get_by_role("button", name="Enseñar y recalcular"))
    expect(page.locator(".job .name", has_text="Isla")).to_be_visible()

    page.get_by_text("Lo que cuenta").click()
    page.get_by_text("Quitar algo mal leído").click()
    page.get_by_label("Qué sobra").select_option("actuaciones:vinoteca")
    go(page.get_by_role("button", name="Quitar y recalcular"))
    expect(page.locator(".job .name", has_text="Vinoteca")).to_have_count(0)

    go(page.get_by_role("link", name="Vocabulario"))
    go(page.get_by_role("link", name="Pendientes"))
    page.get_by_label("Qué significa «trocandil»").select_option("elemento:despensa")
    go(page.get_by_role("button", name="Ver el efecto"))
    expect(page.get_by_text("1 de 1")).to_be_visible()
    go(page.get_by_role("button", name="Guardar"))
    expect(page.get_by_text("No hay palabras pendientes")).to_be_visible()

    go(page.get_by_role("link", name="Historial"))
    go(page.get_by_role("button", name="Deshacer").first)
    go(page.get_by_role("link", name="Pendientes"))
    expect(page.get_by_role("heading", name="trocandil")).to_be_visible()
