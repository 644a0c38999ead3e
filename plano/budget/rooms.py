"""From what a customer declares to measured rooms."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Any

from plano.budget.money import figure
from plano.budget.prose import listed
from plano.budget.vocabulary import Calidad, TipoReforma

USUAL_M2 = {
    TipoReforma.COCINA: 10,
    TipoReforma.BANO: 5,
    TipoReforma.SALON: 20,
    TipoReforma.DORMITORIO: 12,
    TipoReforma.INTEGRAL: 80,
    TipoReforma.PASILLO: 8,
    TipoReforma.TERRAZA: 15,
    TipoReforma.TEJADO: 90,
    TipoReforma.FACHADA: 100,
    TipoReforma.OTRO: 10,
}
PLURALS = {
    TipoReforma.COCINA: "cocinas",
    TipoReforma.BANO: "baños",
    TipoReforma.SALON: "salones",
    TipoReforma.DORMITORIO: "dormitorios",
    TipoReforma.PASILLO: "pasillos",
    TipoReforma.TERRAZA: "terrazas",
    TipoReforma.TEJADO: "tejados",
    TipoReforma.FACHADA: "fachadas",
    TipoReforma.OTRO: "estancias más",
}
SINGLE_ROOMS = {room.value: room for room in TipoReforma if room is not TipoReforma.INTEGRAL}
WET = frozenset({TipoReforma.COCINA, TipoReforma.BANO})
OUTDOOR = frozenset({TipoReforma.TERRAZA, TipoReforma.TEJADO, TipoReforma.FACHADA})
WINDOWED = frozenset({TipoReforma.COCINA, TipoReforma.SALON, TipoReforma.DORMITORIO})
USUAL_HEIGHT, FACADE_HEIGHT = Decimal("2.5"), Decimal(6)
PERIMETER_PER_ROOT_AREA = Decimal("4.1")
DOOR_M2, WINDOW_M2 = Decimal("1.6"), Decimal("1.4")
SMALLEST_HOME = 30
"""In m². A job on this much floor is a job on a home."""
FEWEST_ROOMS_OF_HOME = 4
DRY_SHARES = {TipoReforma.SALON: Decimal("0.36"), TipoReforma.DORMITORIO: Decimal("0.5")}
HALLWAY_SHARE = Decimal("0.14")
LEAST_DRY_SHARE = Decimal("0.1")


@dataclass(frozen=True)
class Estancia:
    """A room as declared. Length and width, where someone has measured them, beat `m2`."""

    tipo: TipoReforma
    m2: Decimal | None = None
    largo: Decimal | None = None
    ancho: Decimal | None = None
    alto: Decimal | None = None
    nombre: str = ""
    id: str = ""
    """Ties the room to its jobs and partidas, and so to their manual edits, when other rooms come and go."""
    calidad: Calidad | None = None
    """The room's own quality, in place of the budget's."""
    in_home: bool = False
    """Whether the room is part of a whole home: with no size, it takes its share of the home's."""
    added: bool = False
    """The form did not declare it: a job brought it."""

    @property
    def area(self) -> Decimal | None:
        return self.largo * self.ancho if self.largo and self.ancho else self.m2

    @property
    def name(self) -> str:
        number = self.id.removeprefix(self.tipo)
        return self.nombre or (f"{self.tipo.label} {number}" if number.isdecimal() else self.tipo.label)

    def among(self, tipos: Collection[TipoReforma]) -> bool:
        return is_among(self.tipo, tipos)


def is_among(tipo: TipoReforma, tipos: Collection[TipoReforma]) -> bool:
    """No tipos means any. What suits «otra estancia» suits a hallway."""
    return not tipos or tipo in tipos or (tipo is TipoReforma.PASILLO and TipoReforma.OTRO in tipos)


@dataclass(frozen=True, eq=False)
class Room:
    id: str
    name: str
    tipo: TipoReforma
    area: Decimal
    """The floor's m²; for a roof or a facade, its own."""
    height: Decimal = USUAL_HEIGHT
    sides: tuple[Decimal, Decimal] | None = None
    assumed: bool = False
    """Nobody gave the area: it is the usual one."""
    in_home: bool = False
    apportioned: bool = False
    """Whether the room's area is a usual share of the home's."""
    calidad: Calidad | None = None
    amounts: dict[object, Any] = field(default_factory=dict, init=False, repr=False)
    """What `measures` has worked out for it: each job and step asks again."""

    @property
    def wet(self) -> bool:
        return self.tipo in WET

    @property
    def estimated(self) -> bool:
        return self.assumed or self.apportioned

    @property
    def doors(self) -> int:
        # A hallway's doors are those of the rooms that it serves.
        return 0 if self.in_home and self.tipo in (TipoReforma.PASILLO, TipoReforma.OTRO) else 1

    @property
    def windows(self) -> int:
        return int(self.tipo in WINDOWED)

    @cached_property
    def perimeter(self) -> Decimal:
        if self.tipo is TipoReforma.FACHADA:
            return self.area / FACADE_HEIGHT
        return 2 * sum(self.sides, Decimal(0)) if self.sides else PERIMETER_PER_ROOT_AREA * self.area.sqrt()

    @cached_property
    def wall_area(self) -> Decimal:
        if self.tipo is TipoReforma.FACHADA:
            return self.area
        return max(self.perimeter * self.height - DOOR_M2 * self.doors - WINDOW_M2 * self.windows, Decimal(0))

    @cached_property
    def floor_note(self) -> str:
        if self.sides:
            return f"{figure(self.sides[0])} × {figure(self.sides[1])} m"
        basis = " (tamaño habitual)" if self.assumed else " (su parte de la vivienda)" if self.apportioned else ""
        of = self.tipo.value if self.tipo in (TipoReforma.TEJADO, TipoReforma.FACHADA) else "suelo"
        return f"{figure(self.area)} m² de {of}{basis}"

    @cached_property
    def perimeter_note(self) -> str:
        return f"{figure(self.perimeter)} m de perímetro {'de' if self.sides else 'estimado para'} {self.floor_note}"

    @cached_property
    def wall_note(self) -> str:
        if self.tipo is TipoReforma.FACHADA:
            return self.floor_note
        return f"{self.perimeter_note}, por {figure(self.height)} m de alto, menos huecos"


