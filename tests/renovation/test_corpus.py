"""Floors on texts that the lexicon was mended on. They catch regressions, and say nothing of unseen texts."""

from pathlib import Path

import pytest

from tests.corpus.__main__ import prices_something
from tests.corpus.score import load, score
from voice.preferences.shapes import RawCallData

CORPUS = Path(__file__).parents[1] / "corpus"
SETS = sorted(path.stem for path in (CORPUS / "reformas").glob("*.jsonl"))


def extracted(toolkit, raw):
    return {"preferencias": toolkit.extract(RawCallData.from_wire(raw)).to_wire()}


@pytest.mark.parametrize("name", SETS)
def test_a_set_reads_as_well_as_it_did(starter, name):
    cases = load(CORPUS / "reformas" / f"{name}.jsonl")
    figures = score("reformas", cases, [extracted(starter, case["raw"]) for case in cases])
    assert figures["f1"] >= (0.99 if name == "base" else 0.95)
    assert figures["refused_but_charged"] <= 0.03


def priced_among(toolkit, name):
    texts = (CORPUS / name).read_text("utf-8").splitlines()
    raws = [{"tipoReforma": "integral", "tasteText": text} for text in texts]
    return [raw["tasteText"] for raw in raws if prices_something(extracted(toolkit, raw)["preferencias"])], len(texts)


def test_sentences_about_other_things_price_nothing(starter):
    assert priced_among(starter, "not-property.txt")[0] == []


def test_at_most_one_in_two_hundred_things_said_to_an_assistant_is_priced(starter):
    priced, said = priced_among(starter, "other-topics.txt")
    assert len(priced) <= said * 0.005, priced
