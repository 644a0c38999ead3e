import pytest
from playwright.sync_api import expect

from plano.budget.money import euros
from tests.chromium import PHONE
from tests.offers.sent import change, send

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


def test_the_total_follows_the_picks_and_only_a_button_answers(lead, new_page):
    replaced = change(lead, "Toldo de lona", 10_000)
    option = change(lead, "Toldo motorizado", 30_000, opcional=True, replaces=(replaced,))
    version = send(lead)
    page = new_page(PHONE)
    page.goto(version.url)
    page.get_by_label("Toldo motorizado").check()
    for place in ("#total", "#running-total", "#totals", "#promise"):
        expect(page.locator(place)).to_contain_text(euros(version.total + 24_200))
    accept, refuse = (
        page.get_by_role("button", name=name, exact=True) for name in ("Acepto, con obligación de pago", "No acepto")
    )
    assert accept.bounding_box()["width"] == refuse.bounding_box()["width"]
    page.get_by_label("Tu nombre y apellidos").fill("Cliente")
    page.keyboard.press("Enter")
    page.get_by_label("Tu nombre y apellidos").fill("Cliente Firmante")
    accept.click()
    expect(page.get_by_role("heading", name="Presupuesto aceptado")).to_be_visible()
    version.refresh_from_db()
    assert (version.answered_by, version.picks) == ("Cliente Firmante", [option])
