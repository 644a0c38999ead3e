"""Turning a quote's lines into the firm's own prices: one into an item, or several into a recipe."""

from collections.abc import Sequence
from decimal import Decimal

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction

from plano.budget.limits import MAX_FACTOR
from plano.budget.money import cents, figure, two_places
from plano.budget.prices import Step
from plano.budget.result import SITE, Partida
from plano.budget.vocabulary import Calidad, Unidad
from plano.catalog.book import price_book
from plano.catalog.models import CatalogItem, Recipe, UnitPrice
from plano.catalog.recipes import RecipeDraft, free_key, save_recipe
from plano.catalog.services import lock_prices, save_price
from voice.quotes.models import Concepto, Quote
from voice.quotes.suggestions import Sources

_KEY_LENGTH, _LABEL_LENGTH = 40, 200
_OWN = "propio"


def _book_price(line: Partida, zone_factor: Decimal) -> int:
    """The book's prices are multiplied by the zone's factor, which a quote's already have."""
    if line.por_valorar or line.precio_unitario <= 0 or line.surcharge is not None or line.minimum is not None:
        raise ValidationError(f"«{line.label}» no tiene un precio propio que guardar.")
    return cents(line.precio_unitario / zone_factor)


@transaction.atomic
def make_item(concepto: Concepto, user: User | None) -> CatalogItem:
    """Saves a line as a catalog item. An item saved this way before, with that name and unit, is repriced."""
    quote, line = concepto.quote, concepto.partida
    lock_prices(quote.firm_id)
    own = CatalogItem.objects.filter(codigo__startswith=f"{_OWN}_")
    item = own.filter(nombre=line.label, unidad=line.unidad.value).first()
    if item is None:
        code = free_key(f"{_OWN} {line.label}", set(own.values_list("codigo", flat=True)), _KEY_LENGTH)
        item = CatalogItem(firm=quote.firm, codigo=code, nombre=line.label, unidad=line.unidad.value, fitted=True)
    item.precio, item.material_share = _book_price(line, Sources(quote).zone_factor), line.material_share
    item.coste, item.active = concepto.values["coste"], True
    item.full_clean()
    save_price(item, user)
    return item


def make_recipe(
    quote: Quote, lines: Sequence[Partida], label: str, unidad: Unidad, quantity: Decimal, user: User | None
) -> Recipe:
    """`quantity` is how much of the new job those lines are. A line at the book's own price goes on following it."""
    book, sources = price_book(quote.firm), Sources(quote)
    taken, new_works = {key for key, _ in book.works}, list[UnitPrice]()
    amounts: dict[str, Decimal] = {}
    keys: dict[tuple[object, ...], str] = {}
    for line in lines:
        precio, work = _book_price(line, sources.zone_factor), book.works.get((line.work, sources.calidad))
        terms = line.label, line.unidad, precio
        if work and not work.item and terms == (work.label, work.unidad, work.rate.precio):
            keys[terms] = work.key
        elif terms not in keys:
            keys[terms] = key = free_key(f"{_OWN} {line.label}", taken, _KEY_LENGTH)
            taken.add(key)
            new_works += _works(quote, line, key, precio)
        amounts[keys[terms]] = amounts.get(keys[terms], Decimal(0)) + line.cantidad
    steps = [Step(work=key, factor=_factor(terms[0], amounts[key] / quantity)) for terms, key in keys.items()]
    if any(recipe.label.lower() == label.lower() for recipe in book.recipes.values()):
        raise ValidationError("Ya tienes un trabajo con ese nombre.")
    key, dearest = free_key(label, {SITE, *book.recipes, *taken}, _KEY_LENGTH), max(lines, key=lambda p: p.importe)
    row = Recipe(firm=quote.firm, key=key, label=label, capitulo=dearest.capitulo, unidad=unidad, usual=quantity)
    if unidad is Unidad.UD:
        row.usual = Decimal(1)
    save_recipe(RecipeDraft(row, steps, new_works=new_works), user)
    return row


def _works(quote: Quote, line: Partida, key: str, precio: int) -> list[UnitPrice]:
    fields = {"label": line.label[:_LABEL_LENGTH], "capitulo": line.capitulo, "unidad": line.unidad.value}
    return [
        UnitPrice(
            firm=quote.firm, key=key, calidad=calidad, precio=precio, material_share=line.material_share, **fields
        )
        for calidad in Calidad
    ]


def _factor(label: object, share: Decimal) -> Decimal:
    if not 0 < two_places(share) <= MAX_FACTOR:
        raise ValidationError(
            f"De «{label}» saldrían {figure(share)} por unidad: debe ir de 0,01 a {figure(MAX_FACTOR)}."
        )
    return two_places(share)
