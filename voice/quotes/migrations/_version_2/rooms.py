"""A job's rooms as individuals, with the ids that its lines' keys already have."""

from collections import Counter
from typing import Any, NamedTuple

Json = dict[str, Any]
Extras = dict[str, Json]
"""A firm's own recipes, by key."""

USUAL_M2 = {"cocina": 10, "bano": 5, "salon": 20, "dormitorio": 12, "integral": 80, "pasillo": 8, "otro": 10}
MEASURES = ("m2", "largo", "ancho", "alto")
WET = ("cocina", "bano")


class Rooms(NamedTuple):
    rooms: list[Json]
    home_m2: float | None


def declared_rooms(raw: Json, prefs: Json) -> Rooms:
    said = {room["tipoReforma"]: room["m2Suelo"] for room in prefs.get("superficies") or ()}
    first = {"tipo": raw["tipoReforma"], "m2": prefs.get("m2Suelo") or raw.get("m2Suelo")}
    others = [
        {"tipo": room["tipoReforma"], "m2": room.get("m2Suelo") or said.get(room["tipoReforma"])}
        for room in raw.get("otrasEstancias") or ()
    ]
    return _individuals([first, *others], whole_home=False)


def own_rooms(listed: list[Json], whole_home: bool, raw: Json, prefs: Json) -> Rooms:
    rooms, home_m2 = _individuals(listed, whole_home)
    return Rooms(rooms, home_m2 or declared_rooms(raw, prefs).home_m2)


def _individuals(declared: list[Json], whole_home: bool) -> Rooms:
    rooms, seen, homes = [], Counter[str](), []
    for each in declared:
        is_home = each["tipo"] == "integral"
        homes += [each["m2"]] * is_home
        for tipo in _rooms_of_home(each["m2"] or USUAL_M2["integral"]) if is_home else [each["tipo"]]:
            seen[tipo] += 1
            own, in_home = {} if is_home else each, is_home or whole_home
            room_id = own.get("id") or f"{tipo}{seen[tipo] if seen[tipo] > 1 else ''}"
            hallway = tipo == "otro" and (is_home or (in_home and room_id == "otro"))
            rooms.append(
                {"id": room_id, "tipo": "pasillo" if hallway else tipo, "nombre": own.get("nombre") or ""}
                | {name: own.get(name) for name in MEASURES}
                | {"calidad": None, "enVivienda": in_home, "anadida": False}
            )
    return Rooms(rooms, sum(m2 or USUAL_M2["integral"] for m2 in homes) if any(homes) else None)


def _rooms_of_home(m2: float) -> list[str]:
    bathrooms, bedrooms = (1 + sum(m2 >= size for size in sizes) for sizes in ((75, 150), (50, 70, 110, 180)))
    return ["cocina", *["bano"] * bathrooms, "salon", *["dormitorio"] * bedrooms, "otro"]


def kind(room: Json) -> str:
    """Version 1 had no hallways."""
    return "otro" if room["tipo"] == "pasillo" else room["tipo"]


def called(tipo: str | None, rooms: list[Json]) -> list[str]:
    """The ids of those that a limit or a material said of that kind of room reached."""
    if tipo in (None, "integral"):
        return [room["id"] for room in rooms]
    return [room["id"] for room in rooms if kind(room) == tipo] or unnamed(rooms)


def unnamed(rooms: list[Json]) -> list[str]:
    return [room["id"] for room in rooms if room["tipo"] == "otro" and not room["enVivienda"]]


def said_of(tipo: str | None, rooms: list[Json]) -> list[str]:
    """As `called`, where none stands for all."""
    return [] if tipo in (None, "integral") else called(tipo, rooms)
