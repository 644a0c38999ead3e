"""Plain-text mail. Call it from a job: a mail server can take its time."""

import logging
import smtplib
from collections.abc import Mapping, Sequence
from email.utils import formataddr, parseaddr
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage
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
    """Its text tells a person why, and holds no address."""


class ServerUnavailable(NotSent):
    """Worth trying again later."""


def header_text(text: str) -> str:
    """One line, with nothing that a mail reader would decode as an encoded word."""
    words = "".join(letter if letter.isprintable() else " " for letter in text).split()
    return " ".join(words).replace("=?", "= ?")[:MAX_HEADER]


def send_mail(
    to: Sequence[str],
    subject: str,
    template: str,
    context: Mapping[str, Any],
    *,
    on_behalf_of: str = "Plano",
    reply_to: str = "",
    pdfs: Mapping[str, bytes] | None = None,
) -> None:
    if not settings.EMAIL_ENABLED:
        raise NotSent("Esta instalación no tiene correo configurado.")
    if not to:
        raise NotSent("No hay ninguna dirección a la que escribir.")
    message = EmailMessage(
        header_text(subject),
        Engine.get_default().get_template(template).render(Context(dict(context), autoescape=False)),
        formataddr((header_text(on_behalf_of), parseaddr(settings.DEFAULT_FROM_EMAIL)[1])),
        to,
        reply_to=[reply_to] if reply_to else None,
        attachments=[(name, content, "application/pdf") for name, content in (pdfs or {}).items()],
    )
    try:
        message.send()
    except (OSError, ValueError) as error:
        # The server's own words often quote the address, so only the kind of error is logged.
        logger.warning("A mail from %s was not sent: %s", template, type(error).__name__)
        cause = next(cause for kind, cause in _CAUSES.items() if isinstance(error, kind))
        raise (ServerUnavailable if _is_passing(error) else NotSent)(cause) from None


def _is_passing(error: Exception) -> bool:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return all(code < PERMANENT for code, _ in error.recipients.values())
    if isinstance(error, smtplib.SMTPResponseException):
        return error.smtp_code < PERMANENT
    return isinstance(error, OSError)
