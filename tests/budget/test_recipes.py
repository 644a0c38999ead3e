"""A firm's own recipes: how they unfold, and why one is refused."""

from dataclasses import replace
from decimal import Decimal

import pytest

from plano.budget.limits import MAX_DEPTH, MAX_STEPS, MAX_UNFOLDED_STEPS
from plano.budget.prices import Recipe, Step
from plano.budget.recipe_checks import recipe_faults
from plano.budget.samples import sample
from plano.budget.vocabulary import Calidad, Capitulo, Medida, Unidad
from plano.catalog.starter_book import starter_book
from tests.preferences.quoting import job, no, only, quote

BOOK = starter_book()
SOCKET = Step(work="punto_electrico")


def recipe(*steps, key="propio", **fields):
    return Recipe(key, key.capitalize(), Capitulo.VARIOS, steps=steps, **fields)


def with_recipes(*recipes):
    return replace(BOOK, recipes={**BOOK.recipes, **{each.key: each for each in recipes}})


def test_a_step_is_a_factor_on_a_named_measure():
    steps = (
        replace(SOCKET, factor=Decimal(3)),
        Step("rodapie", medida=Medida.PERIMETRO),
        Step("boletin", medida=Medida.UNIDAD),
    )
    said = quote(only(job("propio", 2)), "salon", 25, book=with_recipes(recipe(*steps)))
    assert [said.amount(work) for work in ("punto_electrico", "rodapie", "boletin")] == [6, Decimal("20.5"), 1]


def test_a_recipe_inside_another_keeps_its_proportions():
    half = recipe(Step(recipe="suelo", factor=Decimal("0.5"), medida=Medida.SUELO))
    said = quote(only(job("propio")), "salon", 25, book=with_recipes(half))
    assert (said.amount("tarima"), said.amount("rodapie")) == (Decimal("12.5"), Decimal("10.25"))
    ten = quote(only(job("propio")), "salon", 25, book=with_recipes(recipe(Step(recipe="suelo", factor=Decimal(10)))))
    assert (ten.amount("tarima"), ten.amount("rodapie")) == (10, Decimal("8.2"))


def test_an_inner_recipe_can_be_left_out_or_named_and_is_charged_once():
    book = with_recipes(recipe(Step(recipe="plato_ducha", main=True), Step(recipe="mampara")))
    alone, named = (quote(only(job("propio"), *more), "bano", 5, book=book) for more in ((), (job("mampara"),)))
    assert named.euros == alone.euros == quote(only(job("propio"), no("mampara")), "bano", 5, book=book).euros + 520


def test_a_sample_is_the_job_alone():
    one = sample("termo", Calidad.MEDIA, BOOK)
    assert ([line.importe for line in one.lines], one.per_unit) == ([45_00, 370_00, 40_00], 455_00)


@pytest.mark.parametrize(
    ("faulty", "cause"),
    [
        (recipe(Step(recipe="propio")), "«Propio» se contiene a sí mismo: Propio → Propio."),
        (
            replace(BOOK.recipes["suelo"], steps=(Step(recipe="reforma_bano"),)),
            "se contiene a sí mismo: Suelo nuevo → Reforma completa de baño → Suelo nuevo",
        ),
        (
            recipe(Step("rodapie", medida=Medida.SUELO)),
            "Paso 1: «Rodapié colocado» va en ml y no se puede medir por m²",
        ),
        (recipe(SOCKET, Step(recipe="mampara", medida=Medida.PARED)), "Paso 2: «Mampara» va en ud"),
        (recipe(SOCKET, unidad=Unidad.KG), "no se puede medir en kg"),
        (recipe(SOCKET, medida=Medida.SUELO), "«Propio» va en ud y no se puede medir por m² de suelo"),
        (recipe(SOCKET, medida=Medida.CANTIDAD), "solo sirve para medir un paso"),
        (replace(BOOK.recipes["alicatar"], unidad=Unidad.UD, medida=Medida.UNIDAD), "En «Reforma completa de baño»"),
        (recipe(), "necesita un precio propio o al menos un paso"),
        (recipe(Step("piscina")), "«piscina» no existe"),
        (recipe(Step("rodapie", "suelo")), "pero no los dos"),
        (recipe(replace(SOCKET, factor=Decimal(0))), "el factor debe ser mayor que 0"),
        (recipe(SOCKET, usual=Decimal(0)), "La cantidad habitual"),
        (recipe(SOCKET, whole=True), "en qué estancias"),
        (recipe(*[SOCKET] * (MAX_STEPS + 1)), f"el máximo es {MAX_STEPS}"),
        (recipe(*[Step(recipe="reforma_integral")] * 5), f"el máximo es {MAX_UNFOLDED_STEPS}"),
    ],
)
def test_a_faulty_recipe_is_refused_with_the_cause(faulty, cause):
    assert cause in " ".join(recipe_faults(faulty, BOOK))


def test_the_limit_of_depth_holds_from_above_and_from_below():
    chain = [recipe(Step(recipe=f"n{n + 1}"), key=f"n{n}") for n in range(1, MAX_DEPTH)]
    last = recipe(SOCKET, key=f"n{MAX_DEPTH}")
    book = with_recipes(*chain, last)
    assert recipe_faults(chain[0], book) == []
    for deeper in (recipe(Step(recipe="n1")), replace(last, steps=(Step(recipe="mampara"),))):
        assert f"el máximo es {MAX_DEPTH}" in recipe_faults(deeper, book)[0]
