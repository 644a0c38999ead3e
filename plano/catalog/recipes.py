"""Saving a recipe with its steps and prices: all of it or, with the cause, nothing."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.text import slugify

from plano.budget.prices import Step
from plano.budget.recipe_checks import recipe_faults
from plano.budget.vocabulary import Calidad
from plano.catalog.audit import trace_edit, trace_steps
from plano.catalog.book import price_book, work_value
from plano.catalog.models import Recipe, RecipePrice, RecipeStep, UnitPrice
from plano.catalog.services import add_recipe_price, cancel_recipe_price, lock_prices, save_price


@dataclass(frozen=True)
class RecipeDraft:
    """A recipe as someone would have it. Nothing in it is saved yet."""

    row: Recipe
    steps: Sequence[Step] = ()
    price: RecipePrice | None = None
    """A new version of the recipe's own price."""
    new_works: Sequence[UnitPrice] = ()
    work_prices: Mapping[tuple[str, Calidad], int] = field(default_factory=dict)
    """New prices for the works among its steps."""
    cancelled: Sequence[RecipePrice] = ()
    """The recipe's future prices that are called off."""


def free_key(label: str, taken: Collection[str], length: int) -> str:
    stem = slugify(label).replace("-", "_")[:length].strip("_")
    keys = (stem, *(f"{stem[: length - 5]}_{number}" for number in range(2, len(taken) + 2)))
    return next(key for key in keys if key not in taken)


def check_recipe(draft: RecipeDraft) -> None:
    row, book = draft.row, price_book(draft.row.firm)
    called_off = [price.since for price in draft.cancelled]
    price = draft.price or (row.prices.exclude(since__in=called_off).last() if row.pk else None)
    works = {**book.works, **{(work.key, Calidad(work.calidad)): work_value(work) for work in draft.new_works}}
    faults = recipe_faults(row.value(draft.steps, price), replace(book, works=works))
    if row.whole and not row.active:
        faults.append("Una reforma completa no se puede retirar: sin ella, esas solicitudes saldrían vacías.")
    if faults:
        raise ValidationError(faults)


@transaction.atomic
def save_recipe(draft: RecipeDraft, user: User | None) -> None:
    row = draft.row
    # Checked under the lock: two recipes that are each sound could be saved into a loop.
    lock_prices(row.firm_id)
    check_recipe(draft)
    for new in (row, *draft.new_works):
        new.validate_constraints()
    stored = Recipe._base_manager.filter(pk=row.pk).first()
    row.save()
    if stored:
        trace_edit(stored, row, user)
    for work in draft.new_works:
        save_price(work, user)
    reprice_works(row.firm_id, draft.work_prices, user)
    for price in draft.cancelled:
        cancel_recipe_price(price, user)
    if draft.price:
        draft.price.recipe = row
        add_recipe_price(draft.price, user)
    _save_steps(row, draft.steps, user)


@transaction.atomic
def reprice_works(firm_id: int, amounts: Mapping[tuple[str, Calidad], int], user: User | None) -> None:
    lock_prices(firm_id)
    for (key, calidad), precio in amounts.items():
        work = UnitPrice.objects.get(firm_id=firm_id, key=key, calidad=calidad)
        work.precio = precio
        save_price(work, user)


def _save_steps(row: Recipe, steps: Sequence[Step], user: User | None) -> None:
    before = [step.value() for step in row.steps.select_related("inner")]
    if before == list(steps):
        return
    named = Recipe.objects.filter(firm_id=row.firm_id, key__in=[step.recipe for step in steps])
    inner = {recipe.key: recipe for recipe in named}
    row.steps.all().delete()
    for step in steps:
        RecipeStep.of(step, row, inner.get(step.recipe)).save()
    trace_steps(row, before, steps, price_book(row.firm), user)
