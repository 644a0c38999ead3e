"""The rooms that a later text adds to the job, leaves out of it or measures."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from interpretation.renovation.brief import Actuacion, Brief, Manner, Place, SaidRoom, Stance
from interpretation.text.folding import fold
from plano.budget.limits import MAX_HEIGHT, MIN_HEIGHT
from plano.budget.money import json_number, two_places
from plano.budget.vocabulary import TipoReforma
from plano.budget.wire import Json
from voice.preferences.briefs import area
from voice.preferences.changes import CLEAR, HEIGHT, ROOMS, SET, Change
from voice.preferences.layout import HOME, Layout, rooms_at
from voice.preferences.shapes import AbstractedPreferences
from voice.preferences.wire import room_to_wire

Prefs = AbstractedPreferences


def renovation_changes(asked: Actuacion, place: Place, brief: Brief, prefs: Prefs) -> list[Change]:
    """The changes for one place's whole renovation: one for each room that it adds, or one that leaves them out."""
    said = next((room for room in brief.rooms if room.place == place), SaidRoom(place, asked.source))
    if asked.stance is Stance.DISCARDED:
        rooms, touched = _meant(said, prefs), {room.id for room in prefs.touched_rooms}
        some = touched.intersection(rooms) and touched.difference(rooms)
        return [Change(CLEAR, ROOMS, list(rooms), asked.source)] if some else []
    layout, alike = Layout(prefs.rooms, prefs.home_m2, [said]), _alike(said, prefs)
    if not alike or asked.manner is Manner.MORE:
        for _ in range(layout.counts.get(place.tipo, 1)):
            layout.add(place.tipo, added=False)
    else:
        for _ in range(len(alike), place.number or layout.counts.get(place.tipo, 0)):
            layout.add(place.tipo, added=False)
    if new := layout.rooms[len(prefs.rooms) :]:
        # In a home it would take its area from the others.
        values = [room_to_wire(replace(room, in_home=False)) | _measures(said) for room in new]
    else:
        values = [{"id": room} for room in _meant(said, prefs) if room not in prefs.whole_rooms]
    changes = [Change(SET, ROOMS, value | {"entera": True}, asked.source) for value in values]
    if asked.manner is Manner.ONLY and (meant := _meant(said, prefs)):
        named = {*meant, *rooms_at(prefs, [each for job in brief.actuaciones for each in job.places])}
        others = [room.id for room in prefs.touched_rooms if room.id not in named]
        changes += [Change(CLEAR, ROOMS, others, asked.source)] if others else []
    return changes


def measure_changes(brief: Brief, added: Collection[Place], prefs: Prefs) -> Iterator[Change]:
    """`m2Suelo` is the size of the only room, or of the home. The places just `added` came with their measures."""
    size = area(brief.m2)
    for said in brief.rooms:
        measures = _measures(said)
        rooms = [room for room in prefs.rooms if said.place not in added and room.id in _meant(said, prefs)]
        if said.m2 and (said.place.tipo is HOME or (rooms and len(prefs.rooms) == 1 and not said.sides)):
            size, measures = area(said.m2), {name: measures[name] for name in measures.keys() - {"m2"}}
        elif size and said.m2 and size.source == said.m2.source:
            size = None
        source = next((stated.source for stated in (said.m2, said.height, said.calidad) if stated), None)
        for room in rooms if said.place.tipo is not HOME else ():
            if any(room_to_wire(room)[name] != value for name, value in measures.items()):
                yield Change(SET, ROOMS, {"id": room.id} | measures, source)
    if size:
        yield Change(SET, "m2Suelo", json_number(size.value), size.source)
    if brief.height and MIN_HEIGHT <= brief.height.value <= MAX_HEIGHT:
        yield Change(SET, HEIGHT, json_number(two_places(brief.height.value)), brief.height.source)


def _measures(said: SaidRoom) -> Json:
    measures: Json = {"m2": json_number(size.value)} if (size := area(said.m2)) else {}
    if measures and said.sides:
        measures |= {"largo": json_number(two_places(said.sides[0])), "ancho": json_number(two_places(said.sides[1]))}
    if said.height and MIN_HEIGHT <= said.height.value <= MAX_HEIGHT:
        measures["alto"] = json_number(two_places(said.height.value))
    return measures | ({"calidad": said.calidad.value.value} if said.calidad else {})


def _alike(said: SaidRoom, prefs: Prefs) -> Sequence[str]:
    """A study and a storeroom are both "otra estancia", so those go by their names."""
    if said.place.tipo is not TipoReforma.OTRO:
        return rooms_at(prefs, [replace(said.place, number=None)])
    others = [room for room in prefs.rooms if room.tipo is TipoReforma.OTRO]
    named = [room.id for room in others if fold(room.name) == fold(said.source.matched)]
    return named or [room.id for room in others if not room.nombre]


def _meant(said: SaidRoom, prefs: Prefs) -> Sequence[str]:
    """Which of two bathrooms "el baño" means is left to a person."""
    alike, number = _alike(said, prefs), said.place.number
    if number is None or said.place.tipo is HOME:
        return alike
    if len(alike) > 1 and not said.singled_out:
        return ()
    return alike[number - 1 : number]
