"""The shape of `input`, which the caller builds. Docstrings here are the API's descriptions, hence in Spanish."""

from collections.abc import Iterator
from typing import Any

from interpretation.contract import catalogs
from interpretation.contract.params import CRITERIA_PARAMS, PARAM_KEYS, PARAM_SPECS
from interpretation.contract.verdicts import breach
from plano.api.faults import Fault, fault
from plano.api.json_values import Json, repeats
from plano.api.strict import (
    ChoiceField,
    IntegerField,
    ListField,
    StrictField,
    StrictSerializer,
    StringField,
    ValueField,
)


def when(**properties: Json) -> Json:
    """One alternative of an `anyOf` that narrows an object's keys together."""
    return {"properties": properties}


class ParamValueSerializer(StrictSerializer):
    """Un parámetro y un valor válido para él."""

    param = ChoiceField(PARAM_KEYS)
    value = StrictField()

    def faults_between_fields(self, data: Json) -> Iterator[Fault]:
        if data.get("param") in PARAM_KEYS and data.get("value") is not None:
            yield from PARAM_SPECS[data["param"]].type.faults(data["value"], "value")

    def schema_between_fields(self) -> Json:
        return {"anyOf": [when(param={"const": name}, value=spec.type.schema()) for name, spec in PARAM_SPECS.items()]}


def wrong_control(data: Json) -> Iterator[Fault]:
    if data.get("param") in PARAM_KEYS and data.get("control") in catalogs.CLARIFICATION_CONTROLS:
        controls = PARAM_SPECS[data["param"]].controls
        if data["control"] not in controls:
            yield breach("control", "wrong_control", controls=", ".join(controls))


class ControlSelectionSerializer(ParamValueSerializer):
    """La respuesta de la persona a un control de aclaración."""

    selectionId = StringField(help_text="Único dentro de la entrada.")
    control = ChoiceField(catalogs.CLARIFICATION_CONTROLS)

    def faults_between_fields(self, data: Json) -> Iterator[Fault]:
        yield from super().faults_between_fields(data)
        yield from wrong_control(data)

    def schema_between_fields(self) -> Json:
        return {
            "anyOf": [
                when(param={"const": name}, value=spec.type.schema(), control={"enum": list(spec.controls)})
                for name, spec in PARAM_SPECS.items()
            ]
        }


class CriteriaSerializer(StrictSerializer):
    """Los criterios de una búsqueda: valores simples, por nombre de parámetro."""

    def get_fields(self) -> dict[str, Any]:
        return {name: ValueField(PARAM_SPECS[name].stored_type, required=False) for name in CRITERIA_PARAMS}


class ActiveSearchSerializer(StrictSerializer):
    """La búsqueda que la persona tiene abierta."""

    kind = ChoiceField(catalogs.ACTIVE_SEARCH_KINDS)
    requirementId = StringField(required=False, help_text="Obligatorio cuando kind es saved.")
    criteria = CriteriaSerializer(required=False)

    def faults_between_fields(self, data: Json) -> Iterator[Fault]:
        if data.get("kind") == "saved" and "requirementId" not in data:
            yield fault("requirementId", "required")

    def schema_between_fields(self) -> Json:
        return {"anyOf": [when(kind={"const": "temporary"}), {"required": ["requirementId"]}]}


class VisibleResultsSerializer(StrictSerializer):
    count = IntegerField(minimum=0)


class CurrentLocationSerializer(StrictSerializer):
    """Dónde está la persona, solo si lo ha consentido."""

    consent = ChoiceField(["granted"])
    searchZones = ValueField(PARAM_SPECS["searchZones"].type)


class ProfileLocationSerializer(StrictSerializer):
    locationQuery = ValueField(PARAM_SPECS["locationQuery"].type, required=False)
    searchZones = ValueField(PARAM_SPECS["searchZones"].stored_type, required=False)


class LocationDefaultsSerializer(StrictSerializer):
    current = CurrentLocationSerializer(required=False)
    profile = ProfileLocationSerializer(required=False)


class ContextSerializer(StrictSerializer):
    """Lo que el portal sabe, y que un resultado puede citar como evidencia."""

    surface = ChoiceField(catalogs.INTERACTION_SURFACES)
    conversationId = StringField(required=False)
    activeSearch = ActiveSearchSerializer(required=False)
    visibleResults = VisibleResultsSerializer(required=False)
    locationDefaults = LocationDefaultsSerializer(required=False)


class InterpretationInputSerializer(StrictSerializer):
    """Lo que la persona escribió, sin retocar, y su contexto."""

    text = StringField(max_length=catalogs.MAX_TEXT_LENGTH, allow_blank=True)
    locale = ChoiceField(catalogs.INTERPRETATION_LOCALES)
    context = ContextSerializer()  # type: ignore[assignment]  # DRF moves fields off the class, so nothing is hidden
    controlSelections = ListField(ControlSelectionSerializer(), required=False)

    def faults_between_fields(self, data: Json) -> Iterator[Fault]:
        selections = data.get("controlSelections")
        if isinstance(selections, list):
            ids = [selection.get("selectionId") if isinstance(selection, dict) else None for selection in selections]
            for index in repeats([each if isinstance(each, str) else place for place, each in enumerate(ids)]):
                yield fault(f"controlSelections[{index}].selectionId", "duplicate")
