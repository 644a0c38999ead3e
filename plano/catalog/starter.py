"""Each firm's own copy of the starter prices."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db import transaction
from django_scopes import scope

from plano.budget import prices
from plano.budget.vocabulary import Calidad
from plano.catalog.models import AjusteRule, CatalogItem, PriceList, TaxRule, UnitPrice
from plano.catalog.starter_book import starter_book, starter_table
from plano.catalog.starter_recipes import copy_questions, copy_recipes
from plano.firms.models import Firm, new_token


@transaction.atomic
def copy_starter_prices(firm: Firm) -> None:
    """Gives the firm each starter row that it has never had. Safe to repeat."""
    price_list, _ = PriceList.objects.select_for_update().get_or_create(firm=firm)
    book, had = starter_book(), set(price_list.starter_rows)

    def new(name: str, keys: Iterable[str]) -> list[str]:
        keys = [key for key in dict.fromkeys(keys) if f"{name}:{key}" not in had]
        price_list.starter_rows += [f"{name}:{key}" for key in keys]
        return keys

    with scope(firm=firm):
        materials = new("item", (codigo.rpartition(".")[0] for codigo in book.items))
        items = (book.items[f"{material}.{calidad}"] for material in materials for calidad in Calidad)
        CatalogItem.objects.bulk_create((_item(firm, item) for item in items), ignore_conflicts=True)
        works = new("work", (key for key, _ in book.works))
        _copy_works(firm, {(key, calidad): book.works[key, calidad] for key in works for calidad in Calidad})
        copy_recipes(firm, book.recipes, new("recipe", book.recipes), new("method", book.recipes))
        asking = new("question", (key for key, recipe in book.recipes.items() if recipe.question))
        copy_questions({key: book.recipes[key] for key in asking})
        ajustes = (_ajuste(firm, book.ajustes[key]) for key in new("ajuste", book.ajustes))
        AjusteRule.objects.bulk_create(ajustes, ignore_conflicts=True)
        taxes = starter_table("taxes")
        TaxRule.objects.bulk_create(TaxRule(firm=firm, **taxes[key]) for key in new("tax", taxes))
    price_list.revision = new_token()
    price_list.save()


def _priced(firm: Firm, value: prices.CatalogItem | prices.Work | prices.AjusteRule, names: str) -> dict[str, Any]:
    rate = {name: getattr(value.rate, name) for name in ("since", "precio", "material_share")}
    return {"firm_id": firm.pk, "orientativo": True} | rate | {name: getattr(value, name) for name in names.split()}


def _item(firm: Firm, item: prices.CatalogItem) -> CatalogItem:
    row = CatalogItem(**_priced(firm, item, "codigo nombre descriptor_render categoria calidad unidad fitted"))
    row.derive_fields()
    return row


def _copy_works(firm: Firm, works: Mapping[tuple[str, Calidad], prices.Work]) -> None:
    codes = [work.item.codigo for work in works.values() if work.item]
    item_ids: dict[str, Any] = dict(CatalogItem.objects.filter(codigo__in=codes).values_list("codigo", "id"))
    rows = [
        UnitPrice(
            **_priced(firm, work, "key label capitulo unidad rubble"),
            calidad=calidad,
            item_id=item_ids.get(work.item.codigo) if work.item else None,
        )
        for (_, calidad), work in works.items()
    ]
    UnitPrice.objects.bulk_create(rows, ignore_conflicts=True)


def _ajuste(firm: Firm, rule: prices.AjusteRule) -> AjusteRule:
    triggers, works = " ".join(sorted(rule.triggers)), sorted(rule.works)
    return AjusteRule(**_priced(firm, rule, "key label motivo tipo factor"), triggers=triggers, works=works)
