"""Makes a draft's values fit each other and the search that they refine."""

from interpretation.contract.domain import (
    ENTITY_OF_OPERATION,
    LISTING_INTENT_OF,
    PROPERTY_ONLY_PARAMS,
    SUBTYPE_OF_ENTITY,
    entity_of,
    missing_from_search,
    unrepresentable,
)
from interpretation.contract.params import BUDGET_PARAMS, DOMAIN_PARAMS
from interpretation.realestate.criteria.draft import Draft, Sourced
from interpretation.realestate.intent_ids import SEARCH
from plano.api.json_values import Json

_RENTALS = ("rent", "temporary_rent")
_ENTITY_OF_SUBTYPE = {subtype: entity for entity, subtype in SUBTYPE_OF_ENTITY.items()}
_OF_A_HOME = ("bedrooms", "petFriendlyRequired")
_LACKS = {
    "land": (*_OF_A_HOME, "bathrooms", "halfBathrooms", "parkingSpots", "constructionArea"),
    "apartment": ("landArea",),
    "office": (*_OF_A_HOME, "landArea"),
    **dict.fromkeys(("commercial", "warehouse", "industrial"), _OF_A_HOME),
}
"""What a search leaves behind on turning to each type."""
_OF_A_BUILDING = (
    *("air_conditioning", "balcony", "covered_parking", "elevator", "fitted_kitchen", "furnished", "garden", "jacuzzi"),
    *("laundry_room", "patio", "roof_garden", "service_room", "storage_room", "study", "terrace", "walk_in_closet"),
)
"""The other amenities may be those of the development that a plot lies in."""


def reconcile(draft: Draft, intent: str, active: Json, has_selections: bool) -> None:
    """Drops or clears the values that clash, and asks for a type where a search has too little to go on."""
    entity = draft.values.get("entityType")
    if has_selections or active or intent != SEARCH or entity is None or entity.value != "property":
        _fit_to_the_domain(draft, LISTING_INTENT_OF[intent], active)
    if "budgetMin" in draft.values or "budgetMin" in active:
        _order_budget(draft, active)
    if intent == SEARCH and "propertyType" not in draft.values and not any(map(_is_about_the_type, draft.ambiguities)):
        for param in missing_from_search(draft.plain_values()):
            draft.ask(param)


def _fit_to_the_domain(draft: Draft, listing_intent: str, active: Json) -> None:
    operation = draft.values.get("operationType")
    if operation and operation.value.endswith("_request" if listing_intent == "offer" else "_offer"):
        draft.withdraw("operationType")
    decider = _decider(draft)
    kept = {param: value for param, value in active.items() if param not in draft.cleared}
    entity = _entity(decider, draft.values[decider].value) if decider else entity_of(kept) or "property"
    for param in [param for param, stated in draft.values.items() if not _fits(param, stated.value, entity)]:
        draft.withdraw(param)
    for param in unrepresentable(draft.plain_values(), entity, listing_intent):
        draft.withdraw(param)
    if active:
        if cause := draft.values[decider].source if decider else next(iter(draft.cleared.values()), None):
            _clear_what_no_longer_fits(draft, active, entity, cause)
        if (sort := draft.values.get("propertyType")) and sort.value != active.get("propertyType"):
            _clear_what_the_type_lacks(draft, active, sort)
        _settle_changes(draft, active)


def _decider(draft: Draft) -> str | None:
    """The param that says which entity is meant: one from a control before one from the text."""
    stated = [param for param in DOMAIN_PARAMS if param in draft.values]
    return min(stated, key=lambda param: draft.values[param].source["kind"] != "control", default=None)


def _entity(param: str, value: str) -> str:
    return value if param == "entityType" else _ENTITY_OF_SUBTYPE.get(param) or ENTITY_OF_OPERATION[value]


def _fits(param: str, value: str, entity: str) -> bool:
    if param in DOMAIN_PARAMS:
        return _entity(param, value) == entity
    return entity == "property" or param not in PROPERTY_ONLY_PARAMS


def _is_about_the_type(ambiguity: Json) -> bool:
    return ambiguity["options"][0]["param"] in DOMAIN_PARAMS


def _clear_what_no_longer_fits(draft: Draft, active: Json, entity: str, source: Json) -> None:
    """Clears what belonged to the old entity, and the old budget on a switch between sale and rent."""
    stale = [param for param, value in active.items() if not _fits(param, value, entity)]
    old, new = active.get("operationType"), draft.values.get("operationType")
    if old and new and ENTITY_OF_OPERATION[old] == entity and (old in _RENTALS) != (new.value in _RENTALS):
        stale, source = stale + [param for param in BUDGET_PARAMS if param in active], new.source
    for param in stale:
        _clear(draft, param, source)


def _clear_what_the_type_lacks(draft: Draft, active: Json, sort: Sourced) -> None:
    for param in _LACKS.get(sort.value, ()):
        if param in active:
            _clear(draft, param, sort.source)
    wanted = draft.values.get("desiredAmenities")
    if sort.value == "land" and (wanted is None or wanted.terms):
        said = {entry.value for term in (wanted.terms if wanted else ()) for entry in term.entries.values()}
        for amenity in active.get("desiredAmenities", ()):
            if amenity in _OF_A_BUILDING and amenity not in said:
                draft.removed.setdefault(amenity, _cause("desiredAmenities", sort.source))


def _clear(draft: Draft, param: str, source: Json) -> None:
    draft.cleared.setdefault(param, _cause(param, source))


def _cause(param: str, source: Json) -> Json:
    """The source to cite for a criterion that another value pushes out.

    A control is evidence for its own param alone, so what it pushes out cites the search that held it.
    """
    held = {"kind": "context", "ref": "activeSearch", "path": f"criteria.{param}"}
    return source if source["kind"] == "text" else held


def _settle_changes(draft: Draft, active: Json) -> None:
    """Leaves one decision for each param, and takes out an entity that only repeats the active one."""
    if (wanted := draft.values.get("desiredAmenities")) and draft.removed:
        kept = [amenity for amenity in wanted.value if amenity not in draft.removed]
        if not set(kept).issubset(active["desiredAmenities"]):
            draft.values["desiredAmenities"] = Sourced(kept, wanted.source, wanted.terms)
        else:
            del draft.values["desiredAmenities"]
    draft.cleared = {param: source for param, source in draft.cleared.items() if param not in draft.values}
    if "desiredAmenities" in draft.cleared:
        draft.removed.clear()
    entity = draft.values.get("entityType")
    if entity and entity.value == active.get("entityType"):
        draft.settle("entityType")
        operation = draft.values.get("operationType")
        if operation and entity.value != "property" and operation.value == active.get("operationType"):
            draft.settle("operationType")


def _order_budget(draft: Draft, active: Json) -> None:
    """Keeps the minimum under the maximum.

    A new bound clears an old one that it crosses, and of two new ones, one goes.
    """
    values = {param: value for param, value in active.items() if param not in draft.cleared} | draft.plain_values()
    stated = [param for param in ("budgetMin", "budgetMax") if param in draft.values]
    if not stated or values.get("budgetMin", 0) <= values.get("budgetMax", float("inf")):
        return
    loser = "budgetMax" if stated == ["budgetMin"] else "budgetMin"
    if len(stated) == 2:
        loser = min(stated, key=lambda param: draft.values[param].source["kind"] == "control")
        if draft.values[loser].source["kind"] == "control":
            draft.ask(loser)
        draft.withdraw(loser)
    if loser in active:
        _clear(draft, loser, draft.values["budgetMin" if loser == "budgetMax" else "budgetMax"].source)
