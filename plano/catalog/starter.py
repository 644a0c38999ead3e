"""The orientative prices that ship with Plano, and each firm's own copy of them."""

import tomllib
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any

from django.db import transaction
from django_scopes import scope

from plano.budget.money import cents
from plano.budget.vocabulary import CATEGORY_UNITS, Calidad, Categoria
from plano.catalog.models import AjusteRule, CatalogItem, Extra, ExtraPrice, PriceList, TaxRule, UnitPrice
from plano.firms.models import Firm, new_token

DATA = Path(__file__).parent / "data"
PRICED_ON = date(2026, 1, 1)
Table = dict[str, Any]


@cache
def starter_table(name: str) -> Table:
    return tomllib.loads((DATA / f"{name}.toml").read_text("utf-8"), parse_float=Decimal)


@transaction.atomic
def copy_starter_prices(firm: Firm) -> None:
    """Gives the firm each starter row that it has never had. Safe to repeat."""
    price_list, _ = PriceList.objects.select_for_update().get_or_create(firm=firm)
    had = set(price_list.starter_rows)

    def new(name: str, table: Table) -> Table:
        rows = {key: row for key, row in table.items() if f"{name}:{key}" not in had}
        price_list.starter_rows += [f"{name}:{key}" for key in rows]
        return rows

    priced = {"firm": firm, "since": PRICED_ON, "orientativo": True}
    with scope(firm=firm):
        items = [item for key, row in new("item", _materials()).items() for item in _items(key, row, priced)]
        CatalogItem.objects.bulk_create(items, ignore_conflicts=True)
        _copy_works(new("work", starter_table("works")), priced)
        _copy_extras(new("extra", starter_table("extras")), firm)
        AjusteRule.objects.bulk_create(
            [
                AjusteRule(**priced | row | {"key": key, "precio": _cents(row.get("precio", 0))})
                for key, row in new("ajuste", starter_table("ajustes")).items()
            ],
            ignore_conflicts=True,
        )
        TaxRule.objects.bulk_create(TaxRule(firm=firm, **row) for row in new("tax", starter_table("taxes")).values())
    price_list.revision = new_token()
    price_list.save()


def _cents(euros: int | Decimal) -> int:
    return cents(Decimal(euros) * 100)


def _by_quality(value: Any) -> Iterator[tuple[Calidad, Any]]:
    return zip(Calidad, value if isinstance(value, list) else [value] * len(Calidad), strict=True)


def _materials() -> Table:
    items = starter_table("items")
    return {f"{categoria}.{material}": row for categoria in items for material, row in items[categoria].items()}


def _items(key: str, row: Table, priced: Table) -> Iterator[CatalogItem]:
    categoria, names = Categoria(key.split(".")[0]), dict(_by_quality(row["nombre"]))
    for calidad, precio in _by_quality(row["precio"]):
        item = CatalogItem(
            **priced,
            codigo=f"{key}.{calidad}",
            nombre=names[calidad],
            descriptor_render=row["aspecto"],
            categoria=categoria,
            calidad=calidad,
            unidad=CATEGORY_UNITS[categoria],
            precio=_cents(precio),
            fitted="material_share" in row,
            material_share=row.get("material_share", 100),
        )
        item.derive_fields()
        yield item


def _copy_works(works: Table, priced: Table) -> None:
    rows = []
    codes = [f"{item}.{calidad}" for row in works.values() for calidad, item in _by_quality(row.get("item"))]
    item_ids: Table = dict(CatalogItem.objects.filter(codigo__in=codes).values_list("codigo", "id"))
    for key, row in works.items():
        items, fields = (
            dict(_by_quality(row.get("item"))),
            {name: row[name] for name in ("label", "capitulo", "unidad")},
        )
        for calidad, precio in _by_quality(row["precio"]):
            work = UnitPrice(**priced, **fields, key=key, calidad=calidad, precio=_cents(precio))
            work.material_share, work.item_id = (
                row.get("material_share", 0),
                item_ids.get(f"{items[calidad]}.{calidad}"),
            )
            rows.append(work)
    UnitPrice.objects.bulk_create(rows, ignore_conflicts=True)


def _copy_extras(table: Table, firm: Firm) -> None:
    own = set(Extra.objects.values_list("key", flat=True))
    extras = Extra.objects.bulk_create(
        Extra(firm=firm, key=key, **{name: row[name] for name in row.keys() - {"precio", "material_share"}})
        for key, row in table.items()
        if key not in own
    )
    ExtraPrice.objects.bulk_create(
        ExtraPrice(
            extra=extra,
            version=1,
            since=PRICED_ON,
            material_share=table[extra.key]["material_share"],
            **{calidad.value: _cents(precio) for calidad, precio in _by_quality(table[extra.key]["precio"])},
        )
        for extra in extras
    )
