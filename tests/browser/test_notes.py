import pytest
from playwright.sync_api import expect

from plano.budget.money import euros
from tests.browser.steps import (
    go,
    sign_in,
)
from tests.chromium import PHONE
from tests.preferences.test_notes import DICTATED, TYPED
from voice.leads.models import Lead
from voice.quotes.budgets import budget_of

pytestmark = pytest.mark.browser


def budget():
    return budget_of(Lead.objects.get().quote)


def start_from(page, user, note):
    page.goto("/panel/")
    sign_in(page, user)
    go(page.get_by_role("link", name="Nuevo presupuesto").first)
    page.locator("[name=name]").fill("Cliente de Prueba")
    page.get_by_label("Describe la obra").fill(note)
    go(page.get_by_role("button", name="Calcular el presupuesto"))
    expect(page.locator("#total")).to_be_visible()


@pytest.mark.parametrize("note", [TYPED, DICTATED], ids=["typed", "dictated"])
def test_a_note_on_a_phone_gives_exactly_its_lines(new_page, owner, vocabulary, note):
    phone = new_page(PHONE)
    start_from(phone, owner, note)
    lines = {line.actuacion: (line.cantidad, line.precio_unitario) for line in budget().partidas}
    assert lines == {
        "quitar_gotele": (45, 14_00),
        "pintar": (120, 6_00),
        "puertas_interiores": (3, 320_00),
        "horas": (8, 32_00),
        "contenedor": (1, lines["contenedor"][1]),
    }
    expect(phone.locator(".lines .line")).to_have_count(5)
    expect(phone.locator("#total")).to_have_text(euros(budget().total))
    assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_the_difference_follows_the_ticks_and_is_what_is_applied(new_page, owner, vocabulary):
    phone = new_page(PHONE)
    start_from(phone, owner, TYPED)
    before = budget()
    go(phone.get_by_role("link", name="Cambios"))
    phone.get_by_role("textbox").fill("quita las puertas y déjalo en 2.500 más IVA, 3 focos a 35")
    go(phone.get_by_role("button", name="Ver qué cambiaría"))
    expect(phone.get_by_role("checkbox")).to_have_count(3)
    totals = phone.locator(".totals")
    expect(totals).to_contain_text(euros(3_025_00))
    phone.get_by_role("checkbox", name="Dejar el presupuesto").uncheck()
    phone.get_by_role("checkbox", name="Quitar: Puerta").uncheck()
    expect(totals).to_contain_text(euros(before.total + 127_05))
    go(phone.get_by_role("button", name="Confirmar cambios"))
    expect(phone.locator("#total")).to_have_text(euros(before.total + 127_05))
