"""From what a customer declares to measured rooms."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from plano.budget.money import figure
from plano.budget.prose import listed
from plano.budget.vocabulary import TipoReforma

USUAL_M2 = {
    TipoReforma.COCINA: 10,
    TipoReforma.BANO: 5,
    TipoReforma.SALON: 20,
    TipoReforma.DORMITORIO: 12,
    TipoReforma.INTEGRAL: 80,
    TipoReforma.OTRO: 10,
}
PLURALS = {
    TipoReforma.COCINA: "cocinas",
    TipoReforma.BANO: "baños",
    TipoReforma.SALON: "salones",
    TipoReforma.DORMITORIO: "dormitorios",
    TipoReforma.OTRO: "estancias más",
}
SINGLE_ROOMS = {room.value: room for room in TipoReforma if room is not TipoReforma.INTEGRAL}
WET = frozenset({TipoReforma.COCINA, TipoReforma.BANO})
USUAL_HEIGHT = Decimal("2.5")
PERIMETER_PER_ROOT_AREA = Decimal("4.1")
DOOR_M2, WINDOW_M2 = Decimal("1.6"), Decimal("1.4")


@dataclass(frozen=True, slots=True)
class Estancia:
    """A room, or a whole home, as declared. Length and width, where someone has measured them, beat `m2`."""

    tipo: TipoReforma
    m2: Decimal | None = None
    largo: Decimal | None = None
    ancho: Decimal | None = None
    alto: Decimal | None = None
    nombre: str = ""
    id: str = ""
    """Ties the room to its partidas, and so to their manual edits, when other rooms come and go."""


@dataclass(frozen=True)
class Room:
    id: str
    name: str
    tipo: TipoReforma
    area: Decimal
    height: Decimal = USUAL_HEIGHT
    sides: tuple[Decimal, Decimal] | None = None
    assumed: bool = False
    """Nobody gave the area: it is the usual one."""
    in_home: bool = False
    """One of the rooms of a whole home."""
    apportioned: bool = False
    """Its area is a usual share of the home's."""

    @property
    def wet(self) -> bool:
        return self.tipo in WET

    @property
    def estimated(self) -> bool:
        return self.assumed or self.apportioned

    @property
    def doors(self) -> int:
        # A hallway's doors are those of the rooms that it serves.
        return 0 if self.in_home and self.tipo is TipoReforma.OTRO else 1

    @property
    def windows(self) -> int:
        return 0 if self.tipo in (TipoReforma.BANO, TipoReforma.OTRO) else 1

    @cached_property
    def perimeter(self) -> Decimal:
        return 2 * sum(self.sides, Decimal(0)) if self.sides else PERIMETER_PER_ROOT_AREA * self.area.sqrt()

    @cached_property
    def wall_area(self) -> Decimal:
        return max(self.perimeter * self.height - DOOR_M2 * self.doors - WINDOW_M2 * self.windows, Decimal(0))

    @cached_property
    def floor_note(self) -> str:
        if self.sides:
            return f"{figure(self.sides[0])} × {figure(self.sides[1])} m"
        basis = " (tamaño habitual)" if self.assumed else " (su parte de la vivienda)" if self.apportioned else ""
        return f"{figure(self.area)} m² de suelo{basis}"

    @cached_property
    def perimeter_note(self) -> str:
        return f"{figure(self.perimeter)} m de perímetro {'de' if self.sides else 'estimado para'} {self.floor_note}"

    @cached_property
    def wall_note(self) -> str:
        return f"{self.perimeter_note}, por {figure(self.height)} m de alto, menos huecos"


def measure_rooms(estancias: Iterable[Estancia], *, whole_home: bool = False) -> tuple[Room, ...]:
    """`whole_home` says that the rooms, though listed one by one, make up a home."""
    rooms, seen = [], dict[str, int]()
    for declared in estancias:
        sides = (declared.largo, declared.ancho) if declared.largo and declared.ancho else None
        area = sides[0] * sides[1] if sides else declared.m2
        assumed, area = area is None, area or Decimal(USUAL_M2[declared.tipo])
        apportioned = declared.tipo is TipoReforma.INTEGRAL
        for tipo, part in _rooms_of_home(area) if apportioned else [(declared.tipo, area)]:
            seen[tipo] = seen.get(tipo, 0) + 1
            number = "" if seen[tipo] == 1 else str(seen[tipo])
            room_id = f"{tipo}{number}"
            name = f"{'Pasillo' if apportioned and tipo is TipoReforma.OTRO else tipo.label} {number}".strip()
            height = declared.alto or USUAL_HEIGHT
            if apportioned:
                rooms.append(Room(room_id, name, tipo, part, height, None, assumed, in_home=True, apportioned=True))
            else:
                name = declared.nombre or name
                rooms.append(Room(declared.id or room_id, name, tipo, part, height, sides, assumed, whole_home))
    return tuple(rooms)


def job_name(rooms: Sequence[Room]) -> str:
    """Such as "Cocina, 2 baños y salón". A whole home is not spelled out."""
    counts = Counter(room.tipo for room in rooms if not room.in_home)
    own_names: dict[TipoReforma, str] = {room.tipo: room.name for room in rooms if room.tipo is TipoReforma.OTRO}
    names = [TipoReforma.INTEGRAL.label] if any(room.in_home for room in rooms) else []
    names += [own_names.get(tipo, tipo.label) if n == 1 else f"{n} {PLURALS[tipo]}" for tipo, n in counts.items()]
    return listed(names).capitalize()


def _rooms_of_home(area: Decimal) -> list[tuple[TipoReforma, Decimal]]:
    """Kitchens and bathrooms grow slowly with the home; the rest is shared out."""
    kitchen = min(area * Decimal("0.2"), 4 + area * Decimal("0.07"))
    bathroom = min(area * Decimal("0.12"), 3 + area * Decimal("0.02"))
    bathrooms = 1 + sum(area >= size for size in (75, 150))
    bedrooms = 1 + sum(area >= size for size in (50, 70, 110, 180))
    rest = area - kitchen - bathrooms * bathroom
    return [
        (TipoReforma.COCINA, kitchen),
        *[(TipoReforma.BANO, bathroom)] * bathrooms,
        (TipoReforma.SALON, rest * Decimal("0.36")),
        *[(TipoReforma.DORMITORIO, rest / 2 / bedrooms)] * bedrooms,
        (TipoReforma.OTRO, rest * Decimal("0.14")),
    ]
