"""Which stored item each row of a price list is. Suppliers number their items alike, so a code alone does not say."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from rapidfuzz import fuzz

from plano.catalog.imports.reading import MAX_CODE, PriceFile, PriceRow
from plano.catalog.imports.words import words_of
from plano.catalog.models import CatalogItem
from plano.firms.models import Firm

SAME_NAME = 88
_SET_APART = re.compile(r"(.+) \(\d+\)")


class Holder(NamedTuple):
    """A different item that already has a row's code."""

    codigo: str
    nombre: str


class Pair(NamedTuple):
    row: PriceRow
    item: CatalogItem | None
    holder: Holder | None = None


def paired(firm: Firm, reading: PriceFile, *, replacing: bool) -> Iterator[Pair]:
    """Each row with its stored item.

    A row that is added beside the holder of its code takes «1001 (2)», and finds that item the next time.
    """
    stored = {item.codigo: item for item in CatalogItem.objects.filter(firm=firm).iterator()} if reading.rows else {}
    taken = {*stored, *(row.codigo for row in reading.rows)}
    exact = [stored.pop(row.codigo, None) for row in reading.rows]
    # Letter case tells codes apart only where a file relies on it.
    others = {} if reading.is_bc3 else {code.casefold(): item for code, item in stored.items()}
    set_apart = defaultdict(list)
    for code, each in stored.items():
        if match := _SET_APART.fullmatch(code):
            set_apart[match[1]].append(each)
    for row, found in zip(reading.rows, exact, strict=True):
        item = found or others.pop(row.codigo.casefold(), None)
        namesakes = [item, *set_apart[row.codigo]] if item else []
        likest = max(namesakes, key=lambda each: _likeness(row, each), default=None)
        if item is None or likest is None:
            yield Pair(row, None)
        elif _likeness(row, likest) >= SAME_NAME:
            yield Pair(replace(row, codigo=likest.codigo) if likest is not found else row, likest)
        elif replacing:
            yield Pair(row, item, Holder(item.codigo, item.nombre))
        else:
            codes = (f"{row.codigo[: MAX_CODE - 8]} ({number})" for number in count(2))
            taken.add(code := next(code for code in codes if code not in taken))
            yield Pair(replace(row, codigo=code), None, Holder(item.codigo, item.nombre))


def _likeness(row: PriceRow, item: CatalogItem) -> float:
    if row.nombre == item.nombre:
        return 101
    # Nothing but the name differs when a firm rewords an item in its own exported list.
    is_reworded = row.precio == item.precio and row.unidad in (None, item.unidad)
    new, old = words_of(row.nombre), words_of(item.nombre)
    # «Lámina para tarima» has all the words of «Tarima».
    opens_alike = new[:3] == old[:3]
    likeness = fuzz.token_set_ratio(new, old) if opens_alike else fuzz.token_sort_ratio(new, old)
    return max(likeness, SAME_NAME if is_reworded else 0)
