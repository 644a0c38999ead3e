"""The trained network, in NumPy: summed embeddings, two bidirectional LSTM layers, and a softmax for each head.

training/model.py is the same network in PyTorch, and writes its weights.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import accumulate, repeat
from pathlib import Path

import numpy as np

from interpretation.renovation.features import SLOTS, pair_features
from interpretation.renovation.terms import Term

WEIGHTS = Path(__file__).with_name("weights.npz")
LAYERS = 2


class Network:
    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self.record = json.loads(arrays["record"].tobytes())
        """The features and classes that it knows, and digests of what it was trained against."""
        self.embedding = arrays["embedding"]
        """Most of the weights. It stays in half precision, as it is stored, since a text takes only a few rows."""
        self.weights = {name: arrays[name].astype(np.float32) for name in arrays if name not in ("record", "embedding")}
        self.heads = {head: tuple(classes) for head, classes in self.record["heads"].items()}
        sizes = [len(classes) for classes in self.heads.values()]
        self._starts, self._sizes = np.array([0, *accumulate(sizes[:-1])]), np.array(sizes)
        self.columns = {
            head: slice(start, start + size)
            for head, start, size in zip(self.heads, self._starts.tolist(), sizes, strict=True)
        }
        self._ids = {feature: number for number, feature in enumerate(self.record["features"])}

    def predict(self, terms: Sequence[Term], features: list[str]) -> "Prediction":
        weights = self.weights
        # A feature that training never met takes the first embedding, which is zero.
        ids = np.fromiter(map(self._ids.get, features, repeat(0)), np.intp, len(features))
        states = embedded = self.embedding.take(ids.reshape(-1, len(SLOTS)).T, 0).astype(np.float32).sum(0)
        for layer in range(LAYERS):
            states = _lstm(states @ weights[f"input{layer}"] + weights[f"bias{layer}"], weights[f"recurrent{layer}"])
        hidden = np.maximum(np.concatenate([states, embedded], 1) @ weights["hidden"] + weights["hidden_bias"], 0)
        whole = hidden.max(0) @ weights["whole"] + weights["whole_bias"]
        logits = hidden[1:] @ weights["logits"] + weights["logits_bias"]
        return Prediction(self, terms, states[1:], self._softmax(logits), float(whole[0]))

    def _softmax(self, logits: np.ndarray) -> np.ndarray:
        """Probabilities, normalised within each head's own columns."""
        odds = np.exp(logits.clip(-30, 30))
        return odds / np.add.reduceat(odds, self._starts, 1).repeat(self._sizes, 1)


@cache
def _tanh_to_gates(size: int) -> tuple[np.ndarray, np.ndarray]:
    """Whole arrays, since NumPy is several times as slow on a slice."""
    scale = np.tile(np.array([0.5, 0.5, 0.5, 1], np.float32).repeat(size), (2, 1, 1))
    return scale, 1 - scale


def _lstm(inputs: np.ndarray, recurrent: np.ndarray) -> np.ndarray:
    """Both directions in one loop.

    The gates are input, forget, output and cell. The first three come with their weights halved, so that one tanh
    serves all four: sigmoid(x) = (tanh(x / 2) + 1) / 2.
    """
    size = recurrent.shape[1]
    steps = np.stack([inputs[:, : 4 * size], inputs[::-1, 4 * size :]], 1)[:, :, None]
    states = np.empty((len(inputs), 2, 1, size), np.float32)
    state, cell = np.zeros((2, 2, 1, size), np.float32)
    gates, (scale, shift) = np.empty((2, 1, 4 * size), np.float32), _tanh_to_gates(size)
    entering, staying, leaving, candidate = (gates[..., first : first + size] for first in range(0, 4 * size, size))
    for step, next_state in zip(steps, states, strict=True):
        np.matmul(state, recurrent, gates)
        gates += step
        np.tanh(gates, gates)
        gates *= scale
        gates += shift
        cell *= staying
        cell += entering * candidate
        state = np.multiply(leaving, np.tanh(cell), next_state)
    return np.concatenate([states[:, 0, 0], states[::-1, 1, 0]], 1)


class Prediction:
    """What the network makes of one text. Terms go by their position."""

    def __init__(
        self, network: Network, terms: Sequence[Term], states: np.ndarray, probabilities: np.ndarray, whole: float
    ) -> None:
        self._network, self._terms, self._states, self._probabilities = network, terms, states, probabilities
        self.whole = whole
        """The logit of a whole renovation of the declared rooms."""

    def classes(self, head: str) -> tuple[str, ...]:
        return self._network.heads[head]

    def probabilities(self, head: str) -> np.ndarray:
        """A row for each term, a column for each class."""
        return self._probabilities[:, self._network.columns[head]]

    def best(self, head: str, at: int) -> str:
        return self._network.heads[head][self._probabilities[at, self._network.columns[head]].argmax()]

    def link_logits(self, pairs: list[tuple[int, int]]) -> list[float]:
        """For each pair, that the first term is said of the second: a figure of a job, a job of a room."""
        weights, numbers = self._network.weights, np.array(pairs)
        sources, targets = self._states[numbers.T]
        joined = sources @ weights["source"] + targets @ weights["target"]
        joined += weights["pair"].take(pair_features(self._terms, numbers).T, 0).sum(0)
        return (np.maximum(joined, 0) @ weights["link"] + weights["link_bias"])[:, 0].tolist()


@cache
def trained_network() -> Network:
    with np.load(WEIGHTS) as arrays:
        return Network(arrays)
