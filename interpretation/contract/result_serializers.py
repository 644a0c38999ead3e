"""The shape of an InterpretationResult. Docstrings here are the API's descriptions, hence in Spanish."""

from collections.abc import Iterator
from typing import Any

from interpretation.contract import catalogs
from interpretation.contract.actions import ACTION_TYPES
from interpretation.contract.evidence_serializers import SpanSerializer, TextSourceSerializer
from interpretation.contract.input_serializers import (
    InterpretationInputSerializer,
    ParamValueSerializer,
    when,
    wrong_control,
)
from interpretation.contract.params import CRITERIA_PARAMS, PARAM_KEYS, PARAM_SPECS
from interpretation.contract.verdicts import breach
from plano.api.faults import Fault, fault
from plano.api.json_values import Json
from plano.api.strict import (
    BooleanField,
    ChoiceField,
    ListField,
    StrictField,
    StrictSerializer,
    StringField,
    TaggedField,
    ValueField,
)
from plano.api.values import Record


class ContextSourceSerializer(StrictSerializer):
    """El lugar de input.context del que sale un valor."""

    kind = ChoiceField(["context"])
    ref = ChoiceField(catalogs.CONTEXT_REFS)
    path = StringField(required=False, help_text="Con puntos, relativo a ref: criteria.bedrooms.")


class ControlSourceSerializer(StrictSerializer):
    """La selección de input.controlSelections de la que sale un valor."""

    kind = ChoiceField(["control"])
    control = ChoiceField(catalogs.CLARIFICATION_CONTROLS)
    selectionId = StringField()


SOURCES = dict(
    zip(
        catalogs.PARAM_SOURCE_KINDS,
        (TextSourceSerializer, ContextSourceSerializer, ControlSourceSerializer),
        strict=True,
    )
)


class SourcedSerializer(StrictSerializer):
    source = TaggedField("kind", {kind: serializer() for kind, serializer in SOURCES.items()})  # type: ignore[assignment]


def _entry_serializer(name: str) -> type[StrictSerializer]:
    title = f"{name[0].upper()}{name[1:]}EntrySerializer"
    return type(title, (SourcedSerializer,), {"value": ValueField(PARAM_SPECS[name].type)})


PARAM_ENTRIES = {name: _entry_serializer(name) for name in PARAM_KEYS}


class ParamsSerializer(StrictSerializer):
    """Cada parámetro leído, con su valor y su procedencia."""

    def get_fields(self) -> dict[str, Any]:
        return {name: entry(required=False) for name, entry in PARAM_ENTRIES.items()}


class ChangeSerializer(SourcedSerializer):
    """Un cambio sobre los criterios activos."""

    op = ChoiceField(catalogs.CHANGE_OPS)
    param = ChoiceField(CRITERIA_PARAMS)
    value = StrictField(required=False, help_text="El valor nuevo en set, un elemento en remove; clear no lo lleva.")

    def faults_between_fields(self, data: Json) -> Iterator[Fault]:
        op, name = data.get("op"), data.get("param")
        if op == "clear" and "value" in data:
            yield fault("value", "unknown_key")
        if op not in ("set", "remove") or name not in CRITERIA_PARAMS:
            return
        value_type = PARAM_SPECS[name].type if op == "set" else PARAM_SPECS[name].item
        if value_type is None:
            yield breach("op", "not_a_list")
        elif "value" not in data:
            yield fault("value", "required")
        elif data["value"] is not None:
            yield from value_type.faults(data["value"], "value")

    def schema_between_fields(self) -> Json:
        valued = [
            when(op={"const": op}, param={"const": name}, value=value_type.schema()) | {"required": ["value"]}
            for name in CRITERIA_PARAMS
            for op, value_type in (("set", PARAM_SPECS[name].type), ("remove", PARAM_SPECS[name].item))
            if value_type
        ]
        return {"anyOf": [when(op={"const": "clear"}, value={"not": {}}), *valued]}


class MissingSerializer(StrictSerializer):
    """Un parámetro que hace falta, y el control con el que pedirlo."""

    param = ChoiceField(PARAM_KEYS)
    control = ChoiceField(catalogs.CLARIFICATION_CONTROLS)

    def faults_between_fields(self, data: Json) -> Iterator[Fault]:
        return wrong_control(data)

    def schema_between_fields(self) -> Json:
        specs = PARAM_SPECS.items()
        return {"anyOf": [when(param={"const": name}, control={"enum": list(spec.controls)}) for name, spec in specs]}


class FragmentSerializer(StrictSerializer):
    span = SpanSerializer()
    matched = StringField(allow_blank=True)


class AmbiguitySerializer(FragmentSerializer):
    """Un fragmento con varias lecturas válidas."""

    options = ListField(ParamValueSerializer(), min_length=2, unique=True)


class UnparsedSerializer(FragmentSerializer):
    """Un fragmento que no se convirtió en ningún valor, y por qué."""

    reason = ChoiceField(catalogs.UNPARSED_REASONS)


class InterpreterSerializer(StrictSerializer):
    kind = ChoiceField(catalogs.INTERPRETER_KINDS)
    id = StringField()
    version = StringField()
    capabilityRegistryVersion = ChoiceField([catalogs.CAPABILITY_REGISTRY_VERSION], required=False)
    lexiconVersion = StringField(required=False, help_text="Cambia con cada edición del léxico.")


class LocationSerializer(StrictSerializer):
    resolution = ChoiceField(catalogs.LOCATION_RESOLUTIONS)
    editable = BooleanField()


class CapabilitySerializer(StrictSerializer):
    """Lo que el registro de acciones dice de la acción que atiende la intención."""

    status = ChoiceField(catalogs.CAPABILITY_STATUSES)
    actionType = ChoiceField(tuple(ACTION_TYPES), allow_null=True)
    authorization = ListField(ChoiceField(catalogs.AUTHORIZATION_REQUIREMENTS), unique=True)


class ProposedActionSerializer(StrictSerializer):
    type = ChoiceField(tuple(ACTION_TYPES))
    args = ValueField(Record({}), help_text="Siempre vacío: los argumentos se derivan de params.")


class InterpretationResultSerializer(StrictSerializer):
    """Lo que un intérprete propone, con la evidencia de cada valor. Nunca ejecuta nada."""

    contractVersion = ChoiceField([catalogs.INTERPRETATION_CONTRACT_VERSION])
    interpreter = InterpreterSerializer()
    input = InterpretationInputSerializer()
    status = ChoiceField(catalogs.INTERPRETATION_STATUSES)
    intent = ChoiceField(catalogs.INTENT_IDS, allow_null=True)
    intentOptions = ListField(ChoiceField(catalogs.INTENT_IDS), unique=True, required=False)
    params = ParamsSerializer()
    changes = ListField(ChangeSerializer(), required=False)
    missing = ListField(MissingSerializer(), unique=True, required=False)
    ambiguities = ListField(AmbiguitySerializer(), required=False)
    unparsed = ListField(UnparsedSerializer(), required=False)
    location = LocationSerializer(required=False)
    capability = CapabilitySerializer(required=False)
    proposedAction = ProposedActionSerializer(allow_null=True)
    confirmation = ChoiceField(catalogs.CONFIRMATION_LEVELS)
