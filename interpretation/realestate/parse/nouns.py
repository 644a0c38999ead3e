"""How a property, a service or an investment is spoken of: as one's own, as a known one, or as a purpose."""

from interpretation.contract.domain import SUBTYPE_OF_ENTITY
from interpretation.realestate.intent_ids import SEARCH
from interpretation.realestate.parse.terms import Term, tags

SUBTYPES = frozenset(SUBTYPE_OF_ENTITY.values())
NOUNS = SUBTYPES | {"entityType"}
MODIFIERS = tags("quality about feature")

_POINTING = tags("definite possessive demonstrative")


def is_owned(term: Term) -> bool:
    """Whether the speaker owns what a noun names: they do in "vender mi casa", and not in "comprar mi casa"."""
    owner = term.back(tags("quality about feature ordinal light"), 2)
    return "possessive" in owner.tags and not owner.before.has(tags("buy seek")) and "ordinal" not in term.before.tags


def is_pointed_at(term: Term) -> bool:
    """Whether a noun names one already in mind, and not one to find: "la casa", "mi oficina", "en casa"."""
    before = term.back(MODIFIERS, 2)
    if "possessive" in before.tags:
        return is_owned(term)
    if before.has(_POINTING):
        return not before.word.endswith("s") and "buy" not in before.before.tags
    return (
        before.has(tags("to in of telephone"))
        and not before.before.has(tags("operationType entityType sort proposals anew search") | {SEARCH})
        and not term.word.endswith("s")
    )


def is_a_purpose(term: Term) -> bool:
    """Whether a term says what something is for: "local para oficina", "comprar para rentar"."""
    before = term.back(tags("definite indefinite possessive demonstrative light"), 3)
    if before.word.endswith(("ar", "er", "ir")) and not before.has(tags("operationType")):
        before = before.before
    return "for" in term.tags or "for" in before.tags
