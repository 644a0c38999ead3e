"""A reformista on a phone changes one job and makes another; an operator makes one in the admin."""

import pytest
from django.conf import settings
from playwright.sync_api import expect

from plano.catalog.book import price_book
from tests.browser.steps import (
    go,
)
from tests.browser.test_accessibility import Axe, faults_of
from tests.cast import submit
from tests.chromium import PHONE

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("vocabulary")]


def page_as(client, new_page, live_server):
    page, name = new_page(PHONE), settings.SESSION_COOKIE_NAME
    page.context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": live_server.url}])
    return page


def add_steps(page):
    page.get_by_label("Añadir un paso").fill("PUNTO electrico mecanismo")
    page.get_by_role("button", name="Punto eléctrico con mecanismo Precio de obra").click()
    page.locator(".recipe-step").last.get_by_label("Factor").fill("2")
    page.get_by_label("Añadir un paso").fill("Bancada de acero")
    expect(page.get_by_text("No hay ninguno con ese nombre.").locator("visible=true")).to_have_count(1)
    page.get_by_role("button", name="Paso con un precio nuevo").click()
    page.locator(".recipe-step").last.get_by_label("Media (€)").fill("300")
    page.locator(".recipe-step").last.get_by_label("Materiales (%)").fill("70")


def test_a_reformista_changes_a_job_and_makes_their_own(new_page, live_server, panel, firm):
    page = page_as(panel, new_page, live_server)
    page.add_init_script(Axe().axe_script)
    page.goto("/panel/precios/trabajos/")
    page.get_by_role("searchbox").fill("gotele")
    expect(page.get_by_role("link", name="Pintar la fachada")).to_have_count(0)
    go(page.get_by_role("link", name="Quitar el gotelé"))
    page.get_by_label("Media (€)").first.fill("21,5")
    go(page.get_by_role("button", name="Guardar"))
    expect(page.locator(".per-unit")).to_contain_text("21,50")

    go(page.get_by_role("link", name="Trabajos"))
    go(page.get_by_role("link", name="Añadir trabajo"))
    page.get_by_label("Nombre").fill("Acuario")
    page.get_by_label("Cómo lo dicen tus clientes").fill("acuario, pecera")
    page.get_by_label("ofrecerlo para marcar").check()
    add_steps(page)
    page.locator(".recipe-step").last.get_by_label("Medida").select_option("suelo")
    go(page.get_by_role("button", name="Guardar"))
    expect(page.get_by_role("alert")).to_contain_text("Paso 2: «Bancada de acero» va en ud")
    assert faults_of(page) == []
    page.locator(".recipe-step").last.get_by_label("Medida").select_option("cantidad")
    go(page.get_by_role("button", name="Guardar"))
    expect(page.locator(".per-unit")).to_contain_text("420,00")

    lines = submit(firm, "Poner una pecera", tipoReforma="salon", extension="parcial").quote.conceptos.all()
    assert sorted(line.partida.importe for line in lines) == [12_000, 30_000]
    page.goto("/r/prueba/")
    expect(page.get_by_label("Acuario")).to_be_hidden()
    page.get_by_label("Solo algunos trabajos").check()
    expect(page.get_by_role("checkbox", name="Acuario")).to_be_visible()
    expect(page.get_by_role("textbox", name="Cuéntanos qué hay que hacer", exact=True)).to_be_visible()


def test_an_operator_makes_a_job_in_the_admin(new_page, live_server, admin_client, firm):
    page = page_as(admin_client, new_page, live_server)
    page.goto("/admin/catalog/recipe/add/")
    page.get_by_label("Empresa").select_option(label=firm.name)
    go(page.get_by_role("button", name="Continuar"))
    page.get_by_label("Nombre").fill("Acuario")
    add_steps(page)
    go(page.get_by_role("button", name="Guardar y continuar editando"))
    expect(page.locator(".per-unit")).to_contain_text("420,00")
    assert [step.factor for step in price_book(firm).recipes["acuario"].steps] == [2, 1]
