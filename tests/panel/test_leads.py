import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from plano.budget.money import euros
from plano.catalog.models import CatalogItem, UnitPrice
from plano.catalog.services import save_price
from tests.cast import submit
from tests.offers.sent import send
from tests.panel.forms import as_shown
from voice.leads.models import Lead
from voice.quotes.budgets import budget_of


def fill(panel, url, form="form", /, **changes):
    context = panel.get(url).context
    revision = {"revision": context["quote"].revision} if "quote" in context else {}
    return panel.post(url, as_shown(context[form]) | revision | changes, follow=True)


def lines():
    return {line.label: line for line in budget_of(Lead.objects.first().quote).partidas}


def edit_url(lead, key):
    return reverse("panel:concepto-edit", args=[lead.pk, lead.quote.conceptos.get(key=key).pk])


@pytest.mark.parametrize(
    ("query", "count"),
    [
        ("q=BAÑO", 1),
        ("q=600 00 00 00", 2),
        ("q=marmol nordico", 1),
        ("tipo=bano", 1),
        ("estado=won", 0),
        ("pagina=2", 0),
    ],
)
def test_leads_are_searched_and_filtered(panel, lead, query, count):
    submit(lead.firm, "", tipoReforma="bano")
    assert len(panel.get(f"/panel/?{query}").context["page"].rows) == count


def test_the_type_filter_goes_by_all_of_a_jobs_rooms(panel, lead):
    submit(lead.firm, "", otrasEstancias=[{"tipoReforma": "bano", "m2Suelo": 4}])
    submit(lead.firm, "", tipoReforma="integral", m2Suelo=80)
    found = {tipo: len(panel.get("/panel/", {"tipo": tipo}).context["rows"]) for tipo in ("cocina", "bano", "integral")}
    assert found == {"cocina": 2, "bano": 1, "integral": 1}


def test_recalcular_says_what_it_did_to_the_total(panel, lead):
    url, before = reverse("panel:lead-reprice", args=[lead.pk]), lead.quote.total
    assert "el total no cambia" in panel.post(url, follow=True).text
    work = UnitPrice.objects.get(key="punto_agua", calidad="media")
    work.precio += 1_000
    save_price(work, None)
    text = panel.post(url, follow=True).text
    assert f"el total pasa de {euros(before)} a {euros(Lead.objects.get().quote.total)}" in text


def test_a_reading_has_a_confidence_only_where_there_is_a_text(panel, lead):
    pages = [panel.get(reverse("panel:lead", args=[each.pk])).text for each in (lead, submit(lead.firm, ""))]
    assert ["Confianza " in page for page in pages] == [True, False]


def test_queries_do_not_grow_with_rows(panel, lead):
    def queries(url):
        panel.get(url)
        with CaptureQueriesContext(connection) as captured:
            assert panel.get(url).status_code == 200
        return len(captured)

    few = queries("/panel/"), queries(f"/panel/solicitudes/{lead.pk}/")
    flats = [submit(lead.firm, "ventanas nuevas", tipoReforma="integral", m2Suelo=150) for _ in range(4)]
    assert (queries("/panel/"), queries(f"/panel/solicitudes/{flats[0].pk}/")) == few


def test_a_customers_text_stays_text(panel, firm, vocabulary):
    lead = submit(firm, "<script>alert(1)</script> con isla")
    page = panel.get(f"/panel/solicitudes/{lead.pk}/").text
    assert "<script>alert" not in page
    assert '<mark class="">isla</mark>' in page


def test_saving_a_concepto_marks_only_what_changed(panel, lead):
    fill(panel, edit_url(lead, "cocina.solado"), precioUnitario="31,5")
    assert lead.quote.conceptos.get(key="cocina.solado").edits == {"precioUnitario": 3150}


def test_pricing_what_is_por_valorar_ties_the_line_to_its_words(panel, firm, vocabulary):
    lead = submit(firm, "Quitar un nido de avispas")
    (wish,) = panel.get(reverse("panel:lead", args=[lead.pk])).context["unpriced"]
    url = f"{reverse('panel:concepto-add', args=[lead.pk])}?valorar={wish}"
    page = fill(panel, url, label="Nido", precioUnitario=900, porcentajeMateriales=0)
    assert (page.context["unpriced"], page.context["quote"].pricing) == ([], "complete")
    assert (lines()["Nido"].importe, lines()["Nido"].words[0].matched) == (90_000, wish)


def test_a_catalog_item_is_found_and_added_with_its_price_version(panel, lead):
    item = CatalogItem.objects.get(codigo="griferia.dorada.media")
    assert item.nombre in panel.get(reverse("panel:concepto-search", args=[lead.pk]), {"label": "GRIFERIA dorada"}).text
    fill(panel, f"{reverse('panel:concepto-add', args=[lead.pk])}?articulo={item.pk}", cantidad="2")
    assert (lines()[item.nombre].importe, lines()[item.nombre].rate.version) == (43_000, 1)


def test_measuring_a_room_moves_its_lines(panel, lead):
    url = reverse("panel:lead-rooms", args=[lead.pk])
    fill(panel, url, "formset", **{"estancias-0-largo": "5", "estancias-0-ancho": "2,8"})
    floor = lines()["Levantado del suelo actual"]
    assert (floor.cantidad, floor.medicion) == (14, "5 × 2,8 m")


def test_listing_a_homes_rooms_keeps_its_price(panel, firm, vocabulary):
    lead = submit(firm, "", tipoReforma="integral", m2Suelo=80)
    fill(panel, reverse("panel:lead-rooms", args=[lead.pk]), "formset", **{"estancias-0-nombre": "Cocina grande"})
    assert Lead.objects.get().quote.total == pytest.approx(lead.quote.total, rel=0.001)


