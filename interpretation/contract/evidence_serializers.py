"""The shape of a citation, which both readers give. Docstrings here are the API's descriptions, hence in Spanish."""

from plano.api.strict import ChoiceField, IntegerField, StrictSerializer, StringField


class SpanSerializer(StrictSerializer):
    """Intervalo semiabierto de puntos de código Unicode sobre el texto original."""

    start = IntegerField(minimum=0)
    end = IntegerField(minimum=1)


class TextSourceSerializer(StrictSerializer):
    """Las palabras de las que sale un valor, y la regla que las leyó."""

    kind = ChoiceField(["text"])
    span = SpanSerializer()
    matched = StringField(allow_blank=True)
    rule = StringField()
