"""The page on which a person gives a price to the lines of a file, and checks those that got one by themselves."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from panel.leads.pages import get_lead, refusals, render_lead
from panel.takeoffs.forms import LineForm
from panel.takeoffs.services import SOURCE, Settled, file_lines, settle
from panel.takeoffs.valuation import PriceChoice, Source, Valuer
from plano.firms.access import MemberRequest, member_required
from plano.web.paging import page_of
from voice.leads.models import Lead
from voice.quotes.models import Concepto

PAGE_SIZE, SEARCH_RESULTS = 25, 8


@dataclass(frozen=True)
class Card:
    form: LineForm
    choices: list[PriceChoice]
    ticked: str
    current: PriceChoice | None
    how: str


@member_required
def lines(request: MemberRequest, pk: int) -> HttpResponse:
    lead = get_lead(pk)
    rows = list(file_lines(lead.quote))
    waiting = [row for row in rows if row.values["porValorar"]]
    priced = [
        row for row in rows if not row.values["porValorar"] and (row.edits or row.computed[SOURCE] != Source.FILE)
    ]
    is_reviewing = request.GET.get("ver") == "valoradas"
    page = page_of(priced if is_reviewing else waiting, request, PAGE_SIZE)
    context = {"page": page, "waiting": len(waiting), "priced": len(priced), "is_reviewing": is_reviewing}
    if request.method == "POST":
        valuer = _valuer(lead, rows)
        forms = [LineForm(request.POST, row, valuer) for row in rows if f"{row.pk}-shown" in request.POST]
        if all(form.is_valid() for form in forms):
            with refusals(request):
                return _save(request, lead, forms)
        return render_lead(request, lead, "panel/takeoffs/settle.html", cards=list(map(_card, forms)), **context)
    if not request.htmx:
        # A large catalog takes seconds to index, so the page comes first and shows that it is searching.
        return render_lead(request, lead, "panel/takeoffs/settle.html", **context)
    valuer = _valuer(lead, rows)
    cards = [_card(LineForm(None, row, valuer)) for row in page.rows]
    return render(request, "panel/takeoffs/cards.html", {"lead": lead, "cards": cards, **context})


def _valuer(lead: Lead, rows: Sequence[Concepto]) -> Valuer:
    return Valuer(lead.firm, [row.partida for row in rows], lead.provincia)


def _card(form: LineForm) -> Card:
    row, line, valuer = form.row, form.line, form.valuer
    current = valuer.named(line.rate.ref, line) if line.rate and not line.por_valorar else None
    choices = [choice for choice in valuer.candidates(line) if not current or choice.ref != current.ref]
    choices += filter(None, [form.named(Source.FILE)])
    if form.is_bound:
        ticked = form["choice"].value() or ""
        if ticked not in (choice.ref for choice in choices) and (found := form.named(ticked)):
            choices.append(found)
    else:
        # The book, or what the firm has chosen, may have grown since the file was loaded.
        ticked = sure[0].ref if line.por_valorar and (sure := valuer.sure(line)) else ""
    how = "Puesto por ti" if "precioUnitario" in row.edits else Source(row.computed[SOURCE]).label
    return Card(form, choices, ticked, current, how)


def _save(request: MemberRequest, lead: Lead, forms: Sequence[LineForm]) -> HttpResponse:
    decisions = {form.row.pk: decision for form in forms if (decision := form.decision())}
    settled = settle(lead.quote, request.user, decisions) if decisions else Settled(0, [])
    for label in settled.overtaken:
        messages.warning(request, f"Alguien acaba de poner precio a «{label}», y se ha dejado el suyo.")
    if settled.priced:
        messages.success(request, f"Partidas valoradas: {settled.priced}.")
    if lead.quote.pricing == lead.quote.Pricing.COMPLETE and "ver" not in request.GET:
        return redirect("panel:lead", lead.pk)
    return redirect(request.get_full_path())


@member_required
def search(request: MemberRequest, pk: int, concepto: int) -> HttpResponse:
    lead, words = get_lead(pk), request.GET.get("q", "").strip()[:200]
    row = get_object_or_404(lead.quote.conceptos, pk=concepto)
    choices = _valuer(lead, [row]).search(row.partida, words, SEARCH_RESULTS) if words else []
    context = {"row": row, "line": row.partida, "choices": choices, "words": words}
    return render(request, "panel/takeoffs/found.html", context)
