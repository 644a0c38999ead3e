"""What the agent says between the lines of the script, and the buttons that go with a closed question."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from plano.budget.prose import listed
from plano.budget.vocabulary import Calidad, TipoReforma, Urgencia
from voice.script import wording
from voice.script.blocks import MATERIALS_QUESTION, STAR_QUESTION, Topic
from voice.script.state import Dialogue, Estado

NOT_HEARD = "No te he oído."
NOT_UNDERSTOOD = "Perdona, no te he entendido."
WAY_OUT = "Perdona, no te he entendido. Si lo que quieres es parar y que lo borre, di «para la grabación»."
CANNOT_ANSWER = "Eso te lo podrá responder el equipo cuando revise tu presupuesto."
NEVER_MIND = "No pasa nada."
APOLOGY = "Perdona."
NOTED = "Tomo nota."
CHANGED = "Lo cambio."
WAITING = "Claro, te espero."
GO_ON = "Cuéntame, te escucho."
RESUMING = "Gracias, seguimos."
NO_MORE_ROOM = "No me caben más detalles: el resto queda en la transcripción."

ASK_CONSENT = (
    "Para seguir necesito tu permiso para grabar y transcribir esta conversación. Guardamos el texto, no el audio, "
    "para preparar tu presupuesto. Di «sí, acepto» o «no acepto»."
)
REVOKED = (
    "De acuerdo, lo dejamos aquí y no guardo nada de lo que me has contado: solo tu negativa. Tu solicitud sigue "
    "adelante con los datos del formulario. Gracias."
)
DECLINED_AGAIN = (
    "De acuerdo, lo dejamos aquí y no guardo nada de esta conversación: solo tu negativa. Lo que me contaste en la "
    "anterior sigue en tu solicitud, y puedes borrarlo desde su página. Gracias."
)
NO_MORE_CALLS = "No volveremos a llamarte con el asistente."
LAST_MINUTE = "Nos queda menos de un minuto."
OUT_OF_TIME = "Se nos ha acabado el tiempo. Prepararemos tu presupuesto con lo que me has contado. Gracias."
HUNG_UP = "Gracias por tu tiempo. Prepararemos tu presupuesto con lo que me has contado."

WHAT_IS_WRONG = "¿Qué hay que cambiar?"
QUESTIONS = {
    Topic.CONSENT: ASK_CONSENT,
    Topic.AMENDMENT: WHAT_IS_WRONG,
    Topic.CORRECTION: WHAT_IS_WRONG,
    Topic.WORKS: "¿Qué trabajos necesitas?",
    Topic.BATHROOMS: "¿Cuántos baños tiene la vivienda?",
    Topic.MATERIALS: MATERIALS_QUESTION,
    Topic.STAR: STAR_QUESTION,
}
DIRECTED = {
    Topic.M2: "Antes de terminar me falta el tamaño. Me vale a ojo, o el largo por el ancho: ¿cuánto mide {}?",
    Topic.CALIDAD: "Antes de terminar me falta la calidad. Si dudas, lo habitual es la media. ¿Cuál pongo?",
    Topic.ESTRUCTURAL: "Antes de terminar necesito saber si hay obra estructural. ¿Cuento con tirar alguna pared?",
    Topic.URGENCIA: "Antes de terminar me falta la fecha. ¿Te corre prisa, o puede esperar unos meses?",
}

_SAY: dict[Topic, Callable[[Any], str]] = {
    Topic.CALIDAD: wording.say_calidad,
    Topic.ESTRUCTURAL: wording.say_estructural,
    Topic.URGENCIA: wording.say_urgencia,
}
_YES_OR_NO = ("Sí, es correcto", "No, no es correcto")
_BUTTONS = {
    Topic.CONSENT: ("Sí, acepto", "No acepto"),
    Topic.CONFIRMATION: _YES_OR_NO,
    Topic.AMENDMENT: ("Los metros", "Son solo algunos trabajos", *(tipo.label for tipo in TipoReforma)),
    Topic.SUMMARY: _YES_OR_NO,
    Topic.CORRECTION: ("Nada, está bien",),
    Topic.QUANTITY: ("No lo sé",),
    Topic.BATHROOMS: ("Uno", "Dos", "Tres"),
    Topic.M2: ("No lo sé",),
    Topic.CALIDAD: (*(calidad.label for calidad in Calidad), "No lo sé"),
    Topic.ESTRUCTURAL: ("Sí", "No", "No lo sé"),
    Topic.URGENCIA: tuple(urgencia.label for urgencia in Urgencia),
    Topic.TARGET: ("No lo tengo claro",),
    Topic.MATERIALS: ("No lo he pensado",),
    Topic.STAR: ("No, nada más",),
}


def acknowledge(slots: Mapping[Topic, Any], noted: Sequence[str], dropped: Sequence[str]) -> str:
    """Says what was taken, so that the customer can put it right."""
    noted = [*noted, *(say(slots[topic]) for topic, say in _SAY.items() if topic in slots)]
    lists = {"Apunto": noted, "Quito": dropped}
    return " ".join(f"{verb}: {listed(items)}." for verb, items in lists.items() if items)


def buttons(dialogue: Dialogue) -> tuple[str, ...]:
    """Pressing one is saying its words."""
    if dialogue.estado is not Estado.ACTIVE:
        return ()
    return _YES_OR_NO if dialogue.reading_back else _BUTTONS.get(dialogue.question, ())
