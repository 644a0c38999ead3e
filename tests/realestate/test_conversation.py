"""Follow-ups: additions, steps, switches, requests about the list, and questions that can be answered."""

from pathlib import Path

import pytest

from interpretation.contract import INTENT_IDS, resolve_refined_criteria
from interpretation.realestate.grounding.claims import check_grounding
from tests.corpus import conversations
from tests.corpus.score import load
from tests.realestate.reading import LEXICON, changes, interpret, refine, unparsed, values
from tests.realestate.test_requests import ACTIVE, ZONES

CORPUS = Path(__file__).parents[1] / "corpus"
HOUSE = {
    "propertyType": "house",
    "operationType": "sale",
    "bedrooms": 3,
    "constructionArea": 150,
    "budgetMax": 4_500_000,
}
ASKS_FOR_ZONES = [{"param": "searchZones", "control": "place_search"}]


@pytest.mark.parametrize(
    "text", ["también en la Álamos", "o en Coyoacán", "agrega Portales", "la Roma también", "en Narvarte y Álamos"]
)
def test_another_place_asks_for_the_zones(text):
    asked = refine(text, **ACTIVE)
    assert (asked["missing"], asked["changes"]) == (ASKS_FOR_ZONES, [])
    search = {"kind": "temporary", "criteria": ACTIVE}
    answered = interpret(text, activeSearch=search, selections=[("place_search", "searchZones", ZONES)])
    assert (changes(answered), unparsed(answered)) == ([("set", "searchZones", ZONES)], [])


@pytest.mark.parametrize("text", ["¿y en Coyoacán?", "o mejor en Coyoacán", "en vez de Narvarte, Coyoacán"])
def test_a_place_that_is_not_added_replaces(text):
    assert changes(refine(text, **ACTIVE)) == [("set", "locationQuery", "Coyoacán")]


def test_naming_a_saved_searchs_only_zone_asks_nothing():
    criteria = {"propertyType": "house", "searchZones": [ZONES[0] | {"label": "Juárez"}]}
    saved = {"kind": "saved", "requirementId": "r1", "criteria": criteria}
    result = interpret("en la Juárez, con 3 recámaras", activeSearch=saved)
    assert (result["status"], resolve_refined_criteria(result)) == ("recognized", criteria | {"bedrooms": 3})


def test_a_saved_search_is_never_left_without_its_zones():
    saved = {"kind": "saved", "requirementId": "r1", "criteria": ACTIVE | {"searchZones": ZONES}}
    asked = interpret("mejor en Coyoacán", activeSearch=saved)
    assert (asked["missing"], asked["proposedAction"]) == (ASKS_FOR_ZONES, None)
    assert (
        resolve_refined_criteria(interpret("en Narvarte, con 3 recámaras", activeSearch=saved))["searchZones"] == ZONES
    )


@pytest.mark.parametrize(
    ("text", "change"),
    [
        ("a ver qué sale en Zapopan", ("set", "locationQuery", "Zapopan")),
        ("veamos resultados hasta 5 millones", ("set", "budgetMax", 5_000_000)),
        ("enséñame qué hay de 4 recámaras", ("set", "bedrooms", 4)),
    ],
)
def test_results_asked_for_on_new_terms_refine_the_search(text, change):
    assert changes(refine(text, **HOUSE)) == [change]


def test_results_asked_for_on_the_same_terms_are_shown():
    assert refine("a ver qué sale en Colima", **HOUSE, locationQuery="Colima")["intent"] == "discover.show_matches"


@pytest.mark.parametrize(
    ("text", "amenity"),
    [
        ("olvida lo de la cocina", "fitted_kitchen"),
        ("el salón no me interesa", "event_room"),
        ("lo del lavado no importa", "laundry_room"),
        ("ya sin juegos", "playground"),
    ],
)
def test_one_word_of_its_name_withdraws_an_amenity(text, amenity):
    result = refine(text, **HOUSE, desiredAmenities=["fitted_kitchen", "event_room", "laundry_room", "playground"])
    assert (changes(result), check_grounding(result, LEXICON)) == ([("remove", "desiredAmenities", amenity)], [])


@pytest.mark.parametrize("text", ["sin niños", "quita la vista de mapa", "quita la playa", "me robaron 4 millones"])
def test_words_that_only_resemble_a_change_make_none(text):
    assert not refine(text, **HOUSE, desiredAmenities=["playground", "ocean_view", "beach_access"]).get("changes")


@pytest.mark.parametrize("text", ["no sale nada, súbele tantito", "súbele un poco al presupuesto"])
def test_a_move_with_no_figure_asks_for_the_budget(text):
    assert refine(text, **HOUSE)["missing"] == [{"param": "budgetMax", "control": "number"}]


