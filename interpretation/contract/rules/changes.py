"""Changes, and how far a refinement may reach."""

from collections.abc import Iterator

from interpretation.contract.refinement import active_criteria
from interpretation.contract.rules.review import CONTEXT, Claim, Review, rule
from interpretation.contract.verdicts import breach
from plano.api.faults import Fault
from plano.api.json_values import repeats


@rule("intent", about="changes")
def only_a_refinement_has_changes(review: Review) -> Iterator[Fault]:
    if review.result.get("changes") and review.intent != "discover.refine":
        yield breach("changes", "changes_not_allowed")


@rule(about="changes")
def context_sets_nothing(review: Review) -> Iterator[Fault]:
    for claim in review.claims:
        if claim.source["kind"] == "context" and claim.op == "set" and claim.is_change:
            yield breach(f"{claim.path}.source", "source_not_allowed")


@rule(about="changes")
def each_param_is_decided_once(review: Review) -> Iterator[Fault]:
    """Only removals may join another change to their list, and only where the order of the two cannot matter."""
    decided: dict[str, Claim] = {}
    for claim in review.claims:
        if claim.op != "remove" and (first := decided.setdefault(claim.param, claim)) is not claim:
            yield breach(claim.path, "conflicting_changes" if first.is_change else "param_and_change")
    removals = [claim for claim in review.claims if claim.op == "remove"]
    repeated = set(repeats([claim.value for claim in removals]))
    for index, claim in enumerate(removals):
        other = decided.get(claim.param)
        if other and not other.is_change:
            yield breach(claim.path, "param_and_change")
        elif index in repeated or (other and (other.op == "clear" or claim.value in other.value)):
            yield breach(claim.path, "conflicting_changes")


@rule(CONTEXT, about="changes")
def only_active_elements_are_removed(review: Review) -> Iterator[Fault]:
    """Removing what is not there would pass a negation off as understood."""
    for claim in review.claims:
        if claim.op == "remove" and claim.value not in active_criteria(review.context).get(claim.param, ()):
            yield breach(f"{claim.path}.value", "nothing_to_remove")


@rule(CONTEXT, "status", "intent")
def a_refinement_stays_on_the_active_search(review: Review) -> Iterator[Fault]:
    if review.intent != "discover.refine":
        return
    active = review.context.get("activeSearch")
    if active is None:
        if review.status == "recognized" or review.result.get("changes"):
            yield breach("input.context.activeSearch", "active_search_required")
        return
    for claim in review.claims:
        if claim.param == "requirementId" and claim.value != active.get("requirementId"):
            yield breach(claim.path, "refinement_out_of_scope")
