"""The starter recipes against the market's ranges."""

import csv
from pathlib import Path

import pytest

from interpretation.lexicon.entries import Domain
from interpretation.lexicon.starter import starter_lexicon
from plano.budget.recipe_checks import recipe_faults
from plano.budget.rooms import OUTDOOR
from plano.budget.samples import sample
from plano.budget.vocabulary import Calidad
from plano.catalog.starter_book import starter_book
from tests.preferences.quoting import job, only, quote

BOOK, TESTS = starter_book(), Path(__file__).parents[1]
TABLES = [TESTS / "corpus" / "actuaciones.csv", TESTS / "budget" / "more_jobs.csv"]
ROWS = {row["key"]: row for table in TABLES for row in csv.DictReader(table.read_text("utf-8").splitlines())}
SITE_COSTS, MARGIN = 350, 0.05
QUANTITIES = {"ud": (1, 2, 8), "m2": (4, 25, 120), "ml": (2, 6, 30), "h": (2, 8, 40)}
SIZES = {
    "reforma_bano": (2.5, 5, 10),
    "reforma_cocina": (5, 10, 22),
    "reforma_estancia": (7, 15, 40),
    "reforma_integral": (35, 80, 180),
    "tirar_tabique": (3, 9, 40),
    "muro_carga": (1, 3, 6),
    "tejado": (15, 90, 250),
    "instalacion_electrica": (10, 35, 150),
    "forrar_escalera": (3, 14, 40),
}


def band(key, least, most):
    row = ROWS[key]
    low, high = (float(row.get(f"fixed_{end}", 0)) + n * float(row[end]) for end, n in (("low", least), ("high", most)))
    return low, high + SITE_COSTS


@pytest.mark.parametrize("key", ROWS)
def test_a_job_with_its_site_costs_sits_well_inside_its_range(key):
    assert BOOK.recipes[key].unidad == ROWS[key]["unidad"]
    for quantity in SIZES.get(key, QUANTITIES[ROWS[key]["unidad"]]):
        said = quote(only(job(key, quantity)))
        low, high = band(key, quantity, quantity)
        assert said.jobs == {key: quantity}
        assert low * (1 + MARGIN) <= said.euros <= high * (1 - MARGIN), quantity


@pytest.mark.parametrize("key", ROWS)
@pytest.mark.parametrize("tipo", ["otro", "bano", "integral", "terraza"])
def test_with_no_quantity_or_room_it_is_measured_and_priced_on_any_form(key, tipo):
    said = quote(only(job(key)), tipo)
    low, high = band(key, float(said.jobs[key]), float(said.jobs[key]))
    assert (said.prefs.por_valorar, said.jobs[key] > 0) == ((), True)
    assert low <= said.euros <= high


@pytest.mark.parametrize("key", BOOK.recipes)
def test_every_recipe_could_be_saved_and_is_dearer_at_each_quality(key):
    prices = [sample(key, calidad, BOOK).subtotal for calidad in Calidad]
    assert recipe_faults(BOOK.recipes[key], BOOK) == []
    assert 0 < prices[0] < prices[1] < prices[2]


def test_every_recipe_has_words_and_every_word_a_recipe():
    named = {entry.value for entry in starter_lexicon(Domain.REFORMA).entries if entry.kind == "elemento"}
    # Whole renovations and structural works have entries of kinds of their own.
    plain = {key for key, recipe in BOOK.recipes.items() if not (recipe.whole or recipe.structural)}
    assert plain <= named <= BOOK.recipes.keys()


def test_what_recipes_stand_in_for_exists():
    names = BOOK.recipes.keys() | {work for work, _ in BOOK.works}
    assert {name for recipe in BOOK.recipes.values() for name in recipe.replaces | recipe.spares} <= names


@pytest.mark.parametrize(
    ("tipo", "m2", "low", "high"), [("terraza", 20, 100, 220), ("tejado", 90, 70, 170), ("fachada", 120, 50, 130)]
)
def test_a_place_outdoors_has_its_own_whole_renovation(tipo, m2, low, high):
    said = quote("", tipo, m2)
    assert (tipo in OUTDOOR, said.jobs) == (True, {f"reforma_{tipo}": m2})
    assert low < said.euros / m2 < high
    assert said.works.isdisjoint({"proteccion", "proteger_zona", "limpieza", "tarima", "pintura_techo", "rodapie"})
