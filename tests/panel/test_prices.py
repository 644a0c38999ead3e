from decimal import Decimal

import pytest
from django.urls import reverse

from plano.catalog.book import price_book
from plano.catalog.models import AjusteRule, CatalogItem, PriceChange, UnitPrice, ZoneFactor
from plano.catalog.rises import raise_prices
from plano.firms.models import Firm
from plano.web.forms import EuroField
from tests.cast import submit
from tests.funnel.pictures import located_photo
from tests.panel.forms import as_shown


def fill(panel, url, **changes):
    return panel.post(url, as_shown(panel.get(url).context["form"]) | changes, follow=True)


def lines(lead):
    return {concepto.key: concepto.partida for concepto in lead.quote.conceptos.all()}


def test_a_firms_own_awning_is_understood_and_priced_in_the_next_lead(panel, firm, vocabulary):
    prices = {"basica": 500, "media": 900, "premium": 1500, "pasos-TOTAL_FORMS": 0, "pasos-INITIAL_FORMS": 0}
    asked = fill(
        panel,
        url := reverse("panel:recipe-add"),
        label="Toldo de la casa",
        phrases="toldo, pérgola",
        material_share=60,
        **prices,
    )
    panel.post(url, as_shown(asked.context["form"], asked.context["form"].steps))
    assert lines(submit(firm, "y una pérgola"))["toldo_de_la_casa"].importe == 90_000


def test_an_own_item_is_assigned_to_a_work_and_gets_its_fitting(panel, firm, vocabulary):
    fill(panel, reverse("panel:item-add"), codigo="F-1", nombre="Fregadero de granito", precio="199,90")
    work = UnitPrice.objects.get(key="fregadero", calidad="media")
    fill(panel, reverse("panel:work", args=[work.pk]), item="F-1")
    priced = lines(submit(firm, ""))
    assert (priced["cocina.fregadero.suministro"].importe, priced["cocina.fregadero"].importe) == (19_990, 7_800)


def test_a_repeated_code_is_refused(panel):
    page = fill(panel, reverse("panel:item-add"), codigo="suelo.madera.media", nombre="Otro", precio="1")
    assert "Ya hay un artículo con ese código" in page.text


def test_a_zone_factor_reaches_the_next_lead(panel, firm, vocabulary):
    fill(panel, reverse("panel:zone-add"), provincia="28", factor="1,1")
    assert lines(submit(firm, provincia="28"))["isla_cocina"].importe == 352_000


def test_the_firm_sets_its_logo_and_nif(panel, client):
    data = as_shown(panel.get(reverse("panel:firm")).context["form"])
    panel.post(reverse("panel:firm"), data | {"nif": "b-12345674", "new_logo": located_photo()})
    assert Firm.objects.get().nif == "B12345674"
    assert client.get("/r/prueba/logo.png").content.startswith(b"\x89PNG")


def test_the_script_takes_the_firms_words_after_the_preamble(panel):
    script = fill(panel, reverse("panel:script"), script_greeting="¡Qué alegría!").context["script"]
    assert "inteligencia artificial de Reformas de Prueba" in script.preamble
    assert "¡Qué alegría!" in script.lines.values()


def test_works_are_found_by_name_and_by_trade(panel):
    page = panel.get(reverse("panel:works"), {"q": "TECHO", "oficio": "pintura"}).text
    assert [name in page for name in ("Pintura de techo", "Pintura de paredes", "enlucido de techos")] == [
        True,
        False,
        False,
    ]


def test_an_ajuste_keeps_its_works_and_takes_another(panel, firm, vocabulary):
    rule = AjusteRule.objects.get(key="espiga")
    fill(panel, reverse("panel:ajuste", args=[rule.pk]), works=[*rule.works, "rodapie"])
    assert price_book(firm).ajustes["espiga"].works == {"solado", "tarima", "alicatado", "rodapie"}


def item_page(codigo="suelo.madera.media"):
    return reverse("panel:item", args=[CatalogItem.objects.get(codigo=codigo).pk])


