"""Every change of a price makes a new version and leaves a trace of who made it."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from plano.budget.limits import MAX_CENTS
from plano.budget.money import euros, figure, percent_of
from plano.budget.vocabulary import TipoAjuste
from plano.catalog.audit import trace_edit
from plano.catalog.book import prices_changed
from plano.catalog.models import (
    AjusteRule,
    PriceChange,
    Priced,
    PriceList,
    Recipe,
    RecipePrice,
    TaxRule,
    ZoneFactor,
)
from plano.firms.models import Firm

BATCH = 500


def lock_prices(firm_id: int) -> None:
    """Inside a transaction: writers of one firm's prices take turns, so version numbers never collide."""
    PriceList.objects.select_for_update().get(firm_id=firm_id)


def terms_of(row: Priced | RecipePrice | TaxRule | ZoneFactor) -> str:
    """A price in words. Two versions differ exactly when these differ."""
    if isinstance(row, TaxRule):
        rates = [f"{figure(rate)} %" for rate in (row.rate, row.reduced_rate) if rate is not None]
        return f"{' y '.join(rates) or 'sin tipo'} desde el {row.since:%d/%m/%Y}"
    if isinstance(row, ZoneFactor) or (isinstance(row, AjusteRule) and row.tipo == TipoAjuste.FACTOR):
        return f"× {figure(row.factor or 1)}"
    amounts = list(row.amounts.values()) if isinstance(row, RecipePrice) else [row.precio]
    if not amounts:
        return "Sin precio propio"
    return f"{' / '.join(map(euros, amounts))} ({row.material_share} % materiales)"


def next_version(row: Priced, before: str, user: User | None) -> PriceChange:
    """Marks `row`, whose price was `before`, as a new version. The caller saves both."""
    row.version, row.since, row.orientativo = row.version + 1, timezone.localdate(), False
    return _change(row.firm_id, user, row.ref, str(row), row.version, before, terms_of(row))


@transaction.atomic
def save_price(row: Priced | TaxRule | ZoneFactor, user: User | None) -> None:
    lock_prices(row.firm_id)
    stored = type(row)._base_manager.filter(pk=row.pk).first()
    row.save()
    if stored:
        trace_edit(stored, row, user)
    before, after = terms_of(stored) if stored else "", terms_of(row)
    if isinstance(row, Priced) and isinstance(stored, Priced):
        row.version, row.since, row.orientativo = stored.version, stored.since, stored.orientativo
        if before != after:
            next_version(row, before, user).save()
        row.save(update_fields=["version", "since", "orientativo"])
    elif before != after:
        ref, version = (row.ref, row.version) if isinstance(row, Priced) else ("", None)
        _change(row.firm_id, user, ref, str(row), version, before, after).save()


@transaction.atomic
def add_recipe_price(price: RecipePrice, user: User | None) -> None:
    recipe = price.recipe
    lock_prices(recipe.firm_id)
    previous = recipe.prices.filter(since__lte=price.since).last()
    price.version = (recipe.prices.aggregate(last=Max("version"))["last"] or 0) + 1
    price.save()
    before = terms_of(previous) if previous else ""
    _change(recipe.firm_id, user, recipe.ref, recipe.label, price.version, before, terms_of(price)).save()


@transaction.atomic
def raise_prices(
    firm: Firm,
    percent: Decimal,
    user: User | None,
    *,
    groups: Iterable[Iterable[Priced]],
    recipes: Iterable[Recipe] = (),
) -> int:
    """New versions of many prices at once; each group holds rows of one model. Returns how many changed."""
    lock_prices(firm.pk)
    count = sum(_raise_rows(list(rows), percent, user) for rows in groups)
    for recipe in recipes:
        current = recipe.prices.filter(since__lte=timezone.localdate()).last()
        if current and current.amounts:
            amounts = {calidad.value: _raised(amount, percent) for calidad, amount in current.amounts.items()}
            add_recipe_price(RecipePrice(recipe=recipe, material_share=current.material_share, **amounts), user)
            count += 1
    prices_changed(firm.pk)
    return count


def _raise_rows(rows: list[Priced], percent: Decimal, user: User | None) -> int:
    raised, changes = [], []
    for row in rows:
        before, orientativo = terms_of(row), row.orientativo
        row.precio = _raised(row.precio, percent)
        if terms_of(row) != before:
            changes.append(next_version(row, before, user))
            # A blanket rise does not make a starter price the firm's own.
            row.orientativo = orientativo
            raised.append(row)
    if raised:
        # An upsert: `bulk_update` builds a CASE for each row, and takes minutes on a large catalog.
        model: Any = type(raised[0])
        model._base_manager.bulk_create(
            raised, BATCH, update_conflicts=True, update_fields=["precio", "version", "since"], unique_fields=["id"]
        )
        PriceChange.objects.bulk_create(changes, BATCH)
    return len(raised)


def _raised(precio: int, percent: Decimal) -> int:
    raised = percent_of(precio, 100 + percent)
    if raised > MAX_CENTS:
        raise ValidationError(f"Algún precio pasaría de {euros(MAX_CENTS)}.")
    return raised


def _change(
    firm_id: int, user: User | None, ref: str, label: str, version: int | None, before: str, after: str
) -> PriceChange:
    return PriceChange(firm_id=firm_id, user=user, ref=ref, label=label, version=version, before=before, after=after)
