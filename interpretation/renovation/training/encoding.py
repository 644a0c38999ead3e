"""Examples as arrays of numbers."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from interpretation.renovation import heads
from interpretation.renovation.brief import Genre
from interpretation.renovation.features import SLOTS, pair_features, term_features
from interpretation.renovation.training.targets import Example

RAREST = 3
"""A feature of fewer texts teaches only those texts."""
UNKNOWN = -1


class Encoded(NamedTuple):
    ids: np.ndarray
    """A row of features for the declared room, and one for each term."""
    allowed: np.ndarray
    """For each term and head, the number of its set of allowed classes; 0 allows them all."""
    pairs: np.ndarray
    """Two terms and their features."""
    linked: np.ndarray
    whole: int
    complete: bool
    genre: Genre


class Encoder:
    def __init__(self, examples: Sequence[Example], jobs: list[str]) -> None:
        counts = Counter(feature for each in examples for feature in set(term_features(each.passage, each.tipo)))
        self.features = ["", *sorted(feature for feature, count in counts.items() if feature and count >= RAREST)]
        self.heads = heads.with_jobs(jobs)
        self._ids = {feature: number for number, feature in enumerate(self.features)}
        self._columns = {head: column for column, head in enumerate(self.heads)}
        self._sets = {head: {frozenset(classes): 0} for head, classes in self.heads.items()}

    def encode(self, example: Example) -> Encoded:
        terms = example.passage.terms
        ids = np.array([self._ids.get(feature, 0) for feature in term_features(example.passage, example.tipo)])
        allowed = np.zeros((len(terms), len(self.heads)), int)
        for (head, at), classes in example.allowed.items():
            allowed[at, self._columns[head]] = self._sets[head].setdefault(classes, len(self._sets[head]))
        pairs = np.array(list(example.links), int).reshape(-1, 2)
        return Encoded(
            ids.reshape(-1, len(SLOTS)),
            allowed,
            np.column_stack([pairs, pair_features(terms, pairs)]),
            np.array(list(example.links.values()), np.float32),
            UNKNOWN if example.whole is None else example.whole,
            example.complete,
            example.passage.genre,
        )

    def masks(self) -> list[np.ndarray]:
        """For each head, a row for each set of allowed classes met so far."""
        return [
            np.array([[name in allowed for name in classes] for allowed in self._sets[head]])
            for head, classes in self.heads.items()
        ]
