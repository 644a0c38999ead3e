from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from panel.prices.forms import MinimumForm, WorkForm
from plano.budget.site import MINIMUM
from plano.budget.vocabulary import Calidad
from plano.catalog.book import price_book
from plano.catalog.models import CatalogItem, UnitPrice, ZoneFactor
from plano.catalog.recipes import reprice_works
from plano.catalog.services import delete_price, lock_prices, save_price
from plano.firms.access import MemberRequest, member_required
from plano.firms.grants import withhold

SUGGESTED_ITEMS = 300


@contextmanager
def _turn_to_write(request: MemberRequest) -> Iterator[None]:
    """Locks the firm's prices for a save, so that no rise can slip in between reading a row and saving it."""
    with transaction.atomic() if request.method == "POST" else nullcontext():
        if request.method == "POST":
            lock_prices(request.firm.pk)
        yield


@member_required
def edit_price(
    request: MemberRequest, form_class: type[forms.ModelForm], back: str, pk: int | None = None
) -> HttpResponse:
    model: Any = form_class._meta.model
    with _turn_to_write(request):
        row = get_object_or_404(model, pk=pk) if pk is not None else model(firm=request.firm)
        heading = str(row) if row.pk else f"Añadir {model._meta.verbose_name}"
        form = withhold(form_class(request.POST or None, instance=row), request.member)
        if form.is_valid():
            save_price(row, request.user)
            messages.success(request, f"Guardado: {row}.")
            return redirect(back)
    context = {"form": form, "assets": form.media, "heading": heading, "back": back}
    if form_class is WorkForm:
        usable = CatalogItem.objects.filter(active=True, unidad=row.unidad)
        context["work"] = price_book(request.firm).works[row.key, row.calidad]
        context["suggested"] = usable.order_by("orientativo", "nombre", "codigo")[:SUGGESTED_ITEMS]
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
@require_POST
def remove_zone(request: MemberRequest, pk: int) -> HttpResponse:
    zone = get_object_or_404(ZoneFactor, pk=pk)
    delete_price(zone, request.user)
    messages.success(request, f"Quitado: {zone}. Los presupuestos ya hechos no cambian.")
    return redirect("panel:rules")
