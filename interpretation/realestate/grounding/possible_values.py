"""Every value that a term can bear, whatever the sentence makes of it."""

from decimal import Decimal
from typing import Any

from interpretation.contract.domain import SUBTYPE_OF_ENTITY
from interpretation.contract.params import PHYSICAL_PARAMS
from interpretation.contract.refinement import active_criteria
from interpretation.realestate.criteria import steps
from interpretation.realestate.criteria.areas import HECTARE
from interpretation.realestate.criteria.draft import active_figure
from interpretation.realestate.parse.terms import Mood, Term, tags
from interpretation.text.quantities import PERCENT
from plano.api.json_values import Json

AMOUNTS = ("budgetMin", "budgetMax", "priceAmount")
FIGURES = (*PHYSICAL_PARAMS, *AMOUNTS)
DENIED = (Mood.REFUSED, Mood.DROPPED)

_OPPOSITE_BOUNDS = {"budgetMin": ("at_most", "under"), "budgetMax": ("at_least", "over")}


def comparable(value: Any) -> Any:
    if isinstance(value, dict):
        return value["position"]
    return round(float(value), 2) if type(value) in (int, float, Decimal) and value < 1e30 else value


def values_borne(term: Term, param: str, context: Json) -> set[Any]:
    if param in FIGURES:
        current = active_figure(active_criteria(context), param)
        if term.quantity and term.quantity.unit == PERCENT:
            way = steps.direction(term)
            return {comparable(current * (1 + way * term.quantity.value / 100))} if way and current else set()
        figures = _figures(term, param)
        return set(map(comparable, _against(current, figures, term, param) if "activeSearch" in context else figures))
    if param == "listingReference":
        count = context.get("visibleResults", {}).get("count", 0)
        position = term.value if "position" in term.tags else term.quantity and int(term.quantity.value)
        return {position if position > 0 else count + 1 + position} if position else set()
    if param in ("hasPets", "petFriendlyRequired"):
        return {term.mood not in DENIED, True} if term.has(tags("pet pet_friendly")) else set()
    return _names(term, param.replace("price", "budget"))


def _names(term: Term, kind: str) -> set[str]:
    said = {term.entries[kind].value} if kind in term.entries and "located" not in term.tags else set()
    if "area" in term.tags and term.quantity and term.quantity.factor == HECTARE:
        return {"entityType": {"property"}, "propertyType": {"land"}}.get(kind, set())
    entities = {entity for entity, subtype in SUBTYPE_OF_ENTITY.items() if subtype in term.tags}
    if "entityType" in term.tags:
        entities.add(term.entries["entityType"].value)
    if kind == "entityType":
        return said | entities | ({"property"} if "operationType" in term.tags else set())
    if kind == "operationType":
        return said | {f"{entity}_{side}" for entity in entities - {"property"} for side in ("offer", "request")}
    if kind == "budgetCurrency" and term.quantity and term.quantity.currency not in (None, "$"):
        return {term.quantity.currency}
    return said | ({"covered_parking"} if kind == "desiredAmenities" and "covered" in term.tags else set())


def _figures(term: Term, param: str) -> set[Decimal]:
    low = term.value if isinstance(term.value, Decimal) else term.quantity.value if term.quantity else None
    if low is None:
        return set()
    if param in AMOUNTS:
        if term.has(tags("count area")):
            return set()
        if term.high:
            return (
                {low} if param == "budgetMin" else {term.high.value} if param == "budgetMax" else {low, term.high.value}
            )
        return set() if term.bound in _OPPOSITE_BOUNDS.get(param, ()) else {low}
    if param == "halfBathrooms" and term.param in ("bathrooms", None) and low % 1:
        return {Decimal(1)}
    if "amount" in term.tags or term.param not in (param, None):
        return set()
    return {low} if param.endswith("Area") else {low // 1}


def _against(current: Decimal, figures: set[Decimal], term: Term, param: str) -> set[Decimal]:
    """The values that figures may give in a refinement: as said, as a step, or with their multiplier unsaid."""
    if param in AMOUNTS and "number" in term.tags:
        figures = {figure * scale for figure in figures for scale in steps.SCALES}
    way = steps.direction(term)
    return figures | {max(current + way * figure, Decimal(0)) for figure in figures if way}
