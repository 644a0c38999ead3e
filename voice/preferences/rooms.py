"""Changes to the rooms, and to which of them are renovated whole."""

from collections.abc import Collection, Iterable, Sequence
from decimal import Decimal
from typing import Any

from interpretation.text.evidence import TextSource
from plano.budget.recipes import cookbook
from plano.budget.rooms import Estancia, free_id
from plano.budget.values import evolve
from plano.budget.vocabulary import Extension
from voice.preferences.layout import HOME
from voice.preferences.shapes import AbstractedPreferences, Actuacion, Exclusion, Setting

Prefs = AbstractedPreferences


def with_job(prefs: Prefs, job: Actuacion) -> Prefs:
    """Appends a job. Its id does not depend on its position, so that it is the same in each reading of a text."""
    taken = [other.id for other in prefs.actuaciones]
    job_id = job.key if job.key not in taken else free_id(f"{job.key}-{job.rooms[0] if job.rooms else 'otro'}", taken)
    return evolve(prefs, actuaciones=(*prefs.actuaciones, evolve(job, id=job_id)))


def out_of_rooms(jobs: Iterable[Actuacion], rooms: Collection[str], ids: Collection[str]) -> tuple[Actuacion, ...]:
    """Takes the jobs with these ids out of those rooms, and drops any that is left with no room."""
    kept = []
    for job in jobs:
        left = tuple(room for room in job.rooms if room not in rooms) if job.id in ids else job.rooms
        if left == job.rooms:
            kept.append(job)
        elif left:
            # A count of one for each room follows the rooms.
            each = job.quantity == len(job.rooms)
            kept.append(evolve(job, rooms=left, quantity=Decimal(len(left)) if each else job.quantity))
    return tuple(kept)


def renovate(
    prefs: Prefs, rooms: Sequence[Estancia], setting: Setting, *, home: bool = False, like: Actuacion | None = None
) -> Prefs:
    """Each room gets its kind's whole renovation, or with `home`, those of the home get one between them.

    `like` has the words that asked for it, its price, and whether it is optional.
    """
    recipes, like = cookbook(setting.book), like or Actuacion("")
    ids = {room.id for room in rooms}
    if prefs.exclusions:
        prefs = evolve(prefs, exclusions=_unspared(prefs.exclusions, ids, setting))
    in_home = [room for room in rooms if room.in_home] if home and recipes.whole_for(HOME) else []
    groups = [(HOME, in_home)] * bool(in_home) + [(room.tipo, [room]) for room in rooms if room not in in_home]
    for tipo, group in groups:
        if recipe := recipes.whole_for(tipo):
            own = tuple(room.id for room in group)
            job = Actuacion(recipe.key, own, opcional=like.opcional, words=like.words, whole=True)
            prefs = _with_whole(prefs, job if like.price is None else _priced(job, like, len(groups)))
        else:
            unpriced = f"Reforma completa: {group[0].name.lower()}"
            prefs = evolve(prefs, por_valorar=tuple(dict.fromkeys((*prefs.por_valorar, unpriced))))
    return prefs


