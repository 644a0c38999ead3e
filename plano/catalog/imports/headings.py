"""What one column's heading says."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from plano.catalog.imports import remarks
from plano.catalog.imports.amounts import Cell
from plano.catalog.imports.words import COST_WORDS, FILLER, HEADINGS, known_value, words_of

MAX_LENGTH = 80
FIELD_BY_KEY = {key: field for field, groups in reversed(HEADINGS.items()) for group in groups for key in group}
_PRICE_WORDS = ("precio", "pvp", "coste", "importe", "tarifa")
_BARE_TAX = re.compile(rf"(?:\+|\bmas\b)? ?{remarks.TAX.pattern}")
_EUROS_PER = re.compile(r"(?:€|\beur(?:os)?) ?(?:/|por\b)")
_RATE = re.compile(r"\d\d?(?:[.,]\d+)? ?%")


@dataclass(frozen=True, slots=True)
class Heading:
    text: str = ""
    key: str = ""
    """The heading as `HEADINGS` spells it: «Precio sin IVA (€/m²)» is precio."""
    unit: str | None = None
    lot: int | None = None

    @property
    def field(self) -> str:
        return FIELD_BY_KEY.get(self.key, "")

    @property
    def words(self) -> set[str]:
        return set(words_of(self.text).replace("p v p", "pvp").split())

    @property
    def taxed(self) -> bool | None:
        return False if self.key.startswith("base") else remarks.tax_included(self.text)

    @property
    def names_tax(self) -> bool:
        return bool(remarks.TAX.search(remarks.plain(self.text)))


@lru_cache(maxsize=1024)
def read_heading(text: str) -> Heading:
    plain = _RATE.sub(" ", remarks.plain(text[:MAX_LENGTH]))
    if (key := _key(words_of(plain))) in FIELD_BY_KEY and not _EUROS_PER.search(plain):
        return Heading(text, key)
    lot = remarks.LOT.search(plain)
    for phrase in (remarks.WITHOUT_TAX, remarks.WITH_TAX, _BARE_TAX, remarks.UNFITTED, remarks.FITTED, remarks.LOT):
        plain = phrase.sub(" ", plain)
    *before, last = words_of(plain).split() or [""]
    is_price = before and (before[0] in _PRICE_WORDS or before[-1] in ("€", "eur", "euros"))
    unit = known_value("unidad", last) if is_price and len(last) > 1 else None
    key = _key(" ".join(before if unit else [*before, last]))
    if not key and remarks.tax_included(text) is not None:
        key = "precio"
    elif key not in FIELD_BY_KEY and not COST_WORDS.isdisjoint(key.split()) and len(key.split()) < 4:
        key = "coste"
    elif key not in FIELD_BY_KEY and (opening := f"{key.partition(' ')[0]} …") in FIELD_BY_KEY:
        key = opening
    return Heading(text, key, unit, remarks.lot_size(lot["lot"]) if lot else None)


def _key(words: str) -> str:
    if words in ("por", "precio por", "pvp por"):
        return "por"
    return " ".join(FILLER.sub("", words).split()) or ("€" if re.search("€|eur", words) else "")


def stacked_heading(upper: str, lower: str) -> Heading:
    """Reads a heading of two rows, as «Precio» over «Sin IVA».

    If they make no known heading together, the lower one that is known decides.
    """
    both = read_heading(f"{upper} {lower}".strip())
    if both.field == "coste" and read_heading(lower).field not in ("", "precio", "importe", "unidad", "coste"):
        return replace(read_heading(lower), text=both.text)
    known = next((each for each in (both, read_heading(lower), read_heading(upper)) if each.field), both)
    return replace(known, text=both.text)


def fields_named(cells: Sequence[Cell]) -> list[str]:
    return [read_heading(cell).field if isinstance(cell, str) and 0 < len(cell) < MAX_LENGTH else "" for cell in cells]


def heading_count(cells: Sequence[Cell]) -> int:
    return len(set(fields_named(cells)) - {""})
