"""Answers to the sheet's own requests: only the pieces of the page that have changed, which sheet.js puts in place."""

from collections.abc import Collection
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from panel.leads.sheet import Sheet
from plano.firms.access import MemberRequest
from plano.web.once import acted
from voice.leads.models import Lead
from voice.quotes.editing import QuoteEdit
from voice.quotes.tally import QuoteTally, tally_of

MOST_LINES = 50
"""The most lines in a patch. Past this many, the whole page is as quick."""


def wants_patch(request: MemberRequest) -> bool:
    return "HX-Request" in request.headers and "HX-Boosted" not in request.headers


def whole_page(request: MemberRequest, pk: int) -> HttpResponse:
    if wants_patch(request):
        return render(request, "panel/leads/patch.html", {"redraw": True})
    return redirect("panel:lead", pk)


def edited(request: MemberRequest, lead: Lead, edit: QuoteEdit | None, **more: Any) -> HttpResponse:
    """The answer to a save. With no edit, the save was refused or changed nothing, and the page may be stale."""
    if not (edit and wants_patch(request)) or edit.keys is None or len(edit.keys) > MOST_LINES:
        response = whole_page(request, lead.pk)
    else:
        response = lines_patch(request, lead, edit.keys, edit.tally, edited=True, **more)
    return acted(response, repeats_go_to=reverse("panel:lead", args=[lead.pk])) if edit else response


def lines_patch(
    request: MemberRequest,
    lead: Lead,
    keys: Collection[str],
    tally: QuoteTally | None = None,
    in_place: bool = False,
    **more: Any,
) -> HttpResponse:
    sheet = Sheet(request, lead, tally or tally_of(lead.quote))
    moved = sheet.moved(keys, in_place=in_place)
    # A line that replaces others brings them in or out, and one that prices words por valorar shows among the jobs.
    redraw = any(row.computed["sustituye"] or row.computed.get("valora") for row in moved["stored"] if row.key in keys)
    return render(request, "panel/leads/patch.html", sheet.sums | moved | {"has_lines": True, "redraw": redraw} | more)