def test_confirmed_conditions_and_a_discount_reach_the_total(panel, firm, vocabulary):
    lead = submit(firm, "solo pintar", tipoReforma="salon")
    url = reverse("panel:lead-terms", args=[lead.pk])
    assert "Prueba del 40 %" in panel.get(url).text
    conditions = lead.quote.tax_rule["condiciones"]
    budget = fill(panel, url, tax_conditions=conditions, discount_percent="5").context["budget"]
    assert (budget.impuesto.tipo, budget.partidas[-1].label) == (10, "Descuento del 5 %")


def test_the_firm_starts_a_quote_from_a_description_or_from_nothing(panel, vocabulary):
    answers = {"name": "Cliente Propio", "tipo_reforma": "bano", "extension": "completa", "taste_text": "con mampara"}
    fill(panel, reverse("panel:new-lead"), **answers)
    assert {"Mampara", "Inodoro instalado"} <= lines().keys()
    fill(panel, reverse("panel:new-lead"), **answers | {"taste_text": ""}, en_blanco="1")
    assert lines() == {}


def test_a_new_province_changes_the_tax(panel, lead):
    page = fill(panel, reverse("panel:lead-client", args=[lead.pk]), provincia="35")
    assert page.context["budget"].impuesto.nombre == "IGIC"


@pytest.mark.parametrize(("format", "start"), [("pdf", b"%PDF"), ("xlsx", b"PK"), ("bc3", b"~V")])
def test_a_draft_downloads(panel, lead, format, start):
    assert panel.get(reverse("panel:lead-document", args=[lead.pk, format])).content.startswith(start)


def test_the_firm_starts_a_quote_with_several_rooms(panel, vocabulary):
    rooms = {"otras-TOTAL_FORMS": 1, "otras-INITIAL_FORMS": 0, "otras-0-tipo": "bano", "otras-0-m2": "4,5"}
    data = {"name": "Cliente de Prueba", "tipo_reforma": "cocina", "m2_suelo": "10", "calidad": "basica"} | rooms
    assert "Otras estancias" in panel.post(reverse("panel:new-lead"), data | {"otras-0-m2": "grande"}).text
    page = panel.post(reverse("panel:new-lead"), data, follow=True)
    assert page.context["prefs"].resumen == "Cocina de 10 m² y baño de 4,5 m², en calidad básica."
    assert "<span>Cocina y baño</span>" in page.text


def test_the_list_has_the_job_as_it_now_is(panel, lead):
    new = {"estancias-TOTAL_FORMS": 3, "estancias-2-tipo": "bano", "estancias-2-m2": "4", "estancias-0-m2": "15"}
    fill(panel, reverse("panel:lead-rooms", args=[lead.pk]), "formset", **new)
    assert panel.get("/panel/").context["rows"][0].job == "Cocina y baño · 19 m²"


def test_a_lead_is_found_by_its_quotes_number_and_by_its_nif(panel, lead):
    submit(lead.firm)
    fill(panel, reverse("panel:lead-client", args=[lead.pk]), nif="12345678Z")
    number = send(lead).number
    for query in (number, f"nº {number.replace('-000', '/')}", "12345678z", "12.345.678-Z"):
        assert [row.pk for row in panel.get("/panel/", {"q": query}).context["page"].rows] == [lead.pk]


def test_a_new_area_takes_the_place_of_a_rooms_sides(panel, lead):
    url = reverse("panel:lead-rooms", args=[lead.pk])
    fill(panel, url, "formset", **{"estancias-0-largo": "5", "estancias-0-ancho": "2,8"})
    fill(panel, url, "formset", **{"estancias-0-m2": "20"})
    assert lines()["Levantado del suelo actual"].cantidad == 20
    assert (
        "dan 16,8 m²"
        in fill(
            panel, url, "formset", **{"estancias-0-m2": "30", "estancias-0-largo": "6", "estancias-0-ancho": "2,8"}
        ).text
    )


def test_a_new_area_beats_the_sides_that_the_description_gave(panel, vocabulary):
    answers = {"name": "Cliente Propio", "tipo_reforma": "cocina", "taste_text": "Reformar la cocina, que mide 3x4"}
    fill(panel, reverse("panel:new-lead"), **answers)
    assert lines()["Levantado del suelo actual"].cantidad == 12
    fill(panel, reverse("panel:lead-client", args=[Lead.objects.get().pk]), m2_suelo="20")
    assert lines()["Levantado del suelo actual"].cantidad == 20


def test_a_copy_takes_the_conditions_that_are_left_ticked(panel, lead):
    conditions = lead.quote.tax_rule["condiciones"]
    fill(
        panel,
        reverse("panel:lead-terms", args=[lead.pk]),
        tax_conditions=conditions,
        notes="Llaves en portería",
        title="A",
    )
    url = reverse("panel:lead-duplicate", args=[lead.pk])
    shown = panel.get(url).context
    panel.post(url, as_shown(shown["form"], shown["terms"]) | {"name": "Otro Cliente", "copia-notes": ""})
    twin, original = (each.quote for each in Lead.objects.all())
    assert (twin.title, twin.notes, twin.tax_conditions, twin.total) == ("A", "", conditions, original.total)


def test_an_earlier_client_is_offered_once_and_not_for_what_they_asked(panel, lead):
    submit(lead.firm)

    def found(query):
        return [
            each["phone"] for each in panel.get(reverse("panel:earlier-clients"), {"cliente": query}).context["clients"]
        ]

    assert (found("cliente de pru"), found("600 00"), found("isla")) == ([lead.phone], [lead.phone], [])
