import hashlib
import json
from dataclasses import replace
from decimal import Decimal
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse
from django_scopes import scope
from playwright.sync_api import expect

from panel.takeoffs.valuation import Valuer, valued
from plano.catalog.models import CatalogItem, ZoneFactor
from tests.browser.steps import (
    go,
    sign_in,
)
from tests.cast import signed_in
from tests.outside import OUTSIDE, needs_outside
from tests.takeoffs.files import ARCHITECT, CODES, add_prices, lines_of, takeoff_of
from voice.changes.controls import add_job
from voice.leads.models import Lead
from voice.quotes.budgets import budget_of
from voice.quotes.editing import Editor, edit_concepto, undo_last

URL = "/panel/solicitudes/mediciones/"
HTMX = {"HX-Request": "true"}


@pytest.fixture(autouse=True)
def book(firm, vocabulary):
    add_prices(firm)


def load(client, text=ARCHITECT, **answers):
    data = {"file": SimpleUploadedFile("obra.bc3", text.encode()), "digest": hashlib.sha256(text.encode()).hexdigest()}
    return client.post(URL, data | {"confirm": "1", "name": "Estudio de muestra", "own_prices": "si"} | answers)


def loaded(client, text=ARCHITECT, **answers):
    assert load(client, text, **answers).status_code == 302
    return Lead.objects.first().quote


def prices_of(quote):
    return [None if line.por_valorar else line.precio_unitario for line in budget_of(quote).partidas]


def decide(client, quote, code, shown=0, **given):
    row = quote.conceptos.filter(computed__codigo=code).first()
    data = {f"{row.pk}-{name}": value for name, value in (given | {"shown": shown}).items()}
    return client.post(f"/panel/solicitudes/{quote.lead_id}/valorar/", data, follow=True)


def test_own_prices_come_by_wording_and_by_code_and_the_rest_wait(panel):
    quote = loaded(panel)
    assert prices_of(quote) == [1400, None, None, 900, None, None]
    assert (quote.pricing, quote.heading) == ("incomplete", "Reforma de muestra")


def test_the_files_prices_come_to_its_total_and_its_overheads_are_asked(panel):
    assert "un 13 % de gastos generales" in load(panel, own_prices="no").text
    assert not Lead.objects.exists()
    assert budget_of(loaded(panel, own_prices="no", overheads="no")).subtotal == 243735
    assert budget_of(loaded(panel, own_prices="no", overheads="si")).subtotal == 243735 + 31686 + 14624


@pytest.mark.parametrize(
    "answers", [{"digest": "another file"}, {"name": ""}, {"own_prices": ""}, {"rows": "2 m2 de x"}]
)
def test_nothing_is_stored_until_that_file_is_previewed_and_answered_for(panel, answers):
    assert load(panel, **answers).status_code == 200
    assert not Lead.objects.exists()


def test_more_lines_than_a_quote_takes_are_refused_in_the_preview(panel):
    assert "1.001 partidas" in load(panel, "Concepto;Ud;Cantidad\n" + "Solado;m2;2\n" * 1001).text


def test_pasted_rows_make_a_quote_in_the_firms_zone(panel, firm):
    ZoneFactor.objects.create(firm=firm, provincia="28", factor=Decimal("1.10"))
    rows = "20 m2 de picado de alicatado"
    digest = hashlib.sha256(rows.encode()).hexdigest()
    panel.post(URL, {"rows": rows, "digest": digest, "confirm": "1", "name": "Muestra", "provincia": "28"})
    assert budget_of(Lead.objects.get().quote).subtotal == 20 * 1540


def test_a_choice_prices_every_line_that_says_the_same_and_can_be_undone(panel, owner):
    quote = loaded(panel)
    decide(panel, quote, "RAG014", choice="articulo:A1")
    assert prices_of(quote) == [1400, None, 4800, 900, None, 4800]
    undo_last(quote, Editor(owner))
    assert prices_of(quote) == prices_of(loaded(panel)) == [1400, None, None, 900, None, None]


def test_what_was_chosen_comes_back_at_todays_price_and_what_was_typed_as_it_was(panel, firm, owner):
    quote = loaded(panel)
    decide(panel, quote, "RAG014", choice="articulo:A1")
    decide(panel, quote, "DEM020", price="275,50")
    edit_concepto(quote.conceptos.get(computed__codigo="DEM010"), Editor(owner), {"precioUnitario": 1650})
    add_prices(firm, "Código;Nombre;Ud;Precio\nA1;Alicatado con porcelánico de gran formato;m2;50")
    assert prices_of(loaded(panel, ARCHITECT.replace("RAG014", "X9"))) == [1650, 27550, 5000, 900, None, 5000]


