"""Preferences: `alcance`, `elementos` and `obrasEstructurales` become jobs and exclusions, and stay as their views."""

from typing import Any

from .recipes import FIXTURES, OF_OBRA, OF_TRABAJO, RECIPES, key_in
from .rooms import WET, Extras, Json, Rooms, called, kind, said_of, unnamed

WHOLE, SUPPLIED = "todo", "material."
FEWEST_ROOMS_OF_HOME = 4


def converted(old: Json, layout: Rooms, extras: Extras, lines: list[Json], *, blank: bool = False) -> Json:
    """A `blank` quote had no rooms, so that only its extras were priced."""
    reading = _Reading(old, layout.rooms, extras)
    if not blank:
        reading.renovations()
        reading.limited_works(lines)
        reading.supplies()
    reading.structural()
    reading.elements()
    solo = {limit["obra"] for limit in old["alcance"]["solo"]}
    return old | {
        "version": 2,
        "extension": "completa" if any(job["completa"] for job in reading.jobs) else "parcial",
        "extensionSupuesta": False,
        "actuaciones": reading.jobs,
        "estancias": layout.rooms,
        "m2Vivienda": layout.home_m2,
        "exclusiones": reading.exclusions(),
        "materiales": [each | {"estancias": said_of(each["estancia"], layout.rooms)} for each in old["materiales"]],
        "ajustes": [each | {"estancias": said_of(each["estancia"], layout.rooms)} for each in old["ajustes"]],
        "evidencias": [
            proof | {"campo": "actuaciones"}
            if proof["campo"] == "alcance" and (proof["valor"] in solo or proof["valor"].startswith(SUPPLIED))
            else proof
            for proof in old["evidencias"]
        ],
    }


def touched(old: Json, rooms: list[Json]) -> list[Json]:
    spared = {limit["estancia"] for limit in old["alcance"]["sin"] if limit["obra"] == WHOLE}
    return [room for room in rooms if kind(room) not in spared] or rooms