def test_one_who_would_rent_or_buy_is_a_seeker():
    result = interpret("compro o rento casa en Colima")
    options = [option["value"] for option in result["ambiguities"][0]["options"]]
    assert (result["intent"], options) == ("discover.search", ["sale", "rent"])


def test_a_new_type_clears_what_it_cannot_have():
    left = resolve_refined_criteria(refine("mejor un terreno", **HOUSE, desiredAmenities=["elevator", "security"]))
    assert (left.keys() & {"bedrooms", "constructionArea"}, left["desiredAmenities"]) == (set(), ["security"])
    assert ("clear", "bedrooms", None) in changes(refine("mejor una oficina", **HOUSE))
    assert refine("con más terreno", **HOUSE)["missing"][0]["param"] == "landArea"


@pytest.mark.parametrize(
    ("text", "param", "value"),
    [
        ("súbele un 10%", "budgetMax", 4_950_000),
        ("20 por ciento más barato", "budgetMax", 3_600_000),
        ("puedo llegar hasta 5.2", "budgetMax", 5_200_000),
        ("que no pase de 4", "budgetMax", 4_000_000),
        ("súbele 300", "budgetMax", 4_800_000),
        ("200 mil menos", "budgetMax", 4_300_000),
        ("quítale 200 mil", "budgetMax", 4_300_000),
        ("agrégale 200 mil", "budgetMax", 4_700_000),
        ("bájalo a la mitad", "budgetMax", 2_250_000),
        ("mejor en renta, hasta 20", "budgetMax", 20_000),
        ("un 10% más de presupuesto", "budgetMax", 4_950_000),
        ("300 mil menos de presupuesto", "budgetMax", 4_200_000),
        ("le puedo meter otros 50 mil", "budgetMax", 4_550_000),
        ("que ronde los 4 millones", "budgetMax", 4_000_000),
        ("mi suegro nos completa 5 millones", "budgetMax", 5_000_000),
        ("podría invertir 5 millones", "budgetMax", 5_000_000),
        ("30 metros más de construcción", "constructionArea", 180),
        ("cien metros menos", "constructionArea", 50),
        ("20 metros más", "constructionArea", 170),
        ("10% más grande", "constructionArea", 165),
        ("quítale una recámara", "bedrooms", 2),
        ("que el terreno sea de 250", "landArea", 250),
    ],
)
def test_a_figure_is_read_against_the_search(text, param, value):
    assert changes(refine(text, **HOUSE))[-1] == ("set", param, value)


def changed(text, criteria):
    """Each criterion that differs after a grounded refinement, with `None` for one that is gone."""
    result = refine(text, **criteria)
    assert check_grounding(result, LEXICON) == []
    after = resolve_refined_criteria(result)
    names = (after.keys() | criteria.keys()) - {"entityType"}
    return {name: after.get(name) for name in names if after.get(name) != criteria.get(name)}


@pytest.mark.parametrize(
    ("text", "change"),
    [
        ("bájale de 4.5 a 4", {"budgetMax": 4_000_000}),
        ("bájale de 4.5 a 2", {"budgetMax": 2_000_000}),
        ("súbele de 4.5 a 6", {"budgetMax": 6_000_000}),
        ("de 4.5 millones súbelo a 5", {"budgetMax": 5_000_000}),
        ("bájale de 4.5 millones a 900 mil", {"budgetMax": 900_000}),
        ("cambia de 3 a 4 recámaras", {"bedrooms": 4}),
        ("pásalo de 3 a 2", {"bedrooms": 2}),
        ("súbele de 150 a 200 metros", {"constructionArea": 200}),
        ("cambia de casa a depa", {"propertyType": "apartment"}),
        ("cambia el presupuesto de 2 a 3 millones", {"budgetMin": 2_000_000, "budgetMax": 3_000_000}),
        ("de 4 a 4.8", {"budgetMin": 4_000_000, "budgetMax": 4_800_000}),
        ("de 4 con 2 baños", {"bedrooms": 4, "bathrooms": 2}),
    ],
)
def test_a_move_starts_from_the_active_value_and_a_range_does_not(text, change):
    assert changed(text, HOUSE) == change


def test_a_move_of_the_minimum_leaves_the_maximum():
    assert changed("baja el mínimo de 2 a 1.5", HOUSE | {"budgetMin": 2_000_000}) == {"budgetMin": 1_500_000}


@pytest.mark.parametrize("text", ["¿y si mejor lo rento?", "mejor la rento", "y si rento uno", "mejor rentamos"])
def test_a_seeker_who_would_rather_rent_offers_nothing(text):
    assert changed(text, HOUSE) == {"operationType": "rent", "budgetMax": None}


