"""What each named measure comes to in a room."""

from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple

from plano.budget.money import figure
from plano.budget.rooms import Room
from plano.budget.vocabulary import Medida, Parte, TipoReforma, Unidad

ZERO, ONE = Decimal(0), Decimal(1)
UNITS_ML_PER_M2, UNITS_MIN_ML, UNITS_MAX_ML = Decimal("0.5"), Decimal("2.4"), Decimal(8)
VANITY_ML = Decimal("0.8")
WALLS = frozenset({Medida.PARED, Medida.PARED_LISA, Medida.PINTABLE})
UNIT_OF = {
    **dict.fromkeys((Medida.SUELO, Medida.TECHO, *WALLS), Unidad.M2),
    **dict.fromkeys((Medida.PERIMETRO, Medida.LADO, Medida.FRENTE), Unidad.ML),
}
"""The measures of a length or an area. The others count, and a factor turns a count into any unit."""


class Amount(NamedTuple):
    value: Decimal
    note: str = ""
    estimated: bool = False


class Reach(NamedTuple):
    """How much of its rooms a job takes in."""

    part: Parte | None = None
    wet_walls: bool = True
    """Whether the walls of kitchens and bathrooms count as untiled."""


NOTHING = Amount(ZERO)


def measured(medida: Medida, room: Room, reach: Reach) -> Amount:
    if (amount := room.amounts.get((medida, reach))) is None:
        amount = room.amounts[medida, reach] = _RULES[medida](room, reach)
    return amount


def _floor(room: Room, reach: Reach) -> Amount:
    return Amount(room.area, room.floor_note, room.estimated)


def _ceiling(room: Room, reach: Reach) -> Amount:
    no_ceiling = reach.part not in (None, Parte.TECHO) or room.tipo is TipoReforma.FACHADA
    return NOTHING if no_ceiling else _floor(room, reach)


def _walls(room: Room, reach: Reach) -> Amount:
    if reach.part is Parte.PARED:
        return Amount(room.wall_area / 4, f"Una pared de cuatro: {room.wall_note}", True)
    exact = room.sides or (room.tipo is TipoReforma.FACHADA and not room.assumed)
    return NOTHING if reach.part is Parte.TECHO else Amount(room.wall_area, room.wall_note, not exact)


def _untiled_walls(room: Room, reach: Reach) -> Amount:
    return _walls(room, reach) if reach.wet_walls or not room.wet else NOTHING


def _paintable(room: Room, reach: Reach) -> Amount:
    walls, ceiling = _untiled_walls(room, reach), _ceiling(room, reach)
    if not (walls.value and ceiling.value):
        return walls if walls.value else ceiling
    return Amount(walls.value + ceiling.value, f"{walls.note}, más el techo", walls.estimated)


def _perimeter(room: Room, reach: Reach) -> Amount:
    return Amount(room.perimeter, room.perimeter_note, room.sides is None)


def _side(room: Room, reach: Reach) -> Amount:
    return Amount(room.perimeter / 4, f"Un lado de cuatro: {room.perimeter_note}", True)


def _run(room: Room, reach: Reach) -> Amount:
    if room.tipo is TipoReforma.BANO:
        return Amount(VANITY_ML, "Un mueble de lavabo de 80 cm", True)
    run = min(max(room.area * UNITS_ML_PER_M2, UNITS_MIN_ML), UNITS_MAX_ML)
    return Amount(run, f"0,5 ml por m² de {room.floor_note}, {_RUN_LIMITS}", True)


def _points(room: Room, reach: Reach) -> Amount:
    base = {TipoReforma.COCINA: 8, TipoReforma.SALON: 5}.get(room.tipo, 3)
    return Amount(base + room.area // 4, f"{base} puntos, más uno por cada 4 m² de {room.floor_note}", True)


_RUN_LIMITS = f"entre {figure(UNITS_MIN_ML)} y {figure(UNITS_MAX_ML)} ml"
_UNIT = Amount(ONE, "Una unidad")
_WATER = {points: Amount(Decimal(points), f"{points} tomas con su desagüe, lo habitual", True) for points in (3, 4)}
_BATH_TAPS, _SINK_TAP = Amount(Decimal(2), "Los grifos del lavabo y de la ducha"), Amount(ONE, "El grifo del fregadero")
_RULES: dict[Medida, Callable[[Room, Reach], Amount]] = {
    Medida.UNIDAD: lambda room, reach: _UNIT,
    Medida.ESTANCIA: lambda room, reach: _UNIT,
    Medida.VENTANA: lambda room, reach: Amount(Decimal(room.windows), "Las ventanas habituales", True),
    Medida.PUERTA: lambda room, reach: Amount(Decimal(room.doors), "Las puertas habituales", True),
    Medida.PUNTOS_LUZ: _points,
    Medida.TOMAS: lambda room, reach: _WATER[4 if room.tipo is TipoReforma.BANO else 3],
    Medida.GRIFOS: lambda room, reach: _BATH_TAPS if room.tipo is TipoReforma.BANO else _SINK_TAP,
    Medida.SUELO: _floor,
    Medida.PARED: _walls,
    Medida.PARED_LISA: _untiled_walls,
    Medida.TECHO: _ceiling,
    Medida.PINTABLE: _paintable,
    Medida.PERIMETRO: _perimeter,
    Medida.LADO: _side,
    Medida.FRENTE: _run,
}
