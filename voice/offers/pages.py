"""The client's private page. It is drawn from the frozen offer alone, which holds no cost and no aviso."""

import re
from collections.abc import Sequence
from io import BytesIO
from typing import Any

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from plano.budget.tax import rate_change
from voice.offers import documents
from voice.offers.access import clients_version
from voice.offers.answers import REPLACED, TOO_LATE, keep_ticks, mark_seen, record_answer, withdraw, withdrawable
from voice.offers.forms import OfferAnswerForm, SignedForm
from voice.offers.history import baseline_of, compare, with_picks
from voice.offers.mails import client_address
from voice.offers.models import SentVersion
from voice.offers.options import options_of, picked_keys
from voice.offers.outline import outline_of, payment_account, tax_label, terms_of
from voice.offers.withdrawal import notice_of
from voice.quotes.offer import Offer

# Link previews run no script, and so never report a visit. These do run it.
_ROBOT = re.compile(r"bot[/\-]|crawler|spider|preview|externalhit|^WhatsApp/", re.IGNORECASE)
FEW_LINES = 8
_UNLISTED = {"X-Robots-Tag": "noindex"}


@never_cache
def page(request: HttpRequest, token: str) -> HttpResponse:
    with clients_version(token) as version:
        if request.method == "POST":
            return _respond(request, version)
        if token != version.token:
            messages.info(request, "Tu enlace era de una versión anterior. Esta es la más reciente.")
            return redirect("offers:page", version.token)
        return _render(request, version, OfferAnswerForm(initial={"email": client_address(version.lead)}))


def _respond(request: HttpRequest, version: SentVersion) -> HttpResponse:
    picks = _keep_ticks(request, version)
    if not _is_about(request, version):
        messages.warning(request, REPLACED)
        return redirect("offers:page", version.token)
    if "answer" not in request.POST:
        form = OfferAnswerForm(initial=request.POST.dict())
        if "refusing" in request.POST and version.is_open:
            context = {**_figures(version, picks), **_agreement(version), "form": form, "picks": picks}
            return render(request, "offers/refusal.html", context)
        return _render(request, version, form, picks)
    form = OfferAnswerForm(request.POST)
    if form.is_valid():
        try:
            record_answer(version, form.reply(picks, _member(request, version)))
        except ValidationError as refusal:
            form.add_error(None, refusal)
            version = version.lead.versions.get(pk=version.pk, token=version.token)
            if version.is_open:
                return _render(request, version, form, picks)
            if version.answer != form.cleaned_data["answer"]:
                messages.warning(request, refusal.message)
        return redirect("offers:page", version.token)
    return _render(request, version, form, picks)


def _render(
    request: HttpRequest, version: SentVersion, form: OfferAnswerForm, picks: Sequence[str] | None = None
) -> HttpResponse:
    baseline = baseline_of(version)
    if not version.is_open:
        picks = version.picks
    elif picks is None:
        picks = _ticks(request, version)
    listed = _listed(version)
    outline = outline_of(listed)
    context = {
        **_figures(version, picks),
        **_agreement(version),
        "withdrawal": notice_of(version.offer),
        "form": form,
        "is_preview": _member(request, version) is not None,
        "comparison": compare(baseline, version.offer),
        "outline": outline,
        "photos": version.photos(),
        "unfolded": len(outline.lines) <= FEW_LINES,
        "options": [
            (option, option.is_among(picks), line)
            for option, line in zip(options_of(listed.budget), outline.optional.lines, strict=True)
        ],
        "terms": {name: text for name, text in terms_of(version.offer).items() if name != "Impuestos"},
    }
    return render(request, "offers/page.html", context)


def _listed(version: SentVersion) -> Offer:
    """Options move up among the works only once there is nothing left to tick."""
    return version.agreed_offer if version.was_agreed and not version.is_open else version.offer


def _agreement(version: SentVersion) -> dict[str, Any]:
    lead = version.lead
    agreement, withdrawn = (
        SentVersion.objects.agreed(lead=lead).first(),
        lead.versions.exclude(withdrawn_at=None).first(),
    )
    return {
        "agreement": agreement,
        "withdrawn": None if agreement and withdrawn and agreement.version > withdrawn.version else withdrawn,
        "last_day": max(filter(None, (each.last_day_to_withdraw for each in withdrawable(version.lead))), default=None),
    }


def _ticks(request: HttpRequest, version: SentVersion) -> Sequence[str]:
    ticked = version.picks if version.ticked is None else version.ticked
    return request.session.get(f"ticked {version.lead_id}", ticked) if _member(request, version) else ticked


