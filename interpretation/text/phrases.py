"""Phrase matching, at a cost that depends on the text and not on how many phrases are known."""

import re
from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from interpretation.text.folding import fold
from interpretation.text.tokens import tokenize

T = TypeVar("T")
_PLAIN_WORDS = re.compile("[a-záéíóúüñ ]*")


def phrase_key(phrase: str) -> tuple[str, ...]:
    # A lexicon is thousands of phrases, and nearly all are plain words, which need no tokenizer.
    if _PLAIN_WORDS.fullmatch(phrase):
        return tuple(fold(phrase).split())
    return tuple(token.text for token in tokenize(phrase))


class Match(NamedTuple, Generic[T]):
    """The words from `first` up to, not including, `stop`, and everything that they can mean."""

    first: int
    stop: int
    meanings: Sequence[T]


class _Node(Generic[T]):
    __slots__ = ("children", "meanings")

    def __init__(self) -> None:
        self.children: dict[str, _Node[T]] = {}
        self.meanings: tuple[T, ...] = ()

    def meaning(self, words: Sequence[str], meaning: T) -> "_Node[T]":
        """A copy under which those words mean only that. It shares all that is off their path."""
        node: _Node[T] = _Node()
        node.children, node.meanings = dict(self.children), self.meanings if words else (meaning,)
        if words:
            node.children[words[0]] = self.children.get(words[0], _Node()).meaning(words[1:], meaning)
        return node


class PhraseIndex(Generic[T]):
    def __init__(self, phrases: Iterable[tuple[str, T]]) -> None:
        self._root: _Node[T] = _Node()
        spellings: dict[str, str] = {}  # A word that is in a thousand phrases is held once.
        for phrase, meaning in phrases:
            node = self._root
            for word in phrase_key(phrase):
                if word not in node.children:
                    node.children[spellings.setdefault(word, word)] = _Node()
                node = node.children[word]
            node.meanings += (meaning,)

    def overridden(self, phrases: Iterable[tuple[str, T]]) -> "PhraseIndex[T]":
        """Another index, in which a few phrases have those meanings instead. The two share the memory of the rest."""
        index: PhraseIndex[T] = PhraseIndex(())
        index._root = self._root
        for phrase, meaning in phrases:
            index._root = index._root.meaning(phrase_key(phrase), meaning)
        return index

    def longest_at(self, words: Sequence[str], first: int) -> Match[T] | None:
        node, longest, stop = self._root, None, first
        for position in range(first, len(words)):
            child = node.children.get(words[position])
            if child is None:
                break
            node = child
            if node.meanings:
                longest, stop = node.meanings, position + 1
        return Match(first, stop, longest) if longest else None

    def find(self, words: Sequence[str]) -> list[Match[T]]:
        """Left to right, the longest phrase at each place; matches never overlap."""
        matches, position = [], 0
        while position < len(words):
            if match := self.longest_at(words, position):
                matches.append(match)
                position = match.stop
            else:
                position += 1
        return matches

    def longest_among(self, readings: Sequence[Sequence[str]], first: int) -> Match[T] | None:
        """Like `longest_at` where each word has several readings; of equally long phrases, the earlier readings win."""
        nodes, longest, stop = [self._root], None, first
        for position in range(first, len(readings)):
            reached = []
            for node in nodes:
                children = node.children
                for word in readings[position]:
                    if word in children:
                        child = children[word]
                        reached.append(child)
                        if child.meanings and stop <= position:
                            longest, stop = child.meanings, position + 1
            if not reached:
                break
            nodes = reached
        return Match(first, stop, longest) if longest else None
