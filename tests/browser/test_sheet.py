import pytest
from playwright.sync_api import expect

from plano.budget.money import euros
from tests.browser.steps import (
    go,
    open_lead,
    unanswered,
    wait_for_htmx,
)
from tests.cast import submit
from tests.chromium import PHONE
from tests.panel.sheet import budget, line

pytestmark = pytest.mark.browser


def cell(page, what, label):
    return page.get_by_label(f"{what} de {label}", exact=True).first


def press(page, *keys):
    """A text in a list is typed; any other is a key."""
    for key in keys:
        page.keyboard.type(key[0]) if isinstance(key, list) else page.keyboard.press(key)


def shows(page, label, amount):
    expect(page.locator(".line", has=page.get_by_role("link", name=label, exact=True)).first).to_contain_text(
        euros(amount)
    )
    wait_for_htmx(page)


def is_up_to_date(page, lead):
    """What the patches left is what a fresh page has."""
    read = "[...document.querySelectorAll('.lines .line, .chapter, .job .amount, #total, #subtotal')].map(e => e.textContent.replace(/\\s+/g, ' ').trim() + [...e.querySelectorAll('input[name]')].map(i => i.value))"  # noqa: E501
    wait_for_htmx(page)
    expect(page.locator("#total")).to_have_text(euros(budget(lead).total))
    patched = page.evaluate(read)
    page.reload()
    assert patched == page.evaluate(read)


def test_many_figures_are_typed_in_a_row_on_a_slow_network_and_undone(new_page, owner, lead):
    page, (first, second, third, *_) = new_page(), budget(lead).partidas
    open_lead(page, owner)
    with unanswered("/celda/"):
        cell(page, "Cantidad", first.label).focus()
        press(page, ["3x4,5"], "Tab", ["20"], "Tab", ["7"], "Tab", ["10"], "Enter", ["8"])
        expect(page.locator(".unsaved")).to_have_count(1)
    shows(page, second.label, 70_00)
    press(page, [",5"], "Enter")
    shows(page, first.label, 270_00)
    shows(page, third.label, round(third.cantidad * 8_50))
    press(page, "Control+z", "Control+z")
    shows(page, second.label, 7 * second.precio_unitario)
    assert line(lead, third.key) == third

    cell(page, "Cantidad", first.label).evaluate("""cell => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", "1\\t11\\r\\n2\\t22,50\\r\\n");
        cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }""")
    shows(page, second.label, 45_00)
    cell(page, "Precio", second.label).focus()
    press(page, "Alt+ArrowUp")
    expect(page.locator(".lines .line").first).to_contain_text(second.label)
    press(page, "Control+Delete")
    expect(page.get_by_role("link", name=second.label, exact=True)).to_have_count(0)
    is_up_to_date(page, lead)


def test_lines_are_added_measured_and_put_in_a_chapter_of_the_firms_own(new_page, owner, lead):
    page = new_page()
    open_lead(page, owner)
    card = page.locator("#ficha")
    page.get_by_role("link", name="Añadir concepto").click()
    expect(card.get_by_label("Concepto", exact=True)).to_be_focused()
    press(page, ["Hornacina"], "Tab", ["2"], "Tab", "Tab", ["90"], "Tab", ["30"], "Enter")
    shows(page, "Hornacina", 180_00)
    expect(card.get_by_label("Concepto", exact=True)).to_be_focused()
    # All at once: the answer to half of the word would be replaced under the arrow key.
    page.keyboard.insert_text("hornac")
    expect(card.get_by_role("link", name="Lo usaste")).to_be_visible()
    press(page, "ArrowDown", "Enter")
    expect(card.get_by_label("Precio (€)")).to_have_value("90,00")
    card.get_by_label("Concepto", exact=True).fill("Repisa")
    card.get_by_text("Medir por líneas").click()
    card.get_by_label("Comentario").focus()
    press(page, ["Pared"], "Tab", ["2"], "Tab", ["1,5"], "Enter", ["Hueco"], "Tab", ["-1"], "Tab", ["0,5"])
    expect(card.get_by_label("Cantidad")).to_have_value("2,5")
    card.get_by_role("button", name="Guardar", exact=True).click()
    shows(page, "Repisa", 225_00)

    for label in ("Hornacina", "Repisa"):
        page.get_by_label(f"Marcar {label}").check()
    page.get_by_role("button", name="Pasar a un capítulo").click()
    card.get_by_label("Capítulo", exact=True).select_option("nuevo")
    card.get_by_label("Nombre del capítulo").fill("Remates")
    card.get_by_role("button", name="Pasar").click()
    expect(page.locator(".chapter", has_text="Remates")).to_contain_text(euros(405_00))
    is_up_to_date(page, lead)


