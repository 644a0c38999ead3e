"""The terms that name a job."""

from typing import NamedTuple

from interpretation.lexicon.entries import IGNORE
from interpretation.renovation import heads
from interpretation.renovation.network import Prediction
from interpretation.renovation.terms import Passage
from interpretation.renovation.vocabulary import JOB

LIKELY, POSSIBLE, FAINTEST = 0.6, 0.25, 0.1
"""A job is taken if it is likely, and is torn if it is only possible. Fainter words add nothing to its odds."""


class Mention(NamedTuple):
    at: int
    key: str
    probability: float


def find_mentions(passage: Passage, prediction: Prediction) -> tuple[list[Mention], list[Mention]]:
    """The likely ones, and those that the network is torn on. A job's odds may be spread over its verb and its noun."""
    likely, torn = [], []
    for found in _candidates(passage, prediction).values():
        best, odds = max(found, key=lambda mention: mention.probability), sum(m.probability for m in found)
        if odds > LIKELY:
            likely += [mention for mention in found if mention.probability > LIKELY] or [best]
        elif odds > POSSIBLE:
            torn.append(best)
    return sorted(likely), sorted(torn)


def _candidates(passage: Passage, prediction: Prediction) -> dict[str, list[Mention]]:
    keys, probabilities = prediction.classes("job"), prediction.probabilities("job")
    unpriced = prediction.probabilities("unpriced")[:, 1]
    by_key: dict[str, list[Mention]] = {}
    for at in (probabilities[:, 0] < 1 - FAINTEST).nonzero()[0].tolist():
        term, row = passage.terms[at], probabilities[at]
        named = term.meanings[JOB].value if JOB in term.meanings else None
        key, odds = keys[int(row[1:].argmax()) + 1], 1 - float(row[0])
        if named and named not in keys:
            # The network has never met a firm's own job, so it is less sure of one than the firm's entry warrants.
            key, odds = named, odds**0.5
        else:
            key, odds = named or "" if key == heads.NAMED else key, odds * (1 - float(unpriced[at]) / 2)
        if not term.meanings:
            odds **= 2  # A word that the lexicon does not know must be surer to name a job.
        if key and term.role != IGNORE:
            by_key.setdefault(key, []).append(Mention(at, key, odds))
    return by_key
