"""A firm's prices as a `PriceBook`, cached in each process and checked against the database on every use."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from datetime import date
from functools import lru_cache

from django.utils import timezone
from django_scopes import scope

from plano.budget import prices, tax
from plano.budget.vocabulary import Calidad, Capitulo, Categoria, Territorio, TipoAjuste, Unidad
from plano.catalog.models import (
    AjusteRule,
    CatalogItem,
    PriceList,
    Recipe,
    RecipePrice,
    RecipeStep,
    TaxRule,
    UnitPrice,
    ZoneFactor,
)
from plano.firms.models import Firm, new_token

CACHED_BOOKS = 32


def price_book(firm: Firm) -> prices.PriceBook:
    revision = PriceList.objects.values_list("revision", flat=True).get(firm=firm)
    return _load(firm, revision, timezone.localdate())


def common_trades(firm: Firm, ticked: Collection[str] = ()) -> dict[str, str]:
    """The jobs that a firm's forms offer to tick, by key, with any that the lead has already ticked."""
    recipes = price_book(firm).recipes
    return {key: each.label for key, each in recipes.items() if (each.common and each.active) or key in ticked}


def prices_changed(firm_id: int) -> None:
    """Makes every process reload the firm's prices. Saving a row calls this; a bulk write must, in its transaction."""
    PriceList.objects.filter(firm_id=firm_id).update(revision=new_token())


@lru_cache(maxsize=CACHED_BOOKS)
def _load(firm: Firm, revision: str, today: date) -> prices.PriceBook:
    with scope(firm=firm):
        # An item with no category is for the editor's search: the engine meets it only if a work names it.
        items = CatalogItem.objects.exclude(categoria="").defer("search_text")
        return prices.PriceBook(
            items={item.codigo: _item(item) for item in items.iterator()},
            works={
                (row.key, Calidad(row.calidad)): work_value(row) for row in UnitPrice.objects.select_related("item")
            },
            recipes=_recipes(today),
            ajustes={rule.key: _ajuste(rule) for rule in AjusteRule.objects.all()},
            taxes=_taxes(today, Firm.objects.values_list("usual_margin", flat=True).get(pk=firm.pk)),
            zone_factors=dict(ZoneFactor.objects.values_list("provincia", "factor")),
        )


def _item(row: CatalogItem) -> prices.CatalogItem:
    return prices.CatalogItem(
        codigo=row.codigo,
        nombre=row.nombre,
        unidad=Unidad(row.unidad),
        rate=row.rate,
        fitted=row.fitted,
        categoria=Categoria(row.categoria) if row.categoria else None,
        calidad=Calidad(row.calidad) if row.calidad else None,
        descriptor_render=row.descriptor_render,
        orientativo=row.orientativo,
        active=row.active,
    )


def work_value(row: UnitPrice) -> prices.Work:
    item = _item(row.item) if row.item else None
    return prices.Work(row.key, row.label, Capitulo(row.capitulo), Unidad(row.unidad), row.rate, item, row.rubble)


def _recipes(today: date) -> dict[str, prices.Recipe]:
    # In date order, so that the latest version in force is the one that stays.
    in_force = {price.recipe_id: price for price in RecipePrice.objects.filter(since__lte=today)}
    steps = defaultdict(list)
    for step in RecipeStep.objects.select_related("inner"):
        steps[step.recipe_id].append(step.value())
    recipes = (row.value(steps[row.pk], in_force.get(row.pk)) for row in Recipe.objects.order_by("id"))
    # A recipe whose first price is still to come cannot be offered yet.
    return {each.key: each if each.rates or each.steps else replace(each, active=False) for each in recipes}


def _ajuste(row: AjusteRule) -> prices.AjusteRule:
    triggers, works = row.trigger_set, frozenset(row.works)
    return prices.AjusteRule(
        row.key, row.label, row.motivo, TipoAjuste(row.tipo), row.factor, row.rate, triggers, works, row.active
    )


def _taxes(today: date, margin: int) -> dict[Territorio, tax.TaxRule]:
    taxes = dict.fromkeys(Territorio, tax.TaxRule("impuesto", None))
    for row in TaxRule.objects.filter(since__lte=today):
        conditions = tuple(line.strip() for line in row.conditions.splitlines() if line.strip())
        taxes[Territorio(row.territorio)] = tax.TaxRule(
            row.nombre, row.rate, row.reduced_rate, conditions, row.max_material_share, margin
        )
    return taxes