def test_two_people_edit_one_quote_and_nothing_of_eithers_is_lost(new_page, owner, colleague, lead):
    one, other, (first, second, *_) = new_page(), new_page(), budget(lead).partidas
    open_lead(one, owner)
    open_lead(other, colleague)
    for page, label, price in ((other, first.label, "21"), (other, second.label, "22"), (one, first.label, "31")):
        cell(page, "Precio", label).fill(price)
        press(page, "Enter")
        expect(page.get_by_role("alert") if page is one else cell(page, "Precio", label)).to_be_visible()
        if page is other:
            expect(cell(page, "Precio", label)).to_have_value(f"{price},00")
    expect(cell(one, "Precio", second.label)).to_have_value("22,00")
    expect(one.get_by_role("alert")).to_contain_text("Otra persona lo ha cambiado a «21,00»")
    assert line(lead, first.key).precio_unitario == 21_00
    cell(one, "Precio", first.label).press("Enter")
    shows(one, first.label, round(first.cantidad * 31_00))

    for tab, (theirs, typed), (mine, text) in (
        ("Condiciones", ("Descuento", "5"), ("Notas para el cliente", "Sin licencia")),
        ("Cliente", ("NIF", "12345678Z"), ("Dirección de la obra", "Calle de Prueba 1")),
        ("Estancias", ("Superficie", "15"), ("Alto", "2,8")),
    ):
        for page in (one, other):
            go(page.get_by_role("navigation", name="Solicitud").get_by_role("link", name=tab))
        for page, field, value in ((other, theirs, typed), (one, mine, text)):
            page.get_by_label(field).first.fill(value)
            go(page.get_by_role("button", name="Guardar"))
            expect(page.locator("#total")).to_be_visible()
        go(other.get_by_role("navigation", name="Solicitud").get_by_role("link", name=tab))
        expect(other.get_by_label(theirs).first).to_have_value(typed)
        expect(other.get_by_label(mine).first).to_have_value(text)


def test_a_phone_shows_a_flats_total_and_jobs_first_and_saves_when_the_network_is_back(
    new_page, owner, firm, vocabulary
):
    lead, page = submit(firm, "Reforma integral", tipoReforma="integral", m2Suelo=80), new_page(PHONE)
    open_lead(page, owner)
    expect(page.locator("#total")).to_be_in_viewport()
    expect(page.locator(".job").first).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollHeight") < 3 * PHONE["height"]
    page.locator(".chapter").first.click()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    first = budget(lead).partidas[0]
    page.context.set_offline(True)
    cell(page, "Cantidad", first.label).fill("2")
    press(page, "Enter")
    expect(page.get_by_role("alert")).to_contain_text("No hay conexión")
    page.context.set_offline(False)
    shows(page, first.label, 2 * first.precio_unitario)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_an_earlier_clients_details_fill_a_new_quote(new_page, owner, lead):
    page = new_page(PHONE)
    open_lead(page, owner)
    page.goto("/panel/solicitudes/nueva/")
    page.get_by_label("¿Ya es cliente?").fill("prueba")
    page.get_by_role("button", name="Cliente de Prueba").click()
    expect(page.get_by_label("Correo")).to_have_value(lead.email)