def _priced(job: Actuacion, like: Actuacion, among: int) -> Actuacion:
    """One sum for "los dos baños" is shared between them."""
    return evolve(job, price=(like.price or 0) // among if like.lump else like.price, lump=like.lump)


def _unspared(exclusions: Iterable[Exclusion], ids: Collection[str], setting: Setting) -> tuple[Exclusion, ...]:
    kept = []
    for each in exclusions:
        if not (each.key in setting.book.recipes and setting.book.recipes[each.key].whole):
            kept.append(each)
        elif left := tuple(room for room in each.rooms if room not in ids):
            kept.append(evolve(each, rooms=left))
    return tuple(kept)


def _with_whole(prefs: Prefs, new: Actuacion) -> Prefs:
    """A room has one whole renovation at most."""
    wholes = [job for job in prefs.actuaciones if job.whole]
    same = next((job for job in wholes if set(new.rooms) <= set(job.rooms) and job.opcional == new.opcional), None)
    if same is None and not new.opcional:
        home = {room.id for room in prefs.rooms if room.in_home}
        homes = (job for job in wholes if len(job.rooms) > 1 and not job.opcional)
        same = next(homes, None) if home.issuperset(new.rooms) else None
    others = [job.id for job in wholes if job is not same]
    jobs = out_of_rooms(prefs.actuaciones, new.rooms, others)
    if same is None:
        return with_job(evolve(prefs, actuaciones=jobs), new)
    rooms = tuple(room.id for room in prefs.rooms if room.id in same.rooms or room.id in new.rooms)
    joined = evolve(same, rooms=rooms, words=joined_words(same.words, new.words))
    if new.price is not None and rooms == new.rooms:
        joined = evolve(joined, price=new.price, lump=new.lump)
    elif new.price is not None:
        return with_job(evolve(prefs, actuaciones=out_of_rooms(jobs, new.rooms, [same.id])), new)
    return evolve(prefs, actuaciones=tuple(joined if job is same else job for job in jobs))


def joined_words(first: Iterable[TextSource], second: Iterable[TextSource]) -> tuple[TextSource, ...]:
    return tuple(dict.fromkeys((*first, *second)))


def set_whole(prefs: Prefs, room_id: str, whole: bool, setting: Setting) -> Prefs:
    """The room's other jobs stay either way."""
    prefs = evolve(prefs, assumed=False)
    if whole:
        return renovate(prefs, [room for room in prefs.rooms if room.id == room_id], setting)
    wholes = [job.id for job in prefs.actuaciones if job.whole]
    return evolve(prefs, actuaciones=out_of_rooms(prefs.actuaciones, [room_id], wholes))


def set_extension(prefs: Prefs, extension: Extension, setting: Setting) -> Prefs:
    prefs = evolve(prefs, assumed=False)
    if extension is Extension.PARCIAL:
        return evolve(prefs, actuaciones=tuple(job for job in prefs.actuaciones if not job.whole))
    declared = [room for room in prefs.rooms if not room.added] or prefs.rooms
    return renovate(prefs, declared, setting, home=all(not room.added for room in prefs.rooms if room.in_home))


def set_rooms(prefs: Prefs, estancias: Iterable[Estancia], setting: Setting) -> Prefs:
    """Jobs lose the rooms that are gone. A new room is renovated whole if all that were declared are."""
    rooms, known = list(estancias), {room.id for room in prefs.rooms}
    for at, room in enumerate(rooms):
        rooms[at] = room if room.id else evolve(room, id=free_id(room.tipo, known | {each.id for each in rooms}))
    before = {room.id: room.tipo for room in prefs.rooms}
    new = [room for room in rooms if room.id not in known and not room.added and prefs.whole_rooms]
    changed = [room for room in rooms if room.id in prefs.whole_rooms and before[room.id] is not room.tipo]
    prefs = with_rooms(prefs, rooms)
    for room in changed:
        prefs = set_whole(prefs, room.id, False, setting)
    return renovate(prefs, [*changed, *new], setting) if changed or new else prefs


def with_rooms(prefs: Prefs, rooms: Sequence[Estancia]) -> Prefs:
    """What was said of a room that is gone goes with it."""
    gone = {room.id for room in prefs.rooms} - {room.id for room in rooms}
    if not gone:
        return evolve(prefs, rooms=tuple(rooms))

    def left(placed: Iterable[Any]) -> tuple[Any, ...]:
        kept = (each for each in placed if not (each.rooms and gone.issuperset(each.rooms)))
        return tuple(evolve(each, rooms=tuple(room for room in each.rooms if room not in gone)) for each in kept)

    return evolve(
        prefs,
        rooms=tuple(rooms),
        actuaciones=out_of_rooms(prefs.actuaciones, gone, [job.id for job in prefs.actuaciones]),
        exclusions=left(prefs.exclusions),
        materials=left(prefs.materials),
        ajustes=left(prefs.ajustes),
    )


def set_room(prefs: Prefs, room_id: str, **fields: Any) -> Prefs:
    """A new `m2` takes the place of its length and width."""
    fields = {"largo": None, "ancho": None} | fields if "m2" in fields else fields
    return evolve(prefs, rooms=tuple(evolve(room, **fields) if room.id == room_id else room for room in prefs.rooms))


def set_size(prefs: Prefs, m2: Decimal | None) -> Prefs:
    """Sets the area of what the form declares: the home, or else its first room."""
    prefs, home = evolve(prefs, m2_suelo=m2), [room for room in prefs.rooms if room.in_home]
    if home and home[0] is prefs.rooms[0] and not any(room.added for room in home):
        return evolve(prefs, home_m2=m2)
    return set_room(prefs, prefs.rooms[0].id, m2=m2) if prefs.rooms else prefs
