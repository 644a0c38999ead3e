"""Rows as the first release left them, with the newer columns at their defaults, go through the data migration."""

from datetime import timedelta
from importlib import import_module

from django.apps import apps
from django.utils import timezone

from tests.cast import submit
from tests.offers.sent import answer, change, fresh, send
from voice.leads.models import Lead
from voice.offers.agreements import agreement_of
from voice.offers.mails import deliver
from voice.offers.models import Mail, SentVersion


def upgrade():
    Mail.objects.update(firm=None)
    import_module("voice.offers.migrations.0003_fill_agreements_and_outbox").fill(apps, None)


def old_mail(version, status, kind="offer", **fields):
    fields["failure"] = "No se ha podido conectar." if status == "failed" else ""
    return Mail.objects.create(
        firm=version.firm, lead=version.lead, version=version, kind=kind, status=status, to="a@example.com", **fields
    )


def test_mail_that_was_waiting_is_its_firms_and_goes(lead, smtp):
    version = send(lead)
    mail = old_mail(version, "queued")
    upgrade()
    deliver.call(mail.pk)
    assert Mail.objects.values_list("firm", "status").get(pk=mail.pk) == (lead.firm_id, "sent")
    assert [version.url in message.body for message in smtp] == [True]


def test_only_a_failure_that_can_still_be_mended_is_shown(lead):
    replaced, current, resent = send(lead), send(lead), send(submit(lead.firm))
    news = old_mail(current, "failed")
    old_mail(replaced, "failed")
    old_mail(current, "failed", "change", queued_at=timezone.now() - timedelta(days=31))
    old_mail(resent, "failed")
    old_mail(resent, "sent")
    upgrade()
    assert list(Mail.objects.troubled()) == [news]


def test_a_job_won_by_hand_is_agreed_on_its_last_version(lead):
    send(lead)
    change(lead)
    last, unanswered = send(lead), send(submit(lead.firm))
    Lead.objects.filter(pk=lead.pk).update(status="won")
    change(lead, "Espejo")
    upgrade()
    agreement = agreement_of(fresh(lead))
    assert (agreement.version, agreement.version.amount, agreement.pending.amount) == (last, last.total, 12_100)
    assert agreement_of(fresh(unanswered.lead)) is None


def test_an_acceptance_stands_and_its_options_are_ticked_in_the_version_after_it(lead):
    option = change(lead, "Toldo", opcional=True)
    accepted, later = answer(send(lead), picks=[option]), send(lead)
    SentVersion.objects.update(receipt_due=False, ticked=None)
    upgrade()
    later.refresh_from_db()
    agreed = agreement_of(fresh(lead)).version
    assert (agreed, agreed.receipt_due, later.ticked, later.won_at) == (accepted, True, [option], None)
