"""What each term is said of, among the terms near it."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence

from interpretation.renovation.network import Prediction

REACH = 5
"""How many candidates to either side are weighed, which keeps the cost in proportion to the text."""

Links = dict[int, dict[int, float]]
"""By a term's position: the logit that it is said of each candidate."""


def near(source: int, targets: Sequence[int]) -> Iterator[int]:
    at = bisect_left(targets, source)
    return (target for target in targets[max(at - REACH, 0) : at + REACH] if target != source)


def weigh_links(prediction: Prediction, *questions: tuple[Iterable[int], Sequence[int]]) -> Links:
    """Each question is some terms, and the sorted terms that they may be said of."""
    pairs = [
        (source, target) for sources, targets in questions for source in sources for target in near(source, targets)
    ]
    links: Links = {}
    for (source, target), logit in zip(pairs, prediction.link_logits(pairs) if pairs else (), strict=True):
        links.setdefault(source, {})[target] = logit
    return links


def said_of(links: Links, source: int) -> list[int]:
    return [target for target, logit in links.get(source, {}).items() if logit > 0]


def likeliest(links: Links, source: int) -> int | None:
    logits = links.get(source, {})
    return max(logits, key=logits.__getitem__, default=None)
