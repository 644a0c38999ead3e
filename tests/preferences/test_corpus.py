"""Floors on the texts that the reader was tuned on. They catch regressions, and say nothing of unseen texts."""

from pathlib import Path

import pytest

from tests.corpus.score import found_preferences, load, score
from voice.preferences.shapes import RawCallData

CORPUS = Path(__file__).parents[1] / "corpus"
FLOORS = {
    "base": (0.98, 0.02),
    **{f"round-{n}": (0.96, 0.06) for n in range(1, 6)},
    # Hardly tuned on. Round 8 misses the target of 3% charged.
    **{"round-6": (0.96, 0.03), "round-7": (0.93, 0.03), "round-8": (0.93, 0.09)},
    **{f"practice-{n}": (0.93, 0.14) for n in range(1, 7)},
}


def extracted(toolkit, raw):
    return {"preferencias": toolkit.extract(RawCallData.from_wire(raw)).to_wire()}


@pytest.mark.parametrize("name", FLOORS)
def test_a_set_reads_as_well_as_it_did(starter, name):
    cases = load(CORPUS / "reformas" / f"{name}.jsonl")
    figures = score("reformas", cases, [extracted(starter, case["raw"]) for case in cases])
    least_f1, most_charged = FLOORS[name]
    assert figures["f1"] >= least_f1
    assert figures["refused_but_charged"] <= most_charged


def test_sentences_about_other_things_price_nothing(starter):
    raws = [
        {"tipoReforma": "integral", "tasteText": text}
        for text in (CORPUS / "not-property.txt").read_text("utf-8").splitlines()
    ]
    facts = {raw["tasteText"]: found_preferences({"raw": raw}, extracted(starter, raw)) for raw in raws}
    priced = {
        text
        for text, found in facts.items()
        if {fact[0] for fact in found} & {"elemento", "opcional", "material", "estructural"}
    }
    assert priced == set()
