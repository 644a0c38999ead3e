"""Run inside an installation: prints what its one firm has, for `test_upgrade`."""

import json

from django.contrib.auth.models import Group
from django_scopes import scope

from plano.budget.recipe_checks import recipe_faults
from plano.budget.samples import sample
from plano.budget.vocabulary import Calidad
from plano.catalog.book import price_book
from plano.catalog.models import RecipePrice
from plano.firms.models import Firm
from tests.cast import submit


def described(recipe, book):
    rate = recipe.rates.get(Calidad.MEDIA)
    return {
        "label": recipe.label,
        "measure": [recipe.unidad, recipe.medida],
        "rate": rate and [rate.ref, rate.version, rate.precio],
        "steps": [step.work or step.recipe for step in recipe.steps],
        "active": recipe.active,
        "per_unit": sample(recipe.key, Calidad.MEDIA, book).per_unit,
    }


def main():
    firm = Firm.objects.get()
    book = price_book(firm)
    with scope(firm=firm):
        lines = submit(firm, "Con una pecera").quote.conceptos.all()
        found = {
            "recipes": {key: described(recipe, book) for key, recipe in book.recipes.items()},
            "faults": [fault for recipe in book.recipes.values() for fault in recipe_faults(recipe, book)],
            "works": {
                key: [work.rate.precio, float(work.rubble)] for (key, at), work in book.works.items() if at == "media"
            },
            "history": list(RecipePrice.objects.filter(recipe__key="ventanas").values_list("version", "media")),
            "lines": {line.key: line.partida.importe for line in lines},
            "permissions": list(Group.objects.get(name="Precios").permissions.values_list("codename", flat=True)),
        }
    print(json.dumps(found))
