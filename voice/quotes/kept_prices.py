"""Pure: the part of a firm's price book that has priced a quote, and today's book with that part laid over it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Self, TypeVar

import msgspec

from interpretation.lexicon.entries import Lexicon
from plano.budget.lines import SUPPLY
from plano.budget.prices import AjusteRule, CatalogItem, PriceBook, Rate, Recipe, Work
from plano.budget.result import Partida
from plano.budget.site import MINIMUM
from plano.budget.surfaces import SURFACE_WORKS
from plano.budget.vocabulary import Calidad, Categoria
from plano.budget.wire import Json
from voice.preferences.materials import materials_of
from voice.preferences.shapes import AbstractedPreferences

T = TypeVar("T")
Priced = TypeVar("Priced", Work, CatalogItem, AjusteRule)


@dataclass(frozen=True)
class KeptPrices:
    """The book's entries that a quote has used. They only grow, so a job that is put back costs what it did."""

    provincia: str = ""
    zone_factor: Decimal | None = None
    works: tuple[tuple[Calidad, Work], ...] = ()
    recipes: tuple[Recipe, ...] = ()
    items: tuple[CatalogItem, ...] = ()
    ajustes: tuple[AjusteRule, ...] = ()
    chosen: tuple[tuple[Categoria, str, Calidad, str], ...] = ()
    """The code of the item that a material meant at a quality."""
    triggers: frozenset[str] = frozenset()
    """The quote's materials, which set off no ajuste rule but the kept ones."""

    @classmethod
    def from_wire(cls, data: Json | None) -> Self:
        return msgspec.convert(data or {}, cls)

    def to_wire(self) -> Json:
        return msgspec.json.decode(msgspec.json.encode(self, order="deterministic"))

    def over(self, today: PriceBook, lexicon: Lexicon) -> PriceBook:
        """Today's own book where nothing kept has changed, which spares building its indexes again."""
        items = {item.codigo: item for item in self.items}
        works = {
            key: replace(work, item=items[work.item.codigo])
            for key, work in today.works.items()
            if work.item and items.get(work.item.codigo, work.item) != work.item
        }
        rules = {
            key: replace(rule, triggers=rule.triggers - self.triggers)
            for key, rule in today.ajustes.items()
            if rule.active and rule.triggers & self.triggers
        }
        factor = self.zone_factor
        is_rezoned = factor is not None and factor != today.zone_factors.get(self.provincia, 1)
        kept: dict[str, Mapping] = {
            "works": works | {(work.key, calidad): work for calidad, work in self.works},
            "recipes": {recipe.key: recipe for recipe in self.recipes},
            "items": {code: item for code, item in items.items() if item.categoria},
            "ajustes": rules | {rule.key: rule for rule in self.ajustes},
            "zone_factors": {self.provincia: factor} if is_rezoned else {},
        }
        moved: Json = {
            name: {**getattr(today, name), **part}
            for name, part in kept.items()
            if not part.items() <= getattr(today, name).items()
        }
        chosen = {(categoria, material, calidad): code for categoria, material, calidad, code in self.chosen}
        if not moved and all(_code_for(*key, lexicon, today) == code for key, code in chosen.items()):
            return today
        return replace(today, **moved, chosen=chosen)

    def also(
        self, lines: Sequence[Partida], wishes: Sequence[AbstractedPreferences], lexicon: Lexicon, book: PriceBook
    ) -> Self:
        """These entries, plus what those lines and preferences take from `book`."""
        refs = {line.rate.ref for line in lines if line.rate}
        used = {MINIMUM, *(line.work for line in lines)}
        qualities = {room.calidad or prefs.calidad_global for prefs in wishes for room in prefs.rooms}
        qualities |= {prefs.calidad_global for prefs in wishes}
        works = {key: work for key, work in book.works.items() if work.key in used and key[1] in qualities}
        codes = {choice.codigo for prefs in wishes for choice in prefs.materials}
        codes |= {ref.partition(":")[2] for ref in refs}
        items = {work.item.codigo: work.item for work in works.values() if work.item and work.item.rate.ref in refs}
        items |= {code: book.items[code] for code in sorted(codes) if code in book.items}
        is_choosy = any(prefs.materials or prefs.refused_materials for prefs in wishes)
        chosen = list(_meanings(items.values(), qualities, lexicon, book)) if is_choosy else []
        picked = {choice.codigo for prefs in wishes for choice in prefs.materials}
        triggers = {f"{categoria}.{material}" for categoria, material, _, code in chosen if code in picked}
        ajustes = {ajuste.key for prefs in wishes for ajuste in prefs.ajustes}
        rules = [rule for rule in book.ajustes.values() if rule.key in ajustes or rule.triggers & triggers]
        named = [job.key for prefs in wishes for job in prefs.actuaciones]
        named += [each.key for prefs in wishes for each in prefs.exclusions]
        return replace(
            self,
            zone_factor=book.zone_factors.get(self.provincia, Decimal(1)),
            works=_joined(self.works, [(key[1], work) for key, work in works.items()], lambda w: (w[0], w[1].key)),
            recipes=_joined(self.recipes, _with_their_steps(named, book), lambda recipe: recipe.key),
            items=_joined(self.items, items.values(), lambda item: item.codigo),
            ajustes=_joined(self.ajustes, rules, lambda rule: rule.key),
            chosen=_joined(self.chosen, chosen, lambda choice: choice[:3]),
            triggers=self.triggers | triggers,
        )

    def recovered(self, lines: Sequence[Partida], today: PriceBook) -> Self:
        """The entries of a quote that kept none: today's, at the prices that its lines record."""
        rates = {line.rate.ref: line.rate for line in lines if line.rate}
        supplied = {line.key.removesuffix(f".{SUPPLY}") for line in lines if line.key.endswith(f".{SUPPLY}")}
        bare = {line.rate.ref for line in lines if line.rate and line.key not in supplied}

        def as_recorded(entry: Priced) -> Priced:
            return replace(entry, rate=rates.get(entry.rate.ref, entry.rate))

        def unassigned(work: Work) -> Work:
            is_plain = work.rate.ref in bare and work.key not in SURFACE_WORKS
            return replace(work, item=as_recorded(work.item) if work.item and not is_plain else None)

        def recorded_rates(recipe: Recipe) -> dict[Calidad, Rate]:
            return {calidad: rates.get(rate.ref, rate) for calidad, rate in recipe.rates.items()}

        recipes = (r for r in today.recipes.values() if any(rate.ref in rates for rate in r.rates.values()))
        assigned = (work.item for work in today.works.values() if work.item)
        return replace(
            self,
            zone_factor=next((line.zone_factor for line in lines if line.surcharge is None), None),
            works=tuple((key[1], unassigned(as_recorded(w))) for key, w in today.works.items() if w.rate.ref in rates),
            recipes=tuple(replace(recipe, rates=recorded_rates(recipe)) for recipe in recipes),
            items=tuple(as_recorded(item) for item in (*today.items.values(), *assigned) if item.rate.ref in rates),
            ajustes=tuple(as_recorded(rule) for rule in today.ajustes.values() if rule.rate.ref in rates),
        )


def _joined(kept: Iterable[T], new: Iterable[T], key: Callable[[T], object]) -> tuple[T, ...]:
    joined: dict[object, T] = {}
    for each in (*kept, *new):
        joined.setdefault(key(each), each)
    return tuple(joined.values())


def _with_their_steps(keys: Iterable[str], book: PriceBook) -> Iterator[Recipe]:
    for key in keys:
        if recipe := book.recipes.get(key):
            yield recipe
            yield from _with_their_steps((step.recipe for step in recipe.steps), book)


def _code_for(categoria: Categoria, material: str, calidad: Calidad, lexicon: Lexicon, book: PriceBook) -> str | None:
    item = materials_of(lexicon, book).item_for(categoria, material, calidad)
    return item.codigo if item else None


def _meanings(
    items: Iterable[CatalogItem], qualities: Collection[Calidad], lexicon: Lexicon, book: PriceBook
) -> Iterator[tuple[Categoria, str, Calidad, str]]:
    for item in items:
        if item.categoria and (material := materials_of(lexicon, book).material_of(item)):
            for calidad in sorted(qualities):
                if _code_for(item.categoria, material, calidad, lexicon, book) == item.codigo:
                    yield item.categoria, material, calidad, item.codigo
