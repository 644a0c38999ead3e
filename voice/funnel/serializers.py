"""The funnel's wire shapes. Docstrings here are the API's descriptions, hence in Spanish."""

from typing import Any

from django.core.exceptions import ValidationError as DjangoValidationError
from django.core.validators import validate_email
from rest_framework.exceptions import ValidationError

from plano.api.strict import (
    BooleanField,
    ChoiceField,
    IntegerField,
    MapField,
    StoredStringField,
    StrictSerializer,
    StringField,
)
from plano.web.forms import international_phone
from voice.leads.intake import Submission
from voice.preferences.serializers import AnswersSerializer
from voice.preferences.shapes import RawCallData


def _checked(check: Any, value: str) -> Any:
    try:
        return check(value)
    except DjangoValidationError as error:
        raise ValidationError(error.messages, code="invalid") from error


class ConsentsSerializer(StrictSerializer):
    """Uno por finalidad. Muestra a la persona los textos que da la empresa."""

    presupuesto = BooleanField(help_text="Debe ser true.")
    llamada = BooleanField(required=False)
    comercial = BooleanField(required=False)

    def validate_presupuesto(self, granted: bool) -> bool:
        if not granted:
            raise ValidationError("Sin este consentimiento no se puede preparar el presupuesto.", code="required")
        return granted


class SubmissionSerializer(AnswersSerializer):
    nombre = StoredStringField(max_length=120)
    telefono = StoredStringField(max_length=40)
    email = StoredStringField(max_length=254, allow_blank=True, required=False)
    consentimientos = ConsentsSerializer()

    def validate_nombre(self, name: str) -> str:
        if not name.strip():
            raise ValidationError("No puede estar vacío.", code="empty")
        return " ".join(name.split())

    def validate_telefono(self, typed: str) -> str:
        return _checked(international_phone, typed)

    def validate_email(self, typed: str) -> str:
        if typed.strip():
            _checked(validate_email, typed.strip())
        return typed.strip()

    @classmethod
    def submission(cls, body: Any) -> Submission:
        data = cls.parse(body)
        raw = RawCallData.from_wire(data)
        return Submission(data["nombre"], data["telefono"], data.get("email", ""), raw, data["consentimientos"])


class RangeSerializer(StrictSerializer):
    min = IntegerField()
    max = IntegerField()


class LeadSerializer(StrictSerializer):
    """Lo que el cliente puede ver de su solicitud. No lleva precios, salvo la horquilla si la empresa la activa."""

    token = StringField(help_text="La única llave de la solicitud: guárdalo como un secreto.")
    url = StringField()
    estado = ChoiceField(["recibida", "presupuestada"])
    nombre = StringField()
    respuestas = AnswersSerializer()
    fotos = IntegerField(0)
    rango = RangeSerializer(
        allow_null=True,
        help_text="En céntimos, con impuestos. Nulo si queda algo por valorar o el alcance es supuesto.",
    )


class FirmSerializer(StrictSerializer):
    """Lo necesario para pintar el formulario de una empresa."""

    nombre = StringField()
    avisoPrivacidad = StringField()
    consentimientos = MapField(StringField(), help_text="El texto de cada finalidad.")
    opciones = MapField(MapField(StringField()), help_text="Por campo, cada valor con su etiqueta.")
    limites = MapField(IntegerField())
