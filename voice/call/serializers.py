"""The call's wire shapes. Docstrings here are the API's descriptions, hence in Spanish."""

import math

from django.utils import timezone

from plano.api.strict import (
    BooleanField,
    ChoiceField,
    IntegerField,
    ListField,
    StoredStringField,
    StrictSerializer,
    StringField,
)
from plano.budget.wire import Json
from voice.call.models import Call
from voice.script import replies
from voice.script.blocks import OPEN
from voice.script.dialogue import MAX_ANSWER
from voice.script.state import Estado


class AnswerSerializer(StrictSerializer):
    """Lo que dice el cliente en un turno."""

    turno = IntegerField(0, help_text="El `turno` de la llamada al que responde. Repetirlo no cuenta dos veces.")
    texto = StoredStringField(max_length=MAX_ANSWER, allow_blank=True, help_text="Vacío si no se oyó nada.")


class CaptionSerializer(StrictSerializer):
    hablante = ChoiceField(["agente", "cliente"])
    texto = StringField()


class CallSerializer(StrictSerializer):
    """Por dónde va la llamada."""

    estado = ChoiceField(Estado)
    turno = IntegerField(0)
    dice = StringField(help_text="Lo que el asistente dice ahora. La primera vez es el preámbulo legal.")
    opciones = ListField(StringField(), help_text="Respuestas para botones: se envían como `texto`.")
    abierta = BooleanField(help_text="Si la pregunta pide una descripción, con pausas más largas.")
    segundosRestantes = IntegerField(0)
    transcripcion = ListField(CaptionSerializer(), help_text="Vacía mientras no haya consentimiento.")


class HeardSerializer(StrictSerializer):
    """Las palabras de un audio. Ni ellas ni el audio se guardan."""

    texto = StringField(allow_blank=True, help_text="Vacío si nadie habla o el audio no se puede leer.")
    aviso = StringField(allow_null=True, help_text="Por qué está vacío.")


def call_body(call: Call) -> Json:
    dialogue = call.dialogue
    seconds = (dialogue.deadline - timezone.now()).total_seconds() if dialogue.estado is Estado.ACTIVE else 0
    return {
        "estado": dialogue.estado.value,
        "turno": dialogue.turn,
        "dice": dialogue.saying,
        "opciones": list(replies.buttons(dialogue)),
        "abierta": dialogue.question in OPEN,
        "segundosRestantes": max(0, math.ceil(seconds)),
        "transcripcion": [{"hablante": turn.speaker, "texto": turn.text} for turn in dialogue.transcript],
    }
