"""The envelopes around the contract's shapes. Docstrings here are the API's descriptions, hence in Spanish."""

from interpretation.contract.input_serializers import CriteriaSerializer
from interpretation.contract.result_serializers import InterpretationResultSerializer
from plano.api.serializers import ErrorsSerializer
from plano.api.strict import BooleanField, StrictField, StrictSerializer


class VerdictSerializer(ErrorsSerializer):
    """El dictamen sobre un resultado, con todos sus fallos."""

    valid = BooleanField()


class CandidateSerializer(StrictSerializer):
    result = StrictField(allow_null=True, help_text="Cualquier valor JSON: todos reciben un dictamen.")
    expectedInput = StrictField(allow_null=True, default=None, help_text="La entrada que se le dio al intérprete.")


class ValidateRequestSerializer(CandidateSerializer):
    runtime = BooleanField(default=True, help_text="Aplica las reglas de ejecución. Por defecto, true.")
    grounding = BooleanField(default=False, help_text="Relee cada fragmento citado. Por defecto, false.")


class ResolveRequestSerializer(StrictSerializer):
    result = InterpretationResultSerializer()


class ResolvedCriteriaSerializer(StrictSerializer):
    criteria = CriteriaSerializer()
