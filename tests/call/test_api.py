import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from tests.call.caller import CLOSING, WHOLE_CALL, Caller
from tests.cast import submit
from voice.call import services
from voice.call.speech import client
from voice.call.speech.server import PLACES
from voice.call.speech.wire import MAX_AUDIO_BYTES
from voice.leads.models import Consent, Lead
from voice.script.dialogue import MAX_ANSWER


@pytest.fixture
def caller(lead):
    return Caller(lead)


def fresh(lead):
    return Lead.objects.get(pk=lead.pk)


def recording_consents(lead):
    return list(lead.consents.filter(purpose=Consent.Purpose.RECORDING).values_list("granted", "answer"))


def later(monkeypatch, **delta):
    now = timezone.now() + timedelta(**delta)
    monkeypatch.setattr(timezone, "now", lambda: now)


def test_a_call_reprices_the_lead_beside_the_forms_answers(lead, caller):
    state, after = caller.call(*WHOLE_CALL, *CLOSING), fresh(lead)
    assert state["estado"] == "completed"
    assert after.form_raw == lead.form_raw
    assert (after.raw.calidad, after.raw.presupuesto_target) == ("premium", 20_000_00)
    assert [turn["text"] for turn in after.call_transcript[1::2]] == [*WHOLE_CALL, *CLOSING]
    assert after.quote.total > lead.quote.total
    assert {"isla_cocina", "despensa"} <= {extra["key"] for extra in after.quote.detected["elementos"]}


def test_the_consent_record_keeps_the_preamble_as_it_was_said(lead, firm, caller):
    preamble, before = caller.call()["dice"], timezone.now()
    firm.name = "Otro Nombre"
    firm.save()
    caller.call("Vale, de acuerdo")
    consent = lead.consents.get(purpose=Consent.Purpose.RECORDING)
    assert (consent.granted, consent.wording, consent.answer) == (True, preamble, "Vale, de acuerdo")
    assert "Reformas de Prueba" in preamble
    assert before <= consent.at <= timezone.now()


def test_nothing_said_before_a_yes_is_stored(lead, caller):
    caller.call("me llamo Rigoberta y quiero un vestidor")
    assert caller.post("hang-up/").json()["estado"] == "consent_revoked"
    assert "Rigoberta" not in str(lead.calls.get().state)
    assert (fresh(lead).call_answers, recording_consents(lead)) == (None, [])


def test_starting_again_resumes_the_call_under_way(caller):
    assert caller.post().status_code == 201
    state = caller.call("sí, acepto", "sí")
    again = caller.post()
    assert again.status_code == 200
    assert (again.json()["dice"], caller.client.get(caller.url).json()["turno"]) == (state["dice"], 2)


def test_a_repeated_turn_counts_once_and_a_future_one_is_refused(caller):
    caller.call("sí, acepto")
    replies = [caller.post("turns/", {"turno": 1, "texto": "no"}).json() for _ in range(3)]
    assert {(reply["turno"], len(reply["transcripcion"])) for reply in replies} == {(2, 5)}
    assert caller.post("turns/", {"turno": 7, "texto": "sí"}).status_code == 409


@pytest.mark.django_db(transaction=True)
def test_simultaneous_requests_make_one_call_and_one_turn(lead):
    def race(_):
        try:
            caller = Caller(lead)
            return caller.post().status_code, caller.post("turns/", {"turno": 0, "texto": "sí"}).json()["turno"]
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(race, range(4))) == [(200, 1)] * 3 + [(201, 1)]
    assert recording_consents(lead) == [(True, "sí")]


@pytest.mark.parametrize("how", ["in mid-call", "in a stale tab", "after the end", "in a second call", "by the button"])
def test_a_withdrawal_leaves_the_lead_as_the_form_made_it(lead, caller, how):
    caller.call(*(*WHOLE_CALL, *CLOSING)[: 4 if how in ("in mid-call", "in a stale tab") else None])
    if how == "by the button":
        state = caller.post("withdrawal/").json()
    elif how in ("in a stale tab", "after the end"):
        state = caller.post("turns/", {"turno": 1, "texto": "borra mis datos"}).json()
    else:
        state = caller.call("borra mis datos")
    after = fresh(lead)
    assert (state["estado"], state["transcripcion"]) == ("consent_revoked", [])
    assert (after.raw, after.call_transcript, after.quote.total) == (lead.raw, [], lead.quote.total)
    assert "premium" not in str([*lead.calls.values(), *lead.snapshots.values("raw")])
    assert [granted for granted, _ in recording_consents(lead)] == [True, False]


