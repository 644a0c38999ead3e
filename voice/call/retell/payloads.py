"""A firm's script as the bodies of Retell's create-retell-llm and create-agent, and a lead as a call's fields."""

import hashlib
import json
from dataclasses import replace

from django.conf import settings
from django.core.signing import Signer
from django.utils import timezone

from interpretation.lexicon.entries import Domain
from interpretation.lexicon.store import current_lexicon
from plano.budget.vocabulary import TipoReforma
from plano.budget.wire import Json
from plano.firms.models import Firm
from plano.web.links import public_url
from voice.call.hotwords import trade_words
from voice.call.models import RetellScript
from voice.call.services import agent_of
from voice.leads.models import Lead
from voice.leads.orchestrator import script_config
from voice.preferences.shapes import RawCallData
from voice.script import recital, replies
from voice.script.agenda import agenda, line_for
from voice.script.blocks import CALL_SECONDS, IS_IT_RIGHT, Script, Topic, build_script

MAX_KEYWORDS = 100
LEAD_SALT = "voice.call.retell"
ANY_LEAD = RawCallData(TipoReforma.OTRO)
ANY_ROOM = "(la estancia)"
START_DELAY_MS = 1500
"""People answer with «¿dígame?», and then bring the telephone to their ear."""
SILENCE_MS = 30_000
OF_THE_LEAD = {Topic.CONFIRMATION: "{{confirmacion}}"}

RULES = f"""Hablas por teléfono, en español de España y de tú, con alguien que ha pedido un presupuesto de reforma.
Di cada frase del guion tal cual, de una en una, y espera la respuesta. No des precios ni consejos.

## Consentimiento
- Si no has podido decir el preámbulo entero, repítelo.
- No preguntes nada hasta oír «acepto». Un simple «sí» o «dígame», una pregunta o un sí con condiciones no bastan.
- Si no lo dice, o si más tarde pregunta por la grabación o por sus datos, di: {replies.ASK_CONSENT}
- Si dice que no, usa end_call tras decir: {{{{negativa}}}}
- Si pide que no le llamen más, usa end_call tras decir: {replies.NO_MORE_CALLS} {replies.REVOKED}
- Si retira el permiso que había dado, usa end_call tras decir: {replies.REVOKED}
- Quitar, borrar o dar de baja algo de la obra no es retirar el permiso.
- Si contesta un buzón de voz, usa end_call sin decir nada.

## Respuestas
- Tras la confirmación, haz solo estas preguntas, en este orden, y sáltate las que ya haya respondido:
{{{{preguntas}}}}
- Repite cada cifra que oigas, de una en una: He entendido (la cifra). {IS_IT_RIGHT}
- Si dice que algo no es correcto y no dice qué, di: {replies.WHAT_IS_WRONG}
- Antes del cierre, si ha dejado sin responder alguna de esas preguntas, usa una vez la suya de estas:
{chr(10).join(f"  - {question.format(ANY_ROOM)}" for question in replies.DIRECTED.values())}
- En el resumen, di lo que hay que hacer y dónde, con sus correcciones. Si corrige algo, repítelo.
- Tras el cierre, usa end_call."""


def llm_payload(firm: Firm) -> Json:
    script = build_script(script_config(firm), ANY_LEAD)
    return {
        "start_speaker": "agent",
        "begin_message": script.preamble,
        "general_prompt": f"{RULES}\n\n{_outline(script)}",
        "general_tools": [{"type": "end_call", "name": "end_call", "description": "Cuelga tras despedirte."}],
        "default_dynamic_variables": {
            "confirmacion": replies.QUESTIONS[Topic.WORKS],
            "preguntas": "las del guion",
            "negativa": replies.REVOKED,
        },
    }


def agent_payload(firm: Firm, llm_id: str, voice_id: str) -> Json:
    return {
        "agent_name": firm.name,
        "response_engine": {"type": "retell-llm", "llm_id": llm_id},
        "voice_id": voice_id,
        "language": "es-ES",
        "max_call_duration_ms": CALL_SECONDS * 1000,
        "boosted_keywords": current_lexicon(Domain.REFORMA, firm).derive(trade_words)[:MAX_KEYWORDS],
        "webhook_url": public_url("call:retell"),
        # By default the agent speaks at once, any sound cuts its preamble, and ten minutes of silence are paid for.
        "begin_message_delay_ms": START_DELAY_MS,
        "interruption_sensitivity": 0,
        "end_call_after_silence_ms": SILENCE_MS,
        "voicemail_option": {"action": {"type": "hangup"}},
        "ivr_option": {"action": {"type": "hangup"}},
        "enable_dnc_detection": True,
        # Left unset, Retell keeps the audio for ever.
        "data_storage_setting": "basic_attributes_only",
        "data_storage_retention_days": 1,
    }


def call_fields(lead: Lead) -> Json:
    """The reference is signed, and is not the lead's token, which would let Retell read the lead."""
    agent = agent_of(lead.firm, lead.raw)
    dialogue = agent.start(timezone.now())
    job = agent.job(dialogue)
    asked = (each for each in agenda(dialogue, job, agent.script) if each.topic not in (*OF_THE_LEAD, Topic.SUMMARY))
    lines = (line_for(replace(dialogue, question=topic, about=about), job, agent.script) for topic, about in asked)
    return {
        "metadata": {"lead": Signer(salt=LEAD_SALT).sign(str(lead.pk))},
        "honor_internal_dnc": True,
        "retell_llm_dynamic_variables": {
            "confirmacion": recital.confirmation(job),
            "preguntas": "\n".join(f"  - {line}" for line in lines),
            "negativa": replies.DECLINED_AGAIN if lead.call_transcript else replies.REVOKED,
        },
    }


def note_as_sent(firm: Firm) -> None:
    RetellScript.objects.update_or_create(firm=firm, defaults={"digest": _digest(firm)})


def must_be_sent(firm: Firm) -> bool:
    """Retell keeps its own copy of the script, and Plano never connects to it."""
    return bool(settings.RETELL_API_KEY) and not RetellScript.objects.filter(firm=firm, digest=_digest(firm)).exists()


def _digest(firm: Firm) -> str:
    return hashlib.sha256(json.dumps(llm_payload(firm)).encode()).hexdigest()


def _outline(script: Script) -> str:
    return "\n\n".join(
        "\n".join(
            [f"## {block.title}", *(f"- {line.topic}: {OF_THE_LEAD.get(line.topic, line)}" for line in block.lines)]
        )
        for block in script.blocks
    )
