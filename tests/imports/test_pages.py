import hashlib

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from playwright.sync_api import expect

from plano.catalog.models import CatalogItem
from tests.browser.steps import (
    go,
    sign_in,
    wait_for_htmx,
)
from tests.cast import signed_in
from tests.chromium import PHONE
from tests.imports.files import CSV, ROWS, xlsx
from tests.imports.test_bc3 import BUDGET

URL = "/panel/precios/importar/"


def send(client, text, previewed=None, **answers):
    digest = hashlib.sha256((previewed or text).encode()).hexdigest()
    return client.post(URL, {"file": SimpleUploadedFile("tarifa.csv", text.encode()), "digest": digest, **answers})


def is_imported():
    return CatalogItem.objects.filter(codigo="A-1").exists()


@pytest.mark.parametrize("path", ["", "precios.csv", "precios.xlsx"])
def test_the_pages_are_for_members(client, colleague, path):
    assert client.get(URL + path).status_code == 302
    assert signed_in(colleague).get(URL + path).status_code == 200


def test_an_export_holds_only_the_firms_own_items(panel, outsider):
    send(panel, CSV, fitting="supply", confirm="1")
    assert b"A-1;" in panel.get(URL + "precios.csv").getvalue()
    assert b"A-1;" not in signed_in(outsider).get(URL + "precios.csv").getvalue()


@pytest.mark.parametrize(
    "answers",
    [
        {"fitting": "supply"},
        {"confirm": "1"},
        {"confirm": "1", "fitting": "fitted", "share": "101"},
        {"confirm": "1", "fitting": "supply", "previewed": "another file"},
    ],
)
def test_nothing_is_imported_until_that_file_is_previewed_answered_for_and_confirmed(panel, answers):
    assert "1.240,75" in send(panel, CSV, **answers).text
    assert not is_imported()


def test_errors_are_shown_as_text_and_stop_the_import(panel):
    page = send(panel, CSV + "B;Cosa;;;ud;<b>1</b>", fitting="supply", confirm="1").text
    assert "Fila 5: en la columna precio, «&lt;b&gt;1&lt;/b&gt;» no es un número." in page
    assert not is_imported()


def test_a_bc3_shows_both_totals(panel):
    page = send(panel, BUDGET).text
    assert "321,40" in page
    assert "300,00" in page


def test_overheads_are_asked_and_then_applied(panel):
    file = BUDGET + r"~K||0\13\6|"
    assert "un 13 % de gastos generales" in send(panel, file, confirm="1").text
    assert not CatalogItem.objects.filter(codigo="P1").exists()
    send(panel, file, confirm="1", overheads="si")
    assert CatalogItem.objects.get(codigo="P1").precio == 3825


def test_a_code_in_use_and_an_included_tax_are_asked(panel):
    send(panel, CSV, fitting="supply", confirm="1")
    other, answers = "ref;nombre;precio con IVA\nA-1;Lámina;12,10", {"fitting": "supply", "confirm": "1"}
    assert "no consta cuál" in send(panel, other, **answers).text
    assert "ya es de «Baldosa cerámica 33x33»" in send(panel, other, tax_included="21", **answers).text
    send(panel, other, tax_included="21", replacing="no", **answers)
    assert list(CatalogItem.objects.filter(codigo__startswith="A-1").values_list("precio", flat=True)) == [1890, 1000]


@pytest.mark.browser
def test_a_firm_names_its_columns_and_imports_on_a_phone(new_page, owner):
    page = new_page(PHONE)
    page.goto(URL)
    sign_in(page, owner)
    book = xlsx(Hoja=[["Ref.", "Descripción", "Familia", "Gama", "Ud.", "Neto obra"], *ROWS])
    page.get_by_label("Tu lista de precios").set_input_files({"name": "tarifa.xlsx", "mimeType": "", "buffer": book})
    expect(page.get_by_text("No se reconoce la columna del precio")).to_be_visible()
    page.get_by_label("Precio", exact=True).select_option("Neto obra")
    wait_for_htmx(page)
    page.get_by_label("Sí, son con colocación").check()
    page.get_by_label("Parte que son materiales").fill("70")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    go(page.get_by_role("button", name="Importar"))
    expect(page.get_by_text("Artículos nuevos: 3.")).to_be_visible()
    assert CatalogItem.objects.filter(codigo="A-2", precio=124075, fitted=True, material_share=70).exists()
