"""Every content word and figure lies in the span of a value, an ambiguity or an `unparsed`."""

from pathlib import Path
from random import Random

import pytest

from interpretation.lexicon.entries import Domain
from interpretation.lexicon.starter import kinds
from interpretation.realestate.interpreter import DeterministicInterpreter
from interpretation.realestate.parse.lexer import lex
from interpretation.realestate.parse.vocabulary import Vocabulary
from tests.corpus.score import load
from tests.realestate.reading import LEXICON, interpret, refine, unparsed
from tests.realestate.test_always_valid import COMMON, FIGURES, PHRASES, any_setting

CORPUS = Path(__file__).parents[1] / "corpus"
GRAMMAR = {name for name, kind in kinds(Domain.INMUEBLE).items() if kind.grammar} - {"filler", "placeWord", "initial"}
NO_CONTENT = GRAMMAR | {"light", "admits", "intent", "pause", "stop", "price", "zone", "size", "sort"}
"""Words that shape the sentence, make the request, or only name a criterion."""


def spans(node):
    if isinstance(node, dict) and "span" in node:
        yield range(node["span"]["start"], node["span"]["end"])
    elif isinstance(node, dict | list):
        for inner in node.values() if isinstance(node, dict) else node:
            yield from spans(inner)


def dropped(result):
    """By the lexicon's own account of each word, before any rule has read it."""
    text = result["input"]["text"]
    held = {at for span in spans(result) for at in span}
    words = lex(text, LEXICON.derive(Vocabulary)).terms
    content = [word for word in words if NO_CONTENT.isdisjoint(word.tags) or word.quantity]
    return [text[word.start : word.end] for word in content if word.end - 1 not in held]


def test_no_word_of_the_corpora_is_dropped():
    inputs = [case["input"] for path in sorted((CORPUS / "inmuebles").glob("*.jsonl")) for case in load(path)]
    results = [
        DeterministicInterpreter().interpret(each, LEXICON) for each in inputs if "controlSelections" not in each
    ]
    results += [refine(text, bedrooms=2) for text in (CORPUS / "other-topics.txt").read_text("utf-8").splitlines()]
    assert len(results) > 3000
    assert [(lost, result["input"]["text"]) for result in results if (lost := dropped(result))] == []


def test_no_word_is_dropped_from_any_run_of_words_in_any_context():
    random, losses = Random(2), []
    for _ in range(3000):
        pools = random.choices([FIGURES, COMMON, ["zarigüeya"], *random.choices(PHRASES, k=3)], k=random.randrange(12))
        result = interpret(" ".join(map(random.choice, pools)), **any_setting(random) | {"selections": ()})
        losses += [(lost, result["input"]["text"])] if (lost := dropped(result)) else []
    assert losses == []


@pytest.mark.parametrize(
    ("text", "words", "reason"),
    [
        ("oficina de 80 a 120 metros", "120", "UNSUPPORTED_FIELD"),
        ("terreno entre doscientos y trescientos m2", "trescientos", "UNSUPPORTED_FIELD"),
        ("casa de 2 a 4 recámaras", "4", "UNSUPPORTED_FIELD"),
        ("vendo lotes de 300 a 450 mil", "450 mil", "UNSUPPORTED_FIELD"),
        ("cuarto cerca de CU", "cuarto cerca de CU", "UNKNOWN_TERM"),
        ("quiero vender, ¿cuánto vale?", "cuánto vale", "UNSUPPORTED_FIELD"),
        ("rento mi depa, ¿cuánto puedo cobrar?", "cuánto puedo cobrar", "UNSUPPORTED_FIELD"),
        ("guarda la búsqueda con 3 recámaras", "3 recámaras", "UNSUPPORTED_FIELD"),
    ],
)
def test_what_no_param_can_hold_is_reported(text, words, reason):
    assert unparsed(interpret(text)) == [(words, reason)]


@pytest.mark.parametrize(
    "text", ["casa de 2 o 3 recámaras", "quiero comprar una casa en venta", "casa en venta de remate"]
)
def test_words_that_agree_with_a_value_are_its_evidence_and_no_leftover(text):
    result = interpret(text)
    assert (unparsed(result), dropped(result)) == ([], [])


def test_words_that_a_control_overrules_are_reported_and_those_that_it_answers_are_not():
    selections = [("choice", "propertyType", "house"), ("number", "budgetMax", 7000), ("number", "bedrooms", 2)]
    result = interpret("casa o depa de 9 mil, 2 recámaras", selections=selections)
    assert unparsed(result) == [("9 mil", "UNSUPPORTED_FIELD")]
