"""What a text teaches: for each term and head, the classes that its labels allow."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from interpretation.renovation import heads
from interpretation.renovation.terms import WORD, Passage, Term
from interpretation.renovation.vocabulary import JOB
from plano.budget.vocabulary import TipoReforma

NAME_ADVANTAGE = 3
"""A name makes a better anchor than a word that merely goes with it."""


@dataclass
class Example:
    passage: Passage
    tipo: TipoReforma
    whole: bool | None = None
    allowed: dict[tuple[str, int], frozenset[str]] = field(default_factory=dict)
    """By head and term. Where the labels are silent there is no entry, and nothing is learned."""
    links: dict[tuple[int, int], bool] = field(default_factory=dict)
    complete: bool = True
    """Whether all its jobs are labelled, and what is por valorar."""

    def allow(self, head: str, at: int, *classes: str) -> None:
        self.allowed[head, at] = frozenset(classes)

    def allow_job(self, at: int, keys: Collection[str]) -> None:
        named = self.passage.terms[at].meanings.get(JOB)
        self.allow("job", at, *(heads.NAMED if named and key == named.value else key for key in keys))


def signature(term: Term) -> str:
    return f"{term.role}.{term.value}" if term.meanings else term.word[:6] if term.role == WORD else ""


class Anchors:
    """Labels name a phrase or a whole text; the network is taught on the one term that most goes with the job."""

    def __init__(self, passages: Iterable[Passage]) -> None:
        self._seen = Counter(sign for passage in passages for sign in set(map(signature, passage.terms)))
        self._together = Counter[tuple[str, str]]()

    def note(self, key: str, terms: Iterable[Term]) -> None:
        self._together.update((key, sign) for sign in set(map(signature, terms)) if sign)

    def affinity(self, key: str, term: Term) -> float:
        if JOB in term.meanings and term.meanings[JOB].value == key:
            return float("inf")
        sign = signature(term)
        return self._together[key, sign] / (self._seen[sign] + 10) * (NAME_ADVANTAGE if term.meanings else 1)

    def best(self, key: str, terms: Sequence[Term], among: Iterable[int]) -> int:
        return max(among, key=lambda at: self.affinity(key, terms[at]))
