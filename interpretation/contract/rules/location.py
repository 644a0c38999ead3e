"""Where to search: explicit, then the conversation's place, the current location, the profile, or unresolved."""

from collections.abc import Iterator

from interpretation.contract.catalogs import LOCATION_RESOLUTIONS
from interpretation.contract.params import LOCATION_PARAMS
from interpretation.contract.refinement import active_criteria, apply_changes
from interpretation.contract.rules.review import CONTEXT, Claim, Review, rule
from interpretation.contract.verdicts import breach
from plano.api.faults import Fault

_rank = LOCATION_RESOLUTIONS.index


@rule(CONTEXT, "intent", "params", "changes")
def places_follow_precedence(review: Review) -> Iterator[Fault]:
    places = [claim for claim in _place_claims(review) if claim.op == "set"]
    if places:
        best = min([*map(_origin, places), "conversation" if _inherits(review) else _default(review)], key=_rank)
        for claim in places:
            if _origin(claim) != best:
                yield breach(claim.path, "location_precedence", expected=best)


@rule(CONTEXT, "intent", "params", "changes", "location", "missing", "ambiguities", about="location")
def resolution_follows_the_evidence(review: Review) -> Iterator[Fault]:
    declared, shown = review.result["location"]["resolution"], _resolution(review)
    if declared == "unresolved" and shown in ("unresolved", "conversation") and _place_is_in_question(review):
        return
    if "conversation" in (declared, shown) and not _inherits(review):
        yield breach("location.resolution", "location_not_inherited")
    elif declared != shown:
        yield breach("location.resolution", "location_mismatch", expected=shown)
    elif declared == "unresolved" and review.intent == "discover.search" and _default(review) != "unresolved":
        yield breach("location.resolution", "location_precedence", expected=_default(review))


def _place_claims(review: Review) -> list[Claim]:
    return [claim for claim in review.claims if claim.param in LOCATION_PARAMS]


def _origin(claim: Claim) -> str:
    if claim.source["kind"] != "context":
        return "explicit"
    if claim.source["ref"] != "locationDefaults":
        return "conversation"
    return "current_location" if claim.source.get("path", "").startswith("current.") else "profile"


def _resolution(review: Review) -> str:
    claims = _place_claims(review)
    if origins := [_origin(claim) for claim in claims if claim.op == "set"]:
        return min(origins, key=_rank)
    if claims:
        left = apply_changes(active_criteria(review.context), [claim._asdict() for claim in claims])
        return "explicit" if "searchZones" in left else "unresolved"
    return "conversation" if _inherits(review) else "unresolved"


def _inherits(review: Review) -> bool:
    return (
        review.intent == "discover.refine"
        and not active_criteria(review.context).keys().isdisjoint(LOCATION_PARAMS)
        and not any(claim.is_change or _origin(claim) == "explicit" for claim in _place_claims(review))
    )


def _default(review: Review) -> str:
    defaults = review.context.get("locationDefaults", {})
    if "current" in defaults:
        return "current_location"
    return "profile" if any(defaults.get("profile", {}).values()) else "unresolved"


def _place_is_in_question(review: Review) -> bool:
    return any(asked["param"] in LOCATION_PARAMS for _, asked in review.items("missing") + review.options())
