"""The browser keeps the chosen file and sends it with each step, so nothing is stored until the quote is made."""

import hashlib
from collections import Counter
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from panel.imports.forms import LayoutForm
from panel.leads.pages import refusals
from panel.takeoffs.forms import SourceForm, StartForm
from panel.takeoffs.services import start_from_file
from panel.takeoffs.valuation import Source, valued
from plano.budget.money import figure
from plano.catalog.imports.reading import MAX_MEGABYTES, Problem
from plano.catalog.takeoffs.reader import FIELDS, read_takeoff
from plano.catalog.takeoffs.takeoff import Takeoff
from plano.firms.access import MemberRequest, member_required
from plano.web.request_size import takes_a_file_of
from voice.leads.models import Lead
from voice.quotes.editing import MAX_CONCEPTOS

SHOWN_LINES, SHOWN_REMARKS = 8, 50


@takes_a_file_of(MAX_MEGABYTES)
@member_required
def load(request: MemberRequest) -> HttpResponse:
    form = SourceForm(request.POST, request.FILES) if request.method == "POST" else SourceForm()
    if not form.is_valid():
        return _page(request, {"form": form})
    data = form.content()
    digest = hashlib.sha256(data).hexdigest()
    # Answers about one file say nothing about the next, and only what has been previewed is confirmed.
    is_previewed = request.POST.get("digest") == digest
    layout = LayoutForm(request.POST if is_previewed else {}, FIELDS)
    takeoff = read_takeoff(data, layout.options(overheads=None))
    problems = [*takeoff.problems, *_excess(takeoff)]
    confirming = is_previewed and "confirm" in request.POST and not problems
    start = StartForm(request.POST, Lead(firm=request.firm), takeoff, confirming=confirming)
    if start.is_valid():
        with refusals(request, start):
            url = _start(request, start, takeoff)
            return HttpResponseClientRedirect(url) if request.htmx else redirect(url)
    layout.offer_choices(takeoff.columns, takeoff.sheets)
    context = {
        "form": form,
        "digest": digest,
        "takeoff": takeoff,
        "problems": problems,
        "first_lines": takeoff.lines[:SHOWN_LINES],
        "layout": layout,
        "start": start,
        "shown": SHOWN_REMARKS,
    }
    return _page(request, context)


def _excess(takeoff: Takeoff) -> list[Problem]:
    if len(takeoff.lines) <= MAX_CONCEPTOS:
        return []
    counts = f"{figure(len(takeoff.lines))} partidas, y un presupuesto admite {figure(MAX_CONCEPTOS)}"
    return [Problem(f"El archivo tiene {counts}. Divídelo por capítulos.")]


def _start(request: MemberRequest, form: StartForm, takeoff: Takeoff) -> str:
    """Makes the quote, and returns the URL to go on to."""
    lead, given = form.instance, form.cleaned_data
    answers = {name: bool(given.get(name)) for name in ("own_prices", "overheads")}
    lines = valued(takeoff, request.firm, lead.provincia, **answers)
    start_from_file(lead, given["title"] or takeoff.title, lines, request.user)
    sources = Counter(each.source for each in lines)
    matched = len(lines) - sources[Source.FILE] - sources[Source.NONE]
    counts = {
        "al precio del archivo": sources[Source.FILE],
        "con tu tarifa": matched,
        "por valorar": sources[Source.NONE],
    }
    told = ", ".join(f"{figure(count)} {how}" for how, count in counts.items() if count)
    messages.success(request, f"Partidas cargadas: {told}.")
    return reverse("takeoffs:settle" if sources[Source.NONE] else "panel:lead", args=[lead.pk])


def _page(request: MemberRequest, context: dict[str, Any]) -> HttpResponse:
    return render(request, f"panel/takeoffs/{'preview' if request.htmx else 'load'}.html", context)
