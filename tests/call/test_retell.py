"""Against retell-sdk's own types and signatures. Nothing here has met the live service."""

import io
import json
import time
from itertools import cycle
from typing import get_type_hints

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from pydantic import ConfigDict, TypeAdapter
from retell.lib.webhook_auth import symmetric
from retell.types import AgentCreateParams, CallCreatePhoneCallParams, LlmCreateParams, PhoneCallResponse

from tests.cast import signed_in, submit
from voice.call.retell.payloads import call_fields
from voice.call.services import agent_of
from voice.leads.consent import privacy_notice
from voice.leads.models import Consent, Lead
from voice.script import replies
from voice.script.blocks import Topic

KEY = "clave-solo-para-pruebas"


def printed(*arguments):
    out = io.StringIO()
    call_command("retell", *arguments, "--firm=prueba", stdout=out)
    return json.loads(out.getvalue())


def assert_fits(payload, params):
    """Key by key, against the type that the SDK declares for it."""
    types = get_type_hints(params)
    assert params.__required_keys__ <= payload.keys()
    for key, value in payload.items():
        checked = TypeAdapter(list[types[key]], config=ConfigDict(arbitrary_types_allowed=True)).validate_python(
            [value]
        )
        assert (list(checked[0]) if isinstance(value, list) else checked[0]) == value


@pytest.fixture
def deliver(client, settings):
    settings.RETELL_API_KEY = KEY

    def post(event, key=KEY, age_ms=0):
        body = json.dumps(event, ensure_ascii=False)
        signature = symmetric["sign"](body, key, int(time.time() * 1000) - age_ms)
        return client.post("/webhooks/retell/", body, "application/json", headers={"x-retell-signature": signature})

    return post


def ended(lead, consent="Sí, acepto.", **changes):
    script = agent_of(lead.firm, lead.raw).script
    said = [
        script.preamble,
        consent,
        script.lines[Topic.CALIDAD],
        "Pues lo mejor.",
        script.lines[Topic.TASTE],
        "Con despensa.",
    ]
    call = {
        "call_id": "call_1",
        "agent_id": "agent_1",
        "agent_version": 1,
        "call_type": "phone_call",
        "call_status": "ended",
        "direction": "outbound",
        "from_number": "+34910000000",
        "to_number": lead.phone,
        "start_timestamp": 1_800_000_000_000,
        "disconnection_reason": "agent_hangup",
        "metadata": call_fields(lead)["metadata"],
        "transcript_object": [
            {"role": role, "content": text, "words": []} for role, text in zip(cycle(["agent", "user"]), said)
        ],
    }
    return {"event": "call_ended", "call": PhoneCallResponse.model_validate(call | changes).model_dump(mode="json")}


def fresh(lead):
    return Lead.objects.get(pk=lead.pk)


def test_the_payloads_fit_the_sdk_and_carry_the_firms_script(firm, vocabulary):
    firm.script_taste_question = "¿Con qué sueñas?"
    firm.save()
    llm, agent = printed("llm"), printed("agent", "--llm-id=llm_1", "--voice-id=voz")
    assert_fits(llm, LlmCreateParams)
    assert_fits(agent, AgentCreateParams)
    assert llm["begin_message"].startswith("Hola, soy el asistente de inteligencia artificial de Reformas de Prueba.")
    assert "¿Con qué sueñas?" in llm["general_prompt"]
    assert all(f"{{{{{name}}}}}" in llm["general_prompt"] for name in llm["default_dynamic_variables"])
    assert (agent["max_call_duration_ms"], "porcelánico" in agent["boosted_keywords"]) == (480_000, True)


def test_the_agent_waits_cannot_be_cut_and_hangs_up_on_silence_and_machines(firm, vocabulary):
    agent = printed("agent", "--llm-id=llm_1", "--voice-id=voz")
    assert 0 < agent["begin_message_delay_ms"] <= 5000
    assert 10_000 <= agent["end_call_after_silence_ms"] <= 60_000
    assert (agent["interruption_sensitivity"], agent["enable_dnc_detection"]) == (0, True)
    assert agent["voicemail_option"] == agent["ivr_option"] == {"action": {"type": "hangup"}}


def test_the_panel_says_when_the_script_must_be_sent_again(owner, firm, vocabulary, settings):
    def warns():
        return "plano retell llm" in signed_in(owner).get(reverse("panel:script")).text

    assert not warns()
    settings.RETELL_API_KEY = KEY
    assert warns()
    printed("llm")
    assert not warns()
    firm.script_greeting = "Buenas."
    firm.save()
    assert warns()


