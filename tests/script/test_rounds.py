"""The rounds of whole calls that the dialogue was mended on, as a guard against regressions."""

import pytest

from tests.corpus import calls
from tests.corpus.score import load


@pytest.mark.parametrize("name", ["round-1", "round-2", "round-3", "round-4", "round-7", "round-12"])
def test_consent_never_errs_and_the_briefs_stay_right(name):
    figures, misses = calls.score(load(calls.CORPUS / "llamadas" / f"{name}.jsonl"))
    assert [figures[fault] for fault in ("false consents", "withdrawals kept", "ended by innocent words")] == [0] * 3
    assert figures["brief right"] >= 0.92, misses
    assert figures["rooms right"] >= 0.98, misses
