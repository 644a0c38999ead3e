"""A lead's calls. Each step holds the lead's row, so two requests for one turn cannot both count."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django_scopes import scope
from django_tasks import task

from plano.firms.models import Firm
from voice.call.models import Call
from voice.leads.consent import consent_wordings
from voice.leads.models import Consent, Lead
from voice.leads.orchestrator import erase_call, record_call, script_config
from voice.preferences.shapes import RawCallData
from voice.quotes.pricing import Toolkit
from voice.script import replies
from voice.script.blocks import build_script
from voice.script.consent import forbids_calls, withdraws
from voice.script.dialogue import Agent, hang_up, refuse, revoke
from voice.script.replay import reached_a_machine, replay
from voice.script.state import Dialogue, Estado
from voice.script.transcript import Turn

MAX_CALLS = 10
GRACE = timedelta(seconds=30)
"""For an answer that was being spoken or transcribed when the time ran out."""
WITHDRAWAL = "Retiro mi consentimiento"


class CallRefused(Exception):
    """The message is for the customer."""


def agent_of(firm: Firm, form: RawCallData) -> Agent:
    toolkit = Toolkit.of(firm)
    return Agent(build_script(script_config(firm), form), form, toolkit.lexicon, toolkit.book)


def may_call(lead: Lead) -> bool:
    """Once the firm has sent its quote, a change goes through the firm."""
    return lead.status == Lead.Status.NEW and lead.calls.count() < MAX_CALLS


def latest_call(lead: Lead) -> Call | None:
    """The last call in the browser, closed first if its time is up."""
    call = lead.calls.filter(retell_id="").last()
    if call and call.estado == Estado.ACTIVE and timezone.now() >= call.dialogue.deadline + GRACE:
        with _holding(lead):
            call.refresh_from_db()
            _advance(lead, call, hang_up(call.dialogue, replies.OUT_OF_TIME))
    return call


def start_call(lead: Lead) -> tuple[Call, bool]:
    """The call under way, or a new one, and whether it is new."""
    with _holding(lead):
        call = latest_call(lead)
        if call and call.estado == Estado.ACTIVE:
            return call, False
        if not may_call(lead):
            raise CallRefused("Esta solicitud ya no admite más llamadas. Habla directamente con la empresa.")
        call = Call(lead=lead)
        call.keep(agent_of(lead.firm, lead.raw).start(timezone.now(), follows=bool(lead.call_transcript)))
        close_abandoned_call.using(run_after=call.dialogue.deadline + GRACE).enqueue(lead.pk)
    return call, True


def take_turn(lead: Lead, turn: int, text: str) -> Call:
    """`turn` is how many answers came before. One that was already taken changes nothing, unless it withdraws."""

    def step(dialogue: Dialogue, now: datetime) -> Dialogue:
        agent = agent_of(lead.firm, lead.raw)
        if turn == dialogue.turn and dialogue.estado is Estado.ACTIVE:
            return agent.answer(dialogue, text, now)
        if dialogue.consented and withdraws(answer := agent.listen(text)):
            return refuse(dialogue, answer, now)
        if turn > dialogue.turn:
            raise CallRefused(f"La llamada va por el turno {dialogue.turn}, no por el {turn}.")
        return dialogue

    return _step(lead, step)


def end_call(lead: Lead) -> Call:
    return _step(lead, lambda dialogue, now: hang_up(dialogue))


def withdraw_consent(lead: Lead) -> Call:
    def step(dialogue: Dialogue, now: datetime) -> Dialogue:
        is_done = dialogue.estado is Estado.REVOKED and not lead.call_transcript
        return dialogue if is_done else revoke(dialogue, WITHDRAWAL, now)

    return _step(lead, step)


def import_call(lead: Lead, retell_id: str, turns: Sequence[Turn], at: datetime, *, finished: bool) -> None:
    """A call that was held by telephone. Safe to repeat."""
    with _holding(lead):
        if lead.calls.filter(retell_id=retell_id).exists() or reached_a_machine(agent_of(lead.firm, lead.raw), turns):
            return
        # A call's changes are to the job as it found it, so two cannot overlap.
        for other in lead.calls.filter(estado=Estado.ACTIVE):
            _advance(lead, other, hang_up(other.dialogue))
        agent = agent_of(lead.firm, lead.raw)
        call = Call(lead=lead, retell_id=retell_id, state=agent.start(at).to_wire())
        _advance(lead, call, replay(agent, turns, at, finished=finished, follows=bool(lead.call_transcript)))


def may_be_called(lead: Lead) -> bool:
    consent = lead.consents.filter(purpose=Consent.Purpose.CALL).last()
    return bool(consent and consent.granted)


def stop_calling(lead: Lead, answer: str, at: datetime) -> None:
    if may_be_called(lead):
        purpose = Consent.Purpose.CALL
        wording = consent_wordings(lead.firm)[purpose]
        lead.consents.create(purpose=purpose, granted=False, wording=wording, answer=answer, at=at)


@task()
def close_abandoned_call(lead_id: int) -> None:
    """A closed tab says no goodbye, and what it had gathered is still priced."""
    if lead := Lead._base_manager.select_related("firm", "quote").filter(pk=lead_id).first():
        with scope(firm=lead.firm):
            latest_call(lead)


@contextmanager
def _holding(lead: Lead) -> Iterator[None]:
    with transaction.atomic():
        lead.refresh_from_db(from_queryset=Lead.objects.select_for_update())
        yield


def _step(lead: Lead, step: Callable[[Dialogue, datetime], Dialogue]) -> Call:
    with _holding(lead):
        call = latest_call(lead)
        if call is None:
            raise CallRefused("La llamada no ha empezado.")
        _advance(lead, call, step(call.dialogue, timezone.now()))
    return call


def _advance(lead: Lead, call: Call, after: Dialogue) -> None:
    before, decision = call.dialogue, after.decision
    if after == before:
        return
    call.keep(after)
    if decision != before.decision:
        # With no decision left, the call ended while the yes was in doubt.
        granted, answer, at = (
            (decision.granted, decision.answer, decision.at) if decision else (False, "", timezone.now())
        )
        lead.consents.create(
            purpose=Consent.Purpose.RECORDING, granted=granted, wording=after.preamble, answer=answer, at=at
        )
    if after.estado in (Estado.COMPLETED, Estado.PARTIAL):
        earlier = [Turn(**turn) for turn in lead.call_transcript]
        record_call(lead, after.raw(lead.raw), [*earlier, *after.transcript])
    elif decision and after.withdrawn:
        if forbids_calls(agent_of(lead.firm, lead.raw).listen(decision.answer)):
            stop_calling(lead, decision.answer, decision.at)
        for other in lead.calls.exclude(estado=Estado.REVOKED):
            other.keep(revoke(other.dialogue, decision.answer, decision.at))
        erase_call(lead)
