"""The orientative prices and recipes that ship with Plano, as values. It needs no database."""

import tomllib
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any

from plano.budget.money import cents
from plano.budget.prices import AjusteRule, CatalogItem, PriceBook, Rate, Recipe, Step, Work
from plano.budget.tax import USUAL_MARGIN, TaxRule
from plano.budget.vocabulary import (
    CATEGORY_UNITS,
    Calidad,
    Capitulo,
    Categoria,
    Cuando,
    Medida,
    Territorio,
    TipoAjuste,
    TipoReforma,
    Unidad,
)

DATA = Path(__file__).parent / "data"
PRICED_ON = date(2026, 1, 1)
Table = dict[str, Any]
_TYPES: Table = {
    "capitulo": Capitulo,
    "unidad": Unidad,
    "medida": Medida,
    "when": Cuando,
    "usual_room": TipoReforma,
    "rooms": lambda tipos: frozenset(map(TipoReforma, tipos)),
    **dict.fromkeys(("replaces", "spares"), frozenset),
    **dict.fromkeys(("factor", "usual"), Decimal),
    "steps": lambda steps: tuple(Step(**_typed(step)) for step in steps),
}


@cache
def starter_table(name: str) -> Table:
    """The contents of a file in `data/`, or of all the files in a folder there."""
    files = sorted((DATA / name).glob("*.toml")) or [DATA / f"{name}.toml"]
    tables = (tomllib.loads(file.read_text("utf-8"), parse_float=Decimal) for file in files)
    return {key: row for table in tables for key, row in table.items()}


@cache
def starter_book() -> PriceBook:
    """The price book as a new firm has it on `PRICED_ON`."""
    items = {item.codigo: item for item in _items()}
    taxes = [row for row in starter_table("taxes").values() if row["since"] <= PRICED_ON]
    return PriceBook(
        items=items,
        works={(work.key, calidad): work for calidad, work in _works(items)},
        recipes={key: _recipe(key, row) for key, row in starter_table("recipes").items()},
        ajustes={key: _ajuste(key, row) for key, row in starter_table("ajustes").items()},
        taxes=dict.fromkeys(Territorio, TaxRule("impuesto", None))
        | {Territorio(row["territorio"]): _tax(row) for row in taxes},
    )


def _typed(row: Table) -> Table:
    return {name: _TYPES[name](value) if name in _TYPES else value for name, value in row.items()}


def _by_quality(value: Any) -> dict[Calidad, Any]:
    return dict(zip(Calidad, value if isinstance(value, list) else [value] * len(Calidad), strict=True))


def _rate(ref: str, euros: int | Decimal, material_share: int) -> Rate:
    return Rate(ref, 1, PRICED_ON, cents(Decimal(euros) * 100), material_share)


def _items() -> Iterator[CatalogItem]:
    for surface, materials in starter_table("items").items():
        for material, row in materials.items():
            for calidad, precio in _by_quality(row["precio"]).items():
                codigo, categoria = f"{surface}.{material}.{calidad}", Categoria(surface)
                yield CatalogItem(
                    codigo=codigo,
                    nombre=_by_quality(row["nombre"])[calidad],
                    unidad=CATEGORY_UNITS[categoria],
                    rate=_rate(f"articulo:{codigo}", precio, row.get("material_share", 100)),
                    fitted="material_share" in row,
                    categoria=categoria,
                    calidad=calidad,
                    descriptor_render=row["aspecto"],
                    orientativo=True,
                )


def _works(items: dict[str, CatalogItem]) -> Iterator[tuple[Calidad, Work]]:
    for key, row in starter_table("works").items():
        for calidad, precio in _by_quality(row["precio"]).items():
            rate = _rate(f"obra:{key}:{calidad}", precio, row.get("material_share", 0))
            item = items[f"{_by_quality(row['item'])[calidad]}.{calidad}"] if "item" in row else None
            capitulo, unidad, rubble = Capitulo(row["capitulo"]), Unidad(row["unidad"]), Decimal(row.get("rubble", 0))
            yield calidad, Work(key, row["label"], capitulo, unidad, rate, item, rubble)


def _recipe(key: str, row: Table) -> Recipe:
    fields = _typed(row)
    prices = _by_quality(fields.pop("precio")) if "precio" in row else {}
    share = fields.pop("material_share", 0)
    rates = {calidad: _rate(f"extra:{key}:{calidad}", precio, share) for calidad, precio in prices.items()}
    return Recipe(key, rates=rates, **fields)


def _ajuste(key: str, row: Table) -> AjusteRule:
    rate = _rate(f"ajuste:{key}", row.get("precio", 0), 0)
    triggers, works = frozenset(row["triggers"].split()), frozenset(row.get("works", ()))
    tipo = TipoAjuste(row["tipo"])
    return AjusteRule(key, row["label"], row["motivo"], tipo, row.get("factor"), rate, triggers, works)


def _tax(row: Table) -> TaxRule:
    rate, reduced, share = (
        Decimal(row[name]) if name in row else None for name in ("rate", "reduced_rate", "max_material_share")
    )
    conditions = tuple(filter(None, map(str.strip, row.get("conditions", "").splitlines())))
    return TaxRule(row["nombre"], rate, reduced, conditions, share, USUAL_MARGIN)
