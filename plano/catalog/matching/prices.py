"""Everything that a firm has a unit price for: its items, its works and its jobs."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from django.utils import timezone

from plano.budget.lines import WASTE_PERCENT, WASTED
from plano.budget.money import cents
from plano.budget.prices import CatalogItem as UsualItem
from plano.budget.prices import PriceBook, Rate, Recipe, Work
from plano.budget.samples import sample
from plano.budget.site import MINIMUM
from plano.budget.surfaces import SURFACE_WORKS, usual_work
from plano.budget.vocabulary import Calidad, Categoria
from plano.catalog.matching.wording import BOARDS, terms_of
from plano.catalog.models import CatalogItem

FITTED = "+colocacion"
"""Ends the reference of a supply-only item's price with its fitting added."""


class BookPrice(NamedTuple):
    nombre: str
    unidad: str
    rate: Rate
    codigo: str = ""
    remark: str = ""
    """What a person should know before choosing this price."""
    supply_only: bool = False
    categoria: str = ""
    orientativo: bool = False
    is_package: bool = False
    """Whether the price covers more than its name says, such as taking out what was there."""

    @property
    def ref(self) -> str:
        return self.rate.ref


def item_prices() -> Iterator[BookPrice]:
    """The item prices of the firm in scope. Making models of the rows would triple the wait on a large catalog."""
    fields = "codigo", "nombre", "unidad", "fitted", "categoria", "orientativo"
    rate_fields = "version", "since", "precio", "material_share", "coste"
    rows = CatalogItem.objects.filter(active=True, precio__gt=0).values_list(*fields, *rate_fields)
    for code, name, unit, fitted, category, orientativo, *rate in rows.iterator():
        remark = "" if fitted else "solo suministro"
        yield BookPrice(name, unit, Rate(f"articulo:{code}", *rate), code, remark, not fitted, category, orientativo)


def book_prices(book: PriceBook) -> Iterator[BookPrice]:
    """The prices of a book's works and jobs, at the middle quality."""
    for (key, calidad), work in book.works.items():
        if calidad is Calidad.MEDIA and key != MINIMUM and (price := _work_price(work)).rate.precio:
            yield price
            if key in SURFACE_WORKS and work.item and not work.item.fitted:
                yield _laid(work, work.item)
    for recipe in book.recipes.values():
        if recipe.active and not recipe.whole:
            if recipe.rates and recipe.rates[Calidad.MEDIA].precio:
                yield BookPrice(recipe.label, recipe.unidad.value, recipe.rates[Calidad.MEDIA])
            if recipe.steps and (package := _package(recipe, book)):
                yield package


def _work_price(work: Work) -> BookPrice:
    price = BookPrice(work.label, work.unidad.value, work.rate)
    if work.key in SURFACE_WORKS:
        rate = replace(work.rate, precio=_labour(work), material_share=0, coste=None)
        return price._replace(rate=rate, remark="solo mano de obra")
    if not (item := work.item):
        return price
    rate = item.rate if item.fitted else _with_fitting(item.rate, work, 0)
    return price._replace(rate=replace(rate, ref=work.rate.ref), remark=f"con «{item.nombre}»")


def _laid(work: Work, item: UsualItem) -> BookPrice:
    """The price of a work such as «Alicatado», together with the item that the firm usually lays."""
    rate = _with_fitting(item.rate, work, WASTE_PERCENT if item.categoria in WASTED else 0)
    name = item.categoria.label if item.categoria and item.categoria == work.key else work.key.capitalize()
    remark = f"con «{item.nombre}» y su colocación"
    return BookPrice(name, work.unidad.value, rate, remark=remark, is_package=True)


def _package(recipe: Recipe, book: PriceBook) -> BookPrice | None:
    job = sample(recipe.key, Calidad.MEDIA, book)
    if not job.per_unit:
        return None
    if len(job.lines) == 1 and (only := job.lines[0].rate) and only.precio == job.per_unit:
        # A job of one step is another name for that step's price.
        return BookPrice(recipe.label, recipe.unidad.value, only)
    share = round(100 * sum(line.materiales for line in job.lines) / job.subtotal)
    rate = Rate(f"trabajo:{recipe.key}", 1, timezone.localdate(), job.per_unit, share)
    steps = "; ".join(dict.fromkeys(line.label for line in job.lines))
    return BookPrice(recipe.label, recipe.unidad.value, rate, remark=f"incluye: {steps}", is_package=True)


def fitted(price: BookPrice, book: PriceBook) -> BookPrice | None:
    """A supply-only item with the labour and the waste that the engine would add to it."""
    if not (price.supply_only and price.categoria):
        return None
    category = Categoria(price.categoria)
    in_boards = category is Categoria.SUELO and not BOARDS.isdisjoint(terms_of(price.nombre))
    work = book.works[usual_work(category, wet=not in_boards), Calidad.MEDIA]
    rate = _with_fitting(price.rate, work, WASTE_PERCENT if category in WASTED else 0)
    return price._replace(rate=rate, remark="con su colocación", supply_only=False)


def _labour(work: Work) -> int:
    return cents(Decimal(work.rate.precio) * (100 - work.rate.material_share) / 100)


def _with_fitting(supply: Rate, work: Work, waste: int) -> Rate:
    materials = cents(Decimal(supply.precio) * (100 + waste) / 100)
    total = materials + _labour(work)
    share = round(100 * materials / total) if total else 0
    return replace(supply, ref=supply.ref + FITTED, precio=total, material_share=share, coste=None)
