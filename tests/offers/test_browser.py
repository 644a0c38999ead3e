import pytest
from playwright.sync_api import expect

from plano.budget.money import euros
from plano.ops.jobs import run_pending
from tests.browser.steps import (
    follow,
    go,
    leaving,
    press,
    see,
    sign_in,
    slow_down,
)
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
    go(accept)
    expect(page.get_by_role("heading", name="Presupuesto aceptado")).to_be_visible()
    version.refresh_from_db()
    assert (version.answered_by, version.picks) == ("Cliente Firmante", [option])


def test_a_client_ticks_hesitates_accepts_and_withdraws_while_the_firm_watches(lead, owner, smtp, new_page):
    change(lead, "Toldo motorizado", 50_000, opcional=True)
    firm, client = new_page(PHONE), new_page(PHONE)
    firm.goto(f"/panel/solicitudes/{lead.pk}/enviar/")
    sign_in(firm, owner)
    see(firm, "precios orientativos")
    press(firm, "Enviar el presupuesto")
    see(firm, "Correo en cola")
    run_pending()
    see(firm, "Sin abrir")
    version = lead.versions.get()
    agreed = euros(version.total + 60_500)

    client.goto(version.url)
    client.get_by_label("Toldo motorizado").check()
    expect(client.locator("#total")).to_contain_text(agreed)
    follow(client, "Comparar calidades")
    follow(client, "← Volver al presupuesto")
    expect(client.get_by_label("Toldo motorizado")).to_be_checked()
    press(client, "No acepto")
    see(client, "¿Rechazar este presupuesto?")
    follow(client, "Volver al presupuesto")
    client.get_by_text("Derecho de desistimiento y formulario").click()
    see(client, "Modelo de formulario de desistimiento")
    client.get_by_label("Tu nombre y apellidos").fill("Cliente Firmante")
    client.get_by_label("Pido que los trabajos puedan empezar").check()
    press(client, "Acepto, con obligación de pago")
    see(client, "Presupuesto aceptado")
    run_pending()

    change(lead, "Espejo")
    firm.goto(f"/panel/solicitudes/{lead.pk}/")
    expect(firm.locator("#total")).to_contain_text(agreed)
    follow(firm, "Cambios pendientes de aceptar")
    see(firm, "Ha pedido que la obra pueda empezar antes")

    follow(client, "Desistir del contrato aquí")
    see(client, "Vas a comunicar")
    press(client, "Confirmar desistimiento")
    see(client, "Has desistido del contrato")
    firm.reload()
    see(firm, "Cliente Firmante desistió")
    expect(firm.get_by_label("Estado")).to_have_value("lost")


def test_with_no_network_the_page_says_so_and_keeps_the_answer_for_when_it_is_back(lead, new_page):
    option = change(lead, "Toldo motorizado", 50_000, opcional=True)
    version, page = send(lead), new_page(PHONE)
    page.goto(version.url)
    page.context.set_offline(True)
    page.get_by_label("Toldo motorizado").check()
    see(page, "No hemos podido actualizar el total")
    page.get_by_label("Tu nombre y apellidos").fill("Cliente Firmante")
    page.get_by_role("button", name="Acepto, con obligación de pago").click()
    expect(page.locator("#unsaved")).to_be_visible()
    page.context.set_offline(False)
    press(page, "Acepto, con obligación de pago")
    # The total on screen had missed the tick, so the true one is shown before anything is accepted.
    see(page, "El total ha cambiado")
    press(page, "Acepto, con obligación de pago")
    see(page, "Presupuesto aceptado")
    version.refresh_from_db()
    assert (version.picks, version.accepted_total) == ([option], version.total + 60_500)


def test_on_a_slow_network_a_double_tap_sends_once_and_accepts_once(lead, owner, smtp, new_page):
    option = change(lead, "Toldo motorizado", 50_000, opcional=True)
    firm, client = new_page(PHONE), new_page(PHONE)
    firm.goto(f"/panel/solicitudes/{lead.pk}/enviar/")
    sign_in(firm, owner)
    see(firm, "precios orientativos")
    slow_down(firm)
    with leaving(firm):
        firm.get_by_role("button", name="Enviar el presupuesto").dblclick(delay=80)
    see(firm, "el correo está en camino")
    version = lead.versions.get()

    client.goto(version.url)
    client.get_by_label("Tu nombre y apellidos").fill("Cliente Firmante")
    slow_down(client)
    client.get_by_label("Toldo motorizado").check()
    expect(client.locator("#promise")).to_contain_text(euros(version.total + 60_500))
    with leaving(client):
        client.get_by_role("button", name="Acepto, con obligación de pago").dblclick(delay=80)
    expect(client.get_by_role("heading", name="Presupuesto aceptado")).to_be_visible()
    for page in (firm, client):
        expect(page.locator(".notice.error, #unsaved")).to_have_count(0)
    version.refresh_from_db()
    assert (version.picks, version.accepted_total) == ([option], version.total + 60_500)
    assert sorted(version.mails.values_list("kind", flat=True)) == ["answer", "offer", "receipt"]
