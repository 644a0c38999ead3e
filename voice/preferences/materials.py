"""Which catalog item a material means, found by the lexicon's words in each item's name and look."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import takewhile
from pathlib import Path

from interpretation.lexicon.entries import Entry, Lexicon
from interpretation.text.folding import fold
from interpretation.text.phrases import PhraseIndex, phrase_key
from plano.budget.inputs import Finish
from plano.budget.prices import CatalogItem, PriceBook
from plano.budget.vocabulary import CATEGORY_UNITS, Calidad, Categoria


@dataclass(frozen=True, slots=True)
class Traits:
    """materials.toml explains each."""

    suits: str | None = None
    work: str | None = None
    accent: bool = False
    generic: bool = False


_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_LOOKS, _LINKS = (frozenset(map(fold, _DATA["names"][kind])) for kind in ("looks", "links"))
TRAITS = {
    Categoria(surface): {material: Traits(**traits) for material, traits in materials.items()}
    for surface, materials in _DATA["surfaces"].items()
}
_STARTER_MATERIALS = frozenset().union(*TRAITS.values())
_RANK = {calidad: rank for rank, calidad in enumerate(Calidad)}


def traits_of(categoria: Categoria, material: str | None) -> Traits:
    return TRAITS[categoria].get(material or "") or Traits()


def stems(words: Iterable[str]) -> list[str]:
    """The words without gender or number, so that "lacado" finds "Muebles lacados"."""
    return [word.removesuffix("s").rstrip("aeo") or word for word in words]


def _material_words(lexicon: Lexicon) -> PhraseIndex[str]:
    entries = (entry for entry in lexicon.entries if entry.kind == "material")
    return PhraseIndex((" ".join(stems(phrase_key(entry.phrase))), entry.value) for entry in entries)


def _ways_to_say(nombre: str) -> set[str]:
    """An "Encimera Basaltina" is also "encimera de Basaltina". One word is too little to tell an item by."""
    words = [word for word in phrase_key(nombre) if word not in _LINKS]
    ways = {" ".join(phrase_key(nombre)), " ".join(words), " ".join([*words[:1], "de", *words[1:]])}
    return ways if len(words) > 1 else set()


@lru_cache(maxsize=32)
def _with_names(lexicon: Lexicon, names: frozenset[Entry]) -> Lexicon:
    """Books that differ only in their prices, such as each quote's kept one, share this lexicon and its indexes."""
    return lexicon.edited(names)


class Materials:
    """One catalog seen through one lexicon."""

    def __init__(self, lexicon: Lexicon, book: PriceBook) -> None:
        self._lexicon, self._words = lexicon, lexicon.derive(_material_words)
        self._materials: dict[str, str | None] = {}
        groups: dict[tuple[Categoria, str], list[CatalogItem]] = {}
        for item in book.items.values():
            self._materials[item.codigo] = material = self._read_material(item)
            if item.active and item.categoria and item.unidad is CATEGORY_UNITS[item.categoria]:
                groups.setdefault((item.categoria, material or item.codigo), []).append(item)
        self._groups, self._best = groups, {key: book.items[codigo] for key, codigo in book.chosen.items()}

    def item_for(self, categoria: Categoria, material: str, calidad: Calidad) -> CatalogItem | None:
        """An item of no known material answers to its code."""
        key = categoria, material, calidad
        if key not in self._best and (items := self._groups.get((categoria, material))):
            self._best[key] = _nearest(items, calidad)
        return self._best.get(key)

    @cached_property
    def lexicon(self) -> Lexicon:
        """The lexicon plus the name of each item of no known material, which means that item's code."""
        unnamed = (items[0] for items in self._groups.values() if self._materials[items[0].codigo] is None)
        names = [Entry("material", item.codigo, name) for item in unnamed for name in _ways_to_say(item.nombre)]
        return _with_names(self._lexicon, frozenset(names)) if names else self._lexicon

    def find(
        self, said_of: Categoria | None, material: str, calidad: Calidad
    ) -> tuple[Categoria, CatalogItem] | tuple[None, None]:
        """Said of no surface, a material goes to the first one that has an item of it. An item has its own."""
        for categoria in [said_of] if said_of and material not in self._materials else Categoria:
            if item := self.item_for(categoria, material, calidad):
                return categoria, item
        return None, None

    def material_of(self, item: CatalogItem) -> str | None:
        return self._materials[item.codigo] if item.codigo in self._materials else self._read_material(item)

    def finish(self, item: CatalogItem, categoria: Categoria) -> Finish:
        traits = traits_of(categoria, self.material_of(item))
        return Finish(item, traits.work, traits.accent)

    def at_quality(self, item: CatalogItem, categoria: Categoria, calidad: Calidad) -> CatalogItem:
        material = self.material_of(item)
        return (material and self.item_for(categoria, material, calidad)) or item

    def _read_material(self, item: CatalogItem) -> str | None:
        if item.categoria is None:
            return None
        traits = TRAITS[item.categoria]
        for text in (item.nombre, item.descriptor_render):
            words = stems(takewhile(lambda word: word not in _LOOKS, phrase_key(text)))
            named = [value for match in self._words.find(words) for value in match.meanings]
            # A starter material counts only on its own surfaces: "negro" names a tap, never a floor.
            if named := [value for value in named if value in traits or value not in _STARTER_MATERIALS]:
                return min(named, key=lambda value: value in traits and traits[value].generic)
        return None


def _nearest(items: list[CatalogItem], calidad: Calidad) -> CatalogItem:
    """The item nearest that quality, the firm's own before a starter one. Among equals, quality goes by price."""

    def distance(item: CatalogItem) -> tuple[int, bool, bool]:
        return abs(_RANK[item.calidad or calidad] - _RANK[calidad]), item.orientativo, item.calidad is None

    nearest = min(map(distance, items))
    equals = sorted((item for item in items if distance(item) == nearest), key=lambda i: (i.rate.precio, i.codigo))
    return equals[len(equals) * (2 * _RANK[calidad] + 1) // 6]


@lru_cache(maxsize=32)
def materials_of(lexicon: Lexicon, book: PriceBook) -> Materials:
    return Materials(lexicon, book)
