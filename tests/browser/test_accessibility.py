"""axe-core over every main page, on a phone and on a desktop; and the two main jobs done by keyboard alone."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from django.urls import reverse
from playwright.sync_api import expect

from interpretation.lexicon.models import LexiconEntry
from panel.privacy.erasure import erase_leads
from panel.privacy.models import Erasure, Expiry
from panel.team.models import Invitation
from plano.budget.money import euros
from plano.catalog.models import CatalogItem, Recipe
from tests.browser.steps import (
    leaving,
)
from tests.cast import KITCHEN_TEXT, submit
from tests.chromium import DESKTOP, PHONE
from tests.offers.sent import answer, fresh, send
from tests.privacy.customer import deals_with
from voice.leads.models import Lead

pytestmark = pytest.mark.browser

# The rules of WCAG 2.2 A and AA, and axe's own good practices.
RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# Markup and colours are the same at every width, so the second look needs only the rules that depend on layout.
LAYOUT_RULES = ["target-size", "scrollable-region-focusable"]
AUDIT = """async (runOnly) => (await axe.run({runOnly, resultTypes: ["violations"], preload: false})).violations.map(
    (rule) => `${rule.id} (${rule.nodes.length}): ${rule.nodes[0].html.slice(0, 120)}`)"""
MAX_TABS = 150


def faults_of(page):
    faults = []
    for viewport, rules in ((DESKTOP, RULES), (PHONE, LAYOUT_RULES)):
        page.set_viewport_size(viewport)
        found = page.evaluate(AUDIT, rules)
        if page.evaluate("document.documentElement.scrollWidth") > viewport["width"]:
            found.append("scrolls sideways")
        faults += [f"{viewport['width']} px: {fault}" for fault in found]
    return faults


def audit(page, urls):
    page.add_init_script(Axe().axe_script)
    faults = {}
    for url in urls:
        assert page.goto(url).ok, url
        faults[url] = faults_of(page)
    return {url: found for url, found in faults.items() if found}


def urls(names, *args):
    return [reverse(name, args=args) for name in names.split()]


@pytest.fixture
def desk(new_page, panel, live_server):
    """The owner's browser."""
    page, name = new_page(), settings.SESSION_COOKIE_NAME
    page.context.add_cookies([{"name": name, "value": panel.cookies[name].value, "url": live_server.url}])
    return page


def test_the_audit_finds_a_missing_label_and_a_page_that_is_too_wide(new_page):
    page = new_page()
    page.set_content('<main><input><canvas width="900"></canvas></main>')
    page.evaluate(Axe().axe_script)
    assert {"1360 px: label (1): <input>", "390 px: scrolls sideways"} <= set(faults_of(page))


def test_the_customers_pages_are_accessible(new_page, firm, panel, vocabulary):
    version, new = deals_with(firm, panel).versions.first(), submit(firm)
    accepted, invitation = answer(send(submit(firm))), Invitation.objects.create(firm=firm, email="nueva@example.com")
    page = new_page()
    pages = [
        *urls("funnel:thanks call:page", new.token),
        *urls("offers:page changes:request changes:qualities", version.token),
        *urls("offers:page", accepted.token),
        *urls("team:join", invitation.token),
        *urls("panel:login portal:try"),
        *urls("funnel:form", firm.slug),
    ]
    assert audit(page, pages) == {}
    page.get_by_role("button", name="Añadir otra estancia").click()
    with leaving(page):
        page.locator("form.steps").evaluate("form => form.submit()")
    expect(page.get_by_role("alert").first).to_contain_text("Provincia")
    assert faults_of(page) == []


def test_the_firms_pages_are_accessible(desk, firm, panel, colleague, vocabulary):
    lead, former = deals_with(firm, panel), submit(firm)
    answer(send(former))
    erase_leads(firm, [former.pk], Erasure.Reason.REQUEST)
    Expiry.objects.create(firm=firm, lead=lead, due_on="2040-01-01")
    pages = [
        *urls("panel:leads panel:new-lead sending:pipeline panel:firm panel:script team:team privacy:home"),
        *urls("panel:lead panel:lead-rooms panel:lead-terms panel:lead-client panel:concepto-add", lead.pk),
        *urls("panel-changes:qualities panel-changes:changes sending:send privacy:person", lead.pk),
        *urls("panel:recipe-add panel:minimum"),
        *urls("panel:items panel:works panel:recipes panel:rules panel:raise-prices imports:upload"),
        *urls("panel:item", CatalogItem.objects.first().pk),
        *urls("panel:recipe", Recipe.objects.first().pk),
        *urls("workbench:try workbench:queue workbench:entries workbench:history privacy:contracts"),
        *urls("workbench:edit", LexiconEntry.objects.get().pk),
    ]
    assert audit(desk, pages) == {}


