"""The starter recipes among a firm's own, which always keep their key, their price and their steps."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from plano.budget import prices
from plano.budget.vocabulary import Calidad
from plano.catalog.models import Recipe, RecipePrice, RecipeStep
from plano.firms.models import Firm

TERMS = ("key", "label", "capitulo", "unidad", "medida", "usual", "exclusive", "active")
METHOD = ("whole", "structural", "dusty", "common", "alias")


def copy_recipes(
    firm: Firm, starter: Mapping[str, prices.Recipe], new: Collection[str], without_method: Collection[str]
) -> None:
    """Copies starter recipes to a firm.

    It has never been given the `new` keys; of those `without_method` it has had a price at most, and no steps.
    """
    if not without_method:
        return
    rows = {row.key: row for row in Recipe.objects.all()}
    ours = {key: row for key, row in rows.items() if key in starter and key not in new}
    wanted = {key: starter[key] for key in new if key not in rows}
    # A firm that measures one of ours in another unit has made it its own.
    completed = [key for key in without_method if key in ours and ours[key].unidad == starter[key].unidad]
    usable = {key: row for key, row in ours.items() if row.unidad == starter[key].unidad}

    needed = [key for key in new if starter[key].whole]
    needed += [step.recipe for key in (*wanted, *completed) for step in starter[key].steps if step.recipe]
    for key in needed:
        if key not in usable and key not in wanted:
            wanted[key] = _stand_in(starter[key], rows)
            # Customers' words still lead to the firm's own: to rule that out is to rule out this one's works.
            Recipe.objects.filter(key=key, spares=[]).update(spares=[s.work for s in starter[key].steps if s.work])
            needed += [step.recipe for step in starter[key].steps if step.recipe]

    usable |= zip(wanted, Recipe.objects.bulk_create(_row(firm, recipe) for recipe in wanted.values()), strict=True)
    for key in completed:
        _with_method(usable[key], starter[key]).save()
    RecipePrice.objects.bulk_create(_price(usable[key], recipe) for key, recipe in wanted.items() if recipe.rates)
    RecipeStep.objects.bulk_create(
        RecipeStep.of(step, usable[key], usable.get(step.recipe))
        for key in (*wanted, *completed)
        for step in starter[key].steps
    )


def copy_questions(recipes: Mapping[str, prices.Recipe]) -> None:
    """Gives recipes the starter's questions.

    Each asks for a quantity in the starter's unit, so a recipe that goes by another gets none.
    """
    rows = [row for row in Recipe.objects.filter(key__in=recipes, question="") if row.unidad == recipes[row.key].unidad]
    for row in rows:
        row.question = recipes[row.key].question
    Recipe.objects.bulk_update(rows, ["question"])


def _stand_in(recipe: prices.Recipe, taken: Collection[str]) -> prices.Recipe:
    """A copy, under a free key, of a recipe that others need and that the firm has deleted or put to another use."""
    key = recipe.key
    while key in taken:
        key += "_base"
    return replace(recipe, key=key, active=recipe.whole, common=False)


def _row(firm: Firm, recipe: prices.Recipe) -> Recipe:
    terms = {name: getattr(recipe, name) for name in TERMS}
    row = Recipe(firm_id=firm.pk, rooms=sorted(recipe.rooms), **terms)
    return _with_method(row, recipe)


def _with_method(row: Recipe, recipe: prices.Recipe) -> Recipe:
    for name in METHOD:
        setattr(row, name, getattr(recipe, name))
    row.usual_room, row.spares = recipe.usual_room or "", sorted(recipe.spares)
    row.replaces = sorted(recipe.replaces) if row.pk is None else row.replaces
    return row


def _price(row: Recipe, recipe: prices.Recipe) -> RecipePrice:
    usual, amounts = recipe.rates[Calidad.MEDIA], {calidad.value: rate.precio for calidad, rate in recipe.rates.items()}
    return RecipePrice(recipe=row, version=1, since=usual.since, material_share=usual.material_share, **amounts)
