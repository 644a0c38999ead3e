"""What a search becomes once a refinement is applied to it."""

from collections.abc import Iterable
from copy import deepcopy

from interpretation.contract.params import CRITERIA_PARAMS, LOCATION_PARAMS
from plano.api.json_values import Json


def active_criteria(context: Json) -> Json:
    criteria = context.get("activeSearch", {}).get("criteria", {})
    return {name: value for name, value in criteria.items() if value != []}


def apply_changes(criteria: Json, changes: Iterable[Json]) -> Json:
    """New criteria that keep all that is not mentioned, but for the place: a change to it replaces it whole."""
    changes = list(changes)
    touched = {change["param"] for change in changes}
    replaced = () if touched.isdisjoint(LOCATION_PARAMS) else LOCATION_PARAMS
    refined = {name: value for name, value in criteria.items() if name in touched or name not in replaced}
    for change in changes:
        name = change["param"]
        if change["op"] == "set":
            refined[name] = change["value"]
        elif change["op"] == "remove" and (rest := [item for item in refined.get(name, ()) if item != change["value"]]):
            refined[name] = rest
        else:
            refined.pop(name, None)
    return refined


def changes_of(result: Json) -> list[Json]:
    """A result's changes, after its criteria params as `set`. One that only repeats the active search is no change."""
    criteria = active_criteria(result["input"]["context"])
    stated = [
        {"op": "set", "param": name, "value": entry["value"], "source": entry["source"]}
        for name, entry in result["params"].items()
        if name in CRITERIA_PARAMS
        and not (entry["source"].get("ref") == "activeSearch" and entry["value"] == criteria.get(name))
    ]
    return stated + result.get("changes", [])


def resolve_refined_criteria(result: Json) -> Json:
    """The plain criteria that a validated refinement leaves active. They share nothing with the result."""
    return deepcopy(apply_changes(active_criteria(result["input"]["context"]), changes_of(result)))
