"""The body of every refusal, as the API's schema describes it."""

from plano.api.strict import ListField, StrictSerializer, StringField


class FaultSerializer(StrictSerializer):
    path = StringField(allow_blank=True, help_text="Dónde: changes[0].source. Vacío para el documento entero.")
    code = StringField(help_text="Estable: es lo que debe mirar un programa.")
    message = StringField()


class ErrorsSerializer(StrictSerializer):
    errors = ListField(FaultSerializer())  # type: ignore[assignment]  # DRF moves fields off the class
