"""Changing many prices by one percentage: what it would do, doing it, and taking it back."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from plano.budget.limits import MAX_CENTS
from plano.budget.money import euros, percent_of
from plano.budget.vocabulary import Calidad, TipoAjuste
from plano.catalog.book import prices_changed
from plano.catalog.models import AjusteRule, CatalogItem, PriceChange, Priced, Recipe, RecipePrice, Rise, UnitPrice
from plano.catalog.services import BATCH, add_recipe_price, lock_prices, next_version, terms_of
from plano.firms.models import Firm


@dataclass(frozen=True)
class RaisedPrice:
    row: Priced | RecipePrice
    before: list[int]
    after: list[int]

    @property
    def label(self) -> str:
        if not isinstance(self.row, RecipePrice):
            return str(self.row)
        is_to_come = self.row.since > timezone.localdate()
        return self.row.recipe.label + (f", desde el {self.row.since:%d/%m/%Y}" if is_to_come else "")


def moves_of(
    percent: Decimal, *, groups: Iterable[Iterable[Priced]], recipes: Iterable[Recipe] = ()
) -> list[RaisedPrice]:
    """The prices that a rise would change. A recipe's prices that are still to come rise with today's."""
    rows: list[Priced | RecipePrice] = [row for group in groups for row in group]
    rows += _standing(recipes)
    moves = (RaisedPrice(row, _amounts(row), [_raised(amount, percent) for amount in _amounts(row)]) for row in rows)
    return [move for move in moves if move.before != move.after]


@transaction.atomic
def raise_prices(
    firm: Firm,
    percent: Decimal,
    user: User | None,
    *,
    groups: Iterable[Iterable[Priced]],
    recipes: Iterable[Recipe] = (),
) -> int:
    """Changes the chosen prices by a percentage, and returns how many changed."""
    lock_prices(firm.pk)
    moves, moved = moves_of(percent, groups=groups, recipes=recipes), defaultdict(list)
    for move, row in zip(moves, _apply(firm.pk, moves, user), strict=True):
        moved[row._meta.label].append([row.pk, move.before, move.after])
    if moves:
        Rise.objects.filter(firm=firm).delete()
        Rise.objects.create(firm=firm, user=user, percent=percent, moved=moved)
    return len(moves)


@transaction.atomic
def undo_rise(rise: Rise, user: User | None) -> int:
    """Puts back, to the cent, each price that nobody has changed since. Returns how many."""
    lock_prices(rise.firm_id)
    if not Rise.objects.filter(pk=rise.pk).delete()[0]:
        raise ValidationError("Ese cambio de precios ya no se puede deshacer.")
    moves = []
    for label, moved in rise.moved.items():
        rows = {row.pk: row for row in _current_rows(label, rise.firm_id)}
        moves += [RaisedPrice(rows[pk], now, was) for pk, was, now in moved if pk in rows and _amounts(rows[pk]) == now]
    return len(_apply(rise.firm_id, moves, user))


def _current_rows(label: str, firm_id: int) -> Iterable[Priced | RecipePrice]:
    if label == RecipePrice._meta.label:
        return _standing(Recipe.objects.filter(firm_id=firm_id))
    model: Any = next(model for model in (CatalogItem, UnitPrice, AjusteRule) if model._meta.label == label)
    return model.objects.filter(firm_id=firm_id)


def _standing(recipes: Iterable[Recipe]) -> Iterator[RecipePrice]:
    """Each recipe's price in force, and those that will be."""
    today, prices = timezone.localdate(), RecipePrice.objects.filter(recipe__in=recipes).select_related("recipe")
    yield from {(price.recipe_id, max(price.since, today)): price for price in prices}.values()


def _amounts(row: Priced | RecipePrice) -> list[int]:
    if isinstance(row, RecipePrice):
        return list(row.amounts.values())
    return [] if isinstance(row, AjusteRule) and row.tipo == TipoAjuste.FACTOR else [row.precio]


def _raised(precio: int, percent: Decimal) -> int:
    raised = percent_of(precio, 100 + percent)
    if raised > MAX_CENTS:
        raise ValidationError(f"Algún precio pasaría de {euros(MAX_CENTS)}.")
    return raised


def _apply(firm_id: int, moves: list[RaisedPrice], user: User | None) -> list[Priced | RecipePrice]:
    """Saves the new prices, and returns the row that holds each from now on."""
    rows: list[Priced | RecipePrice] = []
    changes, by_model = [], defaultdict[Any, list[Priced]](list)
    for move in moves:
        if isinstance(row := move.row, RecipePrice):
            amounts = {calidad.value: amount for calidad, amount in zip(Calidad, move.after, strict=True)}
            since = max(row.since, timezone.localdate())
            row = RecipePrice(recipe=row.recipe, since=since, material_share=row.material_share, **amounts)
            add_recipe_price(row, user)
        else:
            before, orientativo = terms_of(row), row.orientativo
            [row.precio] = move.after
            changes.append(next_version(row, before, user))
            # A blanket rise does not make a starter price the firm's own.
            row.orientativo = orientativo
            by_model[type(row)].append(row)
        rows.append(row)
    for model, changed in by_model.items():
        # An upsert: `bulk_update` builds a CASE for each row, and takes minutes on a large catalog.
        model._base_manager.bulk_create(
            changed, BATCH, update_conflicts=True, update_fields=["precio", "version", "since"], unique_fields=["id"]
        )
    PriceChange.objects.bulk_create(changes, BATCH)
    prices_changed(firm_id)
    return rows
