"""The values, taken together, describe a listing that can exist."""

from collections.abc import Iterator

from interpretation.contract.domain import (
    LISTING_INTENT_OF,
    contradictions,
    entity_of,
    missing_from_search,
    unrepresentable,
)
from interpretation.contract.refinement import active_criteria, apply_changes
from interpretation.contract.rules.review import CONTEXT, Review, rule
from interpretation.contract.verdicts import breach
from plano.api.faults import Fault
from plano.api.json_values import Json


@rule(CONTEXT, "intent", "params", "changes")
def values_fit_together(review: Review) -> Iterator[Fault]:
    """A refinement is judged by the criteria it leaves, but not blamed for clashes that it found and left alone."""
    listing_intent = LISTING_INTENT_OF.get(review.intent or "")
    if not review.claims and review.intent != "discover.refine":
        return
    stated = {claim.param: claim.path for claim in review.claims if claim.op == "set"}
    if review.intent == "discover.refine":
        before = active_criteria(review.context)
        values = apply_changes(before, [claim._asdict() for claim in review.claims])
    else:
        before, values = {}, review.param_values
    for clash in _clashes(values, listing_intent):
        if clash["path"] in stated or clash not in _clashes(before, listing_intent):
            yield {**clash, "path": stated.get(clash["path"], f"{CONTEXT}.activeSearch.criteria.{clash['path']}")}
    bounds = [stated[name] for name in ("budgetMin", "budgetMax") if name in stated]
    if bounds and values.get("budgetMin", 0) > values.get("budgetMax", float("inf")):
        yield breach(bounds[0], "budget_inverted")


def _clashes(values: Json, listing_intent: str | None) -> list[Fault]:
    """The clashes among plain values that are each valid alone."""
    entity = entity_of(values) or "property"
    misfits = unrepresentable(values, entity, listing_intent or "")
    return contradictions(values, entity) + [breach(name, "unrepresentable") for name in misfits]


@rule("status", "intent", "params", "capability")
def a_search_has_a_type_or_an_operation(review: Review) -> Iterator[Fault]:
    action = review.declared_action
    runs_a_saved_search = action is not None and action.saved_search_only
    if review.status == "recognized" and review.intent == "discover.search" and not runs_a_saved_search:
        for name in missing_from_search(review.param_values):
            yield breach(f"params.{name}", "search_too_vague")
