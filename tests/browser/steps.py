from playwright.sync_api import expect

from tests.cast import PASSWORD
from tests.chromium import PHONE


def send_request(phone):
    """Fills in the rest of the public form."""
    phone.get_by_label("Provincia").select_option(label="Madrid")
    phone.get_by_label("Nombre").fill("Cliente de Prueba")
    phone.get_by_label("Teléfono").fill("600 00 00 00")
    phone.get_by_label("preparar y enviarme el presupuesto").check()
    assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    phone.get_by_role("button", name="Pedir presupuesto").click()
    expect(phone.get_by_role("heading", name="Gracias, Cliente de Prueba")).to_be_visible()


def sign_in(page, user):
    page.locator("[name=username]").fill(user.username)
    page.locator("[name=password]").fill(PASSWORD)
    page.get_by_role("button", name="Entrar").click()


def open_lead(page, user):
    page.goto("/panel/")
    sign_in(page, user)
    page.get_by_role("link", name="Cliente de Prueba").click()


def slow_down(page):
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    conditions = {"offline": False, "latency": 600, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", conditions)
