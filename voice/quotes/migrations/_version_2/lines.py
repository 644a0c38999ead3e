"""Which job each stored line belongs to, and how much of each job its lines come to."""

from .recipes import recipe_of
from .rooms import USUAL_M2, Json

SITE = "obra"
SITE_WORKS = ("proteccion", "contenedor", "limpieza")
USUAL_PARTITION_M2 = 10


def with_jobs(lines: list[Json], prefs: Json) -> list[Json]:
    jobs = {line["key"]: _job_of(line, prefs["actuaciones"]) for line in lines}
    for line in (line for line in lines if line["origen"] == "ajuste"):
        concerned = {jobs.get(key, SITE) for key in line["aplicaA"]}
        jobs[line["key"]] = concerned.pop() if len(concerned) == 1 else SITE
    return [line | {"actuacion": jobs[line["key"]]} for line in lines]


def _job_of(line: Json, jobs: list[Json]) -> str:
    if line["origen"] != "motor":
        return line["key"] if line["origen"] == "extra" else ""
    room, work = line["key"].split(".")[0], line["obra"]
    here = [job for job in jobs if room in (SITE, *job["estancias"]) and recipe_of(job)]
    whole = sorted((job for job in here if job["completa"]), key=lambda job: -len(job["estancias"]))
    named = [job for job in here if (recipe := recipe_of(job)) and work in recipe.main]
    served = [job for job in here if (recipe := recipe_of(job)) and work in recipe.others]
    found = [*named, *(job for job in served if job["estructural"]), *whole, *served, *here]
    return found[0]["id"] if found and work not in SITE_WORKS else SITE


def with_quantities(prefs: Json, lines: list[Json]) -> Json:
    return prefs | {"actuaciones": [job | {"cantidad": _quantity(job, prefs, lines)} for job in prefs["actuaciones"]]}


def _quantity(job: Json, prefs: Json, lines: list[Json]) -> float:
    recipe = recipe_of(job)
    if job["cantidadDicha"]:
        return job["cantidad"]
    if recipe and not recipe.main:
        if job["unidad"] == "ud":
            return len(job["estancias"])
        return USUAL_PARTITION_M2 * job["veces"] if job["estructural"] else _floor(job, prefs, lines)
    own = [line for line in lines if line.get("actuacion") == job["id"] and not line["key"].endswith(".suministro")]
    measured = [line for line in own if (line["obra"] in recipe.main if recipe else line["key"] == job["id"])]
    return round(sum(line["cantidad"] for line in measured), 2) or job["cantidad"]


def _floor(job: Json, prefs: Json, lines: list[Json]) -> float:
    """A home's rooms have no size of their own, but their ceilings have been measured."""
    measured = {line["key"]: line["cantidad"] for line in lines}
    areas = (
        (room["largo"] and room["ancho"] and room["largo"] * room["ancho"])
        or room["m2"]
        or measured.get(f"{room['id']}.pintura_techo")
        or measured.get(f"{room['id']}.enlucido_techo")
        or USUAL_M2[room["tipo"]]
        for room in prefs["estancias"]
        if room["id"] in job["estancias"]
    )
    return round(sum(areas), 1)
