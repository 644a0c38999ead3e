"""Which of a firm's prices a line takes: sure of one, or with candidates for a person to choose from."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from django.utils import timezone
from django_scopes import scope

from plano.budget.prices import PriceBook
from plano.budget.result import Partida
from plano.catalog.book import price_book
from plano.catalog.imports.remarks import fitting_included
from plano.catalog.matching.index import Index
from plano.catalog.matching.prices import FITTED, BookPrice, book_prices, fitted, item_prices
from plano.catalog.matching.wording import Description, terms_of, wording_of
from plano.catalog.models import PriceList
from plano.firms.models import Firm
from plano.lib.search import text_matcher

CANDIDATES = 4
DESCRIBED = 400
"""How much of a long description is read: it names the work first, and goes on to standards and how it is measured."""
CACHED_MATCHERS = 2


class Coded(NamedTuple):
    price: BookPrice
    is_sure: bool


class Matcher:
    def __init__(self, prices: Iterable[BookPrice], book: PriceBook) -> None:
        self._book = book
        self._by_unit: dict[str, list[BookPrice]] = defaultdict(list)
        self._by_ref, self._by_code = dict[str, BookPrice](), dict[str, BookPrice]()
        for price in prices:
            self._by_unit[_measure(price.unidad)].append(price)
            self._by_ref.setdefault(price.ref, price)
            self._by_code.setdefault(price.codigo.casefold(), price)
        self._indexes: dict[str, Index] = {}

    def named(self, ref: str) -> BookPrice | None:
        if ref.endswith(FITTED) and (supply := self._by_ref.get(ref.removesuffix(FITTED))):
            return fitted(supply, self._book)
        return self._by_ref.get(ref)

    def by_code(self, line: Partida) -> Coded | None:
        """The price with the line's code.

        Everyone numbers lines 1.1 or A1, so such a code needs the words to bear it out.
        """
        price = self._by_ref.get(f"articulo:{line.codigo}") or self._by_code.get(line.codigo.casefold())
        if not (line.codigo and price and in_same_unit(price, line)):
            return None
        ours, theirs = wording_of(price.nombre), wording_of(line.label)
        shared = set(ours.terms) & set(theirs.terms)
        if any(map(str.isalpha, line.codigo)):
            is_sure = (
                len(line.codigo) > 3 and not (shared and ours.action != theirs.action)
            ) or ours.head == theirs.head
        else:
            is_sure = ours.head == theirs.head and shared in (set(ours.terms), set(theirs.terms))
        return Coded(price, is_sure) if is_sure or shared or not line.codigo[0].isdigit() else None

    def by_wording(self, line: Partida) -> BookPrice | None:
        """The price that says what the line says, if only one does. The firm's items come before all else."""
        wording, prices = wording_of(line.label), self._by_unit.get(_measure(line.unidad), [])
        index = self._index(line.unidad)
        same = [prices[at] for at in index.same(wording)]
        if wording.scope == "material":
            same += [prices[at] for at in index.same(wording._replace(scope="")) if prices[at].supply_only]
        same = [price for price in same if not price.is_package]
        for is_closer in (lambda p: p.codigo and not p.orientativo, lambda p: wording_of(p.nombre) == wording):
            same = list(filter(is_closer, same)) or same
        if len({price.rate.precio for price in same}) != 1 or _lacks_fitting(same[0], line, wording):
            return None
        return same[0]

    def candidates(self, line: Partida, most: int = CANDIDATES) -> list[BookPrice]:
        wording, prices = wording_of(line.label), self._by_unit.get(_measure(line.unidad), [])
        found = self._index(line.unidad).alike(wording, terms_of(line.texto[:DESCRIBED]))
        return list(islice(self._variants((prices[at] for at in found), wording), most))

    def search(self, words: str, unit: str, wording: Description, most: int) -> list[BookPrice]:
        """Prices for a person who is typing: by code, or worded alike, or else any name with those letters."""
        prices, coded = self._by_unit.get(_measure(unit), []), self._by_code.get(words.casefold())
        found = [coded] if coded and _measure(coded.unidad) == _measure(unit) else []
        found += [prices[at] for at in self._index(unit).alike(wording_of(words), ())]
        matches = text_matcher(words)
        return list(islice(self._variants(found or (p for p in prices if matches(p.nombre)), wording), most))

    def _variants(self, prices: Iterable[BookPrice], wording: Description) -> Iterator[BookPrice]:
        """The prices, with each supply-only item offered first with its fitting, since a partida is work done."""
        seen = set()
        for price in prices:
            with_fitting = None if wording.scope == "material" else fitted(price, self._book)
            for variant in filter(None, [with_fitting, price]):
                if variant.ref not in seen:
                    seen.add(variant.ref)
                    yield variant

    def _index(self, unit: str) -> Index:
        measure = _measure(unit)
        if measure not in self._by_unit:
            return Index([])
        if measure not in self._indexes:
            self._indexes[measure] = Index([wording_of(price.nombre) for price in self._by_unit[measure]])
        return self._indexes[measure]


def _measure(unit: str) -> str:
    return "ud" if unit == "pa" else str(unit)


def in_same_unit(price: BookPrice, line: Partida) -> bool:
    return _measure(price.unidad) == _measure(line.unidad)


def _lacks_fitting(price: BookPrice, line: Partida, wording: Description) -> bool:
    if not price.supply_only or wording.scope == "material":
        return False
    if not price.orientativo and price.nombre.casefold() == line.label.casefold().rstrip("."):
        return bool(price.categoria and fitting_included(line.texto))
    return bool(price.categoria or (fitting_included(line.label) and not fitting_included(price.nombre)))


def matcher_of(firm: Firm) -> Matcher:
    revision = PriceList.objects.values_list("revision", flat=True).get(firm=firm)
    return _load(firm, revision, timezone.localdate())


@lru_cache(maxsize=CACHED_MATCHERS)
def _load(firm: Firm, revision: str, today: date) -> Matcher:
    book = price_book(firm)
    with scope(firm=firm):
        return Matcher(chain(item_prices(), book_prices(book)), book)
