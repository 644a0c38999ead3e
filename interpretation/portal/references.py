"""A line of an evaluation corpus: a whole `reference` result, or an input with a short label."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from interpretation.contract import catalogs, validate_interpretation_result
from interpretation.contract.input_serializers import InterpretationInputSerializer
from interpretation.contract.params import PARAM_SPECS
from interpretation.contract.result_serializers import ChangeSerializer
from interpretation.portal.scoring import Outcome, outcome_of_label, outcome_of_result
from plano.api.faults import Fault, fault
from plano.api.json_values import Json
from plano.api.refusals import BadInput
from plano.api.size import size_faults
from plano.api.strict import ChoiceField, ListField, StrictSerializer, StringField, ValueField


class ValuesSerializer(StrictSerializer):
    def get_fields(self) -> dict[str, Any]:
        return {name: ValueField(spec.type, required=False) for name, spec in PARAM_SPECS.items()}


class UnsourcedChangeSerializer(ChangeSerializer):
    source = None  # type: ignore[assignment]


class LabelSerializer(StrictSerializer):
    status = ChoiceField(catalogs.INTERPRETATION_STATUSES)
    intent = ChoiceField(catalogs.INTENT_IDS, allow_null=True, required=False)
    params = ValuesSerializer(required=False)
    changes = ListField(UnsourcedChangeSerializer(), required=False)
    unparsed = ListField(ChoiceField(catalogs.UNPARSED_REASONS), required=False)


class LabelledInputSerializer(StrictSerializer):
    id = StringField(required=False)
    tags = ListField(StringField(), required=False)
    input = InterpretationInputSerializer()
    expect = LabelSerializer()


class Reference(NamedTuple):
    input: Json
    outcome: Outcome


def reference_of(line: Any) -> Reference:
    is_labelled = isinstance(line, dict) and "expect" in line
    if errors := size_faults(line) or (LabelledInputSerializer.faults(line) if is_labelled else [*_faults(line)]):
        raise BadInput(errors)
    return Reference(line["input"], outcome_of_label(line["expect"]) if is_labelled else outcome_of_result(line))


def _faults(result: Any) -> Iterator[Fault]:
    if errors := validate_interpretation_result(result)["errors"]:
        yield from errors
    elif result["interpreter"]["kind"] != "reference":
        yield fault("interpreter.kind", "invalid_choice", choices="reference")
