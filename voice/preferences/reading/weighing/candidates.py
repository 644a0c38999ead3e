"""Each element that a text names, with what the rules made of it."""

from dataclasses import dataclass

from voice.preferences.reading.terms import Passage
from voice.preferences.reading.units import Noun
from voice.preferences.wishes import Stance, Wish


@dataclass(slots=True)
class Candidate:
    key: str
    nouns: list[Noun]
    """All that name it."""
    noun: Noun
    """The one that the rules went by, or else the last."""
    wish: Wish | None = None
    """None where the rules took it for a passing mention."""

    @property
    def stance(self) -> Stance | None:
        return self.wish.stance if self.wish else None

    @property
    def is_plain(self) -> bool:
        """A doubt that the rules saw, the object of a bare "quiero", or a correction such as "mejor península"."""
        noun, verb = self.noun, self.noun.wished_by
        outright = verb is not None and verb.outer == "querer" and not verb.hedged and noun.governed
        outright = outright or (noun.corrects and noun.closed and not noun.det)
        return self.stance is Stance.DOUBTED or (outright and self.stance is Stance.WANTED and len(self.nouns) == 1)


def candidates_in(passage: Passage, fixtures: list[Noun], wishes: tuple[Wish, ...]) -> dict[str, Candidate]:
    presumed, found = passage.vocabulary.presumed, dict[str, Candidate]()
    for noun in fixtures:
        key = noun.value if noun.role == "elemento" else presumed.get(noun.value)
        if key in found:
            found[key].nouns.append(noun)
            if noun.role == "elemento" or found[key].noun.role != "elemento":
                found[key].noun = noun
        elif key:
            found[key] = Candidate(key, [noun], noun)
    for wish in wishes:
        if candidate := found.get(wish.value):
            candidate.wish = wish
            for noun in candidate.nouns:
                if passage.tokens[noun.term.first].start == wish.source.start:
                    candidate.noun = noun
    return found
