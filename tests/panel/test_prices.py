from django.urls import reverse

from plano.catalog.book import price_book
from plano.catalog.models import AjusteRule, UnitPrice
from plano.firms.models import Firm
from tests.cast import submit
from tests.funnel.pictures import located_photo
from tests.panel.forms import as_shown


def fill(panel, url, **changes):
    return panel.post(url, as_shown(panel.get(url).context["form"]) | changes, follow=True)


def lines(lead):
    return {concepto.key: concepto.partida for concepto in lead.quote.conceptos.all()}


def test_a_firms_own_awning_is_understood_and_priced_in_the_next_lead(panel, firm, vocabulary):
    prices = {"basica": 500, "media": 900, "premium": 1500, "pasos-TOTAL_FORMS": 0, "pasos-INITIAL_FORMS": 0}
    fill(panel, reverse("panel:recipe-add"), label="Toldo de la casa", phrases="toldo, pérgola", **prices)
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


def test_a_rise_sent_twice_applies_once(panel, firm):
    data = as_shown(panel.get(reverse("panel:raise-prices")).context["form"]) | {"percent": "10"}
    for _ in range(2):
        panel.post(reverse("panel:raise-prices"), data)
    assert price_book(firm).items["encimera.marmol.media"].rate.precio == 46_200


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


def test_an_ajuste_keeps_its_works_and_takes_another(panel, firm):
    rule = AjusteRule.objects.get(key="espiga")
    fill(panel, reverse("panel:ajuste", args=[rule.pk]), works=[*rule.works, "rodapie"])
    assert price_book(firm).ajustes["espiga"].works == {"solado", "tarima", "alicatado", "rodapie"}
