"""Handing one plain-text letter to the mail server. Queuing and retrying are the caller's."""

import hashlib
import logging
import smtplib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import formataddr, parseaddr
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.template import Context, Engine

logger = logging.getLogger(__name__)
MAX_HEADER = 150
PERMANENT = 500
"""SMTP reply codes from here up mean that trying again is useless."""
_CAUSES = {
    smtplib.SMTPRecipientsRefused: "El servidor de correo no acepta esa dirección.",
    smtplib.SMTPAuthenticationError: "El servidor de correo no acepta el usuario o la contraseña de esta instalación.",
    smtplib.SMTPResponseException: "El servidor de correo ha rechazado el mensaje.",
    OSError: "No se ha podido conectar con el servidor de correo.",
    ValueError: "La dirección de correo no es válida.",
}


class NotSent(Exception):
    """A mail did not go. The message tells a person why, and holds no address."""


class ServerUnavailable(NotSent):
    """The mail server did not take the mail now, and it is worth trying again later."""


@dataclass(frozen=True)
class Letter:
    to: Sequence[str]
    subject: str
    template: str
    context: Mapping[str, Any]
    on_behalf_of: str = "Plano"
    reply_to: str = ""
    pdfs: Mapping[str, bytes] = field(default_factory=dict)


def header_text(text: str) -> str:
    """The text fit for a header: one line, with nothing that a mail reader would decode as an encoded word."""
    words = "".join(letter if letter.isprintable() else " " for letter in text).split()
    return " ".join(words).replace("=?", "= ?")[:MAX_HEADER]


def send_mail(letter: Letter, identity: str, on_accepted: Callable[[], object]) -> None:
    """SMTP cannot tell whether a message went if its answer is lost, so it may have to go again.

    Every try of one `identity` has the same Message-ID, by which a mailbox can drop the copy. `on_accepted` records
    the success the moment that it is known, before taking leave of the server.
    """
    if not settings.EMAIL_ENABLED:
        raise NotSent("Esta instalación no tiene correo configurado.")
    if not letter.to:
        raise NotSent("No hay ninguna dirección a la que escribir.")
    sender, connection = parseaddr(settings.DEFAULT_FROM_EMAIL)[1], get_connection()
    message = EmailMessage(
        header_text(letter.subject),
        Engine.get_default().get_template(letter.template).render(Context(dict(letter.context), autoescape=False)),
        formataddr((header_text(letter.on_behalf_of), sender)),
        letter.to,
        reply_to=[letter.reply_to] if letter.reply_to else None,
        attachments=[(name, content, "application/pdf") for name, content in letter.pdfs.items()],
        headers={"Message-ID": _message_id(identity, sender.rpartition("@")[2].encode("idna").decode())},
        connection=connection,
    )
    try:
        connection.open()
        message.send()
    except (OSError, ValueError) as error:
        # The server's own words often quote the address, so only the kind of error is logged.
        logger.warning("A mail from %s was not sent: %s", letter.template, type(error).__name__)
        cause = next(cause for kind, cause in _CAUSES.items() if isinstance(error, kind))
        raise (ServerUnavailable if _is_passing(error) else NotSent)(cause) from None
    else:
        on_accepted()
    finally:
        with suppress(OSError):
            connection.close()


def _message_id(identity: str, domain: str) -> str:
    return f"<{hashlib.sha256(f'{settings.PLANO_URL} {identity}'.encode()).hexdigest()[:32]}@{domain}>"


def _is_passing(error: Exception) -> bool:
    if isinstance(error, smtplib.SMTPAuthenticationError):
        # The fault is the installation's and not the letter's, so mending it should let everything out.
        return True
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return all(code < PERMANENT for code, _ in error.recipients.values())
    if isinstance(error, smtplib.SMTPResponseException):
        return error.smtp_code < PERMANENT
    return isinstance(error, OSError)
