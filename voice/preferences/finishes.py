"""The first lever: which item each room gets on each of the surfaces that some job renews."""

from collections.abc import Collection, Sequence

from plano.budget.inputs import Finish
from plano.budget.prices import PriceBook
from plano.budget.quantities import rooms_of
from plano.budget.recipes import cookbook
from plano.budget.rooms import Room
from plano.budget.surfaces import PAINT, TILING, WORKS_OF_SURFACE, usual_work
from plano.budget.vocabulary import Categoria, Parte, TipoReforma
from voice.preferences.materials import TRAITS, Materials
from voice.preferences.placement import rooms_for_material, suits
from voice.preferences.shapes import AbstractedPreferences

Prefs = AbstractedPreferences
Finishes = dict[Categoria, Finish]


def laying_works(categoria: Categoria, finish: Finish) -> frozenset[str]:
    """Any floor takes any floor's place, but tiles are not laid by a painter."""
    return frozenset({finish.work or TILING}) if categoria is Categoria.PARED else WORKS_OF_SURFACE[categoria]


def renewed(works: Collection[str], prefs: Prefs, book: PriceBook) -> list[Room]:
    """The rooms where some job has one of those works. A whole renovation takes any wall."""
    recipes, rooms, found = cookbook(book), {room.id: room for room in prefs.measured_rooms}, set[Room]()
    on_walls = not WORKS_OF_SURFACE[Categoria.PARED].isdisjoint(works)
    for job in prefs.actuaciones:
        recipe = book.recipes[job.key]
        wanted = (*works, TILING) if on_walls and recipe.whole else works
        places = rooms_of(job, recipe, rooms) if recipe.steps else ()
        found.update(room for room in places if not recipes.works_in(job.key, room.tipo).isdisjoint(wanted))
    return [room for room in rooms.values() if room in found]


def finishes_by_room(prefs: Prefs, materials: Materials, book: PriceBook) -> dict[str, Finishes]:
    chosen = {room.id: _instead_of_refused(prefs, room, materials, book) for room in prefs.measured_rooms}
    # The later a claim, the stronger.
    for _, categoria, finish, rooms in sorted(_claims(prefs, materials, book), key=lambda c: c[0], reverse=True):
        for room in rooms:
            own = room.calidad and materials.at_quality(finish.item, categoria, room.calidad)
            chosen[room.id][categoria] = materials.finish(own, categoria) if own else finish
    return chosen


def _claims(
    prefs: Prefs, materials: Materials, book: PriceBook
) -> list[tuple[tuple[int, ...], Categoria, Finish, Sequence[Room]]]:
    """A choice for a named room beats a general one, a narrower one beats a wider, and paint covers what is left."""
    claims, whole = list[tuple[tuple[int, ...], Categoria, Finish, Sequence[Room]]](), prefs.whole_rooms
    for position, choice in enumerate(prefs.materials):
        item, categoria = book.items[choice.codigo], choice.categoria
        finish = materials.finish(item, categoria)
        possible = renewed(laying_works(categoria, finish), prefs, book)
        if finish.work == PAINT:
            possible = [room for room in possible if not (room.wet and _stays_tiled(room, prefs, book))]
        rooms = rooms_for_material(categoria, materials.material_of(item), choice.rooms, possible)
        claims.append(((finish.work == PAINT, not choice.rooms, len(rooms), position), categoria, finish, rooms))
        if categoria is Categoria.SUELO and not choice.rooms:
            # Who asks for a floor alone, and names one material, wants it wherever that floor goes.
            claims.append(((2, position), categoria, finish, [room for room in possible if room.id not in whole]))
    return claims


def _stays_tiled(room: Room, prefs: Prefs, book: PriceBook) -> bool:
    """Paint that comes with tiling, or that is for the ceiling, is not in place of tiles."""
    recipes = cookbook(book)
    return any(
        TILING in (works := recipes.works_in(job.key, room.tipo)) or (PAINT in works and job.part is Parte.TECHO)
        for job in prefs.actuaciones
        if room.id in job.rooms and not book.recipes[job.key].whole
    )


def _instead_of_refused(prefs: Prefs, room: Room, materials: Materials, book: PriceBook) -> Finishes:
    """The engine's usual material is not charged to someone who ruled it out."""
    finishes, calidad = Finishes(), room.calidad or prefs.calidad_global
    for categoria in {Categoria(refused.split(".")[0]) for refused in prefs.refused_materials}:
        usual = book.works[usual_work(categoria, wet=room.wet), calidad].item
        if usual is None or f"{categoria}.{materials.material_of(usual)}" not in prefs.refused_materials:
            continue
        if categoria is Categoria.ENCIMERA and room.tipo is not TipoReforma.COCINA:
            continue
        for material in TRAITS[categoria]:
            acceptable = f"{categoria}.{material}" not in prefs.refused_materials and suits(categoria, material, room)
            if acceptable and (item := materials.item_for(categoria, material, calidad)):
                finishes[categoria] = materials.finish(item, categoria)
                break
    return finishes