def test_a_choice_is_only_offered_where_the_description_differs_and_never_to_another_firm(panel, firm, other_firm):
    decide(panel, loaded(panel), "DEM010", shown=1400, price="20")
    line = replace(lines_of(ARCHITECT)[0], texto="De mármol, con recuperación de las piezas.")
    valuer = Valuer(firm, [line])
    assert (valuer.sure(line), valuer.candidates(line)[0].precio) == (None, 2000)
    with scope(firm=other_firm):
        assert valued(takeoff_of(ARCHITECT), other_firm, own_prices=True, overheads=False)[0].source == "texto"


def test_the_files_own_price_stays_on_offer(panel):
    quote = loaded(panel)
    decide(panel, quote, "DEM020", choice="archivo")
    assert prices_of(quote)[1] == 30000


def test_a_price_that_a_colleague_gave_meanwhile_stays(panel, colleague):
    quote = loaded(panel)
    decide(signed_in(colleague), quote, "DEM020", price="100")
    assert "Alguien acaba de poner precio" in decide(panel, quote, "DEM020", price="200").text
    assert prices_of(quote)[1] == 10000


@pytest.mark.parametrize(
    ("given", "error"),
    [({"price": "mucho"}, "Escribe un importe"), ({"choice": "articulo:A1"}, "ya no está en tu tarifa")],
)
def test_a_bad_price_or_one_of_another_unit_is_refused(panel, given, error):
    quote = loaded(panel)
    assert error in decide(panel, quote, "DEM020", **given).text
    assert prices_of(quote)[1] is None


def test_an_item_added_since_is_ticked_and_a_files_text_stays_text(panel, firm):
    quote = loaded(panel, ARCHITECT.replace("Mampara", "<b>Mampara"))
    CatalogItem.objects.create(firm=firm, codigo="AP", nombre="Apeo de vigas con puntal", precio=100, fitted=True)
    page = panel.get(f"/panel/solicitudes/{quote.lead_id}/valorar/", headers=HTMX).text
    assert 'value="articulo:AP" checked' in page
    assert "&lt;b&gt;Mampara" in page


def kept(line):
    path = [(each.codigo, each.label) for each in line.apartado.path]
    return line.codigo, line.label, line.texto, line.cantidad, line.unidad, line.precio_unitario, path, line.mediciones


@pytest.fixture
def command(firm, tmp_path, capfdbinary):
    def run(data, *arguments):
        (tmp_path / "obra").write_bytes(data.encode() if isinstance(data, str) else data)
        out = StringIO()
        call_command("quote", "--from", str(tmp_path / "obra"), "--firm", firm.slug, *arguments, stdout=out)
        return json.loads(out.getvalue())["presupuesto"] if out.getvalue() else capfdbinary.readouterr().out

    return run


def test_the_command_prices_a_file_and_stores_nothing(command):
    assert command(ARCHITECT)["subtotal"] == 243735
    assert "--overheads" in command(ARCHITECT)["avisos"][0]
    lines = command(ARCHITECT, "--own-prices")["partidas"]
    assert [line["valoracion"] for line in lines] == ["texto", None, None, "codigo", None, None]
    assert lines[4]["candidatos"][0]["ref"] == "articulo:M1"
    assert not Lead.objects.exists()


def test_the_command_fails_with_the_cause(firm, tmp_path):
    out = StringIO()
    with pytest.raises(SystemExit, match="1"):
        call_command("quote", "--from", str(tmp_path / "nada"), firm="prueba", stdout=out)
    assert "No se puede abrir" in json.loads(out.getvalue())["error"]


def test_exports_give_back_the_file(command):
    original = lines_of(ARCHITECT)
    assert list(map(kept, lines_of(command(ARCHITECT, "--format", "bc3")))) == list(map(kept, original))
    sheet = lines_of(command(ARCHITECT, "--format", "xlsx"))
    assert [(p.codigo, p.cantidad, p.importe) for p in sheet] == [(p.codigo, p.cantidad, p.importe) for p in original]
    assert command(ARCHITECT, "--format", "pdf").startswith(b"%PDF")


