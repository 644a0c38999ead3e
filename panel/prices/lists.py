from itertools import groupby

from django.http import HttpResponse
from django.shortcuts import render

from plano.budget.vocabulary import Calidad, Categoria
from plano.catalog.book import price_book
from plano.catalog.models import AjusteRule, CatalogItem, Extra, PriceChange, TaxRule, UnitPrice, ZoneFactor
from plano.firms.access import MemberRequest, member_required
from plano.paging import page_of
from plano.search import matching


@member_required
def items(request: MemberRequest) -> HttpResponse:
    rows = matching(CatalogItem.objects.all(), request.GET.get("q", ""))
    if request.GET.get("categoria") in set(Categoria):
        rows = rows.filter(categoria=request.GET["categoria"])
    context = {"page": page_of(rows, request), "categorias": Categoria.choices()}
    return render(request, "panel/prices/items.html", context)


@member_required
def works(request: MemberRequest) -> HttpResponse:
    rows = [list(qualities) for _, qualities in groupby(UnitPrice.objects.select_related("item"), lambda row: row.key)]
    return render(request, "panel/prices/works.html", {"rows": rows})


@member_required
def extras(request: MemberRequest) -> HttpResponse:
    in_force = price_book(request.firm).extras
    rows = [
        (
            extra,
            [in_force[extra.key].rates[calidad] for calidad in Calidad]
            if extra.active and extra.key in in_force
            else None,
        )
        for extra in Extra.objects.all()
    ]
    return render(request, "panel/prices/extras.html", {"rows": rows})


@member_required
def rules(request: MemberRequest) -> HttpResponse:
    context = {"ajustes": AjusteRule.objects.all(), "taxes": TaxRule.objects.all(), "zones": ZoneFactor.objects.all()}
    return render(request, "panel/prices/rules.html", context)


@member_required
def history(request: MemberRequest) -> HttpResponse:
    page = page_of(PriceChange.objects.select_related("user"), request)
    return render(request, "panel/prices/history.html", {"page": page})
