"""Two things must hold by whatever path a row is written: a firm has prices, and no process serves stale ones."""

from typing import Any

from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from plano.catalog.book import prices_changed
from plano.catalog.models import (
    AjusteRule,
    CatalogItem,
    Recipe,
    RecipePrice,
    RecipeStep,
    TaxRule,
    UnitPrice,
    ZoneFactor,
)
from plano.catalog.starter import copy_starter_prices
from plano.firms.models import Firm


@receiver(post_save, sender=Firm)
def give_new_firm_its_prices(instance: Firm, created: bool, raw: bool, **kwargs: Any) -> None:
    if created and not raw:
        copy_starter_prices(instance)
    elif not raw:
        # The firm's usual margin is part of its price book's tax rules.
        prices_changed(instance.pk)


def drop_cached_prices(instance: Any, raw: bool = False, **kwargs: Any) -> None:
    if not raw:
        prices_changed(instance.recipe.firm_id if isinstance(instance, RecipePrice) else instance.firm_id)


for model in (AjusteRule, CatalogItem, Recipe, RecipePrice, RecipeStep, TaxRule, UnitPrice, ZoneFactor):
    post_save.connect(drop_cached_prices, model)
    post_delete.connect(drop_cached_prices, model)
