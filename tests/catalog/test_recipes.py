from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from plano.budget.limits import MAX_DEPTH, MAX_STEPS
from plano.budget.prices import Step
from plano.budget.vocabulary import Medida
from plano.catalog.book import common_trades, price_book, prices_changed
from plano.catalog.models import PriceChange, Recipe, RecipePrice
from plano.catalog.recipes import RecipeDraft, save_recipe
from plano.catalog.rises import raise_prices
from plano.catalog.starter import copy_starter_prices
from plano.catalog.starter_book import starter_book

SKIP = Step(work="contenedor")


def save(firm, key, *steps, price=None, user=None, **fields):
    row = Recipe.objects.filter(key=key).first() or Recipe(firm=firm, key=key, label=key.capitalize())
    for name, value in fields.items():
        setattr(row, name, value)
    save_recipe(RecipeDraft(row, steps, price), user)


def queries_to_load(firm):
    prices_changed(firm.pk)
    with CaptureQueriesContext(connection) as queries:
        price_book(firm)
    return len(queries)


@pytest.mark.parametrize("part", ["items", "works", "recipes", "ajustes"])
def test_a_new_firm_has_the_starter_book(firm, part):
    assert getattr(price_book(firm), part) == getattr(starter_book(), part)


def test_more_recipes_take_no_more_queries(firm):
    before = queries_to_load(firm)
    for number in range(5):
        save(firm, f"propio{number}", SKIP, Step(recipe="mampara"), price=RecipePrice(basica=1, media=2, premium=3))
    assert queries_to_load(firm) == before <= 10


def test_steps_change_in_that_firm_alone_and_setup_leaves_them(firm, other_firm):
    save(firm, "mampara", SKIP, common=True)
    save(firm, "ventanas")
    copy_starter_prices(firm)
    mine = price_book(firm).recipes
    assert (mine["mampara"].steps, mine["ventanas"].steps) == ((SKIP,), ())
    assert "mampara" in common_trades(firm).keys() - common_trades(other_firm).keys()
    assert price_book(other_firm).recipes == starter_book().recipes


@pytest.mark.parametrize(
    ("key", "steps", "fields", "cause"),
    [
        ("nuevo", [], {}, "necesita un precio propio o al menos un paso"),
        ("mampara", [Step(recipe="mampara")], {}, "se contiene a sí mismo"),
        ("suelo", [Step(recipe="reforma_integral")], {}, "se contiene a sí mismo"),
        ("nuevo", [replace(SKIP, medida=Medida.SUELO)], {}, "va en ud y no se puede medir por m² de suelo"),
        ("nuevo", [Step(work="inventado")], {}, "no existe"),
        ("nuevo", [SKIP] * (MAX_STEPS + 1), {}, f"el máximo es {MAX_STEPS}"),
        ("reforma_bano", [SKIP], {"active": False}, "no se puede retirar"),
    ],
)
def test_an_unsound_recipe_is_refused_whole(firm, key, steps, fields, cause):
    with pytest.raises(ValidationError, match=cause):
        save(firm, key, *steps, **fields)
    assert price_book(firm).recipes == starter_book().recipes
    assert not PriceChange.objects.exists()


def test_recipes_nest_only_so_deep(firm):
    save(firm, "nivel1", SKIP)
    for level in range(2, MAX_DEPTH + 1):
        save(firm, f"nivel{level}", Step(recipe=f"nivel{level - 1}"))
    with pytest.raises(ValidationError, match=f"«Nivel{MAX_DEPTH}» anida {MAX_DEPTH + 1} niveles"):
        save(firm, "nivel1", Step(recipe="mampara"))


def test_each_step_that_comes_changes_or_goes_is_traced(firm, owner):
    for steps in ([SKIP], [replace(SKIP, factor=Decimal("1.5"))], []):
        save(firm, "mampara", *steps, user=owner)
    once, more = "La cantidad del trabajo", "La cantidad del trabajo × 1,5"
    changes = PriceChange.objects.filter(user=owner, ref="extra:mampara", label__contains="paso «Contenedor")
    assert list(changes.values_list("before", "after")) == [(more, "Quitado"), (once, more), ("", once)]


def test_a_change_of_terms_is_traced_in_words(firm, owner):
    save(firm, "mampara", user=owner, medida="estancia", usual=Decimal("1.50"), active=False)
    traced = PriceChange.objects.filter(user=owner).values_list("before", "after")
    assert set(traced) == {("Una vez", "Una por estancia"), ("1", "1,5"), ("sí", "no")}


def test_a_recipe_gives_up_its_own_price_in_a_version_that_no_rise_revives(firm):
    save(firm, "mampara", SKIP, price=RecipePrice())
    assert raise_prices(firm, Decimal(10), None, groups=(), recipes=Recipe.objects.filter(key="mampara")) == 0
    assert price_book(firm).recipes["mampara"].rates == {}
    assert PriceChange.objects.get(version=2).after == "Sin precio propio"


def test_a_recipe_is_not_offered_before_its_first_price(firm):
    tomorrow = timezone.localdate() + timedelta(days=1)
    save(firm, "nuevo", price=RecipePrice(since=tomorrow, basica=1, media=1, premium=1), common=True)
    assert price_book(firm).on_offer("nuevo") is None
    assert "nuevo" not in common_trades(firm)
