"""The outbox. Every mail that Plano sends is a row that the panel can show, and a job that tries it for days.

An app words its own in a module named `letters`, with `@writes(kind)` on a function from the row to a `Letter`.
"""

import logging
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.module_loading import autodiscover_modules
from django_scopes import scope
from django_tasks import task

from plano.firms.models import Firm, Member
from plano.lib.mail import Letter, NotSent, ServerUnavailable, send_mail
from voice.leads.models import Lead
from voice.offers.models import Mail, SentVersion

logger = logging.getLogger(__name__)
Kind, Status = Mail.Kind, Mail.Status
Writer = Callable[[Mail], Letter]
FIRST_PAUSE, LONGEST_PAUSE, KEEP_TRYING = timedelta(seconds=15), timedelta(minutes=30), timedelta(days=5)
_writers: dict[str, Writer] = {}


class Needless(NotSent):
    """Something has happened since that leaves nothing to say, so nobody has to act on it."""


def writes(*kinds: str) -> Callable[[Writer], Writer]:
    def register(writer: Writer) -> Writer:
        _writers.update(dict.fromkeys(kinds, writer))
        return writer

    return register


def mail_client(version: SentVersion, kind: str, to: str, note: str = "") -> None:
    queue(version.firm, kind, lead=version.lead, version=version, to=to, note=note)


def notify_firm(lead: Lead, kind: str, version: SentVersion | None = None) -> None:
    queue(lead.firm, kind, lead=lead, version=version)


@transaction.atomic
def queue(firm: Firm | None, kind: str, *, lead: Lead | None = None, **fields: Any) -> None:
    """A message that is already waiting is not queued twice, and a lead is announced once."""
    if not settings.EMAIL_ENABLED:
        return
    if lead:
        Lead.objects.select_for_update(no_key=True).get(pk=lead.pk)
    alike = Mail._base_manager.filter(firm=firm, kind=kind, lead=lead, **fields)
    if not (alike if kind == Kind.NEW_LEAD else alike.filter(status=Status.QUEUED)).exists():
        _post(Mail(firm=firm, kind=kind, lead=lead, **fields))


def _post(mail: Mail) -> None:
    """Queues a mail, which stands in for the failed ones of its kind, whatever address they had."""
    same = {name: getattr(mail, name) for name in ("firm", "kind", "lead", "version", "about")}
    Mail._base_manager.filter(status=Status.FAILED, **same).update(dismissed=True)
    mail.save()
    deliver.enqueue(mail.pk)


@transaction.atomic
def resend(mail: Mail) -> None:
    """Sends a mail again at once, as a new message with its own days of retries."""
    if not settings.EMAIL_ENABLED:
        raise ValidationError("Esta instalación no envía correos.")
    if dismiss(mail):
        _post(
            Mail(**{name: getattr(mail, name) for name in ("firm", "kind", "lead", "version", "about", "to", "note")})
        )


def dismiss(mail: Mail) -> bool:
    """Whether it was still in trouble."""
    return bool(_call_off(Mail.objects.troubled().filter(pk=mail.pk), "Se dejó de intentar."))


def end_link(lead: Lead) -> None:
    """Any address that was written to may be the wrong one, so none gets the new link until someone types it again."""
    written = lead.mails.exclude(to="")
    _call_off(written.filter(status=Status.QUEUED), "El enlace se anuló antes de que saliera.")
    written.update(link_ended=True, dismissed=True)


def _call_off(mails: QuerySet[Mail], why: str) -> int:
    failed = mails.filter(status=Status.FAILED).update(dismissed=True)
    return failed + mails.filter(status=Status.QUEUED).update(status=Status.FAILED, dismissed=True, failure=why)


def client_address(lead: Lead) -> str:
    """Where the client was last written to or, failing that, their own. Never one that had a link that was ended."""
    written = list(lead.mails.exclude(to=""))
    if last := next((mail for mail in written if not (mail.link_ended or mail.status == Status.FAILED)), None):
        return last.to
    return "" if has_doubtful_address(lead) else lead.email


def has_doubtful_address(lead: Lead) -> bool:
    """The client's own address had a link that was ended, and nobody has typed it again since."""
    last = lead.mails.filter(to__iexact=lead.email).first() if lead.email else None
    return last is not None and last.link_ended


def addresses_of(firm: Firm) -> list[str]:
    """The firm's own address or, until it has one, its owners'."""
    if firm.email:
        return [firm.email]
    owners = firm.members.filter(role=Member.Role.OWNER).exclude(user__email="")
    return list(owners.values_list("user__email", flat=True))


@task()
def deliver(mail_id: int) -> None:
    """One try. Safe to repeat: a message that has gone, or whose lead was erased, is left alone."""
    waiting = Mail._base_manager.filter(pk=mail_id, status=Status.QUEUED)
    # One query, so that a mail which is still waiting is never paired with a link made after it was called off.
    if not (mail := waiting.select_related("firm", "lead__firm", "lead__quote", "version__firm").first()):
        return
    waiting.update(tries=mail.tries + 1, tried_at=timezone.now())
    autodiscover_modules("letters")
    try:
        with scope(firm=mail.firm):
            send_mail(_writers[mail.kind](mail), f"{mail.pk} {mail.queued_at.isoformat()}", lambda: _sent(mail))
    except ServerUnavailable as failure:
        _try_later(mail, waiting, str(failure))
    except NotSent as failure:
        waiting.update(status=Status.FAILED, failure=str(failure), dismissed=isinstance(failure, Needless))
    except Exception:
        # Most often the store that holds its PDF, which comes back like a mail server does.
        logger.exception("Mail %s could not be written", mail.pk)
        _try_later(mail, waiting, "Ha fallado al prepararlo.")


@transaction.atomic
def _sent(mail: Mail) -> None:
    # Its version first, which is the order in which an answer takes them.
    if mail.version and mail.kind in Mail.RECEIPTS:
        SentVersion.objects.filter(pk=mail.version.pk, withdrawn_at=mail.version.withdrawn_at).update(receipt_due=False)
    Mail._base_manager.filter(pk=mail.pk).update(status=Status.SENT, failure="")


@transaction.atomic
def _try_later(mail: Mail, waiting: QuerySet[Mail], failure: str) -> None:
    now = timezone.now()
    retry_at = now + min(FIRST_PAUSE * 2 ** min(mail.tries, 10), LONGEST_PAUSE)
    if now - mail.queued_at >= KEEP_TRYING:
        waiting.update(status=Status.FAILED, failure=failure)
    elif waiting.update(failure=failure, retry_at=retry_at):
        deliver.using(run_after=retry_at).enqueue(mail.pk)
