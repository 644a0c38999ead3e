"""Nothing is dropped silently: every content word and figure that no span of the result holds is reported."""

from interpretation.contract.params import DOMAIN_PARAMS
from interpretation.realestate.criteria.draft import NEGATION, UNKNOWN, UNSUPPORTED, Draft
from interpretation.realestate.criteria.type_and_operation import NARROWER
from interpretation.realestate.parse.sizes import AREAS
from interpretation.realestate.parse.terms import Mood, Parse, Term, tags

NEAR = 40
"""In characters: a word that repeats a value from further off is reported rather than cited with it."""

_DESCRIBING = ("discover.search", "discover.refine", "publish.start_offer")
_CONTENT = frozenset(DOMAIN_PARAMS) | tags(
    "desiredAmenities budgetCurrency budgetPeriodicity pet pet_friendly located count area amount number position "
    "unknown otherTopic neighbours cheaper larger"
)
_GRAMMAR = tags("connector modifier voice verb thing intent light admits price zone size sort pause stop")
_ERRANDS = tags("book contact other_request arrange compare undo agents account messages telephone views conversation")
_STRANGE = tags("unknown otherTopic")
_NO_FIELD = tags("unsupported neighbours cheaper larger")
_DENIABLE = _CONTENT | tags("criterion unsupported quality ordinal place_head")


def report_leftovers(draft: Draft, parse: Parse, intents: list[str]) -> None:
    """Reports the words that nothing holds. It runs last, since a control or a clash may take a value away."""
    describes = len(intents) == 1 and intents[0] in _DESCRIBING
    is_a_request = bool(intents) and not describes
    held = draft.held_characters()
    last: Term | None = None
    for term in parse.terms:
        was_read = term in draft.read or term.mood is Mood.OUT_OF_SCOPE
        if was_read and 0 not in held[term.start : term.end]:
            continue
        if describes and term.governor and term.mood is not Mood.ASIDE and term.has(_DENIABLE):
            _report_negation(draft, term, term.governor)
        elif not _is_content(term, is_a_request) or _is_cited_as_a_repeat(draft, term):
            continue
        elif was_read or (describes and term.has(_NO_FIELD)) or (is_a_request and not term.has(_STRANGE)):
            draft.leave(UNSUPPORTED, term)
        else:
            if last is term.before:  # a run of unknown words is one fragment
                draft.unparsed[-1] = (draft.unparsed[-1][0], term.end, UNKNOWN)
            else:
                draft.leave(UNKNOWN, term)
            last = term


def _is_content(term: Term, is_a_request: bool) -> bool:
    """Whether an unused term must be reported. Grammar need not, nor the words of a request to the portal."""
    if term.has(_CONTENT) or not term.has(_GRAMMAR):
        return not (is_a_request and term.has(tags("verb thing intent")))
    return not is_a_request and term.has(_ERRANDS) and not term.has(tags("light connector"))


def _is_cited_as_a_repeat(draft: Draft, term: Term) -> bool:
    """Widens a value's evidence to a word that repeats it ("comprar una casa en venta"), and says if it did."""
    for param in (*DOMAIN_PARAMS, *AREAS):
        entry, stated = term.entries.get(param), draft.values.get(param)
        if not stated or not stated.terms or term.mood is not Mood.WANTED or param not in term.tags:
            continue
        is_near = all(max(each.start - term.end, term.start - each.end) <= NEAR for each in stated.terms)
        if is_near and (entry is None or stated.value in (entry.value, *NARROWER.get(entry.value, ()))):
            draft.state(param, stated.value, stated.source["rule"], *stated.terms, term)
            return True
    return False


def _report_negation(draft: Draft, term: Term, governor: Term) -> None:
    """Reports a denied term. An aval or a credit is an unsupported field, whether it is wanted or not."""
    draft.leave(UNSUPPORTED if term.has(tags("financing terms fee")) else NEGATION, governor, term)
