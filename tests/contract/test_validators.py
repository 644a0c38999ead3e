import os
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from interpretation.contract import validate_interpretation_result, validate_runtime_interpretation
from tests.contract.samples import DROP, JSON_VALUES, SAMPLES, edited, faults, nested, nodes


def codes(verdict):
    return [error["code"] for error in verdict["errors"]]


def test_run_time_needs_the_expected_input():
    assert codes(validate_runtime_interpretation(SAMPLES["help"])) == ["expected_input_required"]
    assert validate_interpretation_result(SAMPLES["help"]) == {"valid": True, "errors": []}


@pytest.mark.parametrize("validator", [validate_interpretation_result, validate_runtime_interpretation])
@pytest.mark.parametrize(
    "edits", [{"text": "abre el segundo "}, {"context.visibleResults.count": True}, {"controlSelections": []}]
)
def test_a_result_must_answer_the_very_input(validator, edits):
    result = edited("inspect", {"input.context.visibleResults.count": 1, "params.listingReference.value.position": 1})
    assert codes(validator(result, edited(result["input"], edits))) == ["input_mismatch"]


def test_a_reference_interpreter_is_for_corpora_only():
    result = edited("help", {"interpreter.kind": "reference"})
    assert validate_interpretation_result(result)["valid"]
    assert faults(result) == ["reference_interpreter at interpreter.kind"]


def test_a_stated_lexicon_version_must_be_the_current_one():
    result = edited("help", {"interpreter.lexiconVersion": "abc"})
    assert codes(validate_interpretation_result(result, lexicon_version="abc")) == []
    assert codes(validate_interpretation_result(result, lexicon_version="def")) == ["lexicon_version_mismatch"]
    assert codes(validate_interpretation_result(SAMPLES["help"], lexicon_version="def")) == []


def test_a_verdict_lists_faults_of_shape_and_of_coherence_together():
    edits = {
        "input.locale": "en-US",
        "params.bedrooms.value": "2",
        "params.propertyType.source.matched": "casa",
        "params.propertyType.score": 1,
        "confirmation": "required",
    }
    assert set(faults(edited("search", edits))) == {
        "invalid_choice at input.locale",
        "invalid_type at params.bedrooms.value",
        "matched_mismatch at params.propertyType.source.matched",
        "forbidden_key at params.propertyType.score",
        "confirmation_without_action at confirmation",
    }


def test_a_document_past_the_limits_is_one_clear_fault():
    assert faults(edited("help", {"extra": nested(30)})) == ["unknown_key at extra"]
    assert faults(edited("help", {"extra": nested(31)})) == ["too_deep at "]
    assert codes(validate_interpretation_result(nested(100_000))) == ["too_deep"]
    assert codes(validate_interpretation_result(SAMPLES["help"], nested(100_000))) == ["input_mismatch"]
    assert faults(edited("help", {"unparsed": [{}] * 50_000})) == ["too_large at "]


def test_a_huge_key_does_not_multiply_the_verdict():
    found = faults(edited("help", {"k" * 100_000: [{"score": 1}] * 10}))
    assert len(found) == 11
    assert max(map(len, found)) < 200


@given(JSON_VALUES, JSON_VALUES)
def test_any_json_gets_a_verdict(result, expected_input):
    verdict = validate_runtime_interpretation(result, expected_input)
    assert not verdict["valid"]
    assert all(error.keys() == {"path", "code", "message"} for error in verdict["errors"])


PARTS = [value for sample in SAMPLES.values() for _, value in nodes(sample)]
KEYS = sorted({path.rpartition(".")[2] for sample in SAMPLES.values() for path, _ in nodes(sample)} - set("0123456789"))


@settings(max_examples=400)
@given(st.sampled_from(list(SAMPLES)), st.randoms(use_true_random=True))
def test_a_result_spoilt_in_several_places_gets_a_verdict(sample, random):
    result = edited(sample)
    for _ in range(random.randint(1, 4)):
        path, value = random.choice(list(nodes(result)))
        if isinstance(value, dict) and random.random() < 0.5:
            path += "." + random.choice(KEYS)
            result = edited(result, {path: random.choice(PARTS)})
        else:
            result = edited(result, {path: random.choice([DROP, None, random.choice(PARTS)])})
    before = repr(result)
    faults(result)
    assert repr(result) == before


def test_the_contract_works_without_settings_or_a_database():
    program = f"""
from interpretation.contract import *
print(validate_interpretation_result({SAMPLES["search"]!a})["valid"], validate_runtime_interpretation({{}})["valid"])
"""
    environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    assert subprocess.check_output([sys.executable, "-c", program], env=environment, text=True) == "True False\n"
