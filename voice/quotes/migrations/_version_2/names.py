"""What a quote is called in lists, and the titles that versions 2 and 1 give it."""

from collections import Counter

from .preferences import FEWEST_ROOMS_OF_HOME, touched
from .rooms import Json, kind

NAMES = {"cocina": "cocina", "bano": "baño", "salon": "salón", "dormitorio": "dormitorio", "otro": "otra estancia"}
PLURALS = {
    "cocina": "cocinas",
    "bano": "baños",
    "salon": "salones",
    "dormitorio": "dormitorios",
    "otro": "estancias más",
}
HOME = "vivienda completa"
MAX_NAME = 140


def names_of(prefs: Json, old: Json, raw: Json, *, blank: bool) -> tuple[str, str, str]:
    declared = NAMES.get(raw["tipoReforma"], HOME)
    ids = {room for job in prefs["actuaciones"] if job["completa"] for room in job["estancias"]}
    rooms = _rooms([room for room in prefs["estancias"] if room["id"] in ids], FEWEST_ROOMS_OF_HOME)
    labels = [job["label"].split(", ")[0] for job in prefs["actuaciones"]] or prefs["porValorar"]
    works = _listed(list(dict.fromkeys(label[:1].lower() + label[1:] for label in labels)))
    name = (rooms or works or declared)[:MAX_NAME]
    shown = name[:1].upper() + name[1:]
    before = declared if blank else _rooms(touched(old, prefs["estancias"]), 1)
    return shown, shown if works and not rooms else f"Reforma: {name}", f"Reforma: {before}"


def _rooms(rooms: list[Json], fewest_of_home: int) -> str:
    home = sum(room["enVivienda"] for room in rooms) >= fewest_of_home
    apart = [room for room in rooms if not (home and room["enVivienda"])]
    own = {kind(room): room["nombre"].lower() for room in apart if kind(room) == "otro" and room["nombre"]}
    counts = Counter(map(kind, apart))
    names = [own.get(tipo, NAMES[tipo]) if count == 1 else f"{count} {PLURALS[tipo]}" for tipo, count in counts.items()]
    return _listed([HOME] * home + names)


def _listed(names: list[str]) -> str:
    return " y ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
