"""The learned weights, and the sum that turns clues into odds."""

import json
from functools import cache
from itertools import repeat
from pathlib import Path

from voice.preferences.reading.weighing.clues import Clues

WEIGHTS = Path(__file__).with_name("weights.json")
UNIT = 100
"""Weights are whole hundredths of a log-odds, so that every machine adds them up alike."""

Table = dict[str, dict[str, list[int]]]
"""By place and clue: its weight for "asked for at all", and for "only in doubt"."""


class Scale:
    def __init__(self, table: Table) -> None:
        # As one complex number, a clue's two weights are looked up and added in one step.
        self._places = {
            place: {clue: complex(*pair) for clue, pair in weights.items()}.get for place, weights in table.items()
        }

    def odds(self, clues: Clues) -> tuple[float, float]:
        """The log-odds that the thing is asked for and, if it is, that the customer is in doubt."""
        total, nothing = 0j, repeat(0j)
        for place, weight_of in self._places.items():
            total = sum(map(weight_of, clues[place], nothing), total)
        return total.real / UNIT, total.imag / UNIT


@cache
def trained_scale() -> Scale:
    return Scale(json.loads(WEIGHTS.read_text("utf-8")))
