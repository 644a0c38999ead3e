"""Floors on texts that the lexicon was mended on. They catch regressions, and say nothing of unseen texts."""

from pathlib import Path

import pytest

from plano.budget.wire import budget_to_wire
from tests.corpus import score_jobs
from tests.corpus.__main__ import prices_something
from tests.corpus.score import load, score
from voice.preferences.shapes import RawCallData
from voice.preferences.wire import preferences_to_wire

CORPUS = Path(__file__).parents[1] / "corpus"
SETS = sorted(path.stem for path in (CORPUS / "reformas").glob("*.jsonl"))


def extracted(toolkit, raw):
    return {"preferencias": preferences_to_wire(toolkit.extract(RawCallData.from_wire(raw)))}


@pytest.mark.parametrize("name", SETS)
def test_a_set_reads_as_well_as_it_did(starter, name):
    cases = load(CORPUS / "reformas" / f"{name}.jsonl")
    figures = score("reformas", cases, [extracted(starter, case["raw"]) for case in cases])
    assert figures["f1"] >= 0.95


@pytest.mark.xfail(strict=True, reason="held out of training, the base set reads at 0.98")
def test_the_base_set_reads_all_but_perfectly(starter):
    cases = load(CORPUS / "reformas" / "base.jsonl")
    assert score("reformas", cases, [extracted(starter, case["raw"]) for case in cases])["f1"] >= 0.99


def test_what_is_refused_is_seldom_charged(starter):
    """Over all the sets, since one alone has too few refusals to tell 3% from 1%."""
    cases = [case for name in SETS for case in load(CORPUS / "reformas" / f"{name}.jsonl")]
    assert score("reformas", cases, [extracted(starter, case["raw"]) for case in cases])["refused_but_charged"] <= 0.03


def scored_jobs(toolkit, path):
    cases = load(path)
    quotes = (toolkit.quote(RawCallData.from_wire(case["raw"])) for case in cases)
    results = [
        {"preferencias": preferences_to_wire(prefs), "presupuesto": budget_to_wire(budget)} for prefs, budget in quotes
    ]
    return score_jobs.score(cases, results)


@pytest.mark.parametrize("path", sorted((CORPUS / "encargos").glob("*.jsonl")), ids=lambda path: path.stem)
def test_the_job_that_is_asked_for_is_the_one_priced(starter, path):
    figures = scored_jobs(starter, path)
    assert figures["right"] >= 0.8
    assert figures["in_band"] >= 0.9
    assert figures["gross"] <= 0.03
    assert figures["silent"] <= 0.06
    assert figures["noise"] <= 0.12


@pytest.mark.parametrize("path", sorted((CORPUS / "notas").glob("*.jsonl")), ids=lambda path: path.stem)
def test_a_firms_note_keeps_its_quantities_and_prices(starter, path):
    figures = scored_jobs(starter, path)
    assert figures["right"] >= 0.8
    assert figures["quantities"] >= 0.93


def priced_among(toolkit, name):
    texts = (CORPUS / name).read_text("utf-8").splitlines()
    raws = [{"tipoReforma": "integral", "tasteText": text} for text in texts]
    return [raw["tasteText"] for raw in raws if prices_something(extracted(toolkit, raw)["preferencias"])], len(texts)


def test_sentences_about_other_things_price_nothing(starter):
    assert priced_among(starter, "not-property.txt")[0] == []


def test_at_most_one_in_two_hundred_things_said_to_an_assistant_is_priced(starter):
    priced, said = priced_among(starter, "other-topics.txt")
    assert len(priced) <= said * 0.005, priced
