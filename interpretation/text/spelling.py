"""Typos and sound-alikes. A word that is Spanish is never changed: one edit turns "cuarto" into "cuarzo"."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from rapidfuzz.distance import OSA

from interpretation.text.dictionary import is_listed, is_spanish
from interpretation.text.tokens import WORD, Token

SHORTEST_SOUND_ALIKE = 3
SHORTEST_TYPO = 6
SHORTEST_DOUBLE_TYPO = 10
LONGEST_WORD = 24

_DIGRAPHS = {"ch": "C", "sh": "C", "ll": "y", "qu": "k", "ce": "se", "ci": "si", "ge": "je", "gi": "ji", "gue": "ge"}
_DIGRAPHS |= {"gui": "gi", "mp": "np", "mb": "nb", "ph": "f", "ao": "ado"}
_DIGRAPH = re.compile("|".join(_DIGRAPHS))
_LETTERS = str.maketrans("cqzvwxy", "kksbbsi", "h")
_REPEATS = re.compile(r"(.)\1+")
_Near = dict[str, tuple[str, ...]]
"""For each of their `_neighbours`, the sounds of known words."""


def sound(word: str) -> str:
    """One spelling for all that are said alike, by a speaker who does not tell "s" from "z"."""
    plain = _DIGRAPH.sub(lambda found: _DIGRAPHS[found[0]], word).translate(_LETTERS)
    return _REPEATS.sub(lambda found: found[1], plain[:-1] + "o" if plain.endswith("u") else plain)


def _less_one_letter(word: str) -> list[str]:
    return [word[:at] + word[at + 1 :] for at in range(len(word))]


def _neighbours(word: str, key: str) -> set[str]:
    """Two words an edit apart, in letters or in sounds, have one of these in common."""
    return {word, key, *_less_one_letter(word), *_less_one_letter(key)}


class Speller:
    """Mends folded words towards a vocabulary, at a cost that does not depend on its size.

    Its indexes are large, so each part is built when a text first needs it.
    """

    def __init__(self, vocabulary: Iterable[str]) -> None:
        self._known = frozenset(vocabulary)
        self._by_initial: dict[str, _Near] = {}

    @cached_property
    def _by_sound(self) -> dict[str, str]:
        """The known word for each sound; of words that sound alike, the first in the alphabet."""
        words = sorted(self._known, reverse=True)
        return {sound(word): word for word in words if word.isalpha() and len(word) >= SHORTEST_SOUND_ALIKE}

    @cached_property
    def _near_short(self) -> _Near:
        """The words that a dropped letter would make too short to be mended of anything else."""
        return self._indexed(lambda key, word: min(len(key), len(word)) <= SHORTEST_TYPO <= len(word))

    def _near(self, initial: str) -> _Near:
        if initial not in self._by_initial:
            self._by_initial[initial] = self._indexed(lambda key, word: initial in (key[0], word[0]))
        return self._by_initial[initial]

    def _indexed(self, wanted: Callable[[str, str], bool]) -> _Near:
        near: _Near = {}
        for key, word in self._by_sound.items():
            if len(key) >= SHORTEST_TYPO - 1 and wanted(key, word):
                for variant in _neighbours(word, key):
                    near[variant] = (*near.get(variant, ()), key)
        return near

    def mend(self, tokens: Sequence[Token]) -> list[Token]:
        """The same tokens, respelled, joined ("por selánico") or parted ("conisla"); spans stay the writer's."""
        mended: list[Token] = []
        known, taken = self._known, -1
        for at, token in enumerate(tokens):
            if at == taken:
                continue
            if token.text in known or token.kind != WORD or len(token.text) > LONGEST_WORD:
                mended.append(token)
                continue
            listed = is_listed(token.text)
            if mended and (whole := self._joined(mended[-1], token, listed)):
                mended[-1] = whole
            elif at + 1 < len(tokens) and (whole := self._joined(token, tokens[at + 1], listed)):
                mended.append(whole)
                taken = at + 1
            elif listed or is_spanish(token.text):
                mended.append(token)
            elif word := self._closest(token.text):
                mended.append(token._replace(text=word))
            else:
                mended += self._parted(token)
        return mended

    def _joined(self, left: Token, right: Token, listed: bool) -> Token | None:
        """Spanish words are joined only where, letter for letter, they spell a long one: "aero termia"."""
        if listed:
            whole = (left.text + right.text).replace("np", "mp")
            fits = len(whole) > SHORTEST_TYPO and whole in self._known and left.kind == right.kind
            return Token(whole, WORD, left.start, right.end) if fits and len(left.text) > 1 < len(right.text) else None
        if left.kind != WORD or right.kind != WORD or min(len(left.text), len(right.text)) < 2:
            return None
        key = sound(left.text + right.text)
        word = self._by_sound.get(key) if len(key) >= SHORTEST_TYPO else None
        return Token(word, WORD, left.start, right.end) if word else None

    def _closest(self, word: str) -> str | None:
        if len(word) < SHORTEST_SOUND_ALIKE:
            return None
        key = sound(word)
        if key in self._by_sound:
            return self._by_sound[key]
        if len(word) < SHORTEST_TYPO:
            # So short a word is mended only of a dropped letter, and only if one word can be meant: "grifs".
            longer = self._near_short.get(word, ()) if len(word) == SHORTEST_TYPO - 1 else ()
            return self._by_sound[longer[0]] if len(longer) == 1 else None
        edits = 2 if len(word) >= SHORTEST_DOUBLE_TYPO else 1
        # People seldom miss the first sound, and names that differ in it are many.
        indexes = [self._near(initial) for initial in {*key[:1], word[0]}]
        near = {other for variant in _neighbours(word, key) for index in indexes for other in index.get(variant, ())}
        ranked = [
            (min(OSA.distance(key, other), OSA.distance(word, self._by_sound[other])), -len(other), other)
            for other in near
            if other[0] == key[0] or self._by_sound[other][0] == word[0]
        ]
        return self._by_sound[min(ranked)[2]] if ranked and min(ranked)[0] <= edits else None

    def _parted(self, token: Token) -> list[Token]:
        word, _, start, end = token
        if len(word) > SHORTEST_TYPO and len(word) == end - start:
            for at in range(2, len(word) - 3):
                if word[:at] in self._known and word[at:] in self._known:
                    return [Token(word[:at], WORD, start, start + at), Token(word[at:], WORD, start + at, end)]
        return [token]
