from copy import copy

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from panel.leads.pages import refusals
from panel.prices.recipes.costs import costs_context, unit_prices
from panel.prices.recipes.forms import RecipeForm
from panel.prices.recipes.phrases import known_phrases
from panel.prices.trades import trades_context
from plano.catalog.book import price_book
from plano.catalog.models import Recipe
from plano.firms.access import MemberRequest, member_required
from plano.lib.search import search_text, text_matcher


@member_required
def recipes(request: MemberRequest) -> HttpResponse:
    book, phrases = price_book(request.firm), known_phrases(request.firm)
    prices, matches = book.derive(unit_prices), text_matcher(request.GET.get("q", ""))
    found = []
    for row in sorted(Recipe.objects.filter(key__in=prices), key=lambda row: search_text(row.label)):
        if said := next(filter(matches, (row.label, *phrases.get(row.key, ()))), None):
            shown = {"row": row, "recipe": book.recipes[row.key], "prices": prices[row.key]}
            found.append((row.capitulo, shown | {"said": said != row.label and said}))
    return render(request, "panel/prices/recipes.html", trades_context(request, found))


@member_required
def edit_recipe(request: MemberRequest, pk: int | None = None) -> HttpResponse:
    recipe = get_object_or_404(Recipe, pk=pk) if pk is not None else Recipe(firm=request.firm)
    form = RecipeForm(request.POST or None, instance=copy(recipe))
    if form.is_valid():
        with refusals(request, form):
            form.commit(request.user)
            messages.success(request, f"Guardado: {form.instance}.")
            return redirect("panel:recipe", form.instance.pk)
    # In a template, `form.media` is the price at that quality.
    context = {"form": form, "assets": form.media, "recipe": recipe}
    if recipe.pk:
        context |= costs_context(recipe.key, form.book)
        context["users"] = Recipe.objects.filter(steps__inner=recipe).distinct()
    return render(request, "panel/prices/recipe.html", context)
