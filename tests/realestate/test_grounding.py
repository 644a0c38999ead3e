import pytest

from interpretation.realestate.grounding.claims import check_grounding
from tests.corpus.guard import measure
from tests.realestate.reading import LEXICON, interpret, refine

TEXT = "depa en renta en Casas Grandes, 2 recámaras, 3 baños, desde 9 mil pesos al mes, con gym, sin alberca, temazcal"


def claim(param, value, words):
    result = interpret(TEXT)
    start = TEXT.index(words)
    source = {"kind": "text", "span": {"start": start, "end": start + len(words)}, "matched": words, "rule": "model"}
    result["params"] = {param: {"value": value, "source": source}}
    return [(fault["path"], fault["code"]) for fault in check_grounding(result, LEXICON)]


@pytest.mark.parametrize(
    ("param", "value", "words", "code"),
    [
        ("bedrooms", 5, "2 recámaras", "span_contradicts_value"),
        ("bedrooms", 10**400, "2 recámaras", "span_contradicts_value"),
        ("bedrooms", 3, "3 baños", "span_lacks_value"),
        ("bedrooms", 1, "temazcal", "span_lacks_value"),
        ("budgetMin", 9, "9 mil", "span_contradicts_value"),
        ("budgetMax", 9000, "desde 9 mil", "span_lacks_value"),
        ("budgetCurrency", "USD", "pesos", "span_contradicts_value"),
        ("budgetPeriodicity", "day", "al mes", "span_contradicts_value"),
        ("operationType", "sale", "renta", "span_contradicts_value"),
        ("entityType", "property", "renta", "span_lacks_value"),
        ("propertyType", "house", "depa", "span_contradicts_value"),
        ("propertyType", "house", "Casas", "span_lacks_value"),
        ("desiredAmenities", ["pool"], "alberca", "span_is_negated"),
        ("desiredAmenities", ["gym", "spa"], "con gym", "span_lacks_value"),
        ("locationQuery", "Polanco", "Casas Grandes", "span_lacks_value"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_true_span_does_not_prove_a_false_value(param, value, words, code):
    assert claim(param, value, words) == [(f"params.{param}.value", code)]


@pytest.mark.parametrize(
    ("param", "value", "words"),
    [
        ("bedrooms", 2, "2"),
        ("bedrooms", 2.0, TEXT),
        ("budgetMin", 9000, "9 mil"),
        ("desiredAmenities", ["spa"], "temazcal"),
    ],
)
def test_another_interpreter_may_cite_other_words_or_know_more(param, value, words):
    assert claim(param, value, words) == []


def test_an_operation_bears_the_entity_where_no_noun_does():
    result = interpret("algo en renta")
    result["params"]["entityType"] = result["params"]["operationType"] | {"value": "property"}
    assert check_grounding(result, LEXICON) == []


def test_a_change_is_read_again_against_the_active_search():
    result = refine("súbele 2 mil y con gym", budgetMax=18_000, desiredAmenities=["pool"])
    assert check_grounding(result, LEXICON) == []
    result["changes"][1]["value"] = 30_000
    assert [fault["path"] for fault in check_grounding(result, LEXICON)] == ["changes[1].value"]


@pytest.mark.parametrize(
    ("text", "edit", "code"),
    [
        ("súbele 2 mil", {"value": 2000}, "span_contradicts_value"),
        ("súbele un 10%", {"value": 28_000}, "span_contradicts_value"),
        ("no importa el precio", {"param": "bedrooms"}, "nothing_withdraws"),
        ("con gym", {"value": ["gym"]}, "nothing_withdraws"),
    ],
)
def test_a_wrong_step_and_a_withdrawal_that_nobody_asked_for_are_caught(text, edit, code):
    result = refine(text, budgetMax=18_000, bedrooms=2, desiredAmenities=["pool"])
    result["changes"][0] |= edit
    assert [fault["code"] for fault in check_grounding(result, LEXICON)] == [code]


def test_an_option_and_a_value_from_the_context_are_grounded_too():
    result = interpret("casa o depa", visibleResults={"count": 5})
    result["ambiguities"][0]["options"][1]["value"] = "office"
    result["params"]["bedrooms"] = {"value": 5, "source": {"kind": "context", "ref": "visibleResults", "path": "count"}}
    codes = [fault["code"] for fault in check_grounding(result, LEXICON)]
    assert codes == ["context_is_another_value", "span_contradicts_value"]


def test_altered_results_are_caught_and_true_ones_pass():
    refused = measure(500)
    assert sum(refused["lies in known words"]) >= 0.98 * len(refused["lies in known words"]) > 400
    assert sum(refused["true results"]) < 5
    assert sum(refused["omissions"]) >= 0.85 * len(refused["omissions"])
    assert sum(refused["labels, for omissions alone"]) < 0.01 * len(refused["labels, for omissions alone"])
