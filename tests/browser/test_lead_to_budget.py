import pytest
from playwright.sync_api import expect

from plano.budget.money import euros
from tests.browser.steps import open_lead, send_request
from tests.cast import KITCHEN_TEXT
from tests.chromium import PHONE
from voice.leads.models import Lead

pytestmark = pytest.mark.browser


def test_a_customers_words_become_a_budget_that_the_reformista_edits(new_page, owner, vocabulary):
    phone = new_page(PHONE)
    phone.goto("/r/prueba/")
    phone.get_by_label("Cocina", exact=True).check()
    phone.get_by_label("Superficie (m²)").fill("12")
    phone.get_by_label("Cuéntanos cómo lo imaginas").fill(KITCHEN_TEXT)
    send_request(phone)

    desk = new_page()
    open_lead(desk, owner)
    detected = desk.get_by_role("region", name="Preferencias detectadas")
    expect(detected.locator("blockquote mark")).to_contain_text(["nórdico", "isla", "mármol", "Vinoteca", "tabique"])
    budget = desk.get_by_role("region", name="Presupuesto")
    expect(budget.locator(".chapter").first).to_contain_text("Demoliciones")
    for concepto in ("Isla de cocina", "Encimera de mármol", "Plantilla, corte y sellado", "Derribo de tabique"):
        expect(budget.get_by_role("link", name=concepto).first).to_be_visible()
    expect(budget).not_to_contain_text("Vinoteca")

    before = Lead.objects.get().quote.total
    budget.get_by_role("link", name="Isla de cocina").click()
    budget.get_by_label("Precio (€)").fill("4.200")
    budget.get_by_role("button", name="Guardar", exact=True).click()
    expect(desk.locator("#total")).to_have_text(euros(before + 1_210_00))

    budget.get_by_role("link", name="Añadir concepto").click()
    budget.get_by_label("Concepto", exact=True).fill("griferia dorada cepillada")
    budget.get_by_role("link", name="Grifería dorada cepillada").click()
    expect(budget.get_by_label("Precio (€)")).to_have_value("215,00")
    budget.get_by_role("button", name="Guardar", exact=True).click()
    expect(desk.locator("#total")).to_have_text(euros(before + 1_210_00 + 260_15))
