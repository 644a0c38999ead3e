"""Mail about a lead: a row that the panel can show, and a job that sends it."""

from collections.abc import Callable
from functools import partial

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django_scopes import scope
from django_tasks import task

from plano.firms.models import Firm, Member
from plano.lib.mail import NotSent, ServerUnavailable, send_mail
from plano.web.links import public_url
from voice.leads.models import Lead
from voice.offers.models import Mail, SentVersion

Kind = Mail.Kind
MAX_TRIES = 5


def mail_client(version: SentVersion, kind: str, to: str, note: str = "") -> None:
    _queue(version.lead, kind, version=version, to=to, note=note)


def notify_firm(lead: Lead, kind: str, version: SentVersion | None = None) -> None:
    _queue(lead, kind, version=version)


@transaction.atomic
def _queue(lead: Lead, kind: str, **fields: object) -> None:
    """A message that is already waiting is not queued twice, and a lead is announced once."""
    if not settings.EMAIL_ENABLED:
        return
    Lead.objects.select_for_update(no_key=True).get(pk=lead.pk)
    alike = lead.mails.filter(kind=kind, **fields)
    if not (alike if kind == Kind.NEW_LEAD else alike.filter(status=Mail.Status.QUEUED)).exists():
        deliver.enqueue(lead.mails.create(kind=kind, **fields).pk)


@task()
def deliver(mail_id: int) -> None:
    """Safe to repeat: a message that has gone, or whose lead was erased, is left alone."""
    waiting = Mail._base_manager.filter(pk=mail_id, status=Mail.Status.QUEUED)
    if not (mail := waiting.select_related("lead__firm", "lead__quote", "version").first()):
        return
    if mail.tries >= MAX_TRIES:
        waiting.update(status=Mail.Status.FAILED, failure="Ha fallado al prepararlo.")
        return
    waiting.update(tries=mail.tries + 1, tried_at=timezone.now())
    sent = partial(waiting.update, status=Mail.Status.SENT, failure="")
    send = partial(send_mail, identity=f"{mail.pk} {mail.queued_at.isoformat()}", on_accepted=sent)
    try:
        with scope(firm=mail.lead.firm):
            if mail.version and mail.to:
                _write_to_client(mail, mail.version, send)
            else:
                _write_to_firm(mail, send)
    except NotSent as failure:
        if isinstance(failure, ServerUnavailable) and mail.tries + 1 < MAX_TRIES:
            waiting.update(failure=str(failure))
            # The queue runs a job that raises again, after a pause.
            raise
        waiting.update(status=Mail.Status.FAILED, failure=str(failure))


def _write_to_client(mail: Mail, version: SentVersion, send: Callable[..., None]) -> None:
    if mail.kind == Kind.OFFER and version.replaced_at:
        raise NotSent("Otra versión la sustituyó antes de que saliera.")
    firm = mail.lead.firm
    with version.pdf.open() as pdf:
        pdfs = {f"{version.filename}.pdf": pdf.read()}
    send(
        [mail.to],
        f"{version}{' aceptado' if mail.kind == Kind.RECEIPT else ''}: {version.offer.title}",
        f"offers/mail/{mail.kind}.txt",
        {"version": version, "offer": version.agreed_offer, "note": mail.note},
        on_behalf_of=firm.name,
        reply_to=next(iter(addresses_of(firm)), ""),
        pdfs=pdfs,
    )


def _write_to_firm(mail: Mail, send: Callable[..., None]) -> None:
    lead, version = mail.lead, mail.version
    subjects: dict[str, str] = {
        Kind.NEW_LEAD: "Solicitud nueva",
        Kind.CHANGE: "Petición de cambios",
        Kind.ANSWER: f"Presupuesto {version and version.get_answer_display().lower()}",
    }
    send(
        addresses_of(lead.firm),
        f"{subjects[mail.kind]}: {lead.name}",
        f"offers/mail/{mail.kind}.txt",
        {"lead": lead, "version": version, "url": public_url("panel:lead", lead.pk)},
    )


def addresses_of(firm: Firm) -> list[str]:
    """The firm's own address or, until it has one, its owners'."""
    if firm.email:
        return [firm.email]
    owners = firm.members.filter(role=Member.Role.OWNER).exclude(user__email="")
    return list(owners.values_list("user__email", flat=True))
