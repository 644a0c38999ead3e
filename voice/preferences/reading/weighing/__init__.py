"""A second opinion on what the rules read, from a small network trained on labelled texts. See docs/reading.md."""

from collections.abc import Callable, Mapping, Sequence

from voice.preferences.reading.terms import Passage
from voice.preferences.reading.units import Unit
from voice.preferences.reading.weighing.candidates import Candidate
from voice.preferences.reading.weighing.clues import Scene
from voice.preferences.reading.weighing.network import Odds, trained_network

Judge = Callable[[Passage, list[Unit], Sequence[Candidate]], Mapping[Candidate, Odds]]
"""On a candidate that it gives no odds for, the rules have the last word."""


def trained_judge(passage: Passage, units: list[Unit], candidates: Sequence[Candidate]) -> dict[Candidate, Odds]:
    return dict(zip(candidates, trained_network().odds(Scene.of(passage, units, candidates)), strict=True))
