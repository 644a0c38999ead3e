from pathlib import Path

import pytest

from interpretation.contract import validate_runtime_interpretation
from interpretation.portal.evaluation import evaluate
from interpretation.realestate.grounding.claims import check_grounding
from interpretation.realestate.interpreter import DeterministicInterpreter
from tests.corpus.score import load
from tests.realestate.reading import LEXICON, interpret, refine

CORPUS = Path(__file__).parents[1] / "corpus"


@pytest.mark.parametrize("path", sorted((CORPUS / "inmuebles").glob("*.jsonl")), ids=lambda path: path.stem)
def test_a_corpus_stays_understood_valid_and_grounded(path):
    cases = load(path)
    results = [DeterministicInterpreter().interpret(case["input"], LEXICON) for case in cases]
    figures = evaluate(path.read_bytes().splitlines(), LEXICON)
    assert (figures["cases"], figures["errors"]) == (len(cases), [])
    assert min(figures["f1"], figures["precision"], figures["intent"]) >= 0.99, figures["misses"]
    for case, result in zip(cases, results, strict=True):
        assert validate_runtime_interpretation(result, case["input"])["errors"] == []
        assert check_grounding(result, LEXICON) == []


def test_sentences_about_other_things_are_not_recognized():
    texts = (CORPUS / "not-property.txt").read_text("utf-8").splitlines()
    assert [text for text in texts if interpret(text)["status"] == "recognized"] == []


def test_at_most_three_in_a_thousand_things_said_to_an_assistant_are_recognized():
    texts = (CORPUS / "other-topics.txt").read_text("utf-8").splitlines()
    recognized = [text for text in texts if interpret(text)["status"] == "recognized"]
    assert len(recognized) <= len(texts) * 0.003, recognized


def test_a_search_under_way_does_not_turn_other_talk_into_refinements():
    texts = (CORPUS / "other-topics.txt").read_text("utf-8").splitlines()
    results = {text: refine(text, propertyType="apartment", bedrooms=2, budgetMax=18_000) for text in texts}
    refinements = [text for text, result in results.items() if result["intent"] == "discover.refine"]
    assert len(refinements) <= len(texts) * 0.015, refinements