def test_one_code_at_two_prices_goes_out_as_two_and_measurements_come_to_their_quantity(command):
    file = "Código;Ud;Concepto;Uds;Largo;Cantidad;Precio\nA;m2;Solado;;;5;10\n;;Baño;2;2;4;\nA;m2;Solado;;;1;20"
    lines = lines_of(command(file, "--format", "bc3"))
    assert [(line.codigo, line.importe) for line in lines] == [("A", 5000), ("A_2", 2000)]
    assert [each.parcial for each in lines[0].mediciones] == [4, 1]


@needs_outside
@pytest.mark.parametrize("name", ["arquimedes2002_ejemplo", "presto20_alqueria"])
def test_real_budgets_go_back_with_their_codes_chapters_and_total(command, name):
    data = (OUTSIDE / "bc3" / f"{name}.bc3").read_bytes()
    original, back = takeoff_of(data), takeoff_of(command(data, "--format", "bc3"))
    assert back.total == back.stated_total == original.stated_total == command(data)["subtotal"]
    assert {(p.codigo, p.cantidad) for p in back.lines} == {(p.codigo, p.cantidad) for p in original.lines}
    assert {line.apartado.path for line in back.lines} == {line.apartado.path for line in original.lines}


@pytest.mark.browser
def test_an_architects_bc3_is_priced_from_the_firms_book_and_sent_back_with_its_codes(new_page, owner):
    page = new_page()
    page.goto("/panel/")
    sign_in(page, owner)
    go(page.get_by_role("link", name="Desde un archivo"))
    file = {"name": "obra.bc3", "mimeType": "", "buffer": ARCHITECT.encode("cp1252")}
    page.get_by_label("El archivo de mediciones").set_input_files(file)
    expect(page.get_by_text("un 13 % de gastos generales")).to_be_visible()
    page.get_by_label("Con los de mi tarifa").check()
    expect(page.get_by_text("un 13 % de gastos generales")).to_be_hidden()
    page.get_by_label("Cliente o estudio").fill("Estudio de muestra")
    go(page.get_by_role("button", name="Crear el presupuesto"))
    expect(page.get_by_text("2 con tu tarifa, 4 por valorar")).to_be_visible()

    page.get_by_role("group", name="SMM020").get_by_label("Mampara de vidrio templado, una hoja").check()
    page.get_by_role("group", name="DEM020").get_by_label("Otro precio").fill("280")
    tiling = page.get_by_role("group", name="RAG014").first
    tiling.get_by_label("Buscar en tu tarifa").fill("A1")
    tiling.locator("[aria-live]").get_by_label("Alicatado con porcelánico de gran formato").check()
    go(page.get_by_role("button", name="Guardar los precios"))
    expect(page.get_by_text("Partidas valoradas: 4.")).to_be_visible()

    with page.expect_download() as download:
        page.get_by_role("link", name="BC3").click()
    back = takeoff_of(download.value.path().read_bytes())
    assert [line.codigo for line in back.lines] == CODES
    assert [line.precio_unitario for line in back.lines] == [1400, 28000, 4800, 900, 39000, 4800]
    assert back.lines[0].mediciones == lines_of(ARCHITECT)[0].mediciones
    assert back.total == back.stated_total == 17283 + 28000 + 96000 + 4050 + 39000 + 48000


def test_a_files_job_keeps_its_name_through_a_recalculation_and_an_added_job(panel):
    quote = loaded(panel)
    panel.post(reverse("panel:lead-reprice", args=[quote.lead_id]))
    assert Lead.objects.get().quote.job == "Reforma de muestra"
    add_job(Lead.objects.get().quote, Editor(), "termo")
    assert Lead.objects.get().quote.job == "Reforma de muestra"


def test_a_files_quote_has_no_range_and_asks_nothing_about_tastes(panel, lead):
    quote = loaded(panel, own_prices="no", overheads="no")
    of_file, of_form = (panel.get(f"/panel/solicitudes/{pk}/").text for pk in (quote.lead_id, lead.pk))
    for words in (">Entre ", "Lo que cuenta"):
        assert (words in of_file, words in of_form) == (False, True)


@pytest.mark.parametrize(
    "heading", ["Descripción de los trabajos", "Descripción y características", "Concepto a valorar"]
)
def test_a_description_is_found_whatever_its_heading_adds(panel, heading):
    quote = loaded(panel, f"Nº;{heading};Ud.;Medición\n1.1;Rótulo de fachada;ud;2\n")
    assert [(line.codigo, line.label) for line in budget_of(quote).partidas] == [("1.1", "Rótulo de fachada")]
