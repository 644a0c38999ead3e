"""Capability, proposed action and confirmation agree with the registry and with each other."""

from collections.abc import Iterator

from interpretation.contract.actions import has_saved_search
from interpretation.contract.catalogs import CONFIRMATION_LEVELS
from interpretation.contract.rules.review import CONTEXT, Review, rule
from interpretation.contract.verdicts import breach
from plano.api.faults import Fault
from plano.api.json_values import Json

_NO_CAPABILITY: Json = {"status": "none", "actionType": None, "authorization": []}


@rule("status", "intent", "capability")
def capability_is_the_registrys(review: Review) -> Iterator[Fault]:
    action, declared = review.declared_action, review.result.get("capability", _NO_CAPABILITY)
    registered = action.capability() if action else _NO_CAPABILITY
    if declared["status"] != registered["status"]:
        yield breach("capability.status", "capability_mismatch")
    if set(declared["authorization"]) != set(registered["authorization"]):
        yield breach("capability.authorization", "capability_mismatch")
    if action and review.intent not in action.intents:
        yield breach("capability.actionType", "action_intent_mismatch")
    if not action and review.status == "recognized":
        yield breach("capability", "capability_required")


@rule("status", "proposedAction.type")
def only_a_recognized_result_proposes(review: Review) -> Iterator[Fault]:
    if review.proposed_action and review.status != "recognized":
        yield breach("proposedAction", "action_not_allowed")


@rule("status", "intent", "capability", "proposedAction.type")
def proposal_is_the_declared_capability(review: Review) -> Iterator[Fault]:
    if review.status != "recognized":
        return
    declared, proposed = review.declared_action, review.proposed_action
    if proposed is None:
        if declared and declared.available:
            yield breach("proposedAction", "action_required")
    elif review.intent not in proposed.intents:
        yield breach("proposedAction.type", "action_intent_mismatch")
    elif declared and proposed is not declared:
        yield breach("proposedAction.type", "action_capability_mismatch")


@rule(CONTEXT, "params", "proposedAction.type")
def requirements_are_met(review: Review) -> Iterator[Fault]:
    if action := review.proposed_action:
        for group in action.unmet(review.result["params"]):
            yield breach("params", "action_param_required", params=" o ".join(group))
        if action.saved_search_only and not has_saved_search(review.context):
            yield breach("proposedAction.type", "saved_search_required")


@rule("proposedAction.type", "confirmation")
def confirmation_suffices(review: Review) -> Iterator[Fault]:
    action, level = review.proposed_action, review.result["confirmation"]
    if action is None:
        if level != "none":
            yield breach("confirmation", "confirmation_without_action")
    elif CONFIRMATION_LEVELS.index(level) < CONFIRMATION_LEVELS.index(action.minimum_confirmation):
        yield breach("confirmation", "confirmation_too_weak", minimum=action.minimum_confirmation)
