"""Before the engine: preferences and a budget's terms become its inputs."""

from dataclasses import dataclass

from interpretation.lexicon.entries import Lexicon
from plano.budget.inputs import BudgetInputs, RoomPlan
from plano.budget.prices import PriceBook
from plano.budget.rooms import Room, is_among
from voice.preferences.finishes import Finishes, finishes_by_room
from voice.preferences.materials import materials_of
from voice.preferences.shapes import AbstractedPreferences


@dataclass(frozen=True, slots=True)
class Terms:
    """The facts of a budget that are no preference."""

    provincia: str | None = None
    tax_conditions: frozenset[str] = frozenset()


def merge_into_budget_inputs(
    prefs: AbstractedPreferences, terms: Terms, lexicon: Lexicon, book: PriceBook
) -> BudgetInputs:
    chooses = prefs.materials or prefs.refused_materials
    finishes = finishes_by_room(prefs, materials_of(lexicon, book), book) if chooses else {}
    return BudgetInputs(
        rooms=tuple(_plan(room, finishes.get(room.id, {}), prefs, book) for room in prefs.measured_rooms),
        jobs=prefs.actuaciones,
        calidad=prefs.calidad_global,
        provincia=terms.provincia,
        tax_conditions=terms.tax_conditions,
    )


def _plan(room: Room, finishes: Finishes, prefs: AbstractedPreferences, book: PriceBook) -> RoomPlan:
    without, spared = set[str](), set[str]()
    for each in prefs.exclusions:
        recipe = book.recipes.get(each.key)
        if each.rooms and room.id not in each.rooms:
            continue
        without.add(each.key)
        if recipe and (not recipe.exclusive or is_among(room.tipo, recipe.rooms)):
            spared |= recipe.spares | recipe.replaces if each.kept else recipe.spares
    return RoomPlan(room, finishes, frozenset(without), frozenset(spared))
