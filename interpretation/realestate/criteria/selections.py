"""What the caller's controls and context add to a draft. Control beats text, and text beats context."""

from interpretation.contract.actions import Action, has_saved_search
from interpretation.contract.domain import LISTING_INTENT_OF
from interpretation.contract.params import CRITERIA_PARAMS, LOCATION_PARAMS, PRICE_PARAMS
from interpretation.contract.refinement import active_criteria
from interpretation.realestate.criteria.draft import Draft, Sourced
from plano.api.json_values import Json


def apply_selections(draft: Draft, intent: str, action: Action, input: Json) -> None:
    visible = input["context"].get("visibleResults", {}).get("count", 0)
    usable = {*(CRITERIA_PARAMS + PRICE_PARAMS if intent in LISTING_INTENT_OF else ("titleQuery",))}
    usable = usable.union(*action.requires) - {"requirementReference"}
    latest = {selection["param"]: selection for selection in input.get("controlSelections", ())}
    for param, selection in latest.items():
        if param not in usable:
            continue
        _forget(draft, param, selection["value"])
        if param != "listingReference" or selection["value"]["position"] <= visible:
            source = {"kind": "control", "control": selection["control"], "selectionId": selection["selectionId"]}
            draft.values[param] = Sourced(selection["value"], source)


def _forget(draft: Draft, param: str, chosen: object) -> None:
    """Drops what the text said, doubted or withdrew about a param that a control has settled."""
    group = next((group for group in (LOCATION_PARAMS, ("listingId", "listingReference")) if param in group), (param,))
    if (said := draft.values.get(param)) and said.value == chosen:
        draft.settle(param)
    for name in group:
        draft.cleared.pop(name, None)
        draft.settled += [(term.start, term.end) for term in draft.missing.pop(name, ())]
        if name in draft.values and draft.values[name].source["kind"] == "text" and name != "locationQuery":
            del draft.values[name]
    if param == "desiredAmenities":
        draft.removed.clear()
    answered = [each for each in draft.ambiguities if any(option["param"] in group for option in each["options"])]
    draft.settled += [(each["span"]["start"], each["span"]["end"]) for each in answered]
    draft.ambiguities = [each for each in draft.ambiguities if each not in answered]


def supply_ids(draft: Draft, intent: str, action: Action, context: Json) -> None:
    """Takes the ids that an action needs from the context, or asks for a picker. They never come from the text."""
    for group in action.unmet(draft.values):
        if "requirementReference" in group and has_saved_search(context):
            reference = {"requirementId": context["activeSearch"]["requirementId"]}
            draft.values["requirementReference"] = _from_context(reference, "activeSearch", "requirementId")
        elif group == ("conversationId",) and intent != "discover.recover" and "conversationId" in context:
            draft.values["conversationId"] = _from_context(context["conversationId"], "conversation", "conversationId")
        elif not draft.ambiguities:
            draft.ask(group[0])


def resolve_location(draft: Draft, intent: str, context: Json) -> str:
    """Where the location comes from: the text or a control, the active search, the device, the profile, or nowhere."""
    if not draft.values.keys().isdisjoint(LOCATION_PARAMS):
        return "explicit"
    asked = {*draft.missing, *(option["param"] for each in draft.ambiguities for option in each["options"])}
    if "locationQuery" in draft.cleared or not asked.isdisjoint(LOCATION_PARAMS) or intent == "publish.start_offer":
        return "unresolved"
    if intent == "discover.refine":
        return "unresolved" if active_criteria(context).keys().isdisjoint(LOCATION_PARAMS) else "conversation"
    defaults = context.get("locationDefaults", {})
    for key, resolution in (("current", "current_location"), ("profile", "profile")):
        if params := [param for param in LOCATION_PARAMS if defaults.get(key, {}).get(param)]:
            for param in params:
                draft.values[param] = _from_context(defaults[key][param], "locationDefaults", f"{key}.{param}")
            return resolution
    return "unresolved"


def _from_context(value: object, ref: str, path: str) -> Sourced:
    return Sourced(value, {"kind": "context", "ref": ref, "path": path})
