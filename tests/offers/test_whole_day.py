"""A reformista's whole day, as a new user lives it on a phone: own prices in, an accepted quote out."""

import io
import re
from pathlib import Path

import pytest
from django.core.management import call_command
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

from plano.budget.money import euros
from plano.catalog.imports.reader import read
from plano.catalog.imports.reading import Options
from plano.ops.jobs import run_pending
from tests.browser.steps import (
    follow,
    press,
    see,
)
from tests.cast import PASSWORD
from tests.chromium import PHONE
from tests.imports.files import HEADER, xlsx

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]

NIF = "B12345674"
PRICE_LIST = [
    ["Tarifa de ejemplo"],
    HEADER,
    ["EN-7", "Cuarzo Blanco Sierra", "encimera", "media", "ml", 287.35],
    ["GR-2", "Grifo de cocina extraíble", "griferia", "media", "ud", 149],
]
JOB = "Cocina con isla, suelo porcelánico y encimera de cuarzo"


def upload(page, label, name, content):
    page.get_by_label(label).first.set_input_files(
        {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    )


def cents_in(locator):
    return int(re.sub(r"\D", "", locator.inner_text()))


def set_up_the_firm(page):
    page.goto("/")
    page.get_by_label("Correo o usuario").fill("Titular@Example.com")
    page.get_by_label("Contraseña").fill(PASSWORD)
    press(page, "Entrar")
    follow(page, "Empresa")
    page.get_by_label("NIF").fill(NIF)
    logo = io.BytesIO()
    Image.new("RGB", (120, 60), "teal").save(logo, "PNG")
    upload(page, "Logotipo", "logo.png", logo.getvalue())
    press(page, "Guardar")
    see(page, "Datos de la empresa guardados")


def import_prices(page):
    follow(page, "Precios")
    follow(page, "Importar")
    upload(page, "Tu lista de precios", "tarifa.xlsx", xlsx(Tarifa=PRICE_LIST))
    see(page, "Cuarzo Blanco Sierra")
    page.get_by_label("Sí, son con colocación").check()
    press(page, "Importar")
    see(page, "Artículos nuevos: 2")


def make_a_quote(page):
    follow(page, "Solicitudes")
    follow(page, "Nuevo presupuesto")
    page.get_by_label("Nombre").fill("Cliente de Ejemplo")
    page.get_by_label("Correo").fill("cliente@example.com")
    page.get_by_label("Qué se reforma").select_option("cocina")
    page.get_by_label("Superficie").fill("14")
    page.get_by_label("Describe la obra").fill(JOB)
    press(page, "Calcular el presupuesto")
    expect(page.locator("input[value='287,35']")).to_be_attached()


def test_a_firm_goes_from_its_own_prices_to_an_accepted_quote_in_bc3(new_page, smtp, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(PASSWORD))
    call_command("create_firm", "Reformas de Ejemplo", "titular@example.com")
    firm, client = new_page(PHONE), new_page(PHONE)
    set_up_the_firm(firm)
    import_prices(firm)
    make_a_quote(firm)

    follow(firm, "Enviar al cliente")
    see(firm, "al documento le falta")
    press(firm, "Enviar el presupuesto")
    see(firm, "En cola")
    run_pending()
    expect(firm.get_by_role("list", name="Correos")).to_contain_text("Enviado")
    [mail] = smtp
    [first_page, *_] = PdfReader(io.BytesIO(mail.attachments[0].content)).pages
    assert NIF in first_page.extract_text()
    assert first_page.images
    link = re.search(r"http\S+", mail.body)[0]

    with client.expect_response("**/visto/"):
        client.goto(link)
    first_total = cents_in(client.locator("#total"))
    expect(client.locator(".works")).to_contain_text("isla de cocina")
    see(client, "Qué incluye")
    follow(client, "Comparar calidades")
    see(client, "Premium")
    basic, middle, premium = map(cents_in, client.locator(".stat").all())
    assert basic < middle == first_total < premium
    client.go_back()
    follow(client, "Pedir cambios")
    client.get_by_label("¿Qué quieres cambiar?").fill("sin isla y con suelo laminado")
    press(client, "Pedir estos cambios")
    see(client, "Petición enviada")
    client.goto(link)
    assert cents_in(client.locator("#total")) == first_total

    firm.reload()
    expect(firm.get_by_label("Estado")).to_have_value("seen")
    follow(firm, "1 por atender")
    see(firm, "Pide cambios")
    follow(firm, "Cliente de Ejemplo")
    see(firm, "El cliente pide")
    press(firm, "Confirmar cambios")
    see(firm, "Qué cambia respecto a la versión 1")
    press(firm, "Enviar la versión 2")
    see(firm, "En cola")

    client.goto(link)
    see(client, "Qué cambia respecto a la versión 1")
    expect(client.locator(".works")).not_to_contain_text("isla de cocina")
    expect(client.locator(".works")).to_contain_text(re.compile("laminado", re.IGNORECASE))
    total, base = cents_in(client.locator("#total")), cents_in(client.locator("dt:text('Base imponible') + dd"))
    assert total < first_total
    client.get_by_label("Tu nombre y apellidos").fill("Cliente de Ejemplo")
    press(client, "Acepto, con obligación de pago")
    see(client, "Presupuesto aceptado")

    firm.reload()
    expect(firm.get_by_label("Estado")).to_have_value("won")
    see(firm, re.compile(f"Aceptado por Cliente de Ejemplo.*{re.escape(euros(total).split()[0])}"))
    with firm.expect_download() as download:
        firm.get_by_role("link", name="BC3", exact=True).first.click()
    exported = read(Path(download.value.path()).read_bytes(), Options())
    assert exported.total == base
    assert any("Blanco Sierra" in row.nombre for row in exported.rows)
