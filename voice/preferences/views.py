"""The spec's keys, which say less than the brief does and are worked out from it."""

from collections.abc import Iterator, Mapping, Sequence

from plano.budget.vocabulary import Extension, Unidad
from plano.budget.wire import Json, optional_number
from voice.preferences.shapes import AbstractedPreferences, Actuacion, Evidencia

Tipos = Mapping[str, str]
"""Each room's tipo, by its id."""
VIEWED_EVIDENCE = frozenset({"actuaciones", "elementos", "obrasEstructurales"})
PARTITION = "tabique"
WHOLE_ROOM, OWN_MATERIAL = "todo", "material."
"""How `alcance` names a whole renovation, and what it puts before a job whose material the client brings."""


def tipos_of(prefs: AbstractedPreferences) -> Tipos:
    return {room.id: room.tipo.value for room in prefs.rooms}


def views(prefs: AbstractedPreferences) -> Json:
    tipos = tipos_of(prefs)
    structural = [job for job in prefs.actuaciones if job.structural and job.alias and not job.opcional]
    partitions = sum(max(job.times, 1 + job.several) for job in structural if job.alias == PARTITION)
    others = [room for room in prefs.rooms[1:] if room.area and not room.in_home]
    return {
        "extension": prefs.extension.value,
        "materialSelections": {categoria.value: codigo for categoria, codigo in prefs.material_selections.items()},
        "estructural": prefs.estructural,
        "obrasEstructurales": list(dict.fromkeys(job.alias for job in structural)),
        "tabiques": partitions or 1,
        "superficies": [{"tipoReforma": room.tipo.value, "m2Suelo": optional_number(room.area)} for room in others],
        "elementos": _elementos(prefs.actuaciones, tipos),
        "alcance": _alcance(prefs, tipos),
    }


def job_evidence(prefs: AbstractedPreferences) -> Iterator[Evidencia]:
    for job in prefs.actuaciones:
        for source in job.words:
            yield Evidencia("actuaciones", job.key, source)
        if job.words and job.structural and job.alias:
            yield Evidencia("obrasEstructurales", job.alias, job.words[0])
        elif job.words and job.importe is not None:
            yield Evidencia("elementos", job.alias or job.key, job.words[0])


def tipo_of(rooms: Sequence[str], tipos: Tipos) -> str | None:
    """The kind that all these rooms share, or None if they differ."""
    kinds = {tipos.get(room) for room in rooms}
    return kinds.pop() if len(kinds) == 1 else None


def _elementos(jobs: Sequence[Actuacion], tipos: Tipos) -> list[Json]:
    by_key: dict[str, list[Actuacion]] = {}
    for job in jobs:
        if job.importe is not None and not job.supplied:
            by_key.setdefault(job.alias or job.key, []).append(job)
    return [_elemento(key, [job for job in alike if not job.opcional] or alike, tipos) for key, alike in by_key.items()]


def _elemento(key: str, jobs: Sequence[Actuacion], tipos: Tipos) -> Json:
    counted = [job for job in jobs if job.unidad is Unidad.UD]
    said = [job for job in counted if job.quantity or (len(jobs) > 1 and not job.several)]
    return {
        "key": key,
        "label": jobs[0].label,
        "importe": sum(job.importe or 0 for job in jobs),
        "cantidad": int(sum(job.cantidad for job in said)) or 1,
        "opcional": jobs[0].opcional,
        "cantidadDicha": bool(said),
        "estancias": list(dict.fromkeys(tipos[room] for job in jobs for room in job.rooms if room in tipos)),
        "enCadaEstancia": not said and len(counted) == 1 and len(counted[0].rooms) > 1,
    }


def _alcance(prefs: AbstractedPreferences, tipos: Tipos) -> Json:
    charged, whole = [job for job in prefs.actuaciones if not job.opcional], prefs.whole_rooms
    partial = prefs.extension is Extension.PARCIAL or any(not (room.added or room.id in whole) for room in prefs.rooms)
    only = [(WHOLE_ROOM if job.whole else job.alias or job.key, job.rooms) for job in charged if partial]
    without = [(each.alias or each.key, each.rooms) for each in prefs.exclusions]
    without += [(OWN_MATERIAL + (job.alias or job.key), job.rooms) for job in charged if job.supplied]
    return {
        name: [{"obra": obra, "estancia": tipo_of(rooms, tipos)} for obra, rooms in restrictions]
        for name, restrictions in (("solo", only), ("sin", without))
    }
