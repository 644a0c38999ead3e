"""Wishes go to the room that they are said of, else to the rooms that they suit."""

from collections.abc import Sequence

from plano.budget.prices import Extra
from plano.budget.rooms import Room
from plano.budget.vocabulary import Categoria, TipoReforma
from voice.preferences.materials import traits_of
from voice.preferences.shapes import AbstractedPreferences
from voice.preferences.wishes import WHOLE, Wish


def touched(prefs: AbstractedPreferences, rooms: Sequence[Room]) -> tuple[Room, ...]:
    """Without the rooms that are to be left as they are, unless that leaves no job at all."""
    spared = {limit.room for limit in prefs.without if limit.obra == WHOLE}
    return tuple(room for room in rooms if room.tipo not in spared) or tuple(rooms)


def places_of(wish: Wish) -> tuple[TipoReforma, ...]:
    return wish.rooms or ((wish.room,) if wish.room else ())


def rooms_called(tipo: TipoReforma | None, rooms: Sequence[Room]) -> list[Room]:
    """An "otra estancia" that stands alone may be any room, so it answers to every name."""
    if tipo in (None, TipoReforma.INTEGRAL):
        return list(rooms)
    return [room for room in rooms if room.tipo is tipo] or _unnamed(rooms)


def _unnamed(rooms: Sequence[Room]) -> list[Room]:
    return [room for room in rooms if room.tipo is TipoReforma.OTRO and not room.in_home]


def rooms_for_material(
    categoria: Categoria, material: str | None, said_of: TipoReforma | None, rooms: Sequence[Room]
) -> list[Room]:
    possible = [room for room in rooms if room.wet or categoria in (Categoria.SUELO, Categoria.PARED)]
    if said_of:
        return rooms_called(said_of, possible)
    if categoria in (Categoria.ENCIMERA, Categoria.MOBILIARIO):
        return [room for room in possible if room.tipo is TipoReforma.COCINA] or possible
    return [room for room in possible if suits(categoria, material, room)] or possible


def suits(categoria: Categoria, material: str | None, room: Room) -> bool:
    return traits_of(categoria, material).suits in (None, "wet" if room.wet else "dry")


def rooms_for_extra(extra: Extra, said_of: Sequence[TipoReforma], rooms: Sequence[Room]) -> list[Room]:
    suited = [room for room in rooms if not extra.rooms or room.tipo in extra.rooms]
    possible = (suited or _unnamed(rooms)) if extra.exclusive else list(rooms)
    named = [room for room in possible if room.tipo in said_of or (TipoReforma.INTEGRAL in said_of and room in suited)]
    return named or suited or possible
