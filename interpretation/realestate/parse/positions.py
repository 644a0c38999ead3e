"""References to a result on the screen: "el tercer depa", "la opción dos", "#5", "el último"."""

from interpretation.realestate.parse.terms import BREAKS, Parse, Term, tags

LARGEST_POSITION = 200

_POSITION = tags("position")
_IN_WORDS = {"topmost": 1, "last": -1, "next_to_last": -2, "third_to_last": -3}
TRIGGERS = tags("ordinal number") | frozenset(_IN_WORDS)
_RESULTS = tags("propertyType entityType ad number_sign proposals")
_RANKED_OTHERWISE = tags(
    "unknown quality otherTopic located storey budgetPeriodicity "
    "telephone conversation search messages publish.continue attend.leads"
)
_AFTER_A_BARE_NUMBER = BREAKS | tags("light list of and or that want see open")


def mark_floors(parse: Parse) -> None:
    """Joins "segundo piso" into one term, so that it is neither a position nor a label for the next number."""
    for term in parse.having(tags("ordinal")):
        if "storey" in term.after.tags:
            parse.join(term, term.after, tags("unsupported floor"))


def mark_positions(parse: Parse) -> None:
    for term in parse.having(TRIGGERS):
        is_a_date = "month" in term.ahead(tags("of to number"), 3).tags
        if not (term.after.has(_RANKED_OTHERWISE) or is_a_date) and (position := _position(term)):
            term.value = position
            parse.join(term, term.before if term.before.has(tags("definite number_sign")) else term, _POSITION)


def _position(term: Term) -> int | None:
    """The place in the list that a term names, from 1, or from -1 if counted from the end."""
    quantity, before = term.quantity, term.before
    has_article = "definite" in before.tags
    if quantity is None:
        named = next(value for name, value in _IN_WORDS.items() if name in term.tags)
        return named if has_article or "demonstrative" in before.tags else None
    if quantity.unit or quantity.currency or quantity.value % 1 or term.high or quantity.value > LARGEST_POSITION:
        return None
    if "possessive" in before.tags or before.word in ("un", "una"):  # "mi primera casa"
        return None
    if quantity.ordinal:
        is_alone = "edge" in before.tags and "edge" in term.after.tags
        is_named = has_article or term.after.has(_RESULTS) or before.has(tags("see open")) or is_alone
    else:
        is_named = "number_sign" in before.tags or (
            (before.word in ("el", "la", "del", "al") or before.has(_RESULTS)) and term.after.has(_AFTER_A_BARE_NUMBER)
        )
    return int(quantity.value) if is_named else None