class _Reading:
    def __init__(self, old: Json, rooms: list[Json], extras: Extras) -> None:
        self.old, self.all_rooms, self.rooms, self.extras = old, rooms, touched(old, rooms), extras
        self.jobs: list[Json] = []
        self.only, self.without = (self._by_room(old["alcance"][name]) for name in ("solo", "sin"))
        some_rooms = any(WHOLE in limits for limits in self.only.values())
        self.whole = [r for r in self.rooms if WHOLE in self.only[r["id"]] or not (some_rooms or self.only[r["id"]])]

    def _by_room(self, limits: list[Json]) -> dict[str, set[str]]:
        return {
            room["id"]: {each["obra"] for each in limits if room["id"] in called(each["estancia"], self.rooms)}
            for room in self.rooms
        }

    def _words(self, campo: str, valor: str) -> list[Json]:
        return [each["source"] for each in self.old["evidencias"] if (each["campo"], each["valor"]) == (campo, valor)]

    def _add(self, key: str, rooms: list[str], **fields: Any) -> None:
        first = all(job["key"] != key for job in self.jobs)
        job: Json = {"id": key if first else f"{key}-{rooms[0] if rooms else 'otro'}", "key": key, "estancias": rooms}
        job |= {"cantidad": 1, "cantidadDicha": False, "largo": None, "varios": False, "veces": 1, "parte": None}
        job |= {"medida": "", "opcional": False, "aportaCliente": False, "palabras": []}
        self.jobs.append(job | {"completa": False, "estructural": False, "alias": "", "importe": None} | fields)

    def _add_starter(self, key: str, rooms: list[str], **fields: Any) -> None:
        recipe = RECIPES[key]
        self._add(
            key_in(key, self.extras), rooms, label=recipe.label, unidad=recipe.unidad, alias=recipe.alias, **fields
        )

    def renovations(self) -> None:
        home = [room for room in self.whole if room["enVivienda"]]
        home = home if len(home) >= FEWEST_ROOMS_OF_HOME else []
        if home:
            self._add_starter("reforma_integral", [room["id"] for room in home], completa=True)
        for room in (room for room in self.whole if room not in home):
            key = f"reforma_{room['tipo'] if room['tipo'] in WET else 'estancia'}"
            self._add_starter(key, [room["id"]], completa=True)

    def limited_works(self, lines: list[Json]) -> None:
        """A chosen material brought its work too, in the rooms that have a line for it."""
        keys, chosen = {line["key"] for line in lines}, {each["categoria"] for each in self.old["materiales"]}
        limited = [room for room in self.rooms if room not in self.whole]
        for trabajo, recipes in OF_TRABAJO.items():
            for key in recipes:
                recipe, by_material = RECIPES[key], trabajo in chosen or (key == "pintar" and "pared" in chosen)
                rooms = [
                    room["id"]
                    for room in limited
                    if (by_material and any(f"{room['id']}.{work}" in keys for work in recipe.main))
                    or (trabajo in self.only[room["id"]] - self.without[room["id"]] and self._suits(key, room))
                ]
                if rooms:
                    self._add_starter(key, rooms, varios=key == "grifo", palabras=self._words("alcance", trabajo))

    def _suits(self, key: str, room: Json) -> bool:
        tipos = WET if key == "alicatar" else RECIPES[key].tipos
        return key not in self.without[room["id"]] and (not tipos or room["tipo"] in tipos)

    def supplies(self) -> None:
        for limit in (each for each in self.old["alcance"]["sin"] if each["obra"].startswith(SUPPLIED)):
            subject, places = limit["obra"].split(".")[1], called(limit["estancia"], self.rooms)
            for key in OF_TRABAJO.get(subject, [subject] if subject in FIXTURES else []):
                held = [job for job in self.jobs if job["key"] == key_in(key, self.extras)]
                for job in held:
                    job["aportaCliente"] = True
                rooms = [room for room in self.whole if room["id"] in places and self._suits(key, room)]
                if key == "muebles_cocina":
                    rooms = [room for room in rooms if room["tipo"] == "cocina"] or rooms
                if rooms and not held:
                    words = self._words("alcance", limit["obra"])
                    self._add_starter(key, [room["id"] for room in rooms], aportaCliente=True, palabras=words)

    def structural(self) -> None:
        for obra in self.old["obrasEstructurales"] or ["tabique"] * self.old["estructural"]:
            times, words = self.old["tabiques"] if obra == "tabique" else 1, self._words("obrasEstructurales", obra)
            self._add_starter(OF_OBRA[obra], [], estructural=True, veces=times, palabras=words)

    def elements(self) -> None:
        for element in self.old["elementos"]:
            extra = self.extras.get(element["key"], {"medida": "unidad", "rooms": [], "exclusive": False})
            by_area, rooms = extra["medida"] in ("suelo", "pared"), self._rooms_for(extra, element["estancias"])
            counted = element["cantidadDicha"] and not by_area
            if extra["medida"] == "unidad" and (counted or not element["enCadaEstancia"]):
                rooms = rooms[: element["cantidad"]]
            self.jobs = [job for job in self.jobs if job["key"] != element["key"]]
            self._add(
                element["key"],
                rooms,
                label=element["label"],
                unidad="m2" if by_area else "ud",
                cantidad=element["cantidad"],
                cantidadDicha=counted,
                varios=not (counted or by_area) and len(rooms) > 1,
                opcional=element["opcional"],
                importe=element["importe"],
                palabras=self._words("elementos", element["key"]),
            )

    def _rooms_for(self, extra: Json, tipos: list[str]) -> list[str]:
        suited = [room for room in self.rooms if not extra["rooms"] or kind(room) in extra["rooms"]]
        nameless = [room for room in self.rooms if room["id"] in unnamed(self.rooms)]
        possible = (suited or nameless) if extra["exclusive"] else self.rooms
        named = [room for room in possible if kind(room) in tipos or ("integral" in tipos and room in suited)]
        return [room["id"] for room in named or suited or possible]

    def exclusions(self) -> list[Json]:
        found = []
        for limit in self.old["alcance"]["sin"]:
            obra, rooms = limit["obra"], said_of(limit["estancia"], self.all_rooms)
            if obra == WHOLE or obra.startswith(SUPPLIED) or not (rooms or limit["estancia"] in (None, "integral")):
                continue
            for key in OF_TRABAJO.get(obra, [OF_OBRA.get(obra, obra)]):
                found.append((key_in(key, self.extras) if obra in OF_TRABAJO else key, rooms, True))
        if "plato_ducha" in self.old["descartados"] and all(job["key"] != "plato_ducha" for job in self.jobs):
            found.append(("plato_ducha", [], False))
        return [{"key": key, "estancias": rooms, "seQueda": kept, "alias": ""} for key, rooms, kept in found]
