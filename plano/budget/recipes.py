"""Recipes unfolded into what is priced. Each is unfolded when first used, so a book's size costs nothing."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from plano.budget.measures import ONE, UNIT_OF
from plano.budget.money import cents
from plano.budget.prices import PriceBook, Recipe, Step
from plano.budget.rooms import SINGLE_ROOMS, is_among
from plano.budget.vocabulary import Calidad, Cuando, Medida, TipoReforma


@dataclass(frozen=True, slots=True, eq=False)
class Leaf:
    """A work, or a recipe's own price, somewhere inside a recipe."""

    work: str
    own: Recipe | None = None
    """The recipe whose own price it is; `work` is then its key."""
    factor: Decimal = ONE
    medida: Medida = Medida.CANTIDAD
    ratios: tuple[tuple[Medida, Medida], ...] = ()
    """For each recipe on the way to it that is not taken by its own measure: the one it is taken by, and its own."""
    names: frozenset[str] = frozenset()
    """The step's work and the recipes that lead to it. Leaving out any of them leaves the step out."""
    tipos: frozenset[TipoReforma] = frozenset(SINGLE_ROOMS.values())
    when: frozenset[Cuando] = frozenset()
    main: bool = True
    shared: bool = False


class Cookbook:
    def __init__(self, book: PriceBook) -> None:
        self._book = book
        self._leaves: dict[str, tuple[Leaf, ...]] = {}
        self._in_room: dict[tuple[str, TipoReforma], tuple[Leaf, ...]] = {}
        self._works: dict[tuple[str, TipoReforma], frozenset[str]] = {}
        self._own_prices: dict[tuple[str, Calidad], int | None] = {}
        offered = [recipe for recipe in book.recipes.values() if recipe.active]
        self._wholes = [recipe for recipe in offered if recipe.whole]
        self._aliases = {recipe.alias: recipe for recipe in offered if recipe.alias}
        self.step_names = frozenset(step.recipe or step.work for r in book.recipes.values() for step in r.steps)
        # Where several lay one work, the job is the one that goes by the room's own measure.
        layers = [recipe for recipe in offered if not recipe.whole and recipe.medida is not Medida.UNIDAD]
        self._layers = {step.work: recipe for recipe in reversed(layers) for step in recipe.steps if step.main}

    def leaves(self, key: str) -> tuple[Leaf, ...]:
        if key not in self._leaves:
            self._leaves[key] = tuple(self._unfolded(self._book.recipes[key]))
        return self._leaves[key]

    def leaves_in(self, key: str, tipo: TipoReforma) -> tuple[Leaf, ...]:
        if (key, tipo) not in self._in_room:
            self._in_room[key, tipo] = tuple(leaf for leaf in self.leaves(key) if tipo in leaf.tipos)
        return self._in_room[key, tipo]

    def works_in(self, key: str, tipo: TipoReforma) -> frozenset[str]:
        if (key, tipo) not in self._works:
            self._works[key, tipo] = frozenset(leaf.work for leaf in self.leaves_in(key, tipo))
        return self._works[key, tipo]

    def whole_for(self, tipo: TipoReforma) -> Recipe | None:
        """The whole renovation of such a room, or of a home."""
        return next((recipe for recipe in self._wholes if is_among(tipo, recipe.rooms)), None)

    def called(self, name: str) -> Recipe | None:
        """The recipe with that key, or else with that alias."""
        return self._book.on_offer(name) or self._aliases.get(name)

    def layer_of(self, work: str) -> Recipe | None:
        """The job that consists in that work."""
        return self._layers.get(work)

    def own_price(self, key: str, calidad: Calidad) -> int | None:
        """For one unit: what the thing itself costs, where that is a recipe's own price."""
        if (key, calidad) not in self._own_prices:
            self._own_prices[key, calidad] = self._own_price(key, calidad)
        return self._own_prices[key, calidad]

    def usual_price(self, key: str) -> int:
        """Roughly, for one unit at the middle quality: the things that are asked for, without what serves them."""
        prices = []
        for leaf in (leaf for leaf in self.leaves(key) if leaf.main):
            work = None if leaf.own else self._book.works[leaf.work, Calidad.MEDIA]
            rates = [
                leaf.own and leaf.own.rates[Calidad.MEDIA],
                work and work.rate,
                work and work.item and work.item.rate,
            ]
            prices += [rate.precio * leaf.factor for rate in rates if rate]
        return cents(sum(prices, Decimal(0)))

    def _own_price(self, key: str, calidad: Calidad) -> int | None:
        owns = [(leaf, leaf.own) for leaf in self.leaves(key) if leaf.own and leaf.main]
        prices = [leaf.factor * own.rates[calidad].precio for leaf, own in owns if leaf.medida is Medida.CANTIDAD]
        return cents(sum(prices, Decimal(0))) if prices else None

    def _unfolded(self, recipe: Recipe) -> Iterator[Leaf]:
        if recipe.rates:
            yield Leaf(recipe.key, recipe, names=frozenset({recipe.key}))
        all_main = not (recipe.rates or any(step.main for step in recipe.steps))
        for step in recipe.steps:
            if step.recipe:
                inner = self._book.recipes[step.recipe]
                needed = (leaf for leaf in self.leaves(inner.key) if leaf.main or leaf.work not in recipe.replaces)
                leaves = [_taken(leaf, step, inner) for leaf in needed]
            else:
                leaves = [Leaf(step.work, factor=step.factor, medida=step.medida, names=frozenset({step.work}))]
            for leaf in leaves:
                yield replace(
                    leaf,
                    tipos=frozenset(tipo for tipo in leaf.tipos if is_among(tipo, step.rooms)),
                    when=leaf.when | {step.when} - {Cuando.SIEMPRE},
                    main=leaf.main and (step.main or all_main),
                    shared=leaf.shared or step.shared,
                )


def _taken(leaf: Leaf, step: Step, inner: Recipe) -> Leaf:
    """A leaf of `inner`, as the recipe that has it for a step sees it."""
    leaf = replace(leaf, names=leaf.names | {inner.key})
    if leaf.medida is Medida.CANTIDAD:
        return replace(leaf, factor=leaf.factor * step.factor, medida=step.medida)
    if leaf.medida is Medida.UNIDAD or inner.medida not in UNIT_OF:
        return leaf
    ratio = () if step.medida is inner.medida else ((step.medida, inner.medida),)
    return replace(leaf, factor=leaf.factor * step.factor / inner.usual, ratios=leaf.ratios + ratio)


def cookbook(book: PriceBook) -> Cookbook:
    return book.derive(Cookbook)
