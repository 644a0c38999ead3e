"""Confirmed changes. Those to rooms and jobs are worked out again, as what leads from the reading to the quote."""

from collections.abc import Iterator
from typing import Any

from .rooms import Json, said_of

SLOTS = ("calidadGlobal", "m2Suelo", "urgencia", "presupuestoTarget")
TASTES = ("materialSelections", "materialesDescartados", "ajustes", "estiloRender", "descartados", "porValorar")
JOB_FIELDS = ("estancias", "varios", "veces", "opcional", "aportaCliente")


def converted_changes(changes: list[Json], detected: Json | None, prefs: Json | None, *, blank: bool) -> list[Json]:
    opening = [_change("set", "extension", "parcial")] if blank else []
    slots = [change for change in changes if change["param"] in SLOTS]
    if not (detected and prefs):
        return opening + slots
    if any(change["param"] == "copia" for change in changes):
        return [_change("set", "copia", prefs), *slots]
    before, after = ({room["id"]: room for room in each["estancias"]} for each in (detected, prefs))
    tastes = [change for change in changes if change["param"].split(".")[0] in TASTES]
    return [
        *opening,
        *slots,
        *_rooms(before, after),
        *_jobs(detected["actuaciones"], prefs["actuaciones"]),
        *(_change("remove", "estancias", room) for room in before if room not in after),
        *(_placed(change, prefs["estancias"]) for change in tastes),
        *_exclusions(detected, prefs),
    ]


def _change(op: str, param: str, value: Any, source: Json | None = None) -> Json:
    return {"op": op, "param": param, "value": value, "source": source}


def _rooms(before: dict[str, Json], after: dict[str, Json]) -> list[Json]:
    return [_change("set", "estancias", room) for room_id, room in after.items() if before.get(room_id) != room]


def _fields(job: Json) -> Json:
    return {name: job[name] for name in JOB_FIELDS} | {"cantidad": job["cantidad"] if job["cantidadDicha"] else None}


def _jobs(before: list[Json], after: list[Json]) -> Iterator[Json]:
    old, new = ({job["id"]: job for job in jobs} for jobs in (before, after))
    yield from (_change("remove", "actuaciones", job_id) for job_id in old if job_id not in new)
    for job_id, job in new.items():
        source = job["palabras"][-1] if job["palabras"] else None
        if job_id not in old:
            yield _change("set", "actuaciones", {"key": job["key"]} | _fields(job), source)
        elif changed := {name: value for name, value in _fields(job).items() if value != _fields(old[job_id])[name]}:
            yield _change("set", "actuaciones", {"id": job_id} | changed, source)


def _placed(change: Json, rooms: list[Json]) -> Json:
    if not isinstance(change["value"], dict):
        return change
    value = {name: each for name, each in change["value"].items() if name != "estancia"}
    return change | {"value": value | {"estancias": said_of(change["value"].get("estancia"), rooms)}}


def _exclusions(detected: Json, prefs: Json) -> Iterator[Json]:
    lifted = {each["key"] for each in detected["exclusiones"] if each not in prefs["exclusiones"]}
    yield from (_change("remove", "exclusiones", key) for key in sorted(lifted))
    for each in prefs["exclusiones"]:
        if each not in detected["exclusiones"] or each["key"] in lifted:
            yield _change("set", "exclusiones", {name: each[name] for name in ("key", "estancias", "seQueda")})
    materials = {refused.split(".", 1)[-1] for refused in prefs["materialesDescartados"]}
    settled = {*detected["descartados"], *materials, *(each["key"] for each in prefs["exclusiones"])}
    for key in (key for key in prefs["descartados"] if key not in settled):
        said = (
            proof["source"] for proof in prefs["evidencias"] if (proof["campo"], proof["valor"]) == ("descartados", key)
        )
        yield _change("set", "exclusiones", {"key": key, "estancias": [], "seQueda": False}, next(said, None))
