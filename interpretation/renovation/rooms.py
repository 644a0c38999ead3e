"""What a text says of its rooms: how many, how large, how high and of what quality."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal

from interpretation.renovation import heads
from interpretation.renovation.brief import Place, SaidRoom, Stated
from interpretation.renovation.links import likeliest
from interpretation.renovation.reading import Measure, Reading
from interpretation.renovation.vocabulary import ROOM
from plano.budget.vocabulary import Calidad, TipoReforma

_ANY_OTHER = (TipoReforma.OTRO, TipoReforma.PASILLO, TipoReforma.TERRAZA)
_HEIGHTS = (Decimal("1.8"), Decimal(8))


def read_rooms(reading: Reading, calidades: Mapping[Place | None, Stated[Calidad]]) -> tuple[SaidRoom, ...]:
    rooms: dict[Place, SaidRoom] = {}
    for at, place in reading.places.items():
        term = reading.passage.terms[at]
        if place not in rooms:
            source = reading.passage.source(term, ROOM)
            rooms[place] = SaidRoom(place, source, calidad=calidades.get(place))
        if place.number == 2 or reading.passage.tokens[term.stop - 1].text in reading.passage.vocabulary.firsts:
            rooms[place] = replace(rooms[place], singled_out=True)
    for measure in reading.measures:
        if measure.kind == heads.COUNT and measure.figure.value % 1 == 0:
            count = Stated(int(measure.figure.value), reading.stated(measure).source)
            if (room := likeliest(reading.links, measure.at)) is not None:
                place = reading.places[room]
                rooms[place] = replace(rooms[place], count=rooms[place].count or count)
        elif measure.kind == heads.AREA:
            for place in reading.places_of(measure.at):
                _measure(rooms, place, reading.stated(measure), measure.figure.sides)
        elif _is_height(measure):
            for place in reading.places_of(measure.at):
                rooms[place] = replace(rooms[place], height=reading.stated(measure))
    return tuple(rooms.values())


def _measure(
    rooms: dict[Place, SaidRoom], place: Place, m2: Stated[Decimal], sides: tuple[Decimal, Decimal] | None
) -> None:
    """A second size for "los baños" is the second one's: "uno de 5 m2 y otro de 3"."""
    room = rooms[place]
    if room.m2 is None:
        rooms[place] = replace(room, m2=m2, sides=sides)
    elif place.number is None:
        first, second = Place(place.tipo, 1), Place(place.tipo, 2)
        rooms[place] = replace(room, m2=None, sides=None)
        rooms.setdefault(first, replace(room, place=first, count=None))
        rooms.setdefault(second, SaidRoom(second, room.source, m2=m2, sides=sides))


def _is_height(measure: Measure) -> bool:
    return measure.kind == heads.HEIGHT and _HEIGHTS[0] <= measure.figure.value <= _HEIGHTS[1]


def declared_area(reading: Reading) -> Stated[Decimal] | None:
    """The first that is said of the declared room, else of none."""
    own = _ANY_OTHER if reading.declared is TipoReforma.OTRO else (reading.declared,)
    areas = [(measure, reading.places_of(measure.at)) for measure in reading.measures if measure.kind == heads.AREA]
    found = [measure for measure, places in areas if any(p.tipo in own and p.number != 2 for p in places)]
    found += [measure for measure, places in areas if not places]
    return reading.stated(found[0]) if found else None


def general_height(reading: Reading) -> Stated[Decimal] | None:
    for measure in filter(_is_height, reading.measures):
        if all(place.tipo is TipoReforma.INTEGRAL for place in reading.places_of(measure.at)):
            return reading.stated(measure)
    return None
