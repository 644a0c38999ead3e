"""Subir precios: a preview first, and an undo afterwards."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.crypto import salted_hmac
from django.views.decorators.http import require_POST

from panel.leads.pages import refusals
from plano.budget.vocabulary import Categoria
from plano.catalog.models import AjusteRule, CatalogItem, PriceList, Recipe, Rise, UnitPrice
from plano.catalog.rises import moves_of, raise_prices, undo_rise
from plano.catalog.services import lock_prices
from plano.firms.access import MemberRequest, member_required
from plano.lib.search import matching
from plano.web.forms import FigureField

SHOWN = 30
GROUPS = {
    "items": "Catálogo",
    "works": "Obra, con el importe mínimo",
    "recipes": "Precios propios de los trabajos",
    "ajustes": "Ajustes fijos",
}


class RaiseForm(forms.Form):
    percent = FigureField(
        label="Subida (%)",
        help_text="En negativo, baja los precios.",
        min_value=-50,
        max_value=100,
        # A phone's decimal keypad has no minus sign.
        widget=forms.TextInput,
    )
    groups = forms.MultipleChoiceField(
        label="Qué precios", widget=forms.CheckboxSelectMultiple, choices=GROUPS, initial=list(GROUPS)
    )
    categoria = forms.ChoiceField(
        label="Del catálogo, solo la categoría", required=False, choices=[("", "Todas"), *Categoria.choices()]
    )
    q = forms.CharField(label="Del catálogo, solo los que contienen", required=False, max_length=200)

    def chosen(self) -> dict[str, Any]:
        asked = self.cleaned_data
        items = matching(CatalogItem.objects.filter(active=True), asked["q"])
        rows: dict[str, Any] = {
            "items": items.filter(categoria=asked["categoria"]) if asked["categoria"] else items,
            "works": UnitPrice.objects.all(),
            "ajustes": AjusteRule.objects.all(),
        }
        recipes = Recipe.objects.all() if "recipes" in asked["groups"] else ()
        return {"groups": [rows[name] for name in rows if name in asked["groups"]], "recipes": recipes}


@member_required
def raise_all(request: MemberRequest) -> HttpResponse:
    form, context = RaiseForm(request.POST or None), {}
    if form.is_valid():
        with refusals(request, form):
            if "previewed" in request.POST and _raise_as_previewed(request, form):
                return redirect("panel:raise-prices")
            stamp, moves = _stamp(request, form), moves_of(form.cleaned_data["percent"], **form.chosen())
            context = {"stamp": stamp, "count": len(moves), "moves": moves[:SHOWN], "more": len(moves[SHOWN:])}
    return render(request, "panel/prices/raise.html", {"form": form, "last": Rise.objects.first(), **context})


def _stamp(request: MemberRequest, form: RaiseForm) -> str:
    """A signature of the form's answers and the prices' revision, so that only what was previewed is applied."""
    revision = PriceList.objects.get(firm=request.firm).revision
    return salted_hmac("rise", f"{revision} {form.cleaned_data}").hexdigest()


@transaction.atomic
def _raise_as_previewed(request: MemberRequest, form: RaiseForm) -> bool:
    lock_prices(request.firm.pk)
    if request.POST["previewed"] != _stamp(request, form):
        messages.warning(
            request, "Los precios o tus respuestas han cambiado. Aún no se ha aplicado: revísalo de nuevo."
        )
        return False
    count = raise_prices(request.firm, form.cleaned_data["percent"], request.user, **form.chosen())
    messages.success(request, f"Precios cambiados: {count}. Los presupuestos ya hechos no cambian.")
    return True


@member_required
@require_POST
def undo(request: MemberRequest, pk: int) -> HttpResponse:
    rise = get_object_or_404(Rise, pk=pk)
    with refusals(request):
        count = undo_rise(rise, request.user)
        left = f" Se quedan como están los que se cambiaron después: {rise.count - count}." * (count < rise.count)
        messages.success(request, f"Precios que vuelven a su importe anterior: {count}.{left}")
    return redirect("panel:raise-prices")
