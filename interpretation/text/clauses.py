"""Clauses and negation, over folded words or over the labels that a reader has put in their place."""

from collections.abc import Container, Sequence
from enum import IntEnum


class Pause(IntEnum):
    NONE = 0
    COMMA = 1
    STOP = 2


PAUSES = dict.fromkeys([",", ":", "(", ")", "—", "–", "-", "...", "|", "•", "+", "*"], Pause.COMMA)
PAUSES |= dict.fromkeys(".;!?¡¿\n", Pause.STOP)


def split_clauses(words: Sequence[str], openers: Container[str] = ()) -> list[range]:
    """A pause ends a clause and belongs to none. An opener ("pero") is the first word of the next."""
    clauses, first = [], 0
    for at, word in enumerate(words):
        if word in PAUSES or word in openers:
            if at > first:
                clauses.append(range(first, at))
            first = at + (word in PAUSES)
    return [*clauses, range(first, len(words))] if first < len(words) else clauses


def negated(words: Sequence[str], clause: range, negators: Container[str], closers: Container[str] = ()) -> set[int]:
    """The places that a clause denies.

    A negator reaches forward to a closer ("sin alberca con jardín"). One that ends the clause, with no other before
    it, reaches back instead ("alberca no").
    """
    denied: set[int] = set()
    denying = False
    for at in clause:
        if words[at] in negators:
            if at == clause[-1] and not denied:
                return set(clause[:-1])
            denying = True
        elif words[at] in closers:
            denying = False
        elif denying:
            denied.add(at)
    return denied
