from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from plano.catalog.models import AjusteRule, CatalogItem, PriceChange, Recipe, RecipePrice, Rise, UnitPrice
from plano.catalog.services import add_recipe_price, save_price

MARBLE = "encimera.marmol.media"
EVERYTHING = {"percent": "7,3", "groups": ["items", "works", "recipes", "ajustes"]}
NEXT_MONTH = timezone.localdate() + timedelta(days=30)


def preview(panel, **answers):
    return panel.post(reverse("panel:raise-prices"), EVERYTHING | answers)


def apply(panel, **answers):
    return preview(panel, **answers, previewed=preview(panel, **answers).context["stamp"])


def amounts():
    rows = {row.ref: row.precio for model in (CatalogItem, UnitPrice, AjusteRule) for row in model.objects.all()}
    day = timezone.localdate()
    return rows | {(each.recipe_id, max(each.since, day)): each.amounts for each in RecipePrice.objects.all()}


@pytest.fixture
def island(firm):
    """It has a price for next month."""
    recipe = Recipe.objects.get(key="isla_cocina")
    add_recipe_price(RecipePrice(recipe=recipe, since=NEXT_MONTH, basica=1000, media=2000, premium=3000), None)
    return recipe


def test_the_preview_counts_and_shows_what_is_then_applied(panel):
    before, asked = amounts(), {"percent": "10", "groups": ["items"], "categoria": "encimera"}
    page = preview(panel, **asked)
    assert ("Cambian 18 precios" in page.text, "462,00" in page.text, amounts()) == (True, True, before)
    apply(panel, **asked)
    assert (CatalogItem.objects.get(codigo=MARBLE).precio, PriceChange.objects.count()) == (46_200, 18)


def test_nothing_is_applied_that_was_not_previewed_nor_applied_twice(panel):
    stamp = preview(panel, percent="10").context["stamp"]
    assert "Aún no se ha aplicado" in preview(panel, percent="50", previewed=stamp).text
    for _ in range(2):
        preview(panel, percent="10", previewed=stamp)
    assert CatalogItem.objects.get(codigo=MARBLE).precio == 46_200


def test_a_price_to_come_rises_too(panel, island):
    apply(panel, percent="10")
    assert (island.prices.last().since, island.prices.last().media) == (NEXT_MONTH, 2200)


def test_undoing_restores_every_price_to_the_cent_but_those_changed_since(panel, island):
    before = amounts()
    apply(panel)
    assert amounts() != before
    item = CatalogItem.objects.get(codigo=MARBLE)
    item.precio = 1
    save_price(item, None)
    page = panel.post(reverse("panel:undo-rise", args=[Rise.objects.get().pk]), follow=True)
    assert amounts() == before | {item.ref: 1}
    assert ("se cambiaron después: 1." in page.text, "Deshacer" in page.text) == (True, False)