def free_id(stem: str, taken: Collection[str]) -> str:
    """`bano`, then `bano2`."""
    number, name = 1, str(stem)
    while name in taken:
        number += 1
        name = f"{stem}{number}"
    return name


def usual_counts(home_m2: Decimal | None) -> dict[TipoReforma, int]:
    """The rooms of a home of that size."""
    area = home_m2 or USUAL_M2[TipoReforma.INTEGRAL]
    return {
        TipoReforma.COCINA: 1,
        TipoReforma.BANO: 1 + sum(area >= size for size in (75, 150)),
        TipoReforma.SALON: 1,
        TipoReforma.DORMITORIO: 1 + sum(area >= size for size in (50, 70, 110, 180)),
        TipoReforma.PASILLO: 1,
    }


def home_rooms(counts: Mapping[TipoReforma, int], taken: Collection[str] = ()) -> tuple[Estancia, ...]:
    rooms: dict[str, Estancia] = {}
    for tipo, count in counts.items():
        # A home's hallway is its «otra estancia», and its lines are keyed so.
        stem = TipoReforma.OTRO if tipo is TipoReforma.PASILLO else tipo
        for _ in range(count):
            room_id = free_id(stem, (*taken, *rooms))
            rooms[room_id] = Estancia(tipo, id=room_id, in_home=True)
    return tuple(rooms.values())


@lru_cache(maxsize=64)
def measure_rooms(estancias: tuple[Estancia, ...], home_m2: Decimal | None = None) -> tuple[Room, ...]:
    home = [each for each in estancias if each.in_home]
    shares = _shares(home, home_m2 or Decimal(USUAL_M2[TipoReforma.INTEGRAL])) if home else {}
    return tuple(
        Room(
            id=each.id,
            name=each.name,
            tipo=each.tipo,
            area=each.area or shares.get(each.id) or Decimal(USUAL_M2[each.tipo]),
            height=each.alto or USUAL_HEIGHT,
            sides=(each.largo, each.ancho) if each.largo and each.ancho else None,
            assumed=not (each.area or (each.id in shares and home_m2)),
            in_home=each.in_home,
            apportioned=each.id in shares,
            calidad=each.calidad,
        )
        for each in estancias
    )


def _shares(home: Sequence[Estancia], area: Decimal) -> dict[str, Decimal]:
    """Kitchens and bathrooms grow slowly with the home; what they and the sized rooms leave is shared out."""
    wet = {
        TipoReforma.COCINA: min(area * Decimal("0.2"), 4 + area * Decimal("0.07")),
        TipoReforma.BANO: min(area * Decimal("0.12"), 3 + area * Decimal("0.02")),
    }
    unsized = [each for each in home if not each.area and each.tipo not in OUTDOOR]
    shares = {each.id: wet[each.tipo] for each in unsized if each.tipo in wet}
    sized = sum(each.area or 0 for each in home if each.tipo not in OUTDOOR)
    rest = max(area - sized - sum(shares.values()), area * LEAST_DRY_SHARE)
    counts = Counter(each.tipo for each in home)
    dry = [each for each in unsized if each.tipo not in wet]
    weights = [DRY_SHARES.get(each.tipo, HALLWAY_SHARE) / counts[each.tipo] for each in dry]
    total = sum(weights)
    return shares | {each.id: rest * weight / total for each, weight in zip(dry, weights, strict=True)}


def job_name(rooms: Sequence[Room]) -> str:
    """Such as "Cocina, 2 baños y salón". A home is not spelled out."""
    home = sum(room.in_home for room in rooms) >= FEWEST_ROOMS_OF_HOME
    apart = [room for room in rooms if not (home and room.in_home)]
    counts, own_names = Counter(room.tipo for room in apart), {room.tipo: room.name for room in apart}
    names = [TipoReforma.INTEGRAL.label] if home else []
    names += [own_names[tipo] if n == 1 else f"{n} {PLURALS[tipo]}" for tipo, n in counts.items()]
    return listed(names).capitalize()
