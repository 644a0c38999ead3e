"""What the network is shown of a text: a few strings for each term, and how each pair of terms stands."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from interpretation.renovation.brief import Genre
from interpretation.renovation.terms import COMMA, FIGURE, ONE, STOP, WORD, Passage, Term
from interpretation.renovation.vocabulary import JOB, MATERIAL, ROOM
from interpretation.text.dictionary import is_listed, is_verb
from interpretation.text.figures import Figure
from interpretation.text.tokens import NUMBER
from plano.budget.vocabulary import TipoReforma

SLOTS = ("word", "second", "value", "ending", "role", "cue", "shape", "recurrence", "verb", "neighbour", "genre")
"""Each term has one feature for each. A name shows its words only together with its value, so that the lexicon alone
decides what is a name, and a firm's own entry looks like a starter one whose words were hidden in training."""

_OTHER_PLACES = frozenset({TipoReforma.PASILLO, TipoReforma.TERRAZA, TipoReforma.TEJADO, TipoReforma.FACHADA})
_MAGNITUDES = (1, 1.5, 2.2, 3, 4, 6, 10, 16, 30, 50, 100, 200, 500, 1000, 1900, 2040, 10_000, 200_000)

_DIGITS = re.compile("[0-9]")
_COMPANY = 5
_GENRES = {Genre.NOTE: "note", Genre.FOLLOW_UP: "later", Genre.INSTRUCTION: "later"}

_DISTANCES = np.array((-24, -14, -9, -6, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 7, 10, 15, 25))
_LANDMARKS = {STOP: 1, COMMA: 2, ROOM: 3, FIGURE: 4, JOB: 5, MATERIAL: 5, "pieza": 5}
_LANDMARK_COUNTS = np.eye(6, dtype=np.intp)[:, 1:]
_MOST_BETWEEN = 3
# Each pair feature takes its own run of numbers, so that one table of embeddings holds them all.
_LANDMARK_OFFSETS = len(_DISTANCES) + 1 + _MOST_BETWEEN + (2 * _MOST_BETWEEN + 1) * np.arange(5)
PAIR_FEATURES = int(_LANDMARK_OFFSETS[-1]) + _MOST_BETWEEN + 1


def term_features(passage: Passage, tipo: TipoReforma) -> list[str]:
    """`SLOTS` for each term, after those of one more position, which holds the declared room."""
    declared = TipoReforma.OTRO if tipo in _OTHER_PLACES else tipo
    features = [f"^{declared}" if slot == "role" else "" for slot in SLOTS]
    genre = _GENRES.get(passage.genre)
    for term, recurrence, company in zip(passage.terms, _recurrences(passage), _company(passage), strict=True):
        if term.meanings:
            features += _of_name(passage, term, declared)
        elif term.role == FIGURE and term.figure:
            features += _of_figure(passage, term.figure)
        else:
            features += _of_word(passage, term)
        features += (passage.cues[term.first], _shape(passage, term), recurrence, *company)
        features.append(f"{genre} {term.role}" if genre else "")
    return features


def _of_name(passage: Passage, term: Term, declared: TipoReforma) -> tuple[str, ...]:
    word, value = term.word, term.value
    if term.role == ROOM:
        second = f"declared {value == declared}"
    else:
        second = f"{value}:…{passage.tokens[term.stop - 1].text}" if term.stop > term.first + 1 else ""
    return f"{value}:{word}", second, f"={term.role}.{value}", "/" + word[-2:], "+".join(term.meanings)


def _of_figure(passage: Passage, figure: Figure) -> tuple[str, ...]:
    size = f"#{bisect(_MAGNITUDES, figure.value)}"
    form = f"#{figure.unit} {figure.money} {figure.sides is not None} {figure.small}"
    roundness = "fraction" if figure.value % 1 else "whole" if figure.value % 50 else "round"
    last = passage.tokens[figure.stop - 1]
    return size, size + form, form, f"#{roundness} {last.kind == NUMBER}", FIGURE


def _of_word(passage: Passage, term: Term) -> tuple[str, ...]:
    word = term.word
    if term.role != WORD or len(word) < 4:
        return word, "", "~" + passage.readings[term.first][-1][:6], "", term.role
    follows_article = term.first > 0 and passage.tokens[term.first - 1].text in ONE
    role = "verb" if is_verb(word) and not follows_article else WORD if is_listed(word) else "foreign"
    return word, word[:4] + "-", "~" + passage.readings[term.first][-1][:6], "-" + word[-3:], role


def _shape(passage: Passage, term: Term) -> str:
    typed = passage.typed(term.first)
    if typed[0].isdigit() and passage.genre is Genre.NOTE:
        # A row's number ("02.04") and a reference ("D-01", "LH7") are typed unlike a quantity ("23,40").
        start = passage.tokens[term.first].start
        return f"{_DIGITS.sub('9', typed)[-4:]} {typed[0] == '0'} {passage.text[start - 1 : start].strip() != ''}"
    return "accent" if typed[-1] in "áéíó" else "Title" if typed.istitle() else ""


def _recurrences(passage: Passage) -> list[str]:
    """Whether a thing, or a rival of it, is named before or after: what a correction turns on."""
    rivalry, terms = passage.vocabulary.rivalry, passage.terms
    named = [(at, term.value, rivalry.get(term.value, term.role)) for at, term in enumerate(terms) if term.meanings]
    later = Counter([key for _, value, group in named for key in (value, (group,))])
    earlier: set[object] = set()
    found = [""] * len(terms)
    for at, value, group in named:
        later[value] -= 1
        later[group,] -= 1
        rival = later[group,] > later[value] and terms[at].role != group
        found[at] = f"again {value in earlier} {later[value] > 0} {rival}"
        earlier.add(value)
    return found


def _company(passage: Passage) -> Iterator[tuple[str, str]]:
    """Each name with the verb and the name before it: "lacar" and "puerta", "encimera" and "madera"."""
    verb = name = ""
    verb_at = name_at = 0
    for at, term in enumerate(passage.terms):
        if term.meanings:
            yield (
                f"{verb}>{term.value}" if verb and at - verb_at <= _COMPANY else "",
                f"{name}+{term.value}" if name and at - name_at <= _COMPANY else "",
            )
            name, name_at = term.value, at
        else:
            yield "", ""
        cue = passage.cues[term.first]
        if term.role == STOP:
            verb = name = ""
        elif cue.startswith("verbo."):
            verb, verb_at = cue, at
        elif term.meanings and term.word.endswith(("ar", "ir")):
            verb, verb_at = term.value, at


def pair_features(terms: Sequence[Term], pairs: np.ndarray) -> np.ndarray:
    """For each pair of terms: how far apart they are, and how many stops, commas, rooms, figures and things away."""
    passed = _LANDMARK_COUNTS[[_LANDMARKS.get(term.role, 0) for term in terms]].cumsum(0)
    sources, targets = pairs.T
    between = (passed[targets] - passed[sources]).clip(-_MOST_BETWEEN, _MOST_BETWEEN) + _LANDMARK_OFFSETS
    return np.column_stack([_DISTANCES.searchsorted(targets - sources, "right"), between])
