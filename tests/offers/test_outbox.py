"""What was queued happens, or someone sees that it did not; and an ended link reaches nobody."""

import smtplib
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.urls import reverse
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from panel.team.services import invite
from plano.ops.jobs import run_pending
from tests.offers.sent import answer, days_pass, send
from tests.offers.test_mail import failing
from tests.offers.test_page import reply, url
from tests.offers.test_panel import press_send
from voice.offers.chores import forget_old_mail
from voice.offers.mails import mail_client, notify_firm, queue
from voice.offers.models import Mail, SentVersion
from voice.offers.sending import renew_link

PIPELINE = reverse("sending:pipeline")
WRONG = "cliente@example.com"


@pytest.fixture(autouse=True)
def quiet_start(lead):
    DBTaskResult.objects.all().delete()


@pytest.fixture
def wait(monkeypatch):
    """Moves the clock on."""

    def move(**span):
        later = timezone.now() + timedelta(**span)
        monkeypatch.setattr(timezone, "now", lambda: later)

    return move


@pytest.fixture(params=["offer", "receipt", "new_lead", "invitation", "password", "retention"])
def mail(request, client, firm, lead, owner, smtp):
    """One of each origin, waiting."""
    {
        "offer": lambda: mail_client(send(lead), "offer", WRONG),
        "receipt": lambda: answer(send(lead)),
        "new_lead": lambda: notify_firm(lead, "new_lead"),
        "invitation": lambda: invite(firm, "nueva@example.com"),
        "password": lambda: client.post(reverse("team:reset"), {"email": owner.email}),
        "retention": lambda: queue(firm, "retention", about="2099-01-01"),
    }[request.param]()
    Mail.objects.exclude(kind=request.param).delete()
    return Mail.objects.get()


def test_mail_outlasts_days_of_an_outage_and_shows_meanwhile(mail, panel, smtp, wait):
    with pytest.MonkeyPatch.context() as outage:
        failing(outage, ConnectionRefusedError())
        for _ in range(8):
            run_pending()
            wait(hours=12)
        run_pending()
        assert "No se ha podido conectar con el servidor de correo. Se sigue intentando" in panel.get(PIPELINE).text
    wait(minutes=31)
    run_pending()
    assert (len(smtp), Mail.objects.get().status) == (1, "sent")
    assert "Correos que no han salido" not in panel.get(PIPELINE).text


def test_a_failure_shows_until_it_is_resent_once(mail, panel, smtp):
    with pytest.MonkeyPatch.context() as outage:
        failing(outage, smtplib.SMTPDataError(554, b"No"))
        run_pending()
    assert all(words in panel.get(PIPELINE).text for words in ("ha rechazado el mensaje", "Reenviar"))
    for _ in range(2):
        panel.post(reverse("sending:resend", args=[mail.pk]))
        run_pending()
    assert (len(smtp), Mail.objects.troubled().count()) == (1, 0)


def test_it_is_given_up_after_five_days_and_can_be_dismissed(panel, lead, smtp, wait, monkeypatch):
    failing(monkeypatch, smtplib.SMTPAuthenticationError(535, b"No"))
    mail_client(send(lead), "offer", WRONG)
    states = []
    for _ in range(6):
        run_pending()
        states.append(lead.mails.get().status)
        wait(days=1)
    assert states == ["queued"] * 5 + ["failed"]
    assert "1 por atender" in panel.get(PIPELINE).text
    panel.post(reverse("sending:dismiss", args=[lead.mails.get().pk]))
    assert "por atender</a>" not in panel.get(PIPELINE).text


def test_a_mail_whose_pdf_cannot_be_read_waits_for_it(lead, smtp, wait, stored_pdfs):
    mail_client(send(lead), "offer", WRONG)
    [pdf] = stored_pdfs()
    away = pdf.rename(pdf.with_suffix(".away"))
    run_pending()
    assert Mail.objects.troubled().get().failure == "Ha fallado al prepararlo."
    away.rename(pdf)
    wait(minutes=1)
    run_pending()
    assert len(smtp) == 1