def test_an_items_form_left_open_does_not_undo_a_rise_even_after_an_error(panel, firm):
    stale = as_shown(panel.get(item_page()).context["form"])
    raise_prices(firm, Decimal(10), None, groups=[CatalogItem.objects.all()])
    raised = CatalogItem.objects.get(codigo="suelo.madera.media").precio
    again = as_shown(panel.post(item_page(), stale | {"nombre": ""}).context["form"])
    panel.post(item_page(), again | {"nombre": "Roble"})
    assert CatalogItem.objects.get(nombre="Roble").precio == raised
    assert "Otra persona lo ha cambiado" in panel.post(item_page(), stale | {"precio": "1"}).text


def test_the_firms_form_left_open_does_not_undo_another_persons_edit(panel):
    stale = as_shown(panel.get(reverse("panel:firm")).context["form"])
    fill(panel, reverse("panel:firm"), validity_days=45)
    panel.post(reverse("panel:firm"), stale | {"address": "Calle de Prueba, 1"})
    assert Firm.objects.values_list("validity_days", "address").get() == (45, "Calle de Prueba, 1")


NEW_ITEM = {"codigo": "L-1", "nombre": "Lavadora", "precio": "400"}


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ({"precio": "12,345"}, "Escribe 12345 o, con dos decimales como mucho, 12,35"),
        ({"fitted": "on"}, "qué parte del precio son materiales"),
        ({"material_share": "30"}, "Un suministro es todo material"),
    ],
)
def test_an_item_is_asked_about_rather_than_guessed(panel, answers, cause):
    assert cause in fill(panel, reverse("panel:item-add"), **NEW_ITEM | answers).text
    assert not CatalogItem.objects.filter(codigo="L-1").exists()


@pytest.mark.parametrize(("typed", "cents"), [("12.345", 1_234_500), ("1,240.75", 124_075), ("12,34", 1_234)])
def test_a_price_that_reads_one_way_is_taken(typed, cents):
    assert EuroField().clean(typed) == cents


@pytest.mark.parametrize("typed", ["m²", "M2", "metros cuadrados"])
def test_a_unit_is_known_however_it_is_typed(panel, typed):
    fill(panel, reverse("panel:item-add"), **NEW_ITEM, unidad=typed, categoria="suelo")
    assert CatalogItem.objects.get(codigo="L-1").unidad == "m2"


@pytest.mark.parametrize(("answers", "shown"), [({}, "478,00"), ({"fitted": "on", "material_share": 80}, "400,00")])
def test_obra_shows_what_a_work_is_charged_at_with_its_item(panel, answers, shown):
    fill(panel, reverse("panel:item-add"), **NEW_ITEM | answers)
    work = UnitPrice.objects.get(key="fregadero", calidad="media")
    page = fill(panel, reverse("panel:work", args=[work.pk]), item="L-1")
    assert f'aria-label="{shown}\xa0€: {work}"' in page.text


NEW_AJUSTE = {"label": "Espiga", "motivo": "Grúa.", "tipo": "fijo", "precio": "150", "material_share": 0}


def test_an_ajuste_is_set_off_by_what_was_ticked_and_never_by_loose_words(panel, firm, vocabulary):
    assert fill(panel, reverse("panel:ajuste-add"), **NEW_AJUSTE, triggers=["piso alto"]).context["form"].errors
    fill(panel, reverse("panel:ajuste-add"), **NEW_AJUSTE, triggers=["encimera.granito"])
    assert lines(submit(firm, "encimera de granito"))["ajuste.espiga_2"].importe == 15_000


def test_a_stored_ajuste_that_nothing_sets_off_is_pointed_out(panel, vocabulary):
    assert "No se aplica nunca" not in panel.get(reverse("panel:rules")).text
    AjusteRule.objects.filter(key="espiga").update(triggers="piso alto")
    assert panel.get(reverse("panel:rules")).text.count("No se aplica nunca") == 1


def test_saving_an_ajuste_untouched_changes_nothing(panel, vocabulary):
    for rule in AjusteRule.objects.all():
        assert "Guardado" in fill(panel, reverse("panel:ajuste", args=[rule.pk])).text
    assert not PriceChange.objects.exists()


def test_a_zone_factor_is_given_once_and_can_be_removed(panel, firm):
    pages = [fill(panel, reverse("panel:zone-add"), provincia="28", factor="1,1") for _ in range(2)]
    assert "Esa provincia ya tiene factor" in pages[1].text
    panel.post(reverse("panel:zone-remove", args=[ZoneFactor.objects.get().pk]))
    assert (price_book(firm).zone_factors, PriceChange.objects.first().after) == ({}, "Borrado")
