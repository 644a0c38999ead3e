"""The client's private page. It is drawn from the frozen offer alone, which holds no cost and no aviso."""

import re
from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from voice.offers.access import clients_version
from voice.offers.answers import REPLACED, mark_seen, record_answer
from voice.offers.forms import AnswerForm
from voice.offers.history import baseline_of, compare, with_picks
from voice.offers.models import SentVersion
from voice.offers.options import options_of
from voice.offers.outline import outline_of, remarks, tax_label, terms_of

# Link previews run no script, and so never report a visit. These do run it.
_ROBOT = re.compile(r"bot[/\-]|crawler|spider|preview|externalhit|^WhatsApp/", re.IGNORECASE)
FEW_LINES = 8


@never_cache
def page(request: HttpRequest, token: str) -> HttpResponse:
    with clients_version(token) as version:
        if request.method == "POST":
            return _respond(request, version)
        if token != version.token:
            messages.info(request, "Tu enlace era de una versión anterior. Esta es la más reciente.")
            return redirect("offers:page", version.token)
        return _render(request, version, AnswerForm())


def _respond(request: HttpRequest, version: SentVersion) -> HttpResponse:
    if not _is_about(request, version):
        messages.warning(request, REPLACED)
        return redirect("offers:page", version.token)
    picks = request.POST.getlist("picks")
    if "answer" not in request.POST:
        return _render(request, version, AnswerForm(initial=request.POST.dict()), picks)
    form = AnswerForm(request.POST)
    if form.is_valid():
        try:
            record_answer(version, form.reply(picks, _member(request, version)))
        except ValidationError as refusal:
            form.add_error(None, refusal)
            version.refresh_from_db()
            if version.is_open:
                return _render(request, version, form, picks)
            if version.answer != form.cleaned_data["answer"]:
                messages.warning(request, refusal.message)
        return redirect("offers:page", version.token)
    return _render(request, version, form, picks)


def _render(
    request: HttpRequest, version: SentVersion, form: AnswerForm, picks: Sequence[str] | None = None
) -> HttpResponse:
    baseline = baseline_of(version)
    if not version.is_open:
        picks = version.picks
    elif picks is None:
        picks = baseline.picks if baseline else []
    listed = version.agreed_offer.budget
    outline = outline_of(listed)
    context = {
        **_figures(version, picks),
        "firm": version.firm,
        "form": form,
        "is_preview": _member(request, version) is not None,
        "comparison": compare(baseline, version.offer),
        "chapters": [(chapter, [(line, remarks(line)) for line in chapter.partidas]) for chapter in outline.chapters],
        "unfolded": len(listed.charged) <= FEW_LINES,
        "options": [(option, option.is_among(picks), option.replaced_in(listed)) for option in options_of(listed)],
        "terms": {name: text for name, text in terms_of(version.offer).items() if name != "Impuestos"},
    }
    return render(request, "offers/page.html", context)


def _figures(version: SentVersion, picks: Sequence[str]) -> dict[str, Any]:
    offer = with_picks(version.offer, picks)
    listed, priced = outline_of(version.agreed_offer.budget), outline_of(offer.budget)
    return {
        "version": version,
        "offer": offer,
        "works": listed.works,
        "picked": priced.works - listed.works,
        "discount": priced.discount,
        "tax_label": tax_label(offer.budget),
    }


@never_cache
@require_POST
def figures(request: HttpRequest, token: str) -> HttpResponse:
    """The parts of the page that follow the picks."""
    with clients_version(token) as version:
        if not (_is_about(request, version) and version.is_open):
            return HttpResponse(status=409)
        return render(request, "offers/figures.html", _figures(version, request.POST.getlist("picks")))


@require_POST
def seen(request: HttpRequest, token: str) -> HttpResponse:
    with clients_version(token) as version:
        is_robot = _ROBOT.search(request.headers.get("User-Agent", ""))
        if token == version.token and not (version.seen_at or is_robot or _member(request, version)):
            mark_seen(version)
    return HttpResponse(status=204)


@never_cache
@require_safe
def pdf(request: HttpRequest, token: str, number: int) -> FileResponse:
    """The newest version's, or that of one which they accepted."""
    with clients_version(token) as newest:
        theirs = newest.lead.versions.filter(Q(pk=newest.pk) | Q(answer=SentVersion.Answer.ACCEPTED))
        version = get_object_or_404(theirs, version=number)
        return FileResponse(version.pdf.open(), filename=f"{version.filename}.pdf", headers={"X-Robots-Tag": "noindex"})


def _is_about(request: HttpRequest, version: SentVersion) -> bool:
    return request.POST.get("version") == str(version.version)


def _member(request: HttpRequest, version: SentVersion) -> User | None:
    user = request.user
    return user if isinstance(user, User) and version.firm.members.filter(user=user).exists() else None
