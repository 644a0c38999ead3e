"""A save on a slow network, on none, and after the sign-in has expired: as a whole page, and through htmx."""

import threading

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from panel.leads import setup
from plano.web.models import SentForm
from tests.browser.steps import (
    go,
    open_lead,
    sign_in,
    slow_down,
    unanswered,
    wait_for_htmx,
)
from tests.chromium import PHONE
from voice.leads.models import Lead

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]
NAME = "Otra Clienta de Prueba"


@pytest.fixture
def page(new_page, owner, lead):
    page = new_page(PHONE)
    open_lead(page, owner)
    return page


def duplicating(page):
    """The field typed in, the button, and what shows once it is saved."""
    go(page.get_by_role("link", name="Duplicar"))
    page.get_by_label("Nombre").fill(NAME)
    return (
        page.get_by_label("Nombre"),
        page.locator("main form.card button.primary"),
        page.get_by_role("heading", name=NAME),
    )


def renaming_a_line(page):
    page.locator("details.group").first.evaluate("group => group.open = true")
    page.locator(".line .name a").first.click()
    field = page.locator(".editor [name=label]")
    field.fill(NAME)
    return (
        field,
        page.locator(".editor").get_by_role("button", name="Guardar", exact=True),
        page.locator(".line .name", has_text=NAME),
    )


@pytest.mark.parametrize(("form", "leads"), [(duplicating, 2), (renaming_a_line, 1)])
def test_a_double_tap_on_a_slow_network_acts_once(page, form, leads):
    _, button, saved = form(page)
    slow_down(page)
    button.dblclick(delay=80)
    expect(saved).to_be_visible()
    page.wait_for_load_state()
    wait_for_htmx(page)
    expect(page.locator(".notice.error, #unsaved")).to_have_count(0)
    assert Lead.objects.count() == leads


def test_a_repeat_that_arrives_while_the_first_is_at_work_waits_for_it(page, monkeypatch):
    duplicate, claim, repeated = setup.duplicate_lead, SentForm.objects.get_or_create, threading.Event()

    def claim_and_tell(**form):
        sent, is_first = claim(**form)
        if not is_first:
            repeated.set()
        return sent, is_first

    def duplicate_once_repeated(*given, **named):
        assert repeated.wait(30)
        return duplicate(*given, **named)

    monkeypatch.setattr(SentForm.objects, "get_or_create", claim_and_tell)
    monkeypatch.setattr(setup, "duplicate_lead", duplicate_once_repeated)
    field, *_ = duplicating(page)
    first, second = field.evaluate(
        """({form}) => Promise.all([1, 2].map(async () =>
            (await fetch(form.action, {method: "POST", body: new FormData(form)})).url))"""
    )
    assert (first, Lead.objects.count()) == (second, 2)


def test_leaving_before_a_pressed_form_has_gone_out_asks_first(page):
    _, button, saved = duplicating(page)
    with unanswered("/sesion/"):
        button.click()
        with page.expect_event("dialog") as asked:
            page.evaluate("setTimeout(() => history.back())")
        assert asked.value.type == "beforeunload"
        asked.value.dismiss()
    expect(saved).to_be_visible()
    assert Lead.objects.count() == 2


@pytest.mark.parametrize("form", [duplicating, renaming_a_line])
def test_with_no_network_the_form_stays_says_so_and_saves_later(page, form):
    field, button, saved = form(page)
    page.context.set_offline(True)
    button.click()
    expect(page.locator("#unsaved")).to_contain_text("No hay conexión")
    expect(field).to_have_value(NAME)
    page.context.set_offline(False)
    button.click()
    expect(saved).to_be_visible()
    expect(page.locator("#unsaved")).to_have_count(0)


@pytest.mark.parametrize("form", [duplicating, renaming_a_line])
def test_an_expired_sign_in_is_renewed_in_another_tab_and_nothing_typed_is_lost(page, owner, form):
    field, button, saved = form(page)
    Session.objects.all().delete()
    button.click()
    with page.context.expect_page() as opened:
        page.locator("#unsaved").get_by_role("link", name="Entra de nuevo").click()
    expect(page.locator("[name=password]")).to_have_count(0)
    sign_in(opened.value, owner)
    expect(opened.value.get_by_role("heading", name="Ya has entrado")).to_be_visible()
    opened.value.close()
    expect(field).to_have_value(NAME)
    button.click()
    expect(saved).to_be_visible()
