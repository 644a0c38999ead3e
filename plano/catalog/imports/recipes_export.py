"""A firm's recipes, their steps and its works as a workbook, to read or to keep."""

import io
from collections.abc import Iterator
from decimal import Decimal

from xlsxwriter import Workbook

from plano.budget.money import in_euros
from plano.budget.prices import PriceBook
from plano.budget.samples import sample
from plano.budget.vocabulary import Calidad
from plano.catalog.imports.export import Row, write_sheet
from plano.catalog.steps import step_terms, target_of


def export_recipes(book: PriceBook) -> bytes:
    output = io.BytesIO()
    with Workbook(output, {"constant_memory": True}) as workbook:
        columns = {"Trabajo": 55, "Clave": 24, "Oficio": 30, "Unidad": 8, "Cómo se mide": 36, "Cantidad habitual": 17}
        prices = _by_quality("Propio") | _by_quality("Con pasos")
        write_sheet(workbook, "Trabajos", columns | prices | {"En uso": 8}, _recipes(book))
        columns = {"Trabajo": 55, "Paso": 55, "Es": 14, "Unidad": 8, "Cuánto, dónde y cuándo": 70}
        write_sheet(workbook, "Pasos", columns, _steps(book))
        columns = {"Concepto": 55, "Clave": 24, "Oficio": 30, "Unidad": 8}
        write_sheet(workbook, "Obra", columns | _by_quality("Precio"), _works(book))
    return output.getvalue()


def _by_quality(name: str) -> dict[str, int]:
    return {f"{name}, {calidad.label.lower()}": 19 for calidad in Calidad}


def _recipes(book: PriceBook) -> Iterator[Row]:
    for key, recipe in book.recipes.items():
        own: list[Decimal | str] = [in_euros(recipe.rates[at].precio) if recipe.rates else "" for at in Calidad]
        whole = [in_euros(sample(key, calidad, book).per_unit) for calidad in Calidad]
        what: Row = [recipe.label, key, recipe.capitulo.label, recipe.unidad.label, recipe.medida.label, recipe.usual]
        yield [*what, *own, *whole, "sí" if recipe.active else "no"]


def _steps(book: PriceBook) -> Iterator[Row]:
    for recipe in book.recipes.values():
        for step in recipe.steps:
            target, kind = target_of(step, book), "Otro trabajo" if step.recipe else "Precio de obra"
            yield [recipe.label, target.label, kind, target.unidad.label, step_terms(step)]


def _works(book: PriceBook) -> Iterator[Row]:
    for (key, calidad), work in book.works.items():
        if calidad is Calidad.MEDIA:
            prices = (in_euros(book.works[key, at].rate.precio) for at in Calidad)
            yield [work.label, key, work.capitulo.label, work.unidad.label, *prices]
