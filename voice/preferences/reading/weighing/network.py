"""The trained network. tests/corpus/train/model.py is the same one in PyTorch, and writes its weights."""

from collections.abc import Mapping
from functools import cache
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

import numpy as np

from voice.preferences.reading.weighing.clues import PARSE, WINDOW, WORDING, Scene

WEIGHTS = Path(__file__).with_name("weights.npz")
STRIDES = (1, 2, 4)
"""How far each layer looks to either side."""
_ZERO = np.zeros((), np.float32)


class Odds(NamedTuple):
    """Log-odds on one candidate."""

    asked: float
    doubted: float
    """That the customer is in doubt, given that it is asked for."""
    refused: float
    """That it is ruled out or already there, and no passing mention, given that it is not."""
    suelo: float
    """That a material is wanted on this surface; likewise the rest."""
    pared: float
    encimera: float
    mobiliario: float
    griferia: float


SURFACES = Odds._fields[3:]


def _product(words: np.ndarray, layer: np.ndarray) -> np.ndarray:
    """In pieces too small for BLAS to share between threads, which on a busy machine takes ten times as long."""
    if len(words) <= WINDOW:
        return words @ layer
    return np.concatenate([words[first : first + WINDOW] @ layer for first in range(0, len(words), WINDOW)], 1)


class Network:
    def __init__(self, weights: Mapping[str, np.ndarray]) -> None:
        self._numbers = {clue: number for number, clue in enumerate(weights["clues"].tobytes().decode().split("\0"))}
        self._weights = {name: weights[name].astype(np.float32) for name in weights if name != "clues"}
        self._layers = list(zip(STRIDES, self._weights["context"], self._weights["context_bias"], strict=True))

    def odds(self, scene: Scene) -> list[Odds]:
        weights = self._weights
        words = self._in_context(scene.clues)
        own = words.take(scene.centres, 0)
        # Each word as it bears on each candidate; of these, the strongest sign of each sort is kept.
        heard = words.take(scene.windows, 0) + weights["bearing"].take(scene.bearings.transpose(2, 0, 1), 0).sum(0)
        heard += (own @ weights["query"])[:, None]
        signs = (np.maximum(heard, _ZERO, out=heard) @ weights["sign"]).max(1)
        case = np.concatenate([signs, own, weights["meaning"].take(self._numbered(scene.verdicts), 0)], 1)
        hidden = np.maximum(case @ weights["hidden"] + weights["hidden_bias"], _ZERO)
        return list(map(Odds._make, (hidden @ weights["odds"] + weights["odds_bias"]).tolist()))

    def _numbered(self, clues: list[str]) -> np.ndarray:
        """A clue that training never met means nothing."""
        return np.fromiter(map(self._numbers.get, clues, repeat(0)), np.intp, len(clues))

    def _in_context(self, clues: list[str]) -> np.ndarray:
        words = self._weights["meaning"].take(self._numbered(clues).reshape(-1, WORDING + PARSE).T, 0).sum(0)
        for stride, layer, bias in self._layers:
            told = _product(words, layer)  # What each word tells the one to its right, itself, and the one to its left.
            context = told[1] + bias
            context[stride:] += told[0, :-stride]
            context[:-stride] += told[2, stride:]
            words += np.maximum(context, _ZERO, out=context)
        return words


@cache
def trained_network() -> Network:
    with np.load(WEIGHTS) as weights:
        return Network(weights)