@pytest.mark.parametrize(
    ("text", "change"),
    [
        ("olvida el estacionamiento, voy a vender el coche", {"parkingSpots": None}),
        ("súbele a 6, voy a vender mi depa", {"budgetMax": 6_000_000}),
        ("vendo comida, necesito cocina integral", {"desiredAmenities": ["fitted_kitchen"]}),
        ("rento en la Roma, quiero algo en Coyoacán", {"locationQuery": "Coyoacán"}),
    ],
)
def test_the_reason_for_a_change_is_no_offer(text, change):
    assert changed(text, HOUSE | {"parkingSpots": 1}) == change


@pytest.mark.parametrize("text", ["mejor rento mi casa", "mejor lo vendo", "voy a vender mi casa, mínimo 2 millones"])
def test_an_offer_is_still_one_during_a_search(text):
    assert refine(text, **HOUSE)["intent"] == "publish.start_offer"


@pytest.mark.parametrize(
    ("text", "sought"),
    [
        ("no quiero un edificio sin elevador", "apartment"),
        ("que el edificio tenga gym", "apartment"),
        ("con espacio para oficina", "apartment"),
        ("doy clases en casa, que tenga terraza", "apartment"),
        ("tengo una casa pero quiero algo en la Roma", "apartment"),
        ("con local y terraza", "apartment"),
        ("mejor un edificio", "building"),
        ("un edificio completo con elevador", "building"),
        ("prueba con casa", "house"),
    ],
)
def test_not_every_type_that_is_named_is_sought(text, sought):
    assert resolve_refined_criteria(refine(text, propertyType="apartment"))["propertyType"] == sought


@pytest.mark.parametrize(
    "text",
    [
        "¿quién me escribió?",
        "lee mis mensajes",
        "clima en Querétaro",
        "mi presupuesto para la boda es de 90 mil",
        "me deben 15 mil",
        "nueve mil entre tres",
        "vendo mi moto, quiero 20 mil",
    ],
)
def test_mail_weather_and_other_money_are_not_the_portals(text):
    assert (interpret(text)["status"], refine(text, **ACTIVE)["status"]) == ("unrecognized", "unrecognized")


@pytest.mark.parametrize("text", ["¿quién me escribió por la oficina?", "¿tengo mensajes de mi anuncio?"])
def test_mail_about_a_listing_is_leads(text):
    assert interpret(text)["intent"] == "attend.leads"


@pytest.mark.parametrize(
    ("texts", "outcome"),
    [
        ("muéstrame más|¿hay otras?|dame más opciones|quiero ver más depas", "discover.show_matches"),
        ("ordénalos por precio|compara el 1 y el 3|deshaz eso|primero los más baratos", "unsupported"),
        ("muéstrame más baratos|muéstrame más con terraza", "discover.refine"),
        (
            "ordena una pizza|cuéntame más|busca panaderías locales|cinco más cinco|busca un gimnasio con spa",
            "unrecognized",
        ),
    ],
)
def test_what_is_asked_of_the_list(texts, outcome):
    results = {text: refine(text, **ACTIVE) for text in texts.split("|")}
    assert {text: each["intent"] or each["status"] for text, each in results.items()} == dict.fromkeys(results, outcome)


@pytest.mark.parametrize(
    "place",
    ["CP 03100", "Av. 5 de Mayo 123, Pachuca", "calle Durango #45, col. Roma, C.P. 06700", "Insurgentes Sur 1602"],
)
def test_an_address_is_one_place(place):
    assert values(interpret(f"local en {place}")) == values(interpret("local")) | {"locationQuery": place}


def test_a_preposition_an_alternative_and_an_adjective_are_no_criteria():
    assert values(interpret("condo for rent in Playa del Carmen"))["locationQuery"] == "Playa del Carmen"
    assert values(interpret("de 5 o 6 mil")) == {"budgetMax": 6000}
    assert interpret("busca panaderías locales")["status"] == "unrecognized"


def test_any_intent_can_be_chosen_for_competing_requests():
    cases = [case for path in (CORPUS / "inmuebles").glob("*.jsonl") for case in load(path)]
    texts = [case["input"]["text"] for case in cases if case["expect"]["status"] == "ambiguous_intent"]
    assert len(texts) > 30
    for text in texts:
        for intent in INTENT_IDS:
            assert (
                interpret(text, intent=intent, activeSearch={"kind": "temporary", "criteria": ACTIVE})["intent"]
                == intent
            )


@pytest.mark.parametrize("path", sorted((CORPUS / "conversaciones").glob("*.jsonl")), ids=lambda path: path.stem)
def test_the_criteria_stay_right_through_a_conversation(path):
    figures, misses = conversations.score(load(path))
    assert figures["right turns"] >= 0.95, misses
    assert figures["right ends"] >= 0.9, misses
