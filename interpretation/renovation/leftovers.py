"""What is asked for and no recipe covers, and the words that the lexicon does not know."""

from collections.abc import Sequence

import numpy as np

from interpretation.renovation import heads
from interpretation.renovation.reading import Reading
from interpretation.renovation.terms import COMMA, STOP, WORD
from interpretation.renovation.vocabulary import JOB, MATERIAL
from interpretation.text.dictionary import is_listed, is_spanish, is_verb
from interpretation.text.evidence import TextSource

LIKELY, POSSIBLE, FAINTEST = 0.35, 0.12, 0.03
"""A phrase is por valorar if one of its words is likely to be, and runs over the neighbours that possibly are."""
_SHORTEST_WORD, _CONTEXT, _WIDEST_GAP = 4, 2, 2
_OPENERS = frozenset({"con", "sin", "unos", "unas", "el", "la", "los", "las"})
_DESCRIBED = ("superficie", "estilo", JOB, MATERIAL)


def unpriced_phrases(reading: Reading) -> list[range]:
    terms, odds = reading.passage.terms, _odds(reading)
    if odds.max() <= LIKELY:
        return []
    jobs = {mention.at for mention in reading.mentions}
    runs: list[range] = []
    for at in (odds > POSSIBLE).nonzero()[0].tolist():
        if at in jobs or terms[at].role in (STOP, COMMA):
            continue
        gap = range(runs[-1].stop, at) if runs else range(_WIDEST_GAP + 1)
        follows = len(gap) <= _WIDEST_GAP and jobs.isdisjoint(gap) and all(terms[each].role != STOP for each in gap)
        runs.append(range(runs.pop().start if follows else at, at + 1))
    likely = (_whole_words(reading, run) for run in runs if odds[run].max() > LIKELY)
    return [run for run in likely if any(len(terms[at].word) >= _SHORTEST_WORD for at in run)]


def _odds(reading: Reading) -> np.ndarray:
    """A count of something that is in no dictionary is seldom anything but a wish with no entry."""
    terms, odds = reading.passage.terms, reading.prediction.probabilities("unpriced")[:, 1].copy()
    for at in (odds[1:] > FAINTEST).nonzero()[0].tolist():
        if terms[at].figure and terms[at + 1].role == WORD and not is_listed(terms[at + 1].word):
            odds[at + 1] = 1
    return odds


def torn_phrases(reading: Reading, unpriced: Sequence[range]) -> list[range]:
    """A job that may have been asked for is neither charged nor lost: its words are left for a person to judge."""
    terms, found = reading.passage.terms, list[range]()
    for at, _, _ in reading.torn:
        asked = reading.prediction.best("act", at) in (heads.WANTED, heads.SUPPLIED)
        if (
            asked
            and terms[at].meanings
            and at not in reading.places
            and not any(at in run for run in (*unpriced, *found))
        ):
            start = at
            while start > max(at - _CONTEXT, 0) and terms[start - 1].role == WORD:
                start -= 1
            found.append(range(start, at + 1))
    return found


def _whole_words(reading: Reading, run: range) -> range:
    """With the count that opens the phrase, and without a small word left hanging at its end."""
    passage = reading.passage
    start = run.start - 1 if run.start and passage.terms[run.start - 1].figure else run.start
    stop = run.stop
    while stop > start + 1 and passage.terms[stop - 1].role == WORD and len(passage.terms[stop - 1].word) < 4:
        stop -= 1
    return range(start, stop)


def unknown_words(reading: Reading, unpriced: Sequence[range]) -> tuple[TextSource, ...]:
    """Words that are not Spanish, such as brands, and Spanish ones that name or describe something asked for."""
    passage, terms = reading.passage, reading.passage.terms
    telling = {at for run in unpriced for at in run} | {mention.at for mention in reading.mentions}
    found = []
    for at, term in enumerate(terms):
        if term.role != WORD or len(term.word) < _SHORTEST_WORD or passage.cues[term.first]:
            continue
        head = at - 2 if at > 1 and terms[at - 1].word in ("de", "con") else at - 1
        describes = head >= 0 and (terms[head].role in _DESCRIBED or "enlace.como" in passage.cues[terms[head].first])
        is_a_noun = (
            at > 0 and (terms[at - 1].figure is not None or terms[at - 1].word in _OPENERS) and not is_listed(term.word)
        )
        if ((at in telling or describes) and not is_verb(term.word)) or is_a_noun or not is_spanish(term.word):
            found.append(passage.cite(term, term, "desconocida"))
    return tuple(found)