def tab_to(page, control):
    """Each stop on the way must show that it has the focus."""
    target = control.element_handle()
    for _ in range(MAX_TABS):
        if target.evaluate("node => node === document.activeElement"):
            return
        page.keyboard.press("Tab")
        unmarked = "(node = document.activeElement) => getComputedStyle(node).outlineStyle === 'none' && node.outerHTML"
        assert not page.evaluate(f"document.activeElement !== document.body && ({unmarked})()")
    pytest.fail(f"Tab never reaches {control}")


def press(page, control, key="Enter"):
    tab_to(page, control)
    page.keyboard.press(key)


def write(page, control, text):
    press(page, control, "Control+A")
    page.keyboard.insert_text(text)


def test_the_public_form_works_by_keyboard(new_page, firm, vocabulary):
    page = new_page(PHONE)
    page.goto("/r/prueba/")
    press(page, page.get_by_label("Cocina", exact=True), "Space")
    write(page, page.get_by_label("Superficie (m²)"), "12,5")
    tab_to(page, page.get_by_label("Provincia"))
    page.keyboard.type("Madrid")
    press(page, page.get_by_role("button", name="Añadir otra estancia"))
    expect(page.get_by_role("combobox", name="Otra estancia")).to_be_focused()
    page.keyboard.type("Ba")
    write(page, page.get_by_label("Cuéntanos cómo lo imaginas"), KITCHEN_TEXT)
    write(page, page.get_by_label("Nombre"), "Cliente de Prueba")
    write(page, page.get_by_label("Teléfono"), "600 00 00 00")
    press(page, page.get_by_label("preparar y enviarme el presupuesto"), "Space")
    with leaving(page):
        press(page, page.get_by_role("button", name="Pedir presupuesto"))
    expect(page.get_by_role("heading", name="Gracias, Cliente de Prueba")).to_be_visible()
    raw = Lead.objects.get().raw.to_wire()
    assert (raw["m2Suelo"], raw["provincia"], len(raw["otrasEstancias"])) == (12.5, "28", 1)


def test_the_conceptos_editor_works_by_keyboard_and_keeps_the_place(desk, lead):
    desk.goto(reverse("panel:lead", args=[lead.pk]))
    budget, before = desk.get_by_role("region", name="Presupuesto"), lead.quote.total
    island = budget.locator(".line", has_text="Isla de cocina").first
    press(desk, desk.get_by_role("link", name="Ir al contenido"))
    press(desk, island.get_by_label("Cantidad de"), "F2")
    expect(budget.get_by_label("Concepto", exact=True)).to_be_focused()
    write(desk, budget.get_by_label("Precio (€)"), "4.200")
    desk.keyboard.press("Enter")
    expect(budget.get_by_label("Precio (€)")).to_have_count(0)
    assert fresh(lead).quote.total != before
    expect(desk.locator("#total")).to_have_text(euros(fresh(lead).quote.total))
    expect(island.get_by_label("Cantidad de")).to_be_focused()

    desk.keyboard.press("Shift+Tab")
    desk.keyboard.press("Enter")
    press(desk, budget.locator("#ficha").get_by_role("button", name="Quitar"))
    expect(budget.get_by_role("link", name="Isla de cocina")).to_have_count(0)
    expect(budget).to_be_focused()

    press(desk, budget.get_by_role("link", name="Añadir concepto"))
    expect(budget.get_by_label("Concepto", exact=True)).to_be_focused()
    desk.keyboard.insert_text("Pintar el pasillo")
    write(desk, budget.get_by_label("Precio (€)"), "100")
    write(desk, budget.get_by_label("Materiales (%)"), "20")
    press(desk, budget.get_by_role("button", name="Guardar", exact=True))
    expect(budget.get_by_role("link", name="Pintar el pasillo", exact=True)).to_be_visible()
    expect(budget.get_by_role("link", name="Añadir concepto")).to_be_focused()