def test_a_version_is_not_sent_unless_its_mail_is_queued(panel, lead, smtp, monkeypatch):
    def fail(mail):
        raise ConnectionError

    monkeypatch.setattr("voice.offers.mails._post", fail)
    with pytest.raises(ConnectionError):
        press_send(panel, lead, to=WRONG)
    assert not lead.versions.exists()


def test_a_stopped_worker_is_shown_as_such_and_never_as_an_unopened_offer(panel, lead, smtp, wait):
    assert "Correo en cola" in press_send(panel, lead, to=WRONG).text
    wait(minutes=2)
    for address in (reverse("sending:send", args=[lead.pk]), PIPELINE):
        text = panel.get(address).text
        assert ("está parado" in text, "Sin abrir" in text, "1 por atender" in text) == (True, False, True)
    run_pending()
    assert lead.versions.get().state == "Sin abrir"


def test_an_expired_offer_or_invitation_is_not_mailed(panel, firm, lead, smtp, wait):
    version = send(lead)
    mail_client(version, "offer", WRONG)
    invite(firm, "nueva@example.com")
    days_pass(version, 25)
    wait(days=8)
    run_pending()
    assert smtp == []
    assert "caducó antes de que saliera" in panel.get(PIPELINE).text


def test_a_failed_receipt_is_to_be_handed_over(panel, lead, smtp, monkeypatch):
    failing(monkeypatch, smtplib.SMTPRecipientsRefused({WRONG: (550, b"No")}))
    answer(send(lead))
    run_pending()
    text = panel.get(reverse("sending:send", args=[lead.pk])).text
    assert all(words in text for words in ("Justificante de la aceptación", "Entrégale al cliente el justificante"))


def test_staff_with_no_firm_get_their_link_and_its_row_is_forgotten(client, smtp, wait):
    User.objects.create_user("personal", "personal@example.com", "clave")
    client.post(reverse("team:reset"), {"email": "personal@example.com"})
    run_pending()
    assert (smtp[0].to, Mail.objects.count()) == (["personal@example.com"], 0)
    wait(days=61)
    forget_old_mail.call()
    assert not Mail._base_manager.exists()


@pytest.mark.parametrize("went", [True, False], ids=["sent", "queued"])
def test_a_new_link_never_reaches_the_old_address(client, panel, lead, smtp, went):
    mail_client(send(lead), "offer", WRONG.upper())
    if went:
        run_pending()
    renew_link(lead)
    panel.post(reverse("sending:resend", args=[lead.mails.get().pk]))
    version, tab = lead.versions.get(), panel.get(reverse("sending:send", args=[lead.pk]))
    assert tab.context["form"].initial["to"] == client.get(url(version)).context["form"].initial["email"] == ""
    reply(client, version)
    run_pending()
    assert version.is_accepted
    assert [message.to for message in smtp if version.token in message.body] == []
    assert "Entrégale al cliente el justificante" in panel.get(reverse("sending:send", args=[lead.pk])).text


def test_a_waiting_receipt_is_called_off_with_its_link(lead, smtp):
    answer(send(lead))
    renew_link(lead)
    run_pending()
    assert [message.to for message in smtp] == [["empresa@example.com"]]


def test_the_receipt_follows_the_address_that_the_firm_corrected(lead, smtp):
    mail_client(send(lead), "offer", WRONG)
    renew_link(lead)
    mail_client(lead.versions.get(), "offer", "bien@example.com")
    answer(lead.versions.get())
    assert lead.mails.get(kind="receipt").to == "bien@example.com"


def test_an_answer_under_way_when_its_link_is_ended_records_nothing(lead, smtp):
    opened = send(lead)
    renew_link(lead)
    with pytest.raises(SentVersion.DoesNotExist):
        answer(opened)
    assert not lead.mails.exists()
