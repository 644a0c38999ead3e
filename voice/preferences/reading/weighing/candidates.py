"""Each element, material, style and structural work that a text names, with what the rules made of it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from voice.preferences.reading.materials import Laid
from voice.preferences.reading.stances import WANTED
from voice.preferences.reading.terms import Passage
from voice.preferences.reading.units import Noun
from voice.preferences.wishes import Stance, Wish


@dataclass(slots=True, eq=False)
class Candidate:
    kind: str
    key: str
    nouns: list[Noun]
    """All that name it."""
    noun: Noun
    """The one that the rules went by, or else the last."""
    stance: Stance | None = None
    """None where the rules took it for a passing mention."""
    surfaces: tuple[str, ...] = ()
    """Those that the rules want a material on."""


def _gathered(kind: str, nouns: Iterable[Noun], keys: Mapping[str, str]) -> dict[str, Candidate]:
    """A noun of another role counts where `keys` says what it stands for, as "ducha" does for a shower tray."""
    found: dict[str, Candidate] = {}
    for noun in nouns:
        key = noun.value if noun.role == kind else keys.get(noun.value)
        if key in found:
            found[key].nouns.append(noun)
            if noun.role == kind or found[key].noun.role != kind:
                found[key].noun = noun
        elif key:
            found[key] = Candidate(kind, key, [noun], noun)
    return found


def wish_candidates(passage: Passage, kind: str, nouns: list[Noun], wishes: Iterable[Wish]) -> list[Candidate]:
    if not nouns:
        return []
    found = _gathered(kind, nouns, passage.vocabulary.presumed)
    for wish in wishes:
        if candidate := found.get(wish.value):
            candidate.stance = wish.stance
            for noun in candidate.nouns:
                if passage.tokens[noun.term.first].start == wish.source.start:
                    candidate.noun = noun
    return list(found.values())


def material_candidates(nouns: list[Noun], laid: list[Laid]) -> list[Candidate]:
    found = _gathered("material", nouns, {})
    for material in laid:
        candidate = found[material.noun.value]
        if not material.repeated and (material.stance is WANTED or candidate.stance is not WANTED):
            candidate.noun, candidate.stance = material.noun, material.stance
            if material.stance is WANTED and material.surface:
                candidate.surfaces = tuple(sorted({*candidate.surfaces, material.surface}))
    return list(found.values())
