"""A lead's «Enviar» tab: what would go out, and what became of what did."""

from functools import partial
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import FileResponse, Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST

from panel.documents import CONTENT_TYPES
from panel.documents import render as render_document
from panel.documents.pdf import write_pdf
from panel.leads.pages import editor_of, get_lead, refusals, render_lead
from panel.sending import whatsapp
from panel.sending.follow_ups import pending_changes, receipts_to_hand_over
from panel.sending.forms import MailForm, SendForm
from plano.firms.access import MemberRequest, member_required
from voice.changes.qualities import frozen_qualities
from voice.leads.models import Lead
from voice.leads.offers import offer_for
from voice.offers.agreements import offer_in_hand
from voice.offers.checks import at_starter_prices, faults_of, flagged_lines, gaps_of, unclaimed_tax_saving
from voice.offers.difference import difference
from voice.offers.history import baseline_among, compare
from voice.offers.mails import client_address, has_doubtful_address, mail_client
from voice.offers.models import Mail, SentVersion
from voice.offers.options import options_of
from voice.offers.sending import Sender, renew_link, send_version
from voice.quotes.budgets import logo_of
from voice.quotes.review import still_unpriced

RECENT_MAILS = 10


@member_required
def send(request: MemberRequest, pk: int) -> HttpResponse:
    lead = get_lead(pk)
    if request.method != "POST":
        return _page(request, lead)
    form = SendForm(request.POST)
    if not form.is_valid():
        return _page(request, lead, form=form)
    data = form.cleaned_data
    sender = Sender(request.user, editor_of(request).revision, data["last_version"], data["to"], data["note"])
    with refusals(request):
        qualities = frozen_qualities(lead.quote) if data["qualities"] else None
        version = send_version(lead, sender, partial(write_pdf, logo=logo_of(lead.firm)), qualities)
        if data["to"] and settings.EMAIL_ENABLED:
            messages.success(request, f"{version}: el correo está en camino.")
        else:
            messages.success(request, f"{version} listo. Pásale el enlace al cliente.")
    return redirect("sending:send", pk)


@member_required
@require_POST
def mail(request: MemberRequest, pk: int) -> HttpResponse:
    """Mails the current version, again or for the first time."""
    lead = get_lead(pk)
    version = get_object_or_404(lead.versions, replaced_at=None)
    form = MailForm(request.POST, prefix="again")
    if not form.is_valid():
        return _page(request, lead, mail_form=form)
    if version.is_open:
        mail_client(version, Mail.Kind.OFFER, form.cleaned_data["to"], form.cleaned_data["note"])
    else:
        messages.error(request, "Esta versión ha caducado o ya tiene respuesta, así que no se ha enviado.")
    return redirect("sending:send", pk)


@member_required
def mail_states(request: MemberRequest, pk: int) -> HttpResponse:
    """The state of a lead's mails, which its page polls while one is waiting."""
    lead = get_lead(pk)
    context = {"lead": lead, "version": lead.versions.first(), **_mails(lead)}
    return render(request, "panel/sending/mail_states.html", context)


@member_required
@require_POST
def renew(request: MemberRequest, pk: int) -> HttpResponse:
    renew_link(get_lead(pk))
    messages.success(request, "Los enlaces anteriores ya no funcionan. Pásale el nuevo al cliente.")
    return redirect("sending:send", pk)


@member_required
def document(request: MemberRequest, pk: int, number: int, format: str) -> HttpResponseBase:
    """Downloads a sent version. The PDF is the one that was sent; the exports count the options that were accepted."""
    version = get_object_or_404(SentVersion, lead=pk, version=number)
    filename = f"{version.filename}.{format}"
    if format == "pdf":
        return FileResponse(version.pdf.open(), filename=filename)
    if format not in CONTENT_TYPES:
        raise Http404
    headers = {"Content-Disposition": content_disposition_header(True, filename)}
    return HttpResponse(render_document(version.agreed_offer, format), CONTENT_TYPES[format], headers=headers)


def _page(
    request: MemberRequest, lead: Lead, form: SendForm | None = None, mail_form: MailForm | None = None
) -> HttpResponse:
    versions = list(lead.versions.select_related("sent_by", "witness"))
    current, draft = next(iter(versions), None), offer_for(lead)
    if any(version.answer_unread for version in versions):
        lead.versions.filter(pk__in=[v.pk for v in versions if v.answer_unread]).update(answer_unread=False)
    conceptos = list(lead.quote.conceptos.all())
    new_logo = current is not None and current.logo != (lead.firm.logo.name or "")
    initial = {
        "to": client_address(lead),
        "qualities": current.qualities is not None if current else True,
        "last_version": current.version if current else 0,
    }
    return render_lead(
        request,
        lead,
        "panel/sending/send.html",
        draft=offer_in_hand(lead),
        current=current,
        versions=versions,
        withdrawn=next(
            (each for each in versions if each.withdrawn_at and (each == current or each.answer_unread)), None
        ),
        is_outdated=current is None or new_logo or bool(difference(current.offer, draft)),
        new_logo=new_logo,
        comparison=compare(baseline_among(versions), draft),
        sent_comparison=current and compare(baseline_among(versions[1:]), current.offer),
        pending_changes=pending_changes().filter(lead=lead).exists(),
        faults=faults_of(draft),
        tax_saving=unclaimed_tax_saving(draft.budget),
        gaps=gaps_of(draft, lead.address, still_unpriced(lead.quote.preferences, conceptos)),
        flagged=flagged_lines(conceptos),
        starter_priced=at_starter_prices(draft.budget, conceptos),
        receipts=receipts_to_hand_over().filter(lead=lead),
        options=current and [(each, each.is_among(current.picks)) for each in options_of(current.offer.budget)],
        form=form or SendForm(initial=initial),
        mail_form=mail_form or MailForm(initial=initial, prefix="again"),
        **_mails(lead),
        address=initial["to"],
        doubtful_address=has_doubtful_address(lead),
        mail_enabled=settings.EMAIL_ENABLED,
        whatsapp=current and whatsapp.offer_link(current),
    )


def _mails(lead: Lead) -> dict[str, Any]:
    """A lead's mails to the client, and any notice to the firm that did not arrive."""
    mails = [mail for mail in lead.mails.select_related("version") if mail.to or mail.is_troubled]
    shown = [mail for at, mail in enumerate(mails) if at < RECENT_MAILS or mail.is_troubled]
    return {"mails": shown, "is_mailing": any(mail.status == Mail.Status.QUEUED for mail in shown)}
