"""Which entities, operations, subtypes and params go together."""

from collections.abc import Mapping
from typing import Any, TypedDict

from interpretation.contract.catalogs import OPERATION_TYPE_VALUES
from interpretation.contract.params import (
    BUDGET_PARAMS,
    DOMAIN_PARAMS,
    PHYSICAL_PARAMS,
    PREFERENCE_PARAMS,
    PRICE_PARAMS,
    validate_param_value,
)
from interpretation.contract.verdicts import breach
from plano.api.faults import Fault, fault

SUBTYPE_OF_ENTITY = {"property": "propertyType", "service": "serviceType", "investment": "investmentType"}
ENTITY_OF_OPERATION = dict.fromkeys(OPERATION_TYPE_VALUES, "property") | {
    "service_offer": "service",
    "service_request": "service",
    "investment_offer": "investment",
    "investment_request": "investment",
}
PROPERTY_ONLY_PARAMS = (*PHYSICAL_PARAMS, *PREFERENCE_PARAMS)

LISTING_INTENT_OF = {"discover.search": "requirement", "discover.refine": "requirement", "publish.start_offer": "offer"}
"""The kind of listing that an intent describes."""
_FOREIGN_PARAMS = {"requirement": PRICE_PARAMS, "offer": (*BUDGET_PARAMS, *PREFERENCE_PARAMS)}
_FOREIGN_OPERATIONS = {
    "requirement": ("service_offer", "investment_offer"),
    "offer": ("service_request", "investment_request"),
}


class DomainCheck(TypedDict):
    errors: list[Fault]
    missing: list[str]
    unrepresentable: list[str]


def entity_of(values: Mapping[str, Any]) -> str | None:
    """The entity that valid plain values state, or else imply."""
    if entity := values.get("entityType"):
        return entity
    subtyped = (entity for entity, subtype in SUBTYPE_OF_ENTITY.items() if subtype in values)
    return next(subtyped, None) or ENTITY_OF_OPERATION.get(values.get("operationType", ""))


def check_domain_combination(values: Any, listing_intent: str | None = None) -> DomainCheck:
    """Judges plain values by param name, as part of an `offer` or a `requirement` where that is known.

    `errors` are contradictions, `missing` is what a search still needs, and `unrepresentable` are the params that
    such a listing has no place for.
    """
    if not isinstance(values, Mapping):
        return {"errors": [fault("", "invalid_type", expected="un objeto")], "missing": [], "unrepresentable": []}
    invalid = [each for name in DOMAIN_PARAMS if name in values for each in validate_param_value(name, values[name])]
    if invalid:
        return {"errors": invalid, "missing": [], "unrepresentable": []}
    entity = entity_of(values) or "property"
    return {
        "errors": contradictions(values, entity),
        "missing": [] if listing_intent == "offer" else missing_from_search(values),
        "unrepresentable": unrepresentable(values, entity, listing_intent or ""),
    }


def contradictions(values: Mapping[str, Any], entity: str) -> list[Fault]:
    errors = [
        breach(subtype, "subtype_mismatch", entity=entity)
        for owner, subtype in SUBTYPE_OF_ENTITY.items()
        if subtype in values and owner != entity
    ]
    if "operationType" in values and ENTITY_OF_OPERATION[values["operationType"]] != entity:
        errors.append(breach("operationType", "operation_mismatch", entity=entity))
    return errors


def missing_from_search(values: Mapping[str, Any]) -> list[str]:
    subtype = SUBTYPE_OF_ENTITY[entity_of(values) or "property"]
    return [] if subtype in values or "operationType" in values else [subtype]


def unrepresentable(values: Mapping[str, Any], entity: str, listing_intent: str) -> list[str]:
    foreign = _FOREIGN_PARAMS.get(listing_intent, ()) + (() if entity == "property" else PROPERTY_ONLY_PARAMS)
    if values.get("operationType") in _FOREIGN_OPERATIONS.get(listing_intent, ()):
        foreign += ("operationType",)
    return [name for name in values if name in foreign]
