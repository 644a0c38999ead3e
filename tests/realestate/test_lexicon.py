import pytest

from interpretation.contract import INTENT_IDS, PARAM_SPECS, validate_param_value
from interpretation.lexicon.entries import IGNORE, Domain, Entry, Lexicon
from interpretation.lexicon.starter import kinds
from tests.realestate.reading import LEXICON, interpret, values

KINDS = kinds(Domain.INMUEBLE)


@pytest.mark.parametrize("param", sorted(KINDS.keys() & PARAM_SPECS.keys()))
def test_a_kind_named_after_a_param_holds_only_its_values(param):
    assert not KINDS[param].open
    for value in KINDS[param].phrases:
        assert validate_param_value(param, [value] if PARAM_SPECS[param].item else value) == []


def test_every_intent_has_phrases_and_nothing_else_does():
    assert not KINDS["intent"].open
    assert set(KINDS["intent"].phrases) == set(INTENT_IDS)


def test_new_entries_just_work():
    entries = [
        Entry("propertyType", "house", "jacal"),
        Entry("desiredAmenities", "pool", "espejo de agua"),
        Entry("criterion", "bedrooms", "aposento"),
        Entry("place", "neighbourhood", "Patio Bonito"),
        Entry("intent", "nav.wall", "la vitrina"),
        Entry(IGNORE, IGNORE, "terraza del vecino"),
    ]
    lexicon = Lexicon.of([*LEXICON.entries, *entries])
    result = interpret("jacales patio bonito 2 aposentos con espejo de agua, terraza del vecino", lexicon=lexicon)
    assert values(result) == {
        "entityType": "property",
        "propertyType": "house",
        "bedrooms": 2,
        "desiredAmenities": ["pool"],
        "locationQuery": "patio bonito",
    }
    assert result["params"]["propertyType"]["source"]["rule"] == entries[0].rule
    assert result["interpreter"]["lexiconVersion"] == lexicon.version != LEXICON.version
    assert interpret("llévame a la vitrina", lexicon=lexicon)["intent"] == "nav.wall"


def test_an_empty_lexicon_recognizes_nothing():
    assert interpret("casa en venta", lexicon=Lexicon.of([]))["status"] == "unrecognized"
