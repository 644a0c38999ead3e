"""Why a recipe cannot be saved, in words for the firm that wrote it."""

from collections.abc import Iterator, Mapping

from plano.budget.limits import MAX_DEPTH, MAX_FACTOR, MAX_STEPS, MAX_UNFOLDED_STEPS
from plano.budget.measures import UNIT_OF
from plano.budget.money import figure
from plano.budget.prices import PriceBook, Recipe, Step, Work
from plano.budget.vocabulary import Calidad, Medida, Unidad

JOB_UNITS = (Unidad.UD, Unidad.M2, Unidad.ML, Unidad.H)
JOB_MEASURES = tuple(medida for medida in Medida if medida not in (Medida.CANTIDAD, Medida.PARED_LISA))
Recipes = Mapping[str, Recipe]


def recipe_faults(recipe: Recipe, book: PriceBook) -> list[str]:
    """What would be wrong with the book if it had this recipe, in the recipe itself or in those that contain it."""
    if len(recipe.steps) > MAX_STEPS:
        return [f"«{recipe.label}» tiene {len(recipe.steps)} pasos, y el máximo es {MAX_STEPS}."]
    recipes = {**book.recipes, recipe.key: recipe}
    faults = list(_own_faults(recipe))
    for number, step in enumerate(recipe.steps, 1):
        faults += [f"Paso {number}: {fault}" for fault in _step_faults(step, recipes, book)]
    if loop := _loop(recipe, recipes):
        return [*faults, f"«{recipe.label}» se contiene a sí mismo: {' → '.join(each.label for each in loop)}."]
    for outer in recipes.values():
        uses = (step for step in outer.steps if step.recipe == recipe.key)
        faults += [f"En «{outer.label}»: {fault}" for step in uses for fault in _unit_faults(recipe, step.medida)]
    return faults + _size_faults(recipes)[:1]


def _own_faults(recipe: Recipe) -> Iterator[str]:
    if not (recipe.rates or recipe.steps):
        yield f"«{recipe.label}» necesita un precio propio o al menos un paso."
    if recipe.unidad not in JOB_UNITS:
        yield f"Un trabajo no se puede medir en {recipe.unidad.label}: usa ud, m², ml o h."
    elif recipe.medida not in JOB_MEASURES:
        yield f"«{recipe.medida.label}» solo sirve para medir un paso."
    else:
        yield from _unit_faults(recipe, recipe.medida)
    if not 0 < recipe.usual <= MAX_FACTOR:
        yield f"La cantidad habitual debe ser mayor que 0 y no pasar de {figure(MAX_FACTOR)}."
    if (recipe.whole or recipe.exclusive) and not recipe.rooms:
        yield "Indica en qué estancias encaja."


def _step_faults(step: Step, recipes: Recipes, book: PriceBook) -> Iterator[str]:
    priced = recipes.get(step.recipe) if step.recipe else book.works.get((step.work, Calidad.MEDIA))
    if bool(step.work) == bool(step.recipe):
        yield "elige un precio de obra u otro trabajo, pero no los dos."
    elif priced is None:
        yield f"«{step.recipe or step.work}» no existe."
    else:
        yield from _unit_faults(priced, step.medida)
    if not 0 < step.factor <= MAX_FACTOR:
        yield f"el factor debe ser mayor que 0 y no pasar de {figure(MAX_FACTOR)}."


def _unit_faults(priced: Recipe | Work, medida: Medida) -> Iterator[str]:
    if UNIT_OF.get(medida, priced.unidad) != priced.unidad:
        yield f"«{priced.label}» va en {priced.unidad.label} y no se puede medir {medida.label.lower()}."


def _inner(recipe: Recipe, recipes: Recipes) -> list[Recipe]:
    return [recipes[step.recipe] for step in recipe.steps if step.recipe in recipes]


def _loop(recipe: Recipe, recipes: Recipes) -> list[Recipe]:
    """The shortest way from a recipe back to itself."""
    paths, seen = [[recipe]], set[str]()
    for path in paths:
        for inner in _inner(path[-1], recipes):
            if inner.key == recipe.key:
                return [*path, inner]
            if inner.key not in seen:
                seen.add(inner.key)
                paths.append([*path, inner])
    return []


def _size_faults(recipes: Recipes) -> list[str]:
    sizes: dict[str, tuple[int, int]] = {}

    def size(recipe: Recipe) -> tuple[int, int]:
        if recipe.key not in sizes:
            sizes[recipe.key] = MAX_DEPTH, 0  # What a loop among the others would meet.
            inner = [size(each) for each in _inner(recipe, recipes)]
            depth = 1 + max((depth for depth, _ in inner), default=0)
            sizes[recipe.key] = depth, len(recipe.steps) + sum(steps for _, steps in inner)
        return sizes[recipe.key]

    faults = []
    for recipe in recipes.values():
        depth, steps = size(recipe)
        if depth > MAX_DEPTH:
            faults.append(f"«{recipe.label}» anida {depth} niveles de trabajos, y el máximo es {MAX_DEPTH}.")
        elif steps > MAX_UNFOLDED_STEPS:
            limit = f"y el máximo es {MAX_UNFOLDED_STEPS}"
            faults.append(f"«{recipe.label}» suma {steps} pasos con los de los trabajos que contiene, {limit}.")
    return faults
