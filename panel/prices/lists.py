from itertools import groupby

from django.http import HttpResponse
from django.shortcuts import render

from panel.prices.ajustes import possible_triggers
from panel.prices.trades import trades_context
from plano.budget.site import MINIMUM
from plano.budget.vocabulary import Categoria
from plano.catalog.audit import OF_A_COST
from plano.catalog.book import work_value
from plano.catalog.models import AjusteRule, CatalogItem, PriceChange, TaxRule, UnitPrice, ZoneFactor
from plano.firms.access import MemberRequest, member_required
from plano.lib.search import matching, text_matcher
from plano.web.paging import page_of


@member_required
def items(request: MemberRequest) -> HttpResponse:
    rows = matching(CatalogItem.objects.all(), request.GET.get("q", ""))
    if request.GET.get("categoria") in set(Categoria):
        rows = rows.filter(categoria=request.GET["categoria"])
    context = {"page": page_of(rows, request), "categorias": Categoria.choices()}
    return render(request, "panel/prices/items.html", context)


@member_required
def works(request: MemberRequest) -> HttpResponse:
    matches, rows = text_matcher(request.GET.get("q", "")), UnitPrice.objects.select_related("item")
    grouped = (list(qualities) for _, qualities in groupby(rows, lambda row: row.key))
    found = (
        (each[0].capitulo, [(row, work_value(row)) for row in each])
        for each in grouped
        if any(matches(row.label) for row in each)
    )
    return render(request, "panel/prices/works.html", trades_context(request, found))


@member_required
def rules(request: MemberRequest) -> HttpResponse:
    ajustes = AjusteRule.objects.all()
    possible = possible_triggers(request.firm, {trigger for rule in ajustes for trigger in rule.trigger_set})
    idle = [rule for rule in ajustes if rule.trigger_set.isdisjoint(possible)]
    context = {"ajustes": ajustes, "idle": idle, "taxes": TaxRule.objects.all(), "zones": ZoneFactor.objects.all()}
    minimum = sorted(set(UnitPrice.objects.filter(key=MINIMUM).values_list("precio", flat=True)))
    return render(request, "panel/prices/rules.html", context | {"minimum": minimum})


@member_required
def history(request: MemberRequest) -> HttpResponse:
    changes = PriceChange.objects.select_related("user")
    page = page_of(changes if request.member.sees_costs else changes.exclude(OF_A_COST), request)
    return render(request, "panel/prices/history.html", {"page": page})
