import email
import email.policy
import smtplib

import pytest
from django.contrib.auth.models import User
from django.core.mail import EmailMessage
from django.urls import reverse
from django_tasks_db.models import DBTaskResult

from plano.budget.money import euros
from plano.firms.models import Firm
from tests.offers.sent import answer, fresh, send
from voice.leads.models import Lead
from voice.leads.tasks import finish_lead
from voice.offers.mails import deliver, mail_client, notify_firm
from voice.offers.models import Mail
from voice.offers.sending import renew_link


def deliver_all(lead):
    for mail in lead.mails.order_by("pk"):
        deliver.call(mail.pk)


def failing(monkeypatch, error):
    def fail(message):
        raise error

    monkeypatch.setattr(EmailMessage, "send", fail)


def test_the_client_gets_the_link_and_the_pdf_once_however_often_it_is_asked_or_run(lead, smtp, settings):
    version = send(lead)
    for _ in range(2):
        mail_client(version, "offer", "cliente@example.com", "Como hablamos: «A & B»")
    deliver_all(lead)
    deliver_all(lead)
    [message] = smtp
    assert (message.to, message.reply_to) == (["cliente@example.com"], ["empresa@example.com"])
    assert f"{settings.PLANO_URL}/presupuesto/{version.token}/" in message.body
    assert "«A & B»" in message.body
    assert message.attachments[0].content.startswith(b"%PDF")
    mail = lead.mails.get()
    assert mail.status == "sent"
    assert DBTaskResult.objects.get(task_path=deliver.module_path).args_kwargs == {"args": [mail.pk], "kwargs": {}}


def test_a_new_lead_is_announced_once(lead, smtp):
    for _ in range(2):
        finish_lead.call(lead.pk)
        deliver_all(lead)
    [message] = smtp
    assert (message.to, message.subject) == (["empresa@example.com"], "Solicitud nueva: Cliente de Prueba")
    assert euros(lead.quote.total) in message.body


def test_a_firm_with_no_address_is_told_at_its_owners(firm, lead, owner, colleague, smtp):
    firm.email = ""
    firm.save()
    finish_lead.call(lead.pk)
    deliver_all(lead)
    assert smtp[0].to == [owner.email]


def test_an_acceptance_is_told_to_the_firm_and_confirmed_to_the_client(lead, smtp):
    version = answer(send(lead))
    deliver_all(lead)
    assert [message.to for message in smtp] == [["empresa@example.com"], ["cliente@example.com"]]
    assert all(euros(version.total) in message.body for message in smtp)


def test_with_no_mail_server_nothing_is_queued(lead):
    finish_lead.call(lead.pk)
    answer(send(lead))
    assert not lead.mails.exists()


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Ana\r\nBcc: otro@example.com", "Ana Bcc: otro@example.com"),
        ("Ana\u2028Núñez\x85\u202e", "Ana Núñez"),
        ("=?utf-8?q?Ana=0ABcc?=", "= ?utf-8?q?Ana=0ABcc?="),
    ],
)
def test_a_customers_text_stays_text_in_a_header(lead, smtp, name, shown):
    Lead.objects.filter(pk=lead.pk).update(name=name)
    finish_lead.call(lead.pk)
    deliver_all(lead)
    received = email.message_from_bytes(smtp[0].message().as_bytes(), policy=email.policy.default)
    assert (received["Subject"], received["Bcc"]) == (f"Solicitud nueva: {shown}", None)


def test_a_firms_name_is_never_a_second_sender(firm, lead, smtp, settings):
    firm.name = 'Núñez, "Obras" <otro@example.com>'
    firm.save()
    mail_client(send(lead), "offer", "cliente@example.com")
    deliver_all(lead)
    [sender] = email.message_from_bytes(smtp[0].message().as_bytes(), policy=email.policy.default)["From"].addresses
    assert (sender.display_name, sender.addr_spec) == (firm.name, settings.DEFAULT_FROM_EMAIL)


def test_a_refused_address_fails_at_once_and_stays_out_of_the_log(lead, smtp, monkeypatch, caplog):
    failing(monkeypatch, smtplib.SMTPRecipientsRefused({"cliente@example.com": (550, b"No such user")}))
    mail_client(send(lead), "offer", "cliente@example.com")
    deliver_all(lead)
    mail = lead.mails.get()
    assert (mail.status, mail.failure) == ("failed", "El servidor de correo no acepta esa dirección.")
    assert "cliente@" not in caplog.text


def test_a_version_replaced_while_its_mail_waits_is_not_mailed(lead, smtp):
    mail_client(send(lead), "offer", "cliente@example.com")
    send(fresh(lead))
    deliver_all(lead)
    assert (smtp, lead.mails.get().status) == ([], "failed")


def test_a_firm_with_no_address_at_all_has_a_lead_to_see_to_and_no_failed_mail(firm, lead, panel, smtp):
    Firm.objects.update(email="")
    User.objects.update(email="")
    notify_firm(fresh(lead), Mail.Kind.NEW_LEAD)
    deliver_all(lead)
    text = panel.get(reverse("sending:pipeline")).text
    assert (smtp, ">1 por atender" in text, "pon el correo de tu empresa" in text) == ([], True, True)


def test_the_firm_is_asked_to_correct_an_address_whose_link_it_ended(lead, panel, smtp):
    def is_asked():
        return "cuyo enlace anulaste" in panel.get(reverse("sending:send", args=[lead.pk])).text

    version = send(lead)
    mail_client(version, Mail.Kind.OFFER, lead.email)
    assert not is_asked()
    renew_link(fresh(lead))
    mail_client(version, Mail.Kind.OFFER, "la.buena@example.com")
    assert is_asked()
    Lead.objects.update(email="la.buena@example.com")
    assert not is_asked()
