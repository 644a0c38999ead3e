"""A second opinion on each element, from weights learned on labelled texts. docs/reading.md says how and why."""

from collections.abc import Callable
from dataclasses import replace

from interpretation.text.evidence import TextSource
from voice.preferences.reading.counts import count_of
from voice.preferences.reading.rooms import room_of
from voice.preferences.reading.stances import DISCARDED, DOUBTED, WANTED
from voice.preferences.reading.terms import Passage
from voice.preferences.reading.units import Noun, Unit
from voice.preferences.reading.weighing.candidates import Candidate, candidates_in
from voice.preferences.reading.weighing.clues import Surroundings
from voice.preferences.reading.weighing.scale import trained_scale
from voice.preferences.wishes import Stance, Wish

Weighed = tuple[tuple[Wish, ...], tuple[TextSource, ...]]
"""The elements, and the words of those that are too uncertain to charge or to rule out."""
Weigher = Callable[[Passage, list[Unit], list[Noun], tuple[Wish, ...]], Weighed]

BRIEF = 5
"""A text of so few units is plain, and the rules alone read it."""
SURE = 1.8
"""The log-odds from which a thing is charged. To charge what was refused is worse than to miss a wish."""
UNLIKELY = -0.5
"""Below these a wish is ruled out. Between the two, a person is shown the words."""


def weigh_elements(passage: Passage, units: list[Unit], fixtures: list[Noun], wishes: tuple[Wish, ...]) -> Weighed:
    candidates = candidates_in(passage, fixtures, wishes) if len(units) > BRIEF else {}
    arguable = {key: candidate for key, candidate in candidates.items() if not candidate.is_plain}
    if not arguable:
        return wishes, ()
    surroundings, scale = Surroundings(passage, candidates), trained_scale()
    overruled: dict[str, Wish | None] = {}
    torn = []
    for key, candidate in arguable.items():
        stance = decide(candidate.stance, *scale.odds(surroundings.clues(candidate)))
        if stance is candidate.stance:
            continue
        source = _overruled(passage, candidate, stance)
        if stance is None:
            overruled[key] = None
            torn.append(source)
        elif stance is DISCARDED or not _is_included(passage, key, wishes):
            overruled[key] = _wish(passage, units, candidate, stance, source)
    if not overruled:
        return wishes, ()
    kept = [wish for wish in wishes if wish.value not in overruled] + [wish for wish in overruled.values() if wish]
    return tuple(sorted(kept, key=lambda wish: wish.source.start)), tuple(torn)


def decide(ruled: Stance | None, asked: float, doubted: float) -> Stance | None:
    """The stance, given that of the rules and the two log-odds."""
    if asked >= SURE:
        return DOUBTED if doubted > 0 else WANTED
    if ruled is not WANTED:
        return ruled
    return DISCARDED if asked < UNLIKELY else DOUBTED if doubted > 0 else None


def _overruled(passage: Passage, candidate: Candidate, stance: Stance | None) -> TextSource:
    source = candidate.wish.source if candidate.wish else passage.source(candidate.noun.term)
    return replace(source, rule=f"{source.rule} + pesos:{_SAID[stance]}")


_SAID = {WANTED: "se pide", DOUBTED: "se duda", DISCARDED: "no se pide", None: "no está claro"}


def _is_included(passage: Passage, key: str, wishes: tuple[Wish, ...]) -> bool:
    """Nothing is charged twice: "la bañera" is not added beside a "bañera exenta"."""
    includes = passage.vocabulary.includes
    return any(wish.stance is not DISCARDED and key in includes.get(wish.value, ()) for wish in wishes)


def _wish(passage: Passage, units: list[Unit], candidate: Candidate, stance: Stance, source: TextSource) -> Wish:
    if candidate.wish:
        return replace(candidate.wish, stance=stance, source=source)
    noun, countless = candidate.noun, candidate.key in passage.vocabulary.classes["sin_cuenta"]
    count = None if countless else count_of(passage, units, noun.at, noun)
    return Wish(candidate.key, source, stance, room_of(noun), count)