def test_the_privacy_notice_names_retell_only_when_it_is_on(firm, settings):
    assert "Retell" not in privacy_notice(firm)
    settings.RETELL_API_KEY = KEY
    assert "Retell AI" in privacy_notice(firm)


@pytest.mark.parametrize(
    "changes", [{"consent": "No me llaméis más."}, {"consent": "Sí.", "disconnection_reason": "user_requested_dnc"}]
)
def test_asking_for_no_more_calls_withdraws_the_consent_to_be_called(lead, deliver, changes):
    lead.consents.create(purpose=Consent.Purpose.CALL, granted=True, wording="Acepto")
    for _ in range(2):
        deliver(ended(lead, **changes))
    assert [each.granted for each in lead.consents.filter(purpose=Consent.Purpose.CALL)][-2:] == [True, False]
    with pytest.raises(CommandError, match="no recibirlas"):
        printed("call", f"--lead={lead.pk}")


def test_a_call_is_given_its_leads_own_questions(firm, vocabulary):
    variables = call_fields(submit(firm, "Solo cambiar las ventanas"))["retell_llm_dynamic_variables"]
    assert "ventanas" in variables["confirmacion"]
    assert ("¿Cuántas ventanas son?" in variables["preguntas"], "tabique" in variables["preguntas"]) == (True, False)
    assert variables["negativa"] == replies.REVOKED


def test_a_calls_fields_need_the_customers_consent_and_hide_the_token(lead):
    with pytest.raises(CommandError, match="no ha aceptado"):
        printed("call", f"--lead={lead.pk}")
    lead.consents.create(purpose=Consent.Purpose.CALL, granted=True, wording="Acepto")
    fields = printed("call", f"--lead={lead.pk}")
    assert_fits(fields | {"from_number": "+34910000000", "to_number": lead.phone}, CallCreatePhoneCallParams)
    assert lead.token not in str(fields)


def test_an_ended_call_becomes_the_leads_budget_once_however_often_it_is_sent(lead, deliver):
    event = ended(lead)
    for retry in (event, event, event | {"event": "call_analyzed"}):
        assert deliver(retry).status_code == 204
    after = fresh(lead)
    assert (after.raw.calidad, after.raw.taste_text.count("despensa"), len(after.call_transcript)) == ("premium", 1, 6)
    assert after.quote.total > lead.quote.total
    assert lead.calls.get().estado == "completed"
    assert lead.consents.get(purpose=Consent.Purpose.RECORDING).answer == "Sí, acepto."


def test_a_call_that_was_cut_short_is_partial(lead, deliver):
    deliver(ended(lead, disconnection_reason="max_duration_reached"))
    assert (lead.calls.get().estado, fresh(lead).raw.calidad) == ("partial", "premium")


@pytest.mark.parametrize("answer", ["No acepto.", "¿Sí? ¿Dígame?"])
def test_a_call_without_consent_leaves_nothing(lead, deliver, answer):
    deliver(ended(lead, consent=answer))
    assert (lead.calls.get().estado, fresh(lead).call_transcript) == ("consent_revoked", [])
    assert "despensa" not in str(lead.calls.get().state)


@pytest.mark.parametrize(
    "changes",
    [
        {"transcript_object": None, "disconnection_reason": "dial_no_answer"},
        {"disconnection_reason": "voicemail_reached"},
        {"consent": "Ahora no puedo atenderte. Deja tu mensaje después de la señal."},
        {"metadata": None},
        {"metadata": {"lead": "1"}},
    ],
)
def test_a_call_that_reached_nobody_or_is_not_ours_is_acknowledged_and_dropped(lead, deliver, changes):
    assert deliver(ended(lead, **changes)).status_code == 204
    assert (lead.calls.count(), lead.consents.filter(purpose=Consent.Purpose.RECORDING).count()) == (0, 0)


def test_it_refuses_a_wrong_stale_or_missing_signature_and_is_off_without_a_key(lead, deliver, client, settings):
    event = ended(lead)
    refused = [deliver(event, key="otra"), deliver(event, age_ms=301_000), deliver(event, age_ms=-400_000)]
    refused.append(client.post("/webhooks/retell/", event, "application/json"))
    assert [response.status_code for response in refused] == [401] * 4
    assert deliver({"event": "call_ended", "call": []}).status_code == 400
    settings.RETELL_API_KEY = ""
    assert deliver(event, key="").status_code == 404
    assert not lead.calls.exists()
