"""The second lever: an element, measured by its extra's rule, as a partida."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from plano.budget.money import cents, figure, two_places
from plano.budget.prices import Extra, Rate
from plano.budget.rooms import Room
from plano.budget.vocabulary import Medida, Unidad
from voice.preferences.placement import rooms_for_extra
from voice.preferences.shapes import PreferenceExtra


class MeasuredExtra(NamedTuple):
    quantity: Decimal
    unidad: Unidad
    note: str
    estimated: bool
    rooms: Sequence[Room]

    def importe(self, rate: Rate) -> int:
        return cents(self.quantity * rate.precio)


def measure_extra(extra: Extra, element: PreferenceExtra, job_rooms: Sequence[Room]) -> MeasuredExtra:
    rooms = rooms_for_extra(extra, element.rooms, job_rooms)
    where = ", ".join(room.name.lower() for room in rooms)
    if extra.medida is Medida.SUELO:
        area = two_places(sum(room.area for room in rooms))
        return MeasuredExtra(area, Unidad.M2, f"Suelo de {where}", any(room.estimated for room in rooms), rooms)
    if extra.medida is Medida.PARED:
        area = two_places(sum(room.wall_area for room in rooms))
        return MeasuredExtra(area, Unidad.M2, f"Paredes de {where}", any(not room.sides for room in rooms), rooms)
    if element.counted or (extra.medida is Medida.UNIDAD and not element.each_room):
        note = f"Cantidad pedida: {figure(element.cantidad)}" if element.counted else "Una unidad"
        return MeasuredExtra(Decimal(element.cantidad), Unidad.UD, note, False, rooms[: element.cantidad])
    count = sum({Medida.VENTANA: room.windows, Medida.PUERTA: room.doors}.get(extra.medida, 1) for room in rooms)
    return MeasuredExtra(Decimal(max(count, 1)), Unidad.UD, f"Cantidad estimada para {where}", True, rooms)
