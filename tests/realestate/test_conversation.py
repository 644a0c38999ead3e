"""Follow-ups: additions, steps, switches, requests about the list, and questions that can be answered."""

from pathlib import Path

import pytest

from interpretation.contract import INTENT_IDS, resolve_refined_criteria
from tests.corpus import conversations
from tests.corpus.score import load
from tests.realestate.reading import changes, interpret, refine, unparsed, values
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


def test_a_saved_search_is_never_left_without_its_zones():
    saved = {"kind": "saved", "requirementId": "r1", "criteria": ACTIVE | {"searchZones": ZONES}}
    asked = interpret("mejor en Coyoacán", activeSearch=saved)
    assert (asked["missing"], asked["proposedAction"]) == (ASKS_FOR_ZONES, None)
    assert (
        resolve_refined_criteria(interpret("en Narvarte, con 3 recámaras", activeSearch=saved))["searchZones"] == ZONES
    )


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
        ("20 metros más", "constructionArea", 170),
        ("10% más grande", "constructionArea", 165),
        ("quítale una recámara", "bedrooms", 2),
        ("que el terreno sea de 250", "landArea", 250),
    ],
)
def test_a_figure_is_read_against_the_search(text, param, value):
    assert changes(refine(text, **HOUSE))[-1] == ("set", param, value)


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
