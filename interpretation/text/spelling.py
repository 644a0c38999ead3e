"""Typos and sound-alikes. A word that is Spanish is never changed: one edit turns "cuarto" into "cuarzo"."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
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
_Sounded = tuple[str, str]
"""A word's sound, and the word."""
_Near = dict[str, tuple[_Sounded, ...]]
"""Words, under each of their `_neighbours`."""


def sound(word: str) -> str:
    """One spelling for all that are said alike, by a speaker who does not tell "s" from "z"."""
    plain = _DIGRAPH.sub(lambda found: _DIGRAPHS[found[0]], word).translate(_LETTERS)
    return _REPEATS.sub(lambda found: found[1], plain[:-1] + "o" if plain.endswith("u") else plain)


def _less_one_letter(word: str) -> list[str]:
    return [word[:at] + word[at + 1 :] for at in range(len(word))]


def _neighbours(word: str, key: str) -> set[str]:
    """Two words an edit apart, in letters or in sounds, have one of these in common."""
    return {word, key, *_less_one_letter(word), *_less_one_letter(key)}


class _SoundIndex:
    """Words by how they sound. The tables are large, so each is built when a text first needs it."""

    def __init__(self, words: frozenset[str]) -> None:
        self.words = words
        self._by_initial: dict[str, _Near] = {}

    @cached_property
    def by_sound(self) -> dict[str, tuple[str, ...]]:
        alike: dict[str, tuple[str, ...]] = {}
        for word in self.words:
            if word.isalpha() and len(word) >= SHORTEST_SOUND_ALIKE:
                key = sound(word)
                alike[key] = (*alike.get(key, ()), word)
        return alike

    @cached_property
    def near_short(self) -> _Near:
        """The words that a dropped letter would make too short to be mended of anything else."""
        return self._indexed(lambda key, word: min(len(key), len(word)) <= SHORTEST_TYPO <= len(word))

    def near(self, initial: str) -> _Near:
        if initial not in self._by_initial:
            self._by_initial[initial] = self._indexed(lambda key, word: initial in (key[0], word[0]))
        return self._by_initial[initial]

    def _indexed(self, wanted: Callable[[str, str], bool]) -> _Near:
        near: _Near = {}
        for key, words in self.by_sound.items():
            for word in words:
                if len(key) >= SHORTEST_TYPO - 1 and wanted(key, word):
                    sounded = ((key, word),)
                    for variant in _neighbours(word, key):
                        near[variant] = near.get(variant, ()) + sounded
        return near


class Speller:
    """Mends folded words towards a vocabulary, at a cost that does not depend on its size.

    Given a `base` that knows nearly the same words, it shares that one's indexes and adds one of the rest.
    """

    def __init__(self, vocabulary: Iterable[str], base: "Speller | None" = None) -> None:
        self._known = frozenset(vocabulary)
        shared = base._indexes if base else []
        own = self._known.difference(*(index.words for index in shared)) if base else self._known
        self._indexes: list[_SoundIndex] = [*shared, _SoundIndex(own)]

    def _sounding(self, key: str) -> str | None:
        """The known word for a sound; of words that sound alike, the first in the alphabet."""
        alike = [word for index in self._indexes for word in index.by_sound.get(key, ()) if word in self._known]
        return min(alike) if alike else None

    def _looked_up(self, variants: Collection[str], tables: Iterable[_Near]) -> list[_Sounded]:
        """The known words under those variants, one for each sound."""
        found = {sounded for table in tables for variant in variants for sounded in table.get(variant, ())}
        return [(key, word) for key, word in found if self._sounding(key) == word]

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
        word = self._sounding(key) if len(key) >= SHORTEST_TYPO else None
        return Token(word, WORD, left.start, right.end) if word else None

    def _closest(self, word: str) -> str | None:
        if len(word) < SHORTEST_SOUND_ALIKE:
            return None
        key = sound(word)
        if alike := self._sounding(key):
            return alike
        if len(word) < SHORTEST_TYPO - 1:
            return None
        if len(word) < SHORTEST_TYPO:
            # So short a word is mended only of a dropped letter, and only if one word can be meant: "grifs".
            longer = self._looked_up([word], (index.near_short for index in self._indexes))
            return longer[0][1] if len(longer) == 1 else None
        edits = 2 if len(word) >= SHORTEST_DOUBLE_TYPO else 1
        # People seldom miss the first sound, and names that differ in it are many.
        tables = (index.near(initial) for index in self._indexes for initial in {*key[:1], word[0]})
        ranked = [
            (min(OSA.distance(key, other_key), OSA.distance(word, other)), -len(other_key), other_key, other)
            for other_key, other in self._looked_up(_neighbours(word, key), tables)
            if other_key[0] == key[0] or other[0] == word[0]
        ]
        return min(ranked)[-1] if ranked and min(ranked)[0] <= edits else None

    def _parted(self, token: Token) -> list[Token]:
        word, _, start, end = token
        if len(word) > SHORTEST_TYPO and len(word) == end - start:
            for at in range(2, len(word) - 3):
                if word[:at] in self._known and word[at:] in self._known:
                    return [Token(word[:at], WORD, start, start + at), Token(word[at:], WORD, start + at, end)]
        return [token]
