from datetime import timedelta
from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone
from django_scopes import ScopeError, scope

from plano.catalog.book import price_book
from plano.catalog.models import AjusteRule, CatalogItem, PriceChange, Recipe, RecipePrice, TaxRule, UnitPrice
from plano.catalog.rises import raise_prices
from plano.catalog.services import add_recipe_price, save_price
from plano.catalog.starter import copy_starter_prices

MARBLE = "encimera.marmol.media"


def reprice(precio, user=None):
    item = CatalogItem.objects.get(codigo=MARBLE)
    item.precio = precio
    save_price(item, user)


def island_price(since, media=1):
    return RecipePrice(recipe=Recipe.objects.get(key="isla_cocina"), since=since, basica=1, media=media, premium=1)


def test_an_edit_makes_a_version_and_shows_at_once_in_that_firm_alone(firm, other_firm, owner):
    price_book(firm)
    reprice(50_000, owner)
    mine, theirs = price_book(firm).items[MARBLE], price_book(other_firm).items[MARBLE]
    assert (mine.rate.precio, mine.rate.version, mine.orientativo) == (50_000, 2, False)
    assert (theirs.rate.precio, theirs.rate.version) == (42_000, 1)
    change = PriceChange.objects.get()
    assert (change.user, change.before[:6], change.after[:6]) == (owner, "420,00", "500,00")


def test_saving_the_same_price_makes_no_version(firm):
    reprice(42_000)
    assert (CatalogItem.objects.get(codigo=MARBLE).version, PriceChange.objects.count()) == (1, 0)


def test_an_unchanged_book_costs_one_query(firm, django_assert_num_queries):
    first = price_book(firm)
    with django_assert_num_queries(1):
        assert price_book(firm) is first


def test_a_bulk_delete_reaches_the_book(firm):
    price_book(firm)
    AjusteRule.objects.all().delete()
    assert price_book(firm).ajustes == {}


def test_a_recipes_price_comes_into_force_on_its_date_and_never_changes(firm):
    today = timezone.localdate()
    add_recipe_price(island_price(today + timedelta(days=1), 900), None)
    assert price_book(firm).recipes["isla_cocina"].rates["media"].version == 1
    add_recipe_price(current := island_price(today, 700), None)
    assert price_book(firm).recipes["isla_cocina"].rates["media"].precio == 700
    with pytest.raises(ValidationError):
        current.save()


def test_a_tax_rule_comes_into_force_on_its_date(firm):
    today = timezone.localdate()
    TaxRule.objects.create(firm=firm, territorio="canarias", since=today, nombre="IGIC", rate=5)
    TaxRule.objects.create(firm=firm, territorio="canarias", since=today + timedelta(days=1), nombre="IGIC", rate=9)
    assert price_book(firm).taxes["canarias"].rate == 5


def test_raising_prices_makes_new_versions(firm):
    groups = [CatalogItem.objects.filter(categoria="encimera"), UnitPrice.objects.filter(key="pintura")]
    count = raise_prices(firm, Decimal("2.5"), None, groups=groups, recipes=Recipe.objects.filter(key="isla_cocina"))
    book = price_book(firm)
    rates = book.items[MARBLE].rate, book.works["pintura", "media"].rate, book.recipes["isla_cocina"].rates["media"]
    assert [(rate.precio, rate.version) for rate in rates] == [(43_050, 2), (974, 2), (328_000, 2)]
    assert count == PriceChange.objects.count() == 18 + 3 + 1
    assert book.items["suelo.madera.media"].rate.version == 1


def test_copying_again_keeps_edits_and_deletions(firm):
    reprice(50_000)
    Recipe.objects.filter(key="vinoteca").delete()
    copy_starter_prices(firm)
    assert price_book(firm).items[MARBLE].rate.precio == 50_000
    assert "vinoteca" not in price_book(firm).recipes


def test_an_item_that_a_work_uses_cannot_be_withdrawn(firm):
    item = CatalogItem.objects.get(codigo="encimera.granito.media")
    item.active = False
    with pytest.raises(ValidationError, match="usa este artículo"):
        item.full_clean()


def test_a_work_cannot_take_another_firms_item(firm, other_firm):
    work = UnitPrice.objects.get(key="encimera", calidad="media")
    with scope(firm=other_firm):
        work.item = CatalogItem.objects.get(codigo=MARBLE)
    with pytest.raises(ValidationError, match="en esta empresa"):
        work.clean()


def test_prices_cannot_be_read_outside_a_firm(other_firm):
    with pytest.raises(ScopeError):
        CatalogItem.objects.count()
