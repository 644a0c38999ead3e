"""Every change of a price makes a new version and leaves a trace of who made it."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from plano.budget.money import euros, figure
from plano.budget.vocabulary import TipoAjuste
from plano.catalog.audit import trace_deletion, trace_edit
from plano.catalog.models import (
    AjusteRule,
    PriceChange,
    Priced,
    PriceList,
    RecipePrice,
    TaxRule,
    ZoneFactor,
)
from plano.catalog.models.base import FirmRow

BATCH = 500


def lock_prices(firm_id: int) -> None:
    """Makes the writers of a firm's prices take turns until the transaction ends, so version numbers never collide."""
    PriceList.objects.select_for_update().get(firm_id=firm_id)


def terms_of(row: Priced | RecipePrice | TaxRule | ZoneFactor) -> str:
    """A price in words. Two versions of it differ exactly when their words do."""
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
    label = recipe.label + (f", desde el {price.since:%d/%m/%Y}" if price.since > timezone.localdate() else "")
    _change(recipe.firm_id, user, recipe.ref, label, price.version, before, terms_of(price)).save()


@transaction.atomic
def cancel_recipe_price(price: RecipePrice, user: User | None) -> None:
    """Deletes a recipe's price if it has never been in force, so that no budget names it."""
    recipe = price.recipe
    lock_prices(recipe.firm_id)
    if recipe.prices.filter(since=price.since, since__gt=timezone.localdate()).delete()[0]:
        label = f"{recipe.label}, desde el {price.since:%d/%m/%Y}"
        _change(recipe.firm_id, user, recipe.ref, label, None, terms_of(price), "Anulado").save()


@transaction.atomic
def delete_price(row: FirmRow, user: User | None) -> None:
    trace_deletion(row, user)
    row.delete()


def _change(
    firm_id: int, user: User | None, ref: str, label: str, version: int | None, before: str, after: str
) -> PriceChange:
    return PriceChange(firm_id=firm_id, user=user, ref=ref, label=label, version=version, before=before, after=after)
