from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from panel.leads.pages import refusals
from panel.prices.forms import MinimumForm, RaiseForm, WorkForm
from plano.budget.site import MINIMUM
from plano.budget.vocabulary import Calidad
from plano.catalog.models import AjusteRule, CatalogItem, PriceList, Recipe, UnitPrice
from plano.catalog.recipes import reprice_works
from plano.catalog.services import lock_prices, raise_prices, save_price
from plano.firms.access import MemberRequest, member_required
from plano.firms.grants import withhold
from plano.lib.search import matching

SUGGESTED_ITEMS = 300


@member_required
def edit_price(
    request: MemberRequest, form_class: type[forms.ModelForm], back: str, pk: int | None = None
) -> HttpResponse:
    model: Any = form_class._meta.model
    row = get_object_or_404(model, pk=pk) if pk is not None else model(firm=request.firm)
    heading = str(row) if row.pk else f"Añadir {model._meta.verbose_name}"
    form = withhold(form_class(request.POST or None, instance=row), request.member)
    if form.is_valid():
        with refusals(request, form):
            # The form has no firm field, so it leaves the firm's unique constraints unchecked.
            row.validate_constraints()
            save_price(row, request.user)
            messages.success(request, f"Guardado: {row}.")
            return redirect(back)
    context = {"form": form, "assets": form.media, "heading": heading, "back": back}
    if form_class is WorkForm:
        usable = CatalogItem.objects.filter(active=True, unidad=row.unidad)
        context["suggested"] = usable.order_by("orientativo", "nombre")[:SUGGESTED_ITEMS]
    return render(request, "panel/prices/form.html", context)


@member_required
def edit_minimum(request: MemberRequest) -> HttpResponse:
    current = UnitPrice.objects.get(key=MINIMUM, calidad=Calidad.MEDIA)
    form = MinimumForm(request.POST or None, initial={"precio": current.precio})
    if form.is_valid():
        amounts = {(MINIMUM, calidad): form.cleaned_data["precio"] for calidad in Calidad}
        reprice_works(request.firm.pk, amounts, request.user)
        messages.success(request, "Importe mínimo guardado.")
        return redirect("panel:rules")
    context = {"form": form, "heading": "Importe mínimo por obra", "back": "panel:rules"}
    return render(request, "panel/prices/form.html", context)


@member_required
def raise_all(request: MemberRequest) -> HttpResponse:
    price_list = PriceList.objects.filter(firm=request.firm)
    form = RaiseForm(request.POST or None, initial={"revision": price_list.get().revision})
    if form.is_valid():
        with refusals(request), transaction.atomic():
            lock_prices(request.firm.pk)
            # Sending the form twice must not raise the prices twice.
            if not price_list.filter(revision=form.cleaned_data["revision"]).exists():
                raise ValidationError("Los precios han cambiado desde que abriste la página. Revisa el historial.")
            count = _raise(request, form.cleaned_data)
            messages.success(
                request, f"{count} precios tienen una versión nueva. Los presupuestos ya hechos no cambian."
            )
        return redirect("panel:price-history")
    return render(request, "panel/prices/raise.html", {"form": form})


def _raise(request: MemberRequest, asked: dict[str, Any]) -> int:
    items = matching(CatalogItem.objects.filter(active=True), asked["q"])
    rows: dict[str, Any] = {
        "items": items.filter(categoria=asked["categoria"]) if asked["categoria"] else items,
        "works": UnitPrice.objects.all(),
        "ajustes": AjusteRule.objects.all(),
    }
    groups = [rows[name] for name in asked["groups"] if name in rows]
    recipes = Recipe.objects.all() if "recipes" in asked["groups"] else ()
    return raise_prices(request.firm, asked["percent"], request.user, groups=groups, recipes=recipes)
