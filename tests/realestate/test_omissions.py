import pytest

from interpretation.realestate.grounding.omissions import omitted_params
from tests.corpus.guard import cite, without
from tests.realestate.reading import LEXICON, interpret, refine

TEXT = "depa en renta en la Narvarte, 2 recámaras, hasta 900 dólares, con gym y alberca"
ACTIVE = {"propertyType": "house", "operationType": "sale", "budgetMax": 3_000_000, "desiredAmenities": ["pool"]}


def fragment(words):
    start = TEXT.index(words)
    return {"span": {"start": start, "end": start + len(words)}, "matched": words}


@pytest.mark.parametrize(
    "param", ["propertyType", "operationType", "locationQuery", "bedrooms", "budgetMax", "budgetCurrency"]
)
def test_a_stated_value_is_missed_however_widely_the_others_are_cited(param):
    result = without(interpret(TEXT), [param])
    for entry in result["params"].values():
        cite(result, entry, 0, len(TEXT))
    assert omitted_params(result, LEXICON) == [param]


def test_one_amenity_of_several_is_missed():
    result = interpret(TEXT)
    result["params"]["desiredAmenities"]["value"] = ["gym"]
    assert omitted_params(result, LEXICON) == ["desiredAmenities"]


@pytest.mark.parametrize(
    "account",
    [
        {"unparsed": [fragment("2 recámaras") | {"reason": "UNKNOWN_TERM"}]},
        {"missing": [{"param": "bedrooms", "control": "number"}]},
        {"ambiguities": [fragment("2") | {"options": [{"param": "bathrooms", "value": n} for n in (1, 2)]}]},
    ],
)
def test_words_that_are_reported_or_asked_about_are_not_omitted(account):
    assert omitted_params(without(interpret(TEXT), ["bedrooms"]) | account, LEXICON) == []


def test_another_reading_of_the_same_words_is_no_omission():
    result = interpret("casa de 3 millones")
    result["params"]["budgetMin"] = result["params"].pop("budgetMax")
    assert omitted_params(result, LEXICON) == []


@pytest.mark.parametrize(
    ("text", "left_out", "omitted"),
    [
        ("de 3 recámaras y sin alberca", "desiredAmenities", ["desiredAmenities"]),
        ("de 3 recámaras, el precio no importa", "budgetMax", ["budgetMax"]),
        ("de 3 recámaras, hasta 3 millones", "budgetMax", []),
        ("mejor en renta", "budgetMax", []),
    ],
)
def test_a_refinement_owes_what_the_words_change_and_no_more(text, left_out, omitted):
    assert omitted_params(without(refine(text, **ACTIVE), [left_out]), LEXICON) == omitted