def _keep_ticks(request: HttpRequest, version: SentVersion) -> list[str]:
    """A member who tries the options out must not tick them for the client, so theirs stay in their session."""
    picks = picked_keys(version.offer.budget, request.POST.getlist("picks"))
    if _member(request, version):
        request.session[f"ticked {version.lead_id}"] = picks
    else:
        keep_ticks(version, picks)
    return picks


def _figures(version: SentVersion, picks: Sequence[str]) -> dict[str, Any]:
    offer = with_picks(version.offer, picks)
    listed = _listed(version)
    outline, discount = outline_of(listed), outline_of(offer).discount
    return {
        "firm": version.firm,
        "version": version,
        "offer": offer,
        "works": outline.works,
        "rounding": outline.rounding,
        "picked": offer.budget.undiscounted - listed.budget.undiscounted,
        "discount": discount,
        "account": payment_account(offer),
        "rate_change": rate_change(listed.budget.impuesto, offer.budget.impuesto),
        "tax_label": tax_label(offer.budget),
    }


@never_cache
@require_POST
def figures(request: HttpRequest, token: str) -> HttpResponse:
    """The parts of the page that follow the picks."""
    with clients_version(token) as version:
        picks = _keep_ticks(request, version)
        if not (_is_about(request, version) and version.is_open):
            return HttpResponse(status=409)
        return render(request, "offers/figures.html", _figures(version, picks))


@require_POST
def seen(request: HttpRequest, token: str) -> HttpResponse:
    with clients_version(token) as version:
        is_robot = _ROBOT.search(request.headers.get("User-Agent", ""))
        if token == version.token and not (version.seen_at or is_robot or _member(request, version)):
            mark_seen(version)
    return HttpResponse(status=204)


@never_cache
def withdrawal(request: HttpRequest, token: str) -> HttpResponse:
    """The confirming step of «Desistir del contrato aquí»."""
    with clients_version(token) as version:
        lead, versions = version.lead, withdrawable(version.lead)
        if not versions:
            if not _agreement(version)["withdrawn"]:
                messages.warning(request, TOO_LATE)
            return redirect("offers:page", version.token)
        initial = {"name": versions[-1].answered_by, "email": client_address(lead)}
        form = SignedForm(request.POST if request.method == "POST" else None, initial=initial)
        if form.is_valid():
            try:
                withdraw(version, form.cleaned_data["name"], form.address, _member(request, version))
            except ValidationError as refusal:
                messages.warning(request, refusal.message)
            return redirect("offers:page", version.token)
        context = {
            "firm": version.firm,
            "version": version,
            "form": form,
            "agreement": versions[0],
            "early_start": any(each.early_start for each in versions),
            "remaining": SentVersion.objects.agreed(lead=lead).filter(version__lt=versions[-1].version).first(),
        }
        return render(request, "offers/withdraw.html", context)


@never_cache
@require_safe
def pdf(request: HttpRequest, token: str, number: int) -> FileResponse:
    """A version's PDF as it was sent. Only the newest version and the agreed ones are served."""
    with clients_version(token) as newest:
        version = get_object_or_404(newest.lead.versions, version=number)
        if not (version == newest or version.was_agreed):
            raise Http404
        return FileResponse(version.pdf.open(), filename=f"{version.filename}.pdf", headers=_UNLISTED)


@never_cache
@require_safe
def agreed_pdf(request: HttpRequest, token: str, number: int) -> FileResponse:
    with clients_version(token) as newest:
        return agreed_pdf_response(get_object_or_404(newest.lead.versions, version=number))


@never_cache
@require_safe
def photo(request: HttpRequest, token: str, photo: int) -> FileResponse:
    with clients_version(token) as version:
        image = get_object_or_404(version.photos(), pk=photo).image
        return FileResponse(image.open(), content_type="image/jpeg", headers=_UNLISTED)


def agreed_pdf_response(version: SentVersion) -> FileResponse:
    if not version.was_agreed:
        raise Http404
    content = BytesIO(documents.agreed_pdf(version))
    return FileResponse(content, filename=documents.agreed_filename(version), headers=_UNLISTED)


def _is_about(request: HttpRequest, version: SentVersion) -> bool:
    return request.POST.get("version") == str(version.version)


def _member(request: HttpRequest, version: SentVersion) -> User | None:
    user = request.user
    return user if isinstance(user, User) and version.firm.members.filter(user=user).exists() else None
