"""Jobs and materials go to the rooms that they are said of, else to those that they suit."""

from collections.abc import Sequence

from interpretation.renovation.brief import Place
from plano.budget.measures import UNIT_OF
from plano.budget.prices import PriceBook, Recipe
from plano.budget.rooms import OUTDOOR, Estancia, Room
from plano.budget.values import evolve
from plano.budget.vocabulary import Categoria, Medida, Parte, TipoReforma, Unidad
from voice.preferences.layout import HOME, Layout
from voice.preferences.materials import traits_of
from voice.preferences.shapes import AbstractedPreferences, Actuacion

Prefs = AbstractedPreferences


def placed(job: Actuacion, places: Sequence[Place], layout: Layout, prefs: Prefs, book: PriceBook) -> Actuacion:
    """The job with its rooms, which `layout` gains if it lacks them."""
    recipe = book.recipes[job.key]
    by_room = recipe.exclusive and recipe.medida is Medida.ESTANCIA
    job = evolve(job, several=False) if by_room and job.several else job
    everywhere = any(place.tipo is HOME for place in places)
    if places and not everywhere and (named := _named(recipe, places, layout)):
        return evolve(job, rooms=_ids(named))
    rooms = _suited(recipe, _pool(recipe, everywhere, layout, prefs, book), layout)
    if len(rooms) == 1 or by_room:
        return evolve(job, rooms=_ids(rooms))
    if recipe.medida in UNIT_OF:
        return evolve(job, rooms=_ids(_measured_in(job, recipe, rooms, prefs)))
    if recipe.unidad is Unidad.UD and everywhere and recipe.medida is not Medida.UNIDAD:
        return evolve(job, rooms=_ids(rooms), several=job.quantity is None)
    return evolve(job, rooms=_ids(_counted_in(job, recipe, rooms, prefs, book)))


def usual_tipo(recipe: Recipe) -> TipoReforma | None:
    """The room that a job brings with it, if it cannot do with any."""
    if recipe.usual_room not in (None, HOME):
        return recipe.usual_room
    return next((tipo for tipo in TipoReforma if tipo in recipe.rooms), None) if recipe.exclusive else None


def _ids(rooms: Sequence[Estancia]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(room.id for room in rooms))


def _named(recipe: Recipe, places: Sequence[Place], layout: Layout) -> list[Estancia]:
    """A mampara that is said of a bedroom is for a bathroom. Any job may be outdoors, or in a room of no kind."""
    if recipe.exclusive and recipe.unidad is Unidad.UD:
        free = (*OUTDOOR, TipoReforma.OTRO)
        places = [place for place in places if place.tipo in recipe.rooms] or [p for p in places if p.tipo in free]
    return [room for place in places for room in layout.reach(place)]


def _pool(recipe: Recipe, everywhere: bool, layout: Layout, prefs: Prefs, book: PriceBook) -> list[Estancia]:
    """The rooms open to a job, less those to be left alone. Beside a room's renovation, "el resto" is the others."""
    indoors = not recipe.rooms or not recipe.rooms <= OUTDOOR
    pool = layout.reach(Place(HOME)) if everywhere and indoors else layout.declared
    barred = set(prefs.whole_rooms) if everywhere and not recipe.exclusive else set()
    if any(job.whole and len(job.rooms) > 1 for job in prefs.actuaciones):
        barred = set()
    for each in prefs.exclusions:
        if each.key == recipe.key or (each.key in book.recipes and book.recipes[each.key].whole):
            barred.update(each.rooms)
    return [room for room in pool if room.id not in barred] or pool


def _suited(recipe: Recipe, pool: list[Estancia], layout: Layout) -> list[Estancia]:
    if suited := [room for room in pool if room.among(recipe.rooms)]:
        return [room for room in suited if recipe.rooms or room.tipo not in OUTDOOR] or suited
    tipo = usual_tipo(recipe)
    if tipo and (recipe.exclusive or tipo in OUTDOOR):
        return [room for room in layout.rooms if room.among(recipe.rooms)] or layout.reach(Place(tipo)) or pool
    return pool


def _measured_in(job: Actuacion, recipe: Recipe, rooms: list[Estancia], prefs: Prefs) -> list[Estancia]:
    if job.part is Parte.PARED or recipe.medida is Medida.LADO or job.length:
        likeliest = (recipe.usual_room, TipoReforma.SALON)
        return [next((room for room in rooms if room.tipo in likeliest), rooms[0])]
    # Nobody knows which rooms "45 m² de laminado" covers.
    return [] if job.quantity and prefs.whole_rooms.isdisjoint(_ids(rooms)) else rooms


def _counted_in(job: Actuacion, recipe: Recipe, rooms: list[Estancia], prefs: Prefs, book: PriceBook) -> list[Estancia]:
    if recipe.unidad is not Unidad.UD:
        return []
    if job.several and job.quantity is None and (recipe.rooms or recipe.usual_room is HOME):
        return rooms
    if not recipe.rooms:
        return []
    # A shower and a bath go to different bathrooms where there are two.
    rivals = (other for other in prefs.actuaciones if _rivals(book.recipes[other.key], recipe))
    taken = {room for other in rivals for room in other.rooms}
    whole = prefs.whole_rooms
    best = sorted(rooms, key=lambda room: (room.id in taken, room.id not in whole, room.tipo is not recipe.usual_room))
    return best[: int(job.quantity or 1)]


def _rivals(one: Recipe, other: Recipe) -> bool:
    """Two things for one spot. A job made of the other is no rival of it."""
    return bool(one.rates and other.rates and one.replaces & other.replaces)


def suits(categoria: Categoria, material: str | None, room: Room) -> bool:
    return traits_of(categoria, material).suits in (None, "wet" if room.wet else "dry")


def rooms_for_material(
    categoria: Categoria, material: str | None, said_of: Sequence[str], rooms: Sequence[Room]
) -> list[Room]:
    """The rooms, among those given, that a material would go to."""
    if said_of:
        return [room for room in rooms if room.id in said_of]
    if categoria in (Categoria.ENCIMERA, Categoria.MOBILIARIO):
        return [room for room in rooms if room.tipo is TipoReforma.COCINA] or list(rooms)
    return [room for room in rooms if suits(categoria, material, room)] or list(rooms)
