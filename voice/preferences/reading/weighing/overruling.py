"""What becomes of the rules' wishes, given the odds on each."""

from collections.abc import Mapping
from dataclasses import replace
from math import inf

from interpretation.text.evidence import TextSource
from voice.preferences.reading.counts import count_of
from voice.preferences.reading.materials import Laid
from voice.preferences.reading.rooms import room_of
from voice.preferences.reading.stances import DISCARDED, DOUBTED, WANTED
from voice.preferences.reading.terms import Passage
from voice.preferences.reading.units import REFUSE, WANT, WISHES, Noun, Predicate, Unit
from voice.preferences.reading.weighing.candidates import Candidate
from voice.preferences.reading.weighing.network import SURFACES, Odds
from voice.preferences.wishes import Stance, Wish

SURE = 1.5
"""The log-odds from which an element is charged. To charge what was refused is worse than to miss a wish."""
UNLIKELY = -1.0
"""Below these a wish is dropped. Between the two, a person is shown the words."""
PLAIN = 3.0
"""What the rules' verdict weighs in a construction that they seldom misread."""
MARGIN = 1.5
"""What it weighs on anything but an element."""
BRIEF = 3
"""A text of so few units is plain."""

_SAID = {WANTED: "se pide", DOUBTED: "se duda", DISCARDED: "no se pide", None: "no está claro"}


class Opinion:
    def __init__(self, passage: Passage, units: list[Unit], odds: Mapping[Candidate, Odds]) -> None:
        self._passage, self._units, self._odds = passage, units, odds
        self.torn: list[TextSource] = []
        """The words of the elements that are too uncertain to charge or to rule out."""

    def on_wishes(self, kind: str, wishes: tuple[Wish, ...]) -> tuple[Wish, ...]:
        stance_on = self._stance_on_element if kind == "elemento" else self._stance_on_other
        overruled = {
            candidate: stance
            for candidate, odds in self._odds.items()
            if candidate.kind == kind and (stance := stance_on(candidate, odds)) is not candidate.stance
        }
        if not overruled:
            return wishes
        settled = {wish.value: wish for wish in wishes}
        for candidate, stance in overruled.items():
            ruled = settled.pop(candidate.key, None) or self._wish_for(candidate)
            source = replace(ruled.source, rule=f"{ruled.source.rule} + pesos:{_SAID[stance]}")
            if stance:
                settled[candidate.key] = replace(ruled, stance=stance, source=source)
            elif kind == "elemento" and self._odds[candidate].asked > UNLIKELY:
                self.torn.append(source)
        for candidate, stance in overruled.items():
            if stance in (WANTED, DOUBTED) and self._is_included(candidate.key, settled):
                del settled[candidate.key]
        return tuple(sorted(settled.values(), key=lambda wish: wish.source.start))

    def _stance_on_element(self, candidate: Candidate, odds: Odds) -> Stance | None:
        ruled, asked, doubted = candidate.stance, odds.asked, odds.doubted
        if ruled is WANTED and self._is_the_last_word(candidate.noun.wished_by):
            return WANTED
        if ruled and self._is_plain(candidate):
            asked += -PLAIN if ruled is DISCARDED else PLAIN
            doubted -= 0 if ruled is DOUBTED else PLAIN
        if ruled is DOUBTED:
            doubted += PLAIN
        # An optional line is outside the total, so it needs no more than even odds.
        if asked > (0 if doubted > 0 else SURE):
            return DOUBTED if doubted > 0 else WANTED
        if ruled not in (WANTED, DOUBTED):
            return ruled
        return DISCARDED if asked < UNLIKELY and odds.refused > 0 else None

    def _is_the_last_word(self, wish: Predicate | None) -> bool:
        """A text that ends in "yo también la quiero" or "sí, ponla" has nothing left to take it back with."""
        if wish is None or wish is not self._units[-2]:
            return False
        return (
            bool(wish.pronoun) and wish.cue in ("querer", "poner") and wish.finite and not (wish.hedged or wish.aside)
        )

    def _is_plain(self, candidate: Candidate) -> bool:
        """A very short text or one of wishes alone, the object of a bare "quiero", or "mejor península"."""
        noun, verb = candidate.noun, candidate.noun.wished_by
        outright = verb is not None and verb.outer == "querer" and not verb.hedged and noun.governed
        outright = outright or (noun.corrects and noun.closed and not noun.det)
        outright = outright or (not noun.prep and all(map(_opposes_nothing, self._units)))
        return len(self._units) <= BRIEF or (outright and candidate.stance is WANTED and len(candidate.nouns) == 1)

    def _stance_on_other(self, candidate: Candidate, odds: Odds) -> Stance | None:
        if candidate.stance is WANTED:
            return WANTED if odds.asked > -self._margin(candidate) else None
        overruled = candidate.stance is not DOUBTED and odds.asked > self._margin(candidate)
        return WANTED if overruled else candidate.stance

    def _margin(self, candidate: Candidate) -> float:
        """How sure the odds must be to overrule the rules on anything but an element."""
        refused = candidate.noun.act is REFUSE and candidate.noun.governed
        return inf if len(self._units) <= BRIEF or refused else MARGIN

    def _wish_for(self, candidate: Candidate) -> Wish:
        passage, noun = self._passage, candidate.noun
        counted = candidate.kind == "elemento" and candidate.key not in passage.vocabulary.classes["sin_cuenta"]
        count = count_of(passage, self._units, noun.at, noun) if counted else None
        return Wish(candidate.key, passage.source(noun.term), room=room_of(noun), count=count)

    def _is_included(self, key: str, wishes: Mapping[str, Wish]) -> bool:
        """Nothing is charged twice: "la bañera" is not added beside a "bañera exenta"."""
        includes = self._passage.vocabulary.includes
        return any(wish.stance is not DISCARDED and key in includes.get(wish.value, ()) for wish in wishes.values())

    def on_materials(self, laid: list[Laid]) -> list[Laid]:
        """The labels know neither doubted materials nor a firm's own, so those are the rules' alone."""
        vocabulary = self._passage.vocabulary
        for candidate, odds in self._odds.items():
            if candidate.kind != "material" or candidate.stance is DOUBTED:
                continue
            for surface, wanted in zip(SURFACES, odds[-len(SURFACES) :], strict=True):
                value = vocabulary.laid_as.get((surface, candidate.key))
                if value and surface in candidate.surfaces and wanted < -self._margin(candidate):
                    laid = _lifted(laid, candidate, surface, is_asked=odds.asked > 0)
                elif value and surface not in candidate.surfaces and wanted > self._margin(candidate):
                    laid = [other for other in laid if (other.surface, other.value) != (surface, value)]
                    laid.append(Laid(candidate.noun, value, surface, WANT, WANTED, None, " + pesos:se pide"))
        return laid


def _opposes_nothing(unit: Unit) -> bool:
    if isinstance(unit, Noun) and unit.act is None:
        return unit.root.role != "palabra"
    return unit.act in WISHES


def _lifted(laid: list[Laid], candidate: Candidate, surface: str, *, is_asked: bool) -> list[Laid]:
    there = [material for material in laid if material.surface == surface and material.stance is WANTED]
    own = [material for material in there if material.noun in candidate.nouns]
    # Labels name one material for each surface, so the odds say nothing against one that has a room of its own.
    shared = len(there) > len(own) and any(room_of(material.noun) for material in there)
    # The odds dwell on one mention, and "encimera de mármol y suelo de mármol" has two.
    named_apart = is_asked and any(material.noun is not candidate.noun and material.on for material in own)
    return laid if shared or named_apart else [material for material in laid if material not in own]
