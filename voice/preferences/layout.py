"""From the places that a text names to individual rooms, which are added as jobs need them."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

from interpretation.renovation.brief import Place, SaidRoom
from plano.budget.limits import MAX_M2, MAX_MEASURED_ROOMS, MAX_ROOMS
from plano.budget.rooms import USUAL_M2, Estancia, free_id, home_rooms, usual_counts
from plano.budget.values import evolve
from plano.budget.vocabulary import TipoReforma
from voice.preferences.shapes import AbstractedPreferences

HOME = TipoReforma.INTEGRAL
OF_A_HOME = frozenset(usual_counts(None))
LARGEST_ROOM = 3
"""Times its usual size. A larger figure on the form is the home's."""


def rooms_at(prefs: AbstractedPreferences, places: Iterable[Place]) -> tuple[str, ...]:
    """The ids of those that there already are."""
    return Layout(prefs.rooms, prefs.home_m2).ids_at(places)


def too_large(tipo: TipoReforma, m2: Decimal | None) -> bool:
    return tipo in OF_A_HOME and m2 is not None and m2 > LARGEST_ROOM * USUAL_M2[tipo]


class Layout:
    """The rooms of one budget while they are being worked out."""

    def __init__(
        self, rooms: Iterable[Estancia], home_m2: Decimal | None = None, said: Sequence[SaidRoom] = ()
    ) -> None:
        self.rooms, self.home_m2 = list(rooms), home_m2
        self.said = said
        self.counts = {r.place.tipo: r.count.value for r in said if r.count and 0 < r.count.value <= MAX_ROOMS}
        self.synonyms: dict[Place, Place] = {}

    @property
    def home(self) -> list[Estancia]:
        return [room for room in self.rooms if room.in_home]

    @property
    def declared(self) -> list[Estancia]:
        return [room for room in self.rooms if not room.added] or self.rooms

    def at(self, place: Place) -> list[Estancia]:
        place = self.synonyms.get(place, place)
        if place.tipo is HOME:
            return self.home
        alike = [room for room in self.rooms if room.tipo is place.tipo]
        return alike if place.number is None else alike[place.number - 1 : place.number]

    def ids_at(self, places: Iterable[Place]) -> tuple[str, ...]:
        return tuple({room.id: None for place in places for room in self.at(place)})

    def reach(self, place: Place) -> list[Estancia]:
        """The rooms at that place, added if they are not there."""
        place = self.synonyms.get(place, place)
        if place.tipo is HOME:
            return self.home or self.add_home(added=True)
        alike = [room for room in self.rooms if room.tipo is place.tipo]
        # "Los baños" on a form that declares one are all part of what it declares.
        declared = place.number is None and any(not room.added for room in alike)
        for _ in range(len(alike), min(place.number or self.counts.get(place.tipo, 2), MAX_ROOMS)):
            self.add(place.tipo, added=not declared)
        return self.at(place)

    def add(self, tipo: TipoReforma, m2: Decimal | None = None, *, added: bool, apart: bool = False) -> None:
        """A room of a kind that a home has joins the home, unless the form declares it apart."""
        if len(self.rooms) >= MAX_MEASURED_ROOMS:
            return
        home = self.home if tipo in OF_A_HOME and not apart else []
        room_id = free_id(tipo, [room.id for room in self.rooms])
        named = (room.source.matched for room in self.said if room.place.tipo is tipo is TipoReforma.OTRO)
        nombre, added = next(named, "").capitalize(), home[0].added if home else added
        self.rooms.append(Estancia(tipo, m2, id=room_id, nombre=nombre, in_home=bool(home), added=added))

    def add_home(self, m2: Decimal | None = None, *, added: bool) -> list[Estancia]:
        """Adds a home's rooms. When a job brings the home, the rooms that are already there become part of it."""
        own = [room for room in self.rooms if added and room.tipo in OF_A_HOME]
        for room in own:
            mistaken = too_large(room.tipo, room.m2) and not m2
            m2 = room.m2 if mistaken else m2
            self.change(room.id, in_home=True, m2=None if mistaken else room.m2)
        self.home_m2 = min(self.home_m2 + m2, MAX_M2) if self.home_m2 and m2 else m2 or self.home_m2
        sizes = (room.m2.value for room in self.said if room.place.tipo is HOME and room.m2)
        counts = usual_counts(m2 or next(sizes, None))
        for tipo in counts:
            counts[tipo] = self.counts.get(tipo, counts[tipo]) - sum(room.tipo is tipo for room in own)
        new = home_rooms(counts, [room.id for room in self.rooms])[: MAX_MEASURED_ROOMS - len(self.rooms)]
        self.rooms += [evolve(room, added=True) for room in new] if added else new
        return self.home

    def recount(self) -> None:
        """Gives the home as many rooms of each kind as the text counts."""
        for tipo, count in self.counts.items() if self.home else ():
            alike = [room for room in self.home if room.tipo is tipo]
            if tipo in OF_A_HOME:
                self.rooms = [room for room in self.rooms if room not in alike[count:]]
                for _ in range(len(alike), count):
                    self.add(tipo, added=False)

    def change(self, room_id: str, **fields: Any) -> None:
        self.rooms = [evolve(room, **fields) if room.id == room_id else room for room in self.rooms]
