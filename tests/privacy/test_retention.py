from datetime import date, datetime, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from panel.privacy import retention
from panel.privacy.chores import apply_retention_periods
from panel.privacy.erasure import erase_leads
from panel.privacy.models import Erasure, Expiry, KeptContract
from plano.firms.models import Firm
from plano.ops.jobs import run_pending
from plano.ops.models import Chore
from plano.ops.schedule import queue_due_chores
from tests.call.caller import Caller
from tests.cast import submit
from tests.offers.sent import answer, change, send, set_terms
from tests.privacy.customer import post
from voice.changes.requests import ask
from voice.leads.models import Lead

YEAR = 366


@pytest.fixture
def days_pass(monkeypatch):
    """Moves the clock on, for the models' defaults too, and then lets the worker do its round."""
    clock = {"ahead": timedelta()}

    class Later(datetime):
        @classmethod
        def now(cls, tz=None):
            # In local time, so that a change of the clocks on the way does not land on another day.
            return (datetime.now(timezone.get_default_timezone()) + clock["ahead"]).astimezone(tz)

    monkeypatch.setattr("django.utils.timezone.datetime", Later)

    def move(*spans):
        for days in spans:
            clock["ahead"] += timedelta(days=days)
            apply_retention_periods.call()
            run_pending()

    return move


def test_the_worker_knows_the_chore(db):
    queue_due_chores()
    assert Chore.objects.filter(name=apply_retention_periods.module_path).exists()


def test_a_warning_is_always_at_least_thirty_days_and_ends_on_a_first():
    for today in (date(2027, 12, 1) + timedelta(days=n) for n in range(400)):
        day = retention.next_erasure_day(today)
        assert day.day == 1
        assert 30 <= (day - today).days <= 60


def test_an_idle_lead_is_announced_once_and_erased_when_its_period_ends(lead, days_pass, settings, mailoutbox, panel):
    days_pass(2 * YEAR - 65)
    assert not Expiry.objects.exists()
    settings.EMAIL_ENABLED = True
    while not Expiry.objects.exists():
        days_pass(5)
    due_on = Expiry.objects.get().due_on
    assert 730 <= (due_on - timezone.localdate(lead.created_at)).days <= 763
    days_pass(0, (due_on - timezone.localdate()).days - 1)
    assert Lead.objects.exists()
    assert [mail.to for mail in mailoutbox] == [["empresa@example.com"]]
    days_pass(1, 0)
    assert not Lead.objects.exists()
    assert list(Erasure.objects.values_list("reason", "leads")) == [("retention", [lead.pk])]


def test_a_shorter_period_erases_nothing_without_its_warning(lead, days_pass, other_firm):
    theirs = submit(other_firm)
    days_pass(YEAR)
    Firm.objects.filter(pk=lead.firm_id).update(retention_months=6)
    days_pass(0, 29)
    assert Lead.objects.exists()
    days_pass(32)
    assert list(Lead._base_manager.all()) == [theirs]


def test_any_sign_of_life_after_the_warning_saves_a_lead(firm, vocabulary, days_pass, owner):
    signs = [
        change,
        send,
        lambda lead: ask(lead, "Sin isla"),
        lambda lead: Caller(lead).call(),
        lambda lead: retention.keep_lead(lead, owner),
        lambda lead: Lead.objects.filter(pk=lead.pk).update(status=Lead.Status.WON),
    ]
    _, *revived = [submit(firm) for _ in range(len(signs) + 1)]
    days_pass(3 * YEAR)
    assert Expiry.objects.count() == len(signs) + 1
    for sign, lead in zip(signs, revived, strict=True):
        sign(lead)
    days_pass(61)
    assert list(Lead.objects.order_by("pk")) == revived
    assert not Expiry.objects.exists()


def test_an_offer_still_valid_or_work_still_to_come_is_not_idle(firm, vocabulary, days_pass):
    Firm.objects.update(retention_months=6)
    offered, planned, _ = submit(firm), submit(firm), submit(firm)
    set_terms(offered, validity_days=365)
    send(offered)
    set_terms(planned, starts_on=timezone.localdate() + timedelta(days=400))
    days_pass(290, 61)
    assert list(Lead.objects.all()) == [planned, offered]


def test_a_won_job_stays_whole_for_six_years_and_then_its_contract_ends_too(lead, days_pass, media):
    answer(send(lead))
    days_pass(5 * YEAR, 300)
    assert Lead.objects.exists()
    days_pass(150, 61)
    assert not Lead.objects.exists()
    days_pass(YEAR)
    assert not KeptContract.objects.exists()
    assert list(media.glob("offers/*")) == []


def test_a_contract_is_kept_through_its_last_day(lead, firm, days_pass, media):
    answer(send(lead))
    (contract,) = erase_leads(firm, [lead.pk], Erasure.Reason.REQUEST)
    days_pass((contract.keep_until - timezone.localdate()).days - 1)
    assert (KeptContract.objects.count(), len(list(media.glob("offers/*")))) == (1, 1)
    days_pass(3)
    assert (KeptContract.objects.count(), len(list(media.glob("offers/*")))) == (0, 0)


def test_a_backlog_goes_in_batches(firm, vocabulary, days_pass, monkeypatch):
    monkeypatch.setattr(retention, "BATCH", 2)
    for _ in range(5):
        submit(firm)
    days_pass(3 * YEAR, 61)
    assert [len(erasure.leads) for erasure in Erasure.objects.all()] == [1, 2, 2]


def test_the_owner_sets_the_period_and_the_notice_states_it(lead, panel, client):
    Expiry.objects.create(firm=lead.firm, lead=lead, due_on=retention.next_erasure_day(timezone.localdate()))
    assert "Se borra el 01/" in panel.get(reverse("privacy:home")).text
    assert "se borrarán solicitudes antiguas" in panel.get(reverse("panel:leads")).text
    assert "Conservación: dos años" in client.get("/r/prueba/").text
    assert panel.post(reverse("privacy:period"), {"retention_months": 0}).status_code == 200
    post(panel, "privacy:period", retention_months=60)
    assert "Conservación: cinco años" in client.get("/r/prueba/").text
    assert not Expiry.objects.exists()
