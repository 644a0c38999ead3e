"""Asking for changes, and the firm's decision."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction

from voice.changes.models import ChangeRequest
from voice.changes.trials import ProposedStep, changes_of
from voice.leads.models import Lead
from voice.offers.mails import notify_firm
from voice.offers.models import Mail, SentVersion
from voice.quotes.editing import Editor, confirm_changes

MAX_PENDING = 10


@transaction.atomic
def ask(lead: Lead, text: str, version: SentVersion | None = None) -> None:
    """With the `version` that they are looking at, it is the client who asks. Asking twice counts once.

    Each side has its own limit, so the firm's trials never keep a client from asking.
    """
    Lead.objects.select_for_update(no_key=True).get(pk=lead.pk)
    own = lead.change_requests.filter(status=ChangeRequest.Status.PENDING, by_client=version is not None)
    pending = list(own.values_list("text", flat=True))
    if text in pending:
        return
    if len(pending) >= MAX_PENDING:
        raise ValidationError(f"Ya hay {MAX_PENDING} peticiones pendientes de respuesta.")
    lead.change_requests.create(firm=lead.firm, text=text, by_client=version is not None)
    if version:
        notify_firm(lead, Mail.Kind.CHANGE, version)


def take_steps(lead: Lead, editor: Editor, steps: Sequence[ProposedStep]) -> None:
    if not steps:
        raise ValidationError("Marca al menos un cambio.")
    confirm_changes(lead.quote, editor, "; ".join(step.label for step in steps), changes_of(steps))


@transaction.atomic
def confirm(request: ChangeRequest, lead: Lead, editor: Editor, steps: Sequence[ProposedStep]) -> None:
    """Confirms a client's request. With no steps, the firm has dealt with it by hand."""
    if steps:
        take_steps(lead, editor, steps)
    confirmed = [change.to_wire() for change in changes_of(steps)]
    _decide(request, editor.user, status=ChangeRequest.Status.CONFIRMED, confirmed=confirmed)


def decline(request: ChangeRequest, user: User) -> None:
    _decide(request, user, status=ChangeRequest.Status.DECLINED)


def _decide(request: ChangeRequest, user: User | None, **decision: object) -> None:
    pending = ChangeRequest.objects.filter(pk=request.pk, status=ChangeRequest.Status.PENDING)
    if not pending.update(decided_by=user, **decision):
        raise ValidationError("Esta petición ya está resuelta.")
