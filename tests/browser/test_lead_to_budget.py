import pytest
from playwright.sync_api import expect

from plano.budget.money import euros
from tests.cast import KITCHEN_TEXT, PASSWORD
from tests.chromium import PHONE
from voice.leads.models import Lead

pytestmark = pytest.mark.browser


def test_a_customers_words_become_a_budget_that_the_reformista_edits(new_page, owner, vocabulary):
    phone = new_page(PHONE)
    phone.goto("/r/prueba/")
    phone.get_by_label("Cocina", exact=True).check()
    phone.get_by_label("Superficie (m²)").fill("12")
    phone.get_by_label("Provincia").select_option(label="Madrid")
    phone.get_by_label("Cuéntanos cómo lo imaginas").fill(KITCHEN_TEXT)
    phone.get_by_label("Nombre").fill("Cliente de Prueba")
    phone.get_by_label("Teléfono").fill("600 00 00 00")
    phone.get_by_label("preparar y enviarme el presupuesto").check()
    assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    phone.get_by_role("button", name="Pedir presupuesto").click()
    expect(phone.get_by_role("heading", name="Gracias, Cliente de Prueba")).to_be_visible()

    desk = new_page()
    desk.goto("/panel/")
    desk.locator("[name=username]").fill(owner.username)
    desk.locator("[name=password]").fill(PASSWORD)
    desk.get_by_role("button", name="Entrar").click()
    desk.get_by_role("link", name="Cliente de Prueba").click()
    detected = desk.get_by_role("region", name="Preferencias detectadas")
    expect(detected.locator("mark")).to_contain_text(["nórdico", "isla", "mármol", "Vinoteca", "tabique"])
    budget = desk.get_by_role("region", name="Presupuesto")
    expect(budget.locator(".chapter").first).to_contain_text("Demoliciones")
    for concepto in ("Isla de cocina", "Encimera de mármol", "Plantilla, corte y sellado", "Derribo de tabique"):
        expect(budget.locator("summary", has_text=concepto)).to_be_visible()
    expect(budget).not_to_contain_text("Vinoteca")

    before = Lead.objects.get().quote.total
    budget.get_by_role("link", name="Editar Isla de cocina").click()
    budget.get_by_label("Precio (€)").fill("4.200")
    budget.get_by_role("button", name="Guardar").click()
    expect(desk.locator("#total")).to_have_text(euros(before + 1_210_00))

    budget.get_by_role("link", name="Añadir concepto").click()
    budget.get_by_label("Buscar en tu catálogo").fill("griferia dorada cepillada")
    budget.get_by_role("link", name="Grifería dorada cepillada").click()
    expect(budget.get_by_label("Precio (€)")).to_have_value("215,00")
    budget.get_by_role("button", name="Guardar").click()
    expect(desk.locator("#total")).to_have_text(euros(before + 1_210_00 + 260_15))
