"""The runs of terms that ask for something that no recipe covers, or take such a thing out."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np

from interpretation.renovation import heads
from interpretation.renovation.brief import Genre
from interpretation.renovation.network import Prediction
from interpretation.renovation.terms import COMMA, STOP, WORD, Passage, Term
from interpretation.text.dictionary import is_listed

LIKELY, POSSIBLE, FAINTEST = 0.35, 0.12, 0.03
"""A phrase is taken if one of its words is likely to belong to one, and runs over the neighbours that possibly do."""
SHORTEST_WORD, _WIDEST_GAP = 4, 2


def find_phrases(passage: Passage, prediction: Prediction, answer: str, taken: Collection[int]) -> list[range]:
    """`taken` are the terms that are something else: jobs, and their figures."""
    terms, odds = passage.terms, _odds(passage, prediction, answer)
    if odds.max() <= LIKELY:
        return []
    # In a list, each thing has a price of its own.
    breaks = (STOP,) if passage.genre is Genre.REQUEST else (STOP, COMMA)
    runs: list[range] = []
    for at in (odds > POSSIBLE).nonzero()[0].tolist():
        if at in taken or terms[at].role in (STOP, COMMA):
            continue
        gap = range(runs[-1].stop, at) if runs else range(_WIDEST_GAP + 1)
        follows = len(gap) <= _WIDEST_GAP and not any(each in taken or terms[each].role in breaks for each in gap)
        runs.append(range(runs.pop().start if follows else at, at + 1))
    likely = (_without_a_loose_end(terms, run) for run in runs if odds[run].max() > LIKELY)
    return [run for run in likely if any(len(terms[at].word) >= SHORTEST_WORD for at in run)]


def head_of(terms: Sequence[Term], run: Iterable[int]) -> int:
    """The term that its figures are said of. A word more or less at either end seldom changes which is longest."""
    return max(run, key=lambda at: len(terms[at].word))


def with_its_count(terms: Sequence[Term], run: range) -> range:
    return range(run.start - 1, run.stop) if run.start and terms[run.start - 1].figure else run


def _odds(passage: Passage, prediction: Prediction, answer: str) -> np.ndarray:
    """A count of something that is in no dictionary is seldom anything but a wish with no entry."""
    terms = passage.terms
    odds = prediction.probabilities("unpriced")[:, prediction.classes("unpriced").index(answer)].copy()
    if answer == heads.YES and passage.genre is Genre.REQUEST:
        for at in (odds[1:] > FAINTEST).nonzero()[0].tolist():
            if terms[at].figure and terms[at + 1].role == WORD and not is_listed(terms[at + 1].word):
                odds[at + 1] = 1
    return odds


def _without_a_loose_end(terms: Sequence[Term], run: range) -> range:
    stop = run.stop
    while stop > run.start + 1 and terms[stop - 1].role == WORD and len(terms[stop - 1].word) < SHORTEST_WORD:
        stop -= 1
    return range(run.start, stop)
