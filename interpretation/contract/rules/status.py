"""What each status needs, and what it rules out. An empty list counts as absent."""

from collections.abc import Iterator

from interpretation.contract.rules.review import Review, rule
from interpretation.contract.verdicts import breach
from plano.api.faults import Fault

_WITH_INTENT = ("recognized", "needs_clarification")
_RULED_OUT = {
    "recognized": ("intentOptions", "missing", "ambiguities"),
    "needs_clarification": ("intentOptions",),
    "ambiguous_intent": ("changes",),
    "unsupported": ("intentOptions", "params", "changes", "missing", "ambiguities"),
    "unrecognized": ("intentOptions", "params", "changes", "missing", "ambiguities"),
}


@rule("status", "intent")
def intent_fits_the_status(review: Review) -> Iterator[Fault]:
    if review.status in _WITH_INTENT and review.intent is None:
        yield breach("intent", "intent_required", status=review.status)
    if review.status not in _WITH_INTENT and review.intent is not None:
        yield breach("intent", "not_allowed_for_status", status=review.status)


@rule("status")
def parts_fit_the_status(review: Review) -> Iterator[Fault]:
    for key in _RULED_OUT[review.status]:
        if review.result.get(key):
            yield breach(key, "not_allowed_for_status", status=review.status)


@rule("status", "intentOptions", "missing", "ambiguities", "unparsed")
def status_has_its_grounds(review: Review) -> Iterator[Fault]:
    result = review.result
    match review.status:
        case "needs_clarification" if not (result.get("missing") or result.get("ambiguities")):
            yield breach("status", "nothing_to_clarify")
        case "ambiguous_intent" if len(result.get("intentOptions", ())) < 2:
            yield breach("intentOptions", "intent_options_required")
        case "unsupported" if all(each["reason"] != "OUT_OF_SCOPE_REQUEST" for each in result.get("unparsed", ())):
            yield breach("unparsed", "out_of_scope_required")


@rule(about="missing")
def missing_params_are_absent(review: Review) -> Iterator[Fault]:
    for path, missing in review.items("missing"):
        if any(claim.op == "set" and claim.param == missing["param"] for claim in review.claims):
            yield breach(f"{path}.param", "not_missing")
