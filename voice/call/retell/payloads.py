"""A firm's script as the bodies of Retell's create-retell-llm and create-agent, and a lead as a call's fields."""

from django.core.signing import Signer

from interpretation.lexicon.entries import Domain
from interpretation.lexicon.store import current_lexicon
from plano.budget.vocabulary import TipoReforma
from plano.budget.wire import Json
from plano.firms.models import Firm
from plano.web.links import public_url
from voice.call.hotwords import trade_words
from voice.leads.models import Lead
from voice.leads.orchestrator import script_config
from voice.preferences.shapes import RawCallData
from voice.script import replies
from voice.script.blocks import CALL_SECONDS, Script, Topic, build_script

MAX_KEYWORDS = 100
LEAD_SALT = "voice.call.retell"
ANY_LEAD = RawCallData(TipoReforma.OTRO)
OF_THE_LEAD = {Topic.CONFIRMATION: "{{confirmacion}}"}

RULES = f"""Hablas por teléfono, en español de España y de tú, con alguien que ha pedido un presupuesto de reforma.
Di cada frase del guion tal cual, de una en una, y espera la respuesta. No des precios ni consejos.

## Consentimiento
- Si te interrumpen en el preámbulo, repítelo entero.
- No preguntes nada hasta oír un sí claro. El silencio, una pregunta o un sí con condiciones no lo son.
- Si no es claro, o si más tarde pregunta por la grabación o por sus datos, di: {replies.ASK_CONSENT}
- Si dice que no, o pide en cualquier momento parar o borrar, usa end_call tras decir: {replies.REVOKED}

## Respuestas
- Ya sabemos estos datos, y no los preguntas: {{{{conocidos}}}}.
- Repite cada cifra que oigas, de una en una: He entendido (la cifra). {replies.IS_IT_RIGHT}
- Si la estancia no es la correcta, di: {replies.ASK_TIPO}
- Haz las repreguntas sobre gustos solo si aún no ha hablado de ello.
- Antes del cierre, pregunta una vez por cada uno de estos datos que falte:
{chr(10).join(f"  - {question}" for question in replies.DIRECTED.values())}
- Tras el cierre, usa end_call."""


def llm_payload(firm: Firm) -> Json:
    script = build_script(script_config(firm), ANY_LEAD)
    return {
        "start_speaker": "agent",
        "begin_message": script.preamble,
        "general_prompt": f"{RULES}\n\n{_outline(script)}",
        "general_tools": [{"type": "end_call", "name": "end_call", "description": "Cuelga tras despedirte."}],
        "default_dynamic_variables": {"confirmacion": replies.ASK_TIPO, "conocidos": "ninguno"},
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
        # Left unset, Retell keeps the audio for ever.
        "data_storage_setting": "basic_attributes_only",
        "data_storage_retention_days": 1,
    }


def call_fields(lead: Lead) -> Json:
    """The reference is signed, and is not the lead's token, which would let Retell read the lead."""
    raw, lines = lead.raw, build_script(script_config(lead.firm), lead.raw).lines
    known = [
        name for name, value in raw.to_wire().items() if name in lines and name != Topic.TASTE and value is not None
    ]
    return {
        "metadata": {"lead": Signer(salt=LEAD_SALT).sign(str(lead.pk))},
        "retell_llm_dynamic_variables": {
            "confirmacion": lines[Topic.CONFIRMATION],
            "conocidos": ", ".join(known) or "ninguno",
        },
    }


def _outline(script: Script) -> str:
    return "\n\n".join(
        "\n".join(
            [f"## {block.title}", *(f"- {line.topic}: {OF_THE_LEAD.get(line.topic, line)}" for line in block.lines)]
        )
        for block in script.blocks
    )
