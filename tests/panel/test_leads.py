import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from plano.catalog.models import CatalogItem
from tests.cast import submit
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


def test_a_stale_form_is_refused_and_keeps_what_was_typed(panel, lead):
    page = fill(panel, edit_url(lead, "isla_cocina"), label="Isla a medida", revision=lead.quote.revision - 1)
    assert "Otra persona ha cambiado" in page.text
    assert 'value="Isla a medida"' in page.text
    assert "Isla de cocina" in lines()


def test_pricing_what_is_por_valorar_ties_the_line_to_its_words(panel, firm, vocabulary):
    lead = submit(firm, "Quitar un nido de avispas")
    (wish,) = panel.get(reverse("panel:lead", args=[lead.pk])).context["unpriced"]
    page = fill(
        panel, f"{reverse('panel:concepto-add', args=[lead.pk])}?valorar={wish}", label="Nido", precioUnitario=900
    )
    assert (page.context["unpriced"], page.context["quote"].pricing) == ([], "complete")
    assert (lines()["Nido"].importe, lines()["Nido"].words[0].matched) == (90_000, wish)


def test_a_catalog_item_is_found_and_added_with_its_price_version(panel, lead):
    item = CatalogItem.objects.get(codigo="griferia.dorada.media")
    assert item.nombre in panel.get(reverse("panel:concepto-items", args=[lead.pk]), {"q": "GRIFERIA dorada"}).text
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
