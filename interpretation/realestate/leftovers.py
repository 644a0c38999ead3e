"""Nothing is dropped silently: what the reading did not use is reported, with the reason."""

from interpretation.realestate.draft import NEGATION, UNKNOWN, UNSUPPORTED, Draft
from interpretation.realestate.parse.scopes import CONTENT
from interpretation.realestate.parse.terms import Mood, Parse, Term, tags

_DESCRIBING = ("discover.search", "discover.refine", "publish.start_offer")
_STRANGE = tags("unknown otherTopic")
_GRAMMAR = tags("connector modifier voice verb thing light price zone size sort operationType entityType")
_REPORTED = CONTENT | _STRANGE | tags("neighbours cheaper larger place_head ordinal")


def report_leftovers(draft: Draft, parse: Parse, intent: str | None) -> None:
    describes = intent in _DESCRIBING
    last: Term | None = None
    reported = _STRANGE | {"located"} if intent and not describes else _REPORTED
    for term in parse.terms:
        if term in draft.read or reported.isdisjoint(term.tags) or term.mood is Mood.OUT_OF_SCOPE:
            continue
        if describes and term.governor and term.mood is not Mood.ASIDE:
            _report_negation(draft, term, term.governor)
        elif describes and term.has(tags("unsupported neighbours cheaper larger")):
            draft.leave(UNSUPPORTED, term)
        elif not term.has(_GRAMMAR) or term.has(tags("cheaper neighbours")):
            if last is term.before:  # a run of unknown words is one fragment
                draft.unparsed[-1] = (draft.unparsed[-1][0], term.end, UNKNOWN)
            else:
                draft.leave(UNKNOWN, term)
            last = term


def _report_negation(draft: Draft, term: Term, governor: Term) -> None:
    """The contract has no field for an aval or a credit, whether they are wanted or not."""
    draft.leave(UNSUPPORTED if term.has(tags("financing terms fee")) else NEGATION, governor, term)
