"""Pure: among the prices of one unit, those that are worded most like a line."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from plano.catalog.matching.wording import MINOR, PREFIX, Description

SHORTLIST = 40
LEAST_SCORE = 0.27
IN_TEXT = 0.6
"""What a word is worth when only the line's long description has it."""


def _keys(terms: Iterable[str]) -> set[str]:
    """The terms' beginnings, by which they are looked up, since summaries are full of abbreviations."""
    return {term[:PREFIX] if term.isalpha() else term for term in terms}


class Index:
    def __init__(self, wordings: Sequence[Description]) -> None:
        self._wordings = wordings
        self._by_essence, postings = defaultdict(list), defaultdict(list)
        for position, wording in enumerate(wordings):
            self._by_essence[wording.essence].append(position)
            for key in _keys(wording.terms):
                postings[key].append(position)
        self._postings = {key: np.array(positions, dtype=np.int32) for key, positions in postings.items()}
        self._sizes = np.full(len(wordings), 1e-6, dtype=np.float32)
        for key, positions in self._postings.items():
            self._sizes[positions] += self._weight(key)

    def _weight(self, key: str) -> float:
        """How rare a word is.

        One that no price has counts as if a single price had it: it could not have been found.
        """
        rarity = math.log(2 + len(self._wordings) / max(1, len(self._postings.get(key, ()))))
        return rarity * (1 if key.isalpha() and key not in MINOR else 0.5)

    def same(self, line: Description) -> list[int]:
        found = self._by_essence.get(line.essence, []) if line.terms else []
        return [position for position in found if line.is_priced_by(self._wordings[position])]

    def alike(self, line: Description, described: Iterable[str]) -> list[int]:
        """The prices that are worded most like a line, best first. `described` is the terms of its long description."""
        named = _keys(line.terms)
        in_name, in_text = self._shared(named), self._shared(_keys(described) - named)
        of_price = (in_name + IN_TEXT * in_text) / self._sizes
        of_line = np.sqrt(in_name / (sum(map(self._weight, named)) or 1))
        scores = np.sqrt(of_price) * of_line
        found = np.flatnonzero(scores > LEAST_SCORE / 2)
        if len(found) > SHORTLIST:
            found = found[np.argpartition(-scores[found], SHORTLIST)[:SHORTLIST]]
        ranked = sorted((-scores[at] * _agreement(line, self._wordings[at]), at) for at in found.tolist())
        return [position for score, position in ranked if -score >= LEAST_SCORE]

    def _shared(self, keys: Iterable[str]) -> np.ndarray:
        shared = np.zeros(len(self._wordings), dtype=np.float32)
        for key in sorted(self._postings.keys() & keys):
            shared[self._postings[key]] += self._weight(key)
        return shared


def _agreement(line: Description, price: Description) -> float:
    """How far a line and a price name the same work. Spanish names it first: «Rodapié de gres» is no kind of «Gres»."""
    if line.action and price.action == line.action:
        # Nearly all that is taken out shares that word, so it takes another to be the same thing.
        return 1.0 if len(_keys(line.terms) & _keys(price.terms)) > 1 or len(line.terms) == 1 else 0.4
    if line.head[:PREFIX] == price.head[:PREFIX]:
        return 1.2
    if (line.action and line.action not in price.terms) or (price.action and price.action not in line.terms):
        return 0.0
    if price.action and not line.action:
        return 0.5
    return 0.9 if price.head in line.terms or line.head in price.terms else 0.6