def test_a_second_call_adds_to_the_first_and_turning_one_down_erases_nothing(lead, caller):
    caller.call("sí, acepto", "sí", "premium", "adiós")
    assert caller.call("ahora no puedo")["estado"] == "consent_revoked"
    assert "calidad" not in caller.call("sí, acepto", "sí")["dice"]
    caller.call("cuanto antes", "adiós")
    after = fresh(lead)
    assert (after.raw.calidad, after.raw.urgencia) == ("premium", "alta")
    assert [turn["text"] for turn in after.call_transcript].count("sí, acepto") == 2


def test_hanging_up_prices_what_was_said(lead, caller):
    caller.call("sí, acepto", "sí", "premium")
    assert caller.post("hang-up/").json()["estado"] == "partial"
    assert fresh(lead).quote.total > lead.quote.total


def test_an_abandoned_call_is_closed_and_priced_by_the_worker(lead, caller, monkeypatch):
    caller.call("sí, acepto", "sí", "premium")
    job = DBTaskResult.objects.get(task_path__endswith="close_abandoned_call")
    services.close_abandoned_call.call(*job.args_kwargs["args"])
    assert lead.calls.get().estado == "active"
    monkeypatch.setattr(timezone, "now", lambda: job.run_after)
    services.close_abandoned_call.call(*job.args_kwargs["args"])
    assert (lead.calls.get().estado, fresh(lead).raw.calidad) == ("partial", "premium")


def test_an_answer_long_after_the_cap_is_not_taken(lead, caller, monkeypatch):
    caller.call("sí, acepto", "sí")
    later(monkeypatch, minutes=9)
    assert caller.post("turns/", {"turno": 2, "texto": "premium"}).json()["estado"] == "partial"
    assert fresh(lead).raw.calidad is None


def test_calls_stop_at_their_limit_and_once_the_quote_is_sent(firm, caller):
    for _ in range(services.MAX_CALLS):
        assert caller.call("no")["estado"] == "consent_revoked"
    sent = submit(firm)
    Lead.objects.filter(pk=sent.pk).update(status=Lead.Status.SENT)
    assert [caller.post().status_code, Caller(sent).post().status_code] == [409, 409]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"turno": "0", "texto": "sí"}, "turno"),
        ({"turno": 0}, "texto"),
        ({"turno": 0, "texto": "a" * (MAX_ANSWER + 1)}, "texto"),
        ({"turno": 0, "texto": "s\0"}, "texto"),
    ],
)
def test_a_bad_turn_is_refused_by_its_field(caller, body, field):
    caller.call()
    response = caller.post("turns/", body)
    assert (response.status_code, response.json()["errors"][0]["path"]) == (400, field)


@pytest.mark.parametrize("path", ["", "turns/", "audio/", "hang-up/", "withdrawal/"])
def test_every_door_needs_the_token(lead, caller, path):
    assert caller.post(path, {"turno": 0, "texto": "sí"}).status_code == (409 if path else 201)
    lead.token = "x" * 32
    assert Caller(lead).post(path, {"turno": 0, "texto": "sí"}).status_code == 404


def test_without_the_speech_process_audio_is_refused_and_typing_goes_on(caller):
    caller.call()
    assert caller.speak(b"RIFF").json()["errors"][0]["code"] == "voz_no_disponible"
    assert caller.call("sí, acepto")["turno"] == 1


def test_only_the_consent_turn_is_heard_without_hotwords(caller, listen_with):
    listen_with(lambda recording, hotwords: hotwords)
    heard = []
    for answer in WHOLE_CALL:
        caller.call()
        heard.append(caller.speak(b"audio").json()["texto"])
        caller.call(answer)
    assert [bool(hotwords) for hotwords in heard] == [False] + [True] * (len(WHOLE_CALL) - 1)
    assert "porcelánico" in heard[-1]


def test_a_full_queue_refuses_at_once_and_dictation_cannot_fill_it(caller, listen_with):
    entered, release = threading.Semaphore(0), threading.Event()
    listen_with(lambda recording, hotwords: (entered.release(), release.wait(60), "hola")[-1])
    caller.call()
    with ThreadPoolExecutor(PLACES) as pool:
        waiting = [pool.submit(client.transcribe, b"audio", dictation=True)]
        assert entered.acquire(timeout=60)
        dictation = caller.client.post("/api/v1/firms/prueba/dictation/", b"audio", content_type="audio/wav")
        waiting += [pool.submit(client.transcribe, b"audio") for _ in range(PLACES - 1)]
        assert all(entered.acquire(timeout=60) for _ in range(PLACES - 1))
        refused = caller.speak(b"audio")
        release.set()
    assert (dictation.status_code, refused.status_code) == (429, 429)
    assert [job.result() for job in waiting] == ["hola"] * PLACES
    assert caller.speak(b"audio").json()["texto"] == "hola"


def test_a_recording_past_the_size_limit_is_refused(caller):
    caller.call()
    assert caller.speak(bytes(MAX_AUDIO_BYTES + 1)).status_code == 413
