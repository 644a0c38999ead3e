"""Each part of a later brief, read against what the earlier parts have left."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from interpretation.renovation import read_brief
from interpretation.renovation.brief import Actuacion, Brief, Genre, Manner, Place, Stance
from interpretation.renovation.extent import ROOMS as WHOLE_ROOMS
from plano.budget.limits import MAX_CENTS
from voice.preferences.changes import JOBS, OWN_LINES, ROOMS, SET, Change, amended
from voice.preferences.choices import layer_of
from voice.preferences.follow_ups.jobs import job_changes
from voice.preferences.follow_ups.rooms import measure_changes, renovation_changes
from voice.preferences.follow_ups.tastes import named_materials, taste_changes, unpriced_change
from voice.preferences.jobs import is_lump
from voice.preferences.layout import HOME, rooms_at
from voice.preferences.materials import materials_of
from voice.preferences.own_lines import own_line_of
from voice.preferences.shapes import AbstractedPreferences, MaterialChoice, Setting
from voice.preferences.wire import own_line_to_wire

Prefs = AbstractedPreferences


def read_follow_up(text: str, prefs: Prefs, setting: Setting, *, from_firm: bool = False) -> Brief:
    """Among several rooms, "el aseo" is the second bathroom and a room's quality is its own, as in a home."""
    tipo = HOME if len(prefs.rooms) > 1 else setting.raw.tipo_reforma
    lexicon = materials_of(setting.lexicon, setting.book).lexicon
    brief = read_brief(text, tipo, lexicon, genre=Genre.INSTRUCTION if from_firm else Genre.FOLLOW_UP)
    return _with_the_only_one(brief, prefs)


def _with_the_only_one(brief: Brief, prefs: Prefs) -> Brief:
    """Where the job has one bathroom, "el aseo" is that one, unless it is asked for as a room or beside the other."""
    named = {room.place for room in brief.rooms}
    added = {
        p for job in brief.actuaciones if job.key in WHOLE_ROOMS and job.stance is Stance.WANTED for p in job.places
    }
    same = {
        place: Place(place.tipo)
        for place in named - added
        if place.number == 2 and Place(place.tipo) not in named and len(rooms_at(prefs, [Place(place.tipo, None)])) == 1
    }
    if not same:
        return brief

    def moved(wishes: Iterable[Any]) -> tuple[Any, ...]:
        return tuple(replace(each, places=tuple(same.get(place, place) for place in each.places)) for each in wishes)

    rooms = tuple(replace(room, place=same.get(room.place, room.place)) for room in brief.rooms)
    return replace(
        brief,
        rooms=rooms,
        actuaciones=moved(brief.actuaciones),
        materials=moved(brief.materials),
        finishes=moved(brief.finishes),
    )


def follow_up_changes(brief: Brief, prefs: Prefs, setting: Setting) -> list[Change]:
    """A later brief's changes in the text's order, rooms first, so that what is asked for in a new one has a place."""
    taken: list[Change] = []

    def take(changes: Iterable[Change]) -> None:
        nonlocal prefs
        new = list(changes)
        prefs = amended(prefs, new, setting)
        taken.extend(new)

    places = {asked: _renovated(asked, setting) for asked in brief.actuaciones}
    for asked in brief.actuaciones:
        for place in places[asked]:
            take(renovation_changes(asked, place, brief, prefs))
        if places[asked] and asked.price:
            take(_whole_priced(asked, places[asked], prefs, setting))
    measured = {place for asked in brief.actuaciones for place in places[asked] if _added(asked, taken)}
    take(measure_changes(brief, measured, prefs))
    for asked in (asked for asked in brief.actuaciones if not places[asked]):
        if not _comes_with_a_material(asked, brief, prefs, setting):
            take(job_changes(asked, brief, prefs, setting))
    taken += taste_changes(brief, prefs, setting)
    for thing in brief.priced:
        line = own_line_of(thing)
        taken.append(
            Change(SET, OWN_LINES, own_line_to_wire(line), thing.source) if line else unpriced_change(thing.source)
        )
    return sorted(taken, key=lambda change: (change.param != ROOMS, change.source.start if change.source else 0))


def _whole_priced(asked: Actuacion, places: Sequence[Place], prefs: Prefs, setting: Setting) -> list[Change]:
    """Prices a room's renovation, if that is a job of its own: a room within a whole home has no price apart."""
    rooms = rooms_at(prefs, places)
    held = [job for job in prefs.actuaciones if job.whole and job.rooms == rooms]
    if not (held and asked.price and asked.price.cents <= MAX_CENTS):
        return []
    price = {
        "precio": asked.price.cents,
        "tantoAlzado": is_lump(asked, setting.book.recipes[asked.key], None, setting.book),
    }
    return [Change(SET, JOBS, {"id": held[0].id, **price}, asked.source)]


def _renovated(asked: Actuacion, setting: Setting) -> Sequence[Place]:
    """The rooms whose whole renovation is asked for or ruled out."""
    recipe = setting.book.recipes.get(asked.key)
    if not (recipe and recipe.whole) or HOME in recipe.rooms or asked.stance is Stance.DOUBTED:
        return ()
    named = [place for place in asked.places if place.tipo is not HOME]
    return named or [Place(tipo) for tipo in recipe.rooms if len(recipe.rooms) == 1]


def _added(asked: Actuacion, changes: Iterable[Change]) -> bool:
    return any(change.source == asked.source and "tipo" in change.value for change in changes)


def _comes_with_a_material(asked: Actuacion, brief: Brief, prefs: Prefs, setting: Setting) -> bool:
    """ "Suelo laminado" is one thing to tick: the material brings its job where the quote lacks it."""
    lacks_room = asked.places and not rooms_at(prefs, asked.places)
    if asked.stance is not Stance.WANTED or asked.quantity or asked.supplied or asked.part or lacks_room:
        return False
    if asked.price or asked.manner is Manner.ONLY:
        return False
    materials = materials_of(setting.lexicon, setting.book)
    wanted = (taste for taste in named_materials(brief, setting.book) if taste.stance is Stance.WANTED)
    for taste in (taste for taste in wanted if taste.places == asked.places):
        surface, item = materials.find(taste.surface, taste.value, prefs.calidad_global)
        layer = surface and item and layer_of(MaterialChoice(surface, item.codigo), setting)
        if layer and layer.key == asked.key:
            return True
    return False
