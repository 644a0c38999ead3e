"""What a worker's death, or a line that drops, does to a mail. Against a small SMTP server on loopback."""

import email
import smtplib
import socketserver
import threading

import pytest

from tests.offers.sent import send
from tests.servers import HOST
from voice.offers.mails import deliver, mail_client


class Conversation(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 listo\r\n")
        for line in self.rfile:
            verb = line[:4].upper()
            if verb == b"DATA":
                self.wfile.write(b"354 sigue\r\n")
                self.server.received.append(email.message_from_bytes(b"".join(iter(self.rfile.readline, b".\r\n"))))
            if verb == self.server.hangs_up_after:
                return
            self.wfile.write(b"250 vale\r\n")


@pytest.fixture
def server(settings):
    with socketserver.ThreadingTCPServer((HOST, 0), Conversation) as smtp:
        smtp.received, smtp.hangs_up_after, smtp.daemon_threads = [], None, True
        settings.EMAIL_ENABLED, settings.EMAIL_BACKEND = True, "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = smtp.server_address
        threading.Thread(target=smtp.serve_forever, args=[0.01], daemon=True).start()
        yield smtp
        smtp.shutdown()


@pytest.fixture
def mail(lead, server):
    mail_client(send(lead), "offer", "cliente@example.com")
    return lead.mails.get()


def test_a_worker_that_dies_once_the_server_has_accepted_does_not_send_again(mail, server, monkeypatch):
    def die(connection):
        raise SystemExit

    monkeypatch.setattr(smtplib.SMTP, "quit", die)
    with pytest.raises(SystemExit):
        deliver.call(mail.pk)
    deliver.call(mail.pk)
    assert len(server.received) == 1


def test_a_server_that_accepts_and_leaves_without_a_goodbye_has_the_mail(mail, server):
    server.hangs_up_after = b"QUIT"
    deliver.call(mail.pk)
    assert (mail.lead.mails.get().status, len(server.received)) == ("sent", 1)


def test_a_mail_whose_answer_was_lost_goes_again_as_the_same_message(mail, server):
    server.hangs_up_after = b"DATA"
    deliver.call(mail.pk)
    server.hangs_up_after = None
    deliver.call(mail.pk)
    mail_client(mail.version, "offer", mail.to)
    deliver.call(mail.lead.mails.first().pk)
    first, again, asked_for_anew = (message["Message-ID"] for message in server.received)
    assert first == again != asked_for_anew
