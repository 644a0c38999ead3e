"""Whether a text is about property at all: "enciende la luz de la oficina" names an office and seeks none."""

from interpretation.realestate.heads import NOUNS, is_pointed_at
from interpretation.realestate.parse.places import KNOWN
from interpretation.realestate.parse.terms import Mood, Parse, Term, tags

_NOISE = tags("unknown otherTopic located ignored")
_ASKING = tags("seek want exists buy offer")
_EVIDENCE = NOUNS | tags("operationType count area amount desiredAmenities located pets financing terms")


def noise(parse: Parse) -> int:
    return sum(map(_noise, parse.having(_NOISE)))


def _noise(term: Term) -> int:
    if "otherTopic" in term.tags:
        return (
            3 if term.mood is Mood.WANTED and "for" not in term.back(tags("definite indefinite create"), 3).tags else 1
        )
    return int("located" not in term.tags or not _is_a_sure_place(term))


def _is_a_sure_place(term: Term) -> bool:
    return term.rank >= KNOWN


def evidence(parse: Parse) -> int:
    """How much of the text can only be a description of a property."""
    return sum(map(_weight, parse.having(_EVIDENCE)))


def _weight(term: Term) -> int:
    if term.mood is Mood.ASIDE:
        return 0
    if term.has(NOUNS):
        if is_pointed_at(term):
            return 0
        is_asked_for = any(each.has(_ASKING) for each in term.preceding(4))
        return (4 if is_asked_for else 2) - ("entityType" in term.tags)
    if "operationType" in term.tags:
        is_a_bill = "definite" in term.before.tags or "possessive" in term.before.tags
        return 0 if is_a_bill else 1 if "buy" in term.tags else 2
    if "located" in term.tags:
        return int(_is_a_sure_place(term))
    return 2 if term.has(tags("area pet_friendly")) or ("count" in term.tags and term.rank) else 1
