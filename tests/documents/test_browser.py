import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    go,
    sign_in,
)
from tests.cast import submit
from tests.chromium import PHONE
from tests.offers.sent import change, send

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


def test_a_firm_confirms_the_reduced_rate_is_told_when_it_flips_and_sends_lines_of_work(
    firm, owner, vocabulary, new_page
):
    lead = submit(firm, "Reforma completa, estilo nórdico, con mampara", tipoReforma="bano", m2Suelo=4.5)
    page = new_page(PHONE)
    page.goto(f"/panel/solicitudes/{lead.pk}/condiciones/")
    sign_in(page, owner)
    for condition in (*lead.quote.tax_rule["condiciones"], "anexo de mediciones"):
        page.get_by_label(condition).check()
    go(page.get_by_role("button", name="Guardar"))
    expect(page.get_by_text("pasa del 21 % al 10 %").first).to_be_visible()

    change(lead, "Lavadora y secadora", 300_000, material_share=100)
    page.reload()
    expect(page.locator("#resumen")).to_contain_text("pasa del 10 % al 21 %")
    go(page.get_by_role("button", name="Entendido"))
    expect(page.locator("#resumen")).not_to_contain_text("pasa del")

    client = new_page(PHONE)
    client.goto(send(lead).url)
    client.get_by_text("Suelos y revestimientos").click()
    expect(client.get_by_text("Suministro y colocación de azulejo 30×60 en paredes")).to_be_visible()
    client.get_by_text("Anexo de mediciones").click()
    expect(client.get_by_text("Baño: 4,5 m²")).to_be_visible()
    assert client.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
