"""What the network is shown of a text: its words, their classes in the lexicon, the parse, and where things stand."""

from collections.abc import Sequence
from itertools import count, islice
from typing import NamedTuple, Self

import numpy as np

from voice.preferences.reading.terms import Passage
from voice.preferences.reading.units import Noun, Unit
from voice.preferences.reading.weighing.candidates import Candidate

WORDING, PARSE = 4, 3
"""The clues to each word: the word, its stem, its ending and its class; then what the parse made of it."""
WINDOW = 64
"""The most words that are heard on one candidate."""

_NAMES = frozenset(
    {"elemento", "pieza", "material", "superficie", "estructural", "objeto", "trabajo", "estancia", "cifra"}
    | {"estilo", "ambiente", "calidad", "acabado", "urgencia"}
)
"""However many words name one of these, it takes one place, so that a firm's own entry looks like a starter one."""
_CUES = ("verbo", "comentario")
_UNPARSED = ("",) * PARSE

_FULL_STOP, _PAUSE, _THING, _NOTHING = range(4)
_MILESTONES = {"punto": _FULL_STOP} | dict.fromkeys(("coma", "y", "pero", "giro", "causa"), _PAUSE)
_MILESTONES |= dict.fromkeys(("elemento", "pieza", "material", "estructural", "superficie"), _THING)
_STEP = np.eye(4, 3, dtype=np.intp)
_FURTHEST = 3
# Each sort of bearing takes its own run of numbers, so that one table holds them all.
_DISTANCES = np.digitize(np.arange(-WINDOW, WINDOW), (-20, -12, -8, -6, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 7, 9, 13, 21))
_MILESTONE_BEARINGS = _DISTANCES.max() + 1 + _FURTHEST + (2 * _FURTHEST + 1) * np.arange(3)
_UNRELATED, _SAME, _RIVAL, _AKIN, BEARINGS = islice(count(int(_MILESTONE_BEARINGS[-1]) + _FURTHEST + 1), 5)


class Scene(NamedTuple):
    clues: list[str]
    """`WORDING + PARSE` of them for each place in the text."""
    verdicts: list[str]
    """The rules', on each candidate."""
    centres: np.ndarray
    """Each candidate's place."""
    windows: np.ndarray
    """For each candidate, the places around it."""
    bearings: np.ndarray
    """Five numbers below `BEARINGS` for each of those: how many words, sentences, pauses and things away it is, and
    whether it names the same thing or a rival."""

    @classmethod
    def of(cls, passage: Passage, units: list[Unit], candidates: Sequence[Candidate]) -> Self:
        clues, milestones, places = _laid_out(passage, units)
        size = len(milestones)
        width, at = min(size, WINDOW), [places[candidate.noun] for candidate in candidates]
        starts = [max(min(place - width // 2, size - width), 0) for place in at]
        centres, windows = np.array(at), np.add.outer(starts, np.arange(width))
        passed = _STEP.take(milestones, 0).cumsum(0)
        away = passed.take(windows, 0) - passed.take(centres, 0)[:, None]
        bearings = np.full((len(at), width, 5), _UNRELATED)
        bearings[..., 0] = _DISTANCES[windows + (WINDOW - centres)[:, None]]
        bearings[..., 1:4] = np.maximum(np.minimum(away, _FURTHEST), -_FURTHEST) + _MILESTONE_BEARINGS
        for row, candidate in enumerate(candidates):
            for noun, relation in _relatives(passage, candidate, candidates):
                if 0 <= (place := places[noun] - starts[row]) < width:
                    bearings[row, place, 4] = relation
        verdicts = [f"{c.kind} {c.stance} {' '.join(c.surfaces)}" for c in candidates]
        return cls(clues, verdicts, centres, windows, bearings)


def _laid_out(passage: Passage, units: list[Unit]) -> tuple[list[str], list[int], dict[Unit, int]]:
    tokens, readings, unit_of = passage.tokens, passage.readings, {id(unit.term): unit for unit in units}
    clues, milestones, places = ["^", f"^{passage.tipo}", "", "", *_UNPARSED], [_FULL_STOP], {}
    for term in passage.terms:
        role, parse = term.role, _UNPARSED
        if unit := unit_of.get(id(term)):
            places[unit], parse = len(milestones), _parse_of(unit)
        milestones.append(_MILESTONES.get(role, _NOTHING))
        if role in _NAMES:
            clues += ("#" if role == "cifra" else term.word, "=" + term.value, "/" + term.word[-1:], "+" + role)
            clues += parse
            continue
        kind = f"+{role}.{term.value}" if role in _CUES else "+" + role
        for at in range(term.first, term.stop):
            word = tokens[at][0]
            clues += (word, "~" + readings[at][-1][:5], "-" + word[-3:], kind)
            clues += parse
            if at > term.first:
                milestones.append(_NOTHING)
    return [*clues, "$", "", "", "", *_UNPARSED], [*milestones, _FULL_STOP], places


def _parse_of(unit: Unit) -> tuple[str, ...]:
    if not isinstance(unit, Noun):
        form = 4 * (unit.about is not None) + 2 * unit.past + bool(unit.pronoun)
        return f"verb {unit.act!s} {unit.negated!s}", f"form {form}", ""
    root = unit.root
    marks = 16 * (unit.doubted or root.doubted) + 8 * unit.corrects + 4 * unit.obscure + 2 * unit.old + unit.fresh
    return (
        f"noun {unit.act or root.act!s} {unit.governed!s}",
        f"{unit.prep}:{unit.det}:{root is unit!s}",
        f"marks {marks}",
    )


def _relatives(passage: Passage, candidate: Candidate, candidates: Sequence[Candidate]) -> list[tuple[Noun, int]]:
    key, includes = candidate.key, passage.vocabulary.includes
    rivals, found = passage.vocabulary.rivals.get(key, ()), []
    for other in candidates:
        akin = key in includes.get(other.key, ()) or other.key in includes.get(key, ())
        if relation := _SAME if other is candidate else _RIVAL if other.key in rivals else akin and _AKIN:
            found += [(noun, relation) for noun in other.nouns]
    return found
