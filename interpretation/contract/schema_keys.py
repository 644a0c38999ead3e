"""The keys that each object of the contract allows, read off the shapes themselves."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from interpretation.contract import input_serializers as given
from interpretation.contract import params
from interpretation.contract import result_serializers as read

SCHEMA_KEYS: Mapping[str, Any] = MappingProxyType(
    {
        "result": tuple(read.InterpretationResultSerializer().fields),
        "interpreter": tuple(read.InterpreterSerializer().fields),
        "input": tuple(given.InterpretationInputSerializer().fields),
        "context": tuple(given.ContextSerializer().fields),
        "activeSearch": tuple(given.ActiveSearchSerializer().fields),
        "visibleResults": tuple(given.VisibleResultsSerializer().fields),
        "locationDefaults": tuple(given.LocationDefaultsSerializer().fields),
        "currentLocation": tuple(given.CurrentLocationSerializer().fields),
        "profileLocation": tuple(given.ProfileLocationSerializer().fields),
        "controlSelection": tuple(given.ControlSelectionSerializer().fields),
        "paramEntry": tuple(read.PARAM_ENTRIES["entityType"]().fields),
        "source": {kind: tuple(source().fields) for kind, source in read.SOURCES.items()},
        "zone": tuple(params.ZONE.keys),
        "zoneCenter": tuple(params.ZONE_CENTER.keys),
        "change": tuple(read.ChangeSerializer().fields),
        "missing": tuple(read.MissingSerializer().fields),
        "ambiguity": tuple(read.AmbiguitySerializer().fields),
        "ambiguityOption": tuple(given.ParamValueSerializer().fields),
        "unparsed": tuple(read.UnparsedSerializer().fields),
        "location": tuple(read.LocationSerializer().fields),
        "capability": tuple(read.CapabilitySerializer().fields),
        "proposedAction": tuple(read.ProposedActionSerializer().fields),
        "ordinalValue": tuple(params.ORDINAL.keys),
        "activeRequirementValue": tuple(params.ACTIVE_REQUIREMENT.keys),
    }
)
