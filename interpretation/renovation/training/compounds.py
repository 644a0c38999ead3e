"""Later texts joined in pairs, since people give several instructions at once and most of those written give one."""

import random
from collections.abc import Iterator, Sequence

from interpretation.renovation.training import markup
from interpretation.renovation.training.markup import MarkedText

COMPOUNDS, LONGEST = 2000, 60
_JOINTS = (" y ", " y ", ", ", ". ", ", pero ", " y también ", ". Ah, y ", "\n")


def _subjects(text: MarkedText) -> set[str]:
    """What a second instruction would contradict or correct."""
    labels = (label for mark in text.marks for label in mark.labels)
    return {label.sort + label.value for label in labels if label.sort in (markup.JOB, markup.TASTE, markup.FIGURE)}


def compounds(texts: Sequence[MarkedText]) -> Iterator[MarkedText]:
    chance = random.Random(0)
    short = [text for text in texts if text.genre.is_later and text.marks and len(text.text) < LONGEST]
    for _ in range(COMPOUNDS):
        first, second = chance.sample(short, 2)
        if _subjects(first).isdisjoint(_subjects(second)):
            opening = first.text.rstrip(".") + chance.choice(_JOINTS)
            moved = [
                mark._replace(start=mark.start + len(opening), end=mark.end + len(opening)) for mark in second.marks
            ]
            yield first._replace(text=opening + second.text[0].lower() + second.text[1:], marks=first.marks + moved)
