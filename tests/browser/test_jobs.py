import re

import pytest
from playwright.sync_api import expect

from plano.budget.money import euros
from tests.browser.steps import open_lead, send_request
from tests.chromium import DESKTOP, PHONE
from voice.leads.models import Lead
from voice.quotes.budgets import budget_of

pytestmark = pytest.mark.browser
REQUEST = (
    "Pintar todo el piso, cambiar la bañera por un plato con mampara y poner 4 enchufes en el salón. "
    "Y quitar un nido de avispas"
)
JOBS = {
    "pintar": ("Pintura", "Pintar todo el piso", r"Vivienda completa · [\d,]+ m²"),
    "banera_por_ducha": ("Cambio de bañera por ducha", "cambiar la bañera por un plato", "Baño · 1 ud"),
    "mampara": ("Mampara", "con mampara", "Baño · 1 ud"),
    "punto_electrico": ("Enchufe, interruptor", "poner 4 enchufes en el salón", "Salón · 4 ud"),
}


def stored():
    """The quote's total, and what each of its jobs comes to."""
    budget, jobs = budget_of(Lead.objects.get().quote), {}
    for line in budget.charged:
        jobs[line.actuacion] = jobs.get(line.actuacion, 0) + line.importe
    return budget.total, jobs


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_some_works_are_priced_as_those_works_and_the_reformista_changes_them(new_page, owner, vocabulary, screen):
    phone = new_page(PHONE)
    phone.goto("/r/prueba/")
    phone.get_by_label("Vivienda completa", exact=True).check()
    phone.get_by_label("Superficie (m²)").fill("70")
    phone.get_by_label("Solo algunos trabajos").check()
    phone.get_by_label("Cuéntanos qué hay que hacer").fill(REQUEST)
    send_request(phone)

    panel = new_page(screen)
    open_lead(panel, owner)
    detected = panel.get_by_role("region", name="Preferencias detectadas")
    jobs = detected.get_by_role("list", name="Trabajos").get_by_role("listitem")
    total, amounts = stored()
    assert amounts.keys() == {*JOBS, "obra"}
    expect(jobs).to_have_count(5)
    for at, (key, (label, words, measure)) in enumerate(JOBS.items()):
        for shown in (label, words, re.compile(measure), euros(amounts[key])):
            expect(jobs.nth(at)).to_contain_text(shown)
    expect(jobs.last).to_contain_text(re.compile(r"nido de avispas.*Por valorar", re.DOTALL))
    expect(panel.get_by_role("region", name="Resumen")).to_contain_text(f"{euros(total)} Incompleto")
    assert panel.evaluate("document.documentElement.scrollWidth") == screen["width"]

    sockets = jobs.filter(has_text="Enchufe, interruptor")
    sockets.get_by_role("textbox").fill("6")
    sockets.get_by_role("button", name="Cambiar la cantidad").click()
    expect(sockets).to_contain_text("Salón · 6 ud")
    assert stored()[1]["punto_electrico"] == amounts["punto_electrico"] * 6 // 4

    detected.get_by_label("Añadir un trabajo").fill("videoport")
    detected.get_by_role("button", name="Portero o videoportero").click()
    expect(jobs.filter(has_text="Portero o videoportero")).to_contain_text("€")
    partial, amounts = stored()
    assert amounts["videoportero"] > 0

    if screen == PHONE:
        detected.get_by_text("Alcance", exact=True).click()
    detected.get_by_role("button", name="Baño", exact=True).click()
    expect(jobs.filter(has_text="Reforma completa de baño")).to_contain_text("€")
    total, amounts = stored()
    assert 2_000_00 < total - partial < 7_000_00
    expect(panel.locator("#total")).to_have_text(euros(total))

    budget = panel.get_by_role("region", name="Presupuesto")
    budget.get_by_role("link", name="Por trabajos").click()
    expect(budget.locator(".chapter", has_text="Reforma completa de baño")).to_contain_text(
        euros(amounts["reforma_bano"])
    )
    expect(budget.locator(".chapter").last).to_contain_text("Gastos de obra")
