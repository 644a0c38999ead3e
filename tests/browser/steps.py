"""What a person does in a browser. Each step returns once its outcome is there.

Playwright's own click is not enough: saving.js asks the server before it sends a form, so the click returns before the
page is left, and the next page takes clicks and keys before its scripts listen for them.
"""

import threading
from contextlib import contextmanager

from django.core.signals import request_started
from playwright.sync_api import expect

from tests.cast import PASSWORD
from tests.chromium import PHONE


@contextmanager
def leaving(page):
    """For an action that leads to another page: waits until that one has loaded, with its scripts."""
    page.wait_for_load_state()
    with page.expect_event("load"):
        yield


def go(control):
    """Clicks a link or a button that leads to another page."""
    with leaving(control.page):
        control.click()


def press(page, name):
    go(page.get_by_role("button", name=name, exact=True).first)


def follow(page, name):
    go(page.get_by_role("link", name=name, exact=True).first)


def see(page, text):
    """The page says it, and fits the phone."""
    expect(page.get_by_text(text).filter(visible=True).first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def wait_for_htmx(page):
    """Until no answer is on its way that would redraw what is typed next."""
    expect(page.locator(".htmx-request")).to_have_count(0)


def send_request(phone):
    """Fills in the rest of the public form."""
    phone.get_by_label("Provincia").select_option(label="Madrid")
    phone.get_by_label("Nombre").fill("Cliente de Prueba")
    phone.get_by_label("Teléfono").fill("600 00 00 00")
    phone.get_by_label("preparar y enviarme el presupuesto").check()
    assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    go(phone.get_by_role("button", name="Pedir presupuesto"))
    expect(phone.get_by_role("heading", name="Gracias, Cliente de Prueba")).to_be_visible()


def sign_in(page, user):
    """On the panel's form or the admin's."""
    page.locator("[name=username]").fill(user.username)
    page.locator("[name=password]").fill(PASSWORD)
    with leaving(page):
        page.keyboard.press("Enter")
    expect(page.locator("[name=password]")).to_have_count(0)


def open_lead(page, user):
    page.goto("/panel/")
    sign_in(page, user)
    go(page.get_by_role("link", name="Cliente de Prueba"))


def slow_down(page):
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    conditions = {"offline": False, "latency": 600, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", conditions)


@contextmanager
def unanswered(ending):
    """Until the block ends, the server holds back the requests whose path has that ending."""
    released = threading.Event()

    def hold(environ, **signal):
        if environ["PATH_INFO"].endswith(ending):
            released.wait()

    request_started.connect(hold)
    try:
        yield
    finally:
        request_started.disconnect(hold)
        released.set()
