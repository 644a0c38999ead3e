"""Every param: its type, its limits, where the host stores it and which controls can ask for it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Any

from interpretation.contract import catalogs
from interpretation.contract.verdicts import breach
from plano.api.faults import Fault
from plano.api.values import Boolean, Choice, Distinct, Number, Record, String, ValueType

ZONE_CENTER = Record({"lat": Number(-90, 90), "lng": Number(-180, 180)})
ZONE = Record({"label": String(), "center": ZONE_CENTER, "radiusKm": Number(above=0)})
ORDINAL = Record({"position": Number(minimum=1, integer=True)})
ACTIVE_REQUIREMENT = Record({"requirementId": String()})

GENERAL_CONTROLS = ("choice", "number", "range", "toggle", "text")


@dataclass(frozen=True, slots=True)
class ParamSpec:
    type: ValueType
    target_path: str | None
    control: str
    """The control that asks for it when it is missing."""
    from_text: bool = True
    """Ids and geocoded zones are never read from a text, nor typed into a general control."""
    unit: str | None = None

    @property
    def controls(self) -> tuple[str, ...]:
        """Every control that may supply it."""
        return tuple(dict.fromkeys((self.control, *GENERAL_CONTROLS))) if self.from_text else (self.control,)

    @property
    def item(self) -> ValueType | None:
        """The type of one element, where the value is a list."""
        return self.type.item if isinstance(self.type, Distinct) else None

    @property
    def stored_type(self) -> ValueType:
        """The type as a host keeps it, where a list may be empty and then counts as absent."""
        return replace(self.type, min_items=0) if isinstance(self.type, Distinct) else self.type


_AMOUNT = Number(minimum=0)
_COUNT = Number(minimum=0, integer=True)
_CURRENCY = Choice(catalogs.CURRENCY_VALUES)
_PERIODICITY = Choice(catalogs.PERIODICITY_VALUES)
_AMENITIES = Distinct(Choice(catalogs.AMENITY_VALUES), max_items=len(catalogs.AMENITY_VALUES))

PARAM_SPECS: Mapping[str, ParamSpec] = MappingProxyType(
    {
        "entityType": ParamSpec(Choice(catalogs.ENTITY_TYPE_VALUES), "meta.entityType", "choice"),
        "operationType": ParamSpec(Choice(catalogs.OPERATION_TYPE_VALUES), "meta.operationType", "choice"),
        "propertyType": ParamSpec(Choice(catalogs.PROPERTY_TYPE_VALUES), "meta.propertyType", "choice"),
        "serviceType": ParamSpec(Choice(catalogs.SERVICE_TYPE_VALUES), "meta.serviceType", "choice"),
        "investmentType": ParamSpec(Choice(catalogs.INVESTMENT_TYPE_VALUES), "meta.investmentType", "choice"),
        "budgetMin": ParamSpec(_AMOUNT, "requirement.budget.min", "number"),
        "budgetMax": ParamSpec(_AMOUNT, "requirement.budget.max", "number"),
        "budgetCurrency": ParamSpec(_CURRENCY, "requirement.budget.currency", "choice"),
        "budgetPeriodicity": ParamSpec(_PERIODICITY, "requirement.budget.periodicity", "choice"),
        "priceAmount": ParamSpec(_AMOUNT, "price.amount", "number"),
        "priceCurrency": ParamSpec(_CURRENCY, "price.currency", "choice"),
        "pricePeriodicity": ParamSpec(_PERIODICITY, "price.periodicity", "choice"),
        "bedrooms": ParamSpec(_COUNT, "meta.bedrooms", "number"),
        "bathrooms": ParamSpec(_COUNT, "meta.bathrooms", "number"),
        "halfBathrooms": ParamSpec(_COUNT, "meta.halfBathrooms", "number"),
        "parkingSpots": ParamSpec(_COUNT, "meta.parkingSpots", "number"),
        "constructionArea": ParamSpec(_AMOUNT, "meta.constructionArea", "number", unit="m2"),
        "landArea": ParamSpec(_AMOUNT, "meta.landArea", "number", unit="m2"),
        "desiredAmenities": ParamSpec(_AMENITIES, "requirement.desiredAmenities", "choice"),
        "hasPets": ParamSpec(Boolean(), "requirement.hasPets", "toggle"),
        "petFriendlyRequired": ParamSpec(Boolean(), "requirement.petFriendlyRequired", "toggle"),
        "locationQuery": ParamSpec(String(), None, "place_search"),
        "searchZones": ParamSpec(Distinct(ZONE, 3), "requirement.searchZones", "place_search", from_text=False),
        "titleQuery": ParamSpec(String(), None, "text"),
        "listingReference": ParamSpec(ORDINAL, None, "listing_picker"),
        "requirementId": ParamSpec(String(), None, "requirement_picker", from_text=False),
        "listingId": ParamSpec(String(), None, "listing_picker", from_text=False),
        "conversationId": ParamSpec(String(), None, "conversation_picker", from_text=False),
        "requirementReference": ParamSpec(ACTIVE_REQUIREMENT, None, "requirement_picker", from_text=False),
    }
)
PARAM_KEYS = tuple(PARAM_SPECS)

DOMAIN_PARAMS = ("entityType", "operationType", "propertyType", "serviceType", "investmentType")
BUDGET_PARAMS = ("budgetMin", "budgetMax", "budgetCurrency", "budgetPeriodicity")
PRICE_PARAMS = ("priceAmount", "priceCurrency", "pricePeriodicity")
PHYSICAL_PARAMS = ("bedrooms", "bathrooms", "halfBathrooms", "parkingSpots", "constructionArea", "landArea")
PREFERENCE_PARAMS = ("desiredAmenities", "hasPets", "petFriendlyRequired")
LOCATION_PARAMS = ("locationQuery", "searchZones")
CRITERIA_PARAMS = (*DOMAIN_PARAMS, *BUDGET_PARAMS, *PHYSICAL_PARAMS, *PREFERENCE_PARAMS, *LOCATION_PARAMS)


def validate_param_value(param: Any, value: Any) -> list[Fault]:
    """The faults of a plain value for this param: none when it is valid."""
    if param not in PARAM_KEYS:
        return [breach("param", "unknown_param")]
    return PARAM_SPECS[param].type.faults(value, param)
