"""Before the engine: preferences and a job's facts become its inputs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from interpretation.lexicon.entries import Lexicon
from plano.budget.inputs import BudgetInputs, Finish, RoomJob
from plano.budget.prices import CatalogItem, PriceBook, Rate
from plano.budget.rooms import Estancia, Room, measure_rooms
from plano.budget.takeoff import PAINT, usual_work
from plano.budget.vocabulary import Categoria, TipoReforma, Trabajo
from voice.preferences.materials import TRAITS, Materials, materials_of, traits_of
from voice.preferences.placement import rooms_called, rooms_for_material, suits, touched
from voice.preferences.shapes import AbstractedPreferences, Limit
from voice.preferences.supplies import supplies_by_room
from voice.preferences.wishes import NOTHING_ELSE, WHOLE

Finishes = dict[Categoria, Finish]
_EVERYTHING = frozenset(Trabajo)


@dataclass(frozen=True, slots=True)
class Job:
    """The facts of a job that are not tastes."""

    estancias: tuple[Estancia, ...]
    provincia: str | None = None
    whole_home: bool = False
    tax_conditions: frozenset[str] = frozenset()
    kept_rates: Mapping[str, Rate] = field(default_factory=dict)


def merge_into_budget_inputs(prefs: AbstractedPreferences, job: Job, lexicon: Lexicon, book: PriceBook) -> BudgetInputs:
    rooms = touched(prefs, measure_rooms(job.estancias, whole_home=job.whole_home))
    materials = materials_of(lexicon, book)
    only, without = _limits_by_room(prefs.only, rooms), _limits_by_room(prefs.without, rooms)
    chosen = _chosen_finishes(prefs, rooms, only, materials, book)
    supplied: dict[str, frozenset[str]] = dict.fromkeys(chosen, frozenset())
    for room, supply in supplies_by_room(prefs.without, rooms):
        supplied[room.id] |= supply.works
        if supply.surface and (item := materials.item_for(supply.surface, supply.material, prefs.calidad_global)):
            chosen[room.id].setdefault(supply.surface, _finish(supply.surface, item, supply.material))
    # "Solo la cocina" is a full job there, and elsewhere nothing but what is asked for.
    some_rooms = any(WHOLE in limits for limits in only.values())
    ruled_out = (book.extras.keys() & prefs.descartados) - {element.key for element in prefs.elementos}
    jobs = []
    for room in rooms:
        asked = {_trabajo_of(categoria, finish) for categoria, finish in chosen[room.id].items()}
        limited = WHOLE not in only[room.id] and (some_rooms or bool(only[room.id]))
        allowed = only[room.id] | asked if limited else _EVERYTHING
        trabajos = frozenset(trabajo for trabajo in Trabajo if trabajo in allowed and trabajo not in without[room.id])
        finishes = _instead_of_refused(prefs, room, materials, book) | chosen[room.id]
        kept = frozenset(without[room.id] - _EVERYTHING | ruled_out)
        jobs.append(RoomJob(room, finishes, trabajos, limited, kept, supplied[room.id]))
    return BudgetInputs(
        rooms=tuple(jobs),
        calidad=prefs.calidad_global,
        estructural=prefs.estructural,
        obras_estructurales=prefs.obras_estructurales,
        tabiques=prefs.tabiques,
        provincia=job.provincia,
        tax_conditions=job.tax_conditions,
        kept_rates=job.kept_rates,
    )


def _finish(categoria: Categoria, item: CatalogItem, material: str | None) -> Finish:
    traits = traits_of(categoria, material)
    return Finish(item, traits.work, traits.accent)


def _trabajo_of(categoria: Categoria, finish: Finish) -> Trabajo:
    return Trabajo.PINTURA if finish.work == PAINT else Trabajo(categoria.value)


def _renovated(trabajo: Trabajo, rooms: Sequence[Room], only: Mapping[str, set[str]]) -> Sequence[Room]:
    """Where a material that was said of no room may go."""
    return [room for room in rooms if WHOLE in only[room.id] or {NOTHING_ELSE, trabajo} <= only[room.id]] or rooms


def _chosen_finishes(
    prefs: AbstractedPreferences,
    rooms: Sequence[Room],
    only: Mapping[str, set[str]],
    materials: Materials,
    book: PriceBook,
) -> dict[str, Finishes]:
    placed = []
    for choice in prefs.materials:
        item = book.items[choice.codigo]
        material = materials.material_of(item)
        finish = _finish(choice.categoria, item, material)
        within = rooms if choice.room else _renovated(_trabajo_of(choice.categoria, finish), rooms, only)
        places = rooms_for_material(choice.categoria, material, choice.room, within)
        # A choice for a named room beats a general one, a narrower one beats a wider, and paint covers what is left.
        placed.append(((finish.work == PAINT, choice.room is None, len(places)), choice.categoria, finish, places))
    chosen: dict[str, Finishes] = {room.id: {} for room in rooms}
    for _, categoria, finish, places in sorted(placed, key=lambda each: each[0]):
        for room in places:
            chosen[room.id].setdefault(categoria, finish)
    return chosen


def _instead_of_refused(prefs: AbstractedPreferences, room: Room, materials: Materials, book: PriceBook) -> Finishes:
    """The engine's usual material is not charged to someone who ruled it out."""
    finishes: Finishes = {}
    for categoria in {Categoria(refused.split(".")[0]) for refused in prefs.refused_materials}:
        usual = book.works[usual_work(categoria, room), prefs.calidad_global].item
        if usual is None or f"{categoria}.{materials.material_of(usual)}" not in prefs.refused_materials:
            continue
        if categoria is Categoria.ENCIMERA and room.tipo is not TipoReforma.COCINA:
            continue
        for material in TRAITS[categoria]:
            acceptable = f"{categoria}.{material}" not in prefs.refused_materials and suits(categoria, material, room)
            if acceptable and (item := materials.item_for(categoria, material, prefs.calidad_global)):
                finishes[categoria] = _finish(categoria, item, material)
                break
    return finishes


def _limits_by_room(limits: Iterable[Limit], rooms: Sequence[Room]) -> dict[str, set[str]]:
    by_room: dict[str, set[str]] = {room.id: set() for room in rooms}
    for limit in limits:
        for room in rooms_called(limit.room, rooms):
            by_room[room.id].add(limit.obra)
    return by_room
