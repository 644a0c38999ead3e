"""What a customer does on the call's page."""

from playwright.sync_api import expect

from tests.browser.steps import (
    go,
)


def start(page, lead):
    page.goto(f"/solicitud/{lead.token}/")
    go(page.get_by_role("button", name="Hablar ahora"))
    expect(line(page)).to_contain_text("soy el asistente de inteligencia artificial")


def line(page):
    return page.locator(".call-line")


def press(page, button, reply):
    page.get_by_role("button", name=button, exact=True).click()
    expect(line(page)).to_contain_text(reply)


def write(page, text, reply):
    page.get_by_label("Tu respuesta").fill(text)
    page.keyboard.press("Enter")
    expect(line(page)).to_contain_text(reply)
