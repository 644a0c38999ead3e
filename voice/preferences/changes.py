"""Changes that a person has confirmed. They are replayed over each new reading of the text, so they outlive it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from interpretation.text.evidence import TextSource
from plano.budget.money import from_json_number
from plano.budget.rooms import OUTDOOR, Estancia
from plano.budget.vocabulary import Calidad, Categoria, Extension, Parte, TipoReforma, Urgencia
from plano.budget.wire import Json, optional_decimal, optional_member
from voice.preferences import choices, edits
from voice.preferences.ajustes import ajuste_of
from voice.preferences.copies import inherited
from voice.preferences.materials import materials_of
from voice.preferences.own_lines import with_own_line
from voice.preferences.revision import at_quality, completed, still_priced, without
from voice.preferences.rooms import joined_words, out_of_rooms, with_rooms
from voice.preferences.shapes import AbstractedPreferences, Actuacion, Evidencia, Exclusion, Setting
from voice.preferences.wire import MEASURES, own_line_from_wire, preferences_from_wire

SET, CLEAR, REMOVE = "set", "clear", "remove"
JOBS = "actuaciones"
"""Set with a `key`, it adds a job; with an `id`, it changes that one. Remove names one by its id."""
ROOMS = "estancias"
"""Set adds or changes the room with that `id`, remove deletes one, and clear leaves some as they are."""
OWN_LINES = "conceptoPropio"
HOME_M2 = "m2Vivienda"
EXCLUSIONS, EXTENSION, HEIGHT, COPIED = "exclusiones", "extension", "alto", "copia"
Prefs = AbstractedPreferences
Fields = Mapping[str, tuple[str, Callable[[Any], Any]]]

JOB_FIELDS: Fields = {
    "estancias": ("rooms", tuple),
    "cantidad": ("quantity", optional_decimal),
    "largo": ("length", optional_decimal),
    "varios": ("several", bool),
    "veces": ("times", int),
    "parte": ("part", lambda value: optional_member(Parte, value)),
    "medida": ("size", str),
    "opcional": ("opcional", bool),
    "aportaCliente": ("supplied", bool),
    "precio": ("price", lambda value: value),
    "tantoAlzado": ("lump", bool),
    "adicional": ("additional", bool),
}
_ROOM_FIELDS: Fields = {
    "tipo": ("tipo", TipoReforma),
    "nombre": ("nombre", str),
    **{name: (name, optional_decimal) for name in MEASURES},
    "calidad": ("calidad", lambda value: optional_member(Calidad, value)),
    "enVivienda": ("in_home", bool),
    "anadida": ("added", bool),
}


@dataclass(frozen=True, slots=True)
class Change:
    op: str
    param: str
    """A key of `AbstractedPreferences` on the wire, dotted where it is nested: `materialSelections.suelo`."""
    value: Any = None
    source: TextSource | None = None
    """None where it was made with a control."""

    @classmethod
    def from_wire(cls, data: Json) -> Self:
        source = data.get("source")
        return cls(data["op"], data["param"], data.get("value"), source and TextSource.from_wire(source))

    def to_wire(self) -> Json:
        source = self.source and self.source.to_wire()
        return {"op": self.op, "param": self.param, "value": self.value, "source": source}


def amended(prefs: Prefs, changes: Iterable[Change], setting: Setting) -> Prefs:
    prefs, changes = still_priced(prefs, setting.book), _standing(list(changes))
    for change in changes:
        prefs = _APPLY.get((change.op, change.param.split(".")[0]), _reject)(prefs, change, setting)
    return completed(prefs, setting) if changes else prefs


def _standing(changes: Sequence[Change]) -> list[Change]:
    """A room that is left out and then asked for again comes back with all that it had."""
    standing, wanted = [], set()
    for change in reversed(changes):
        if (change.op, change.param) == (SET, ROOMS) and change.value.get("entera"):
            wanted.add(change.value["id"])
        elif (change.op, change.param) == (CLEAR, ROOMS):
            change = replace(change, value=[room for room in change.value if room not in wanted])
        standing.append(change)
    return standing[::-1]


def _fields(value: Json, known: Fields) -> dict[str, Any]:
    return {name: read(value[key]) for key, (name, read) in known.items() if key in value}


def _proved(prefs: Prefs, campo: str, valor: Any, change: Change) -> Prefs:
    proofs = (Evidencia(campo, valor, change.source),) if change.source else ()
    return replace(prefs, evidencias=prefs.evidencias + proofs)


def _reject(prefs: Prefs, change: Change, setting: Setting) -> Prefs:
    return without(prefs, change.param, change.value, setting)


def _set_slot(prefs: Prefs, change: Change, setting: Setting) -> Prefs:
    value = change.value
    prefs = replace(prefs, evidencias=tuple(proof for proof in prefs.evidencias if proof.campo != change.param))
    if change.param == "calidadGlobal":
        prefs = at_quality(prefs, Calidad(value), setting)
    elif change.param == "m2Suelo":
        prefs = edits.set_size(prefs, from_json_number(value))
    elif change.param == "urgencia":
        prefs = replace(prefs, urgencia=Urgencia(value))
    else:
        prefs = replace(prefs, presupuesto_target=value)
    return _proved(prefs, change.param, value, change)


def _set_job(prefs: Prefs, change: Change, setting: Setting) -> Prefs:
    """`nuevas` are the rooms that it brings along, and `enVivienda` those that join a home that it brings."""
    value, words = change.value, (change.source,) if change.source else ()
    known = {room.id for room in prefs.rooms}
    brought = [_room(room) for room in value.get("nuevas", ()) if room["id"] not in known]
    joining = value.get("enVivienda", ())
    there = [replace(room, in_home=True) if room.id in joining else room for room in prefs.rooms]
    prefs, fields = with_rooms(prefs, [*there, *brought]), _fields(value, JOB_FIELDS)
    if fields.get("rooms"):
        fields["rooms"] = tuple(room.id for room in prefs.rooms if room.id in fields["rooms"])
        if not fields["rooms"]:
            return prefs
    if "id" in value:
        job = prefs.job(value["id"])
        return edits.change_job(prefs, job.id, **fields, words=joined_words(job.words, words)) if job else prefs
    if value["key"] not in setting.book.recipes:
        return prefs
    return edits.add_job(prefs, Actuacion(value["key"], **fields, words=words), setting)


def _room(value: Json) -> Estancia:
    return Estancia(id=value["id"], **_fields(value, _ROOM_FIELDS))


def _set_room(prefs: Prefs, change: Change, setting: Setting) -> Prefs:
    """`entera` says whether it is renovated whole."""
    value, fields = change.value, _fields(change.value, _ROOM_FIELDS)
    if any(room.id == value["id"] for room in prefs.rooms):
        rooms = edits.set_room(prefs, value["id"], **fields).rooms
        prefs = edits.set_rooms(prefs, rooms, setting)
    elif "tipo" in value:
        prefs = with_rooms(prefs, [*prefs.rooms, _room(value)])
    if "entera" not in value:
        return prefs
    prefs = edits.set_whole(prefs, value["id"], value["entera"], setting)
    for job in prefs.actuaciones if change.source else ():
        if job.whole and job.rooms == (value["id"],) and not job.words:
            prefs = edits.change_job(prefs, job.id, words=(change.source,))
    return prefs


def _spare_rooms(prefs: Prefs, change: Change, setting: Setting) -> Prefs:
    return replace(prefs, actuaciones=out_of_rooms(prefs.actuaciones, change.value, [j.id for j in prefs.actuaciones]))


def _remove_room(prefs: Prefs, change: Change, setting: Setting) -> Prefs:
    return with_rooms(prefs, [room for room in prefs.rooms if room.id != change.value])


def _set_height(prefs: Prefs, change: Change, setting: Setting) -> Prefs:
    alto = from_json_number(change.value)
    return with_rooms(prefs, [room if room.tipo in OUTDOOR else replace(room, alto=alto) for room in prefs.rooms])


def _exclude(prefs: Prefs, change: Change, setting: Setting) -> Prefs:
    key, rooms = change.value["key"], tuple(change.value["estancias"])
    prefs = edits.exclude(prefs, Exclusion(key, rooms, change.value["seQueda"]), setting)
    prefs = replace(prefs, descartados=tuple(dict.fromkeys((*prefs.descartados, key))))
    return _proved(prefs, "descartados", key, change)


def _set_material(prefs: Prefs, change: Change, setting: Setting) -> Prefs:
    """Chooses the material that a change names, by `material` or by the `codigo` of one of its items."""
    categoria, value = Categoria(change.param.split(".")[1]), change.value
    item = setting.book.items.get(value["material"])
    material = (item and materials_of(setting.lexicon, setting.book).material_of(item)) or value["material"]
    return choices.choose_material(prefs, categoria, material, tuple(value["estancias"]), setting, change.source)


def _clear_material(prefs: Prefs, change: Change, setting: Setting) -> Prefs:
    return choices.drop_materials(prefs, lambda choice: choice.categoria == change.param.split(".")[1])


def _refuse_material(prefs: Prefs, change: Change, setting: Setting) -> Prefs:
    categoria, material = change.value.split(".", 1)
    prefs = choices.refuse_material(prefs, Categoria(categoria), material, setting)
    return _proved(prefs, "descartados", material, change)


def _set_ajuste(prefs: Prefs, change: Change, setting: Setting) -> Prefs:
    rule, surface = setting.book.ajustes.get(change.value["key"]), change.value["categoria"]
    if not (ajuste := rule and ajuste_of(rule, tuple(change.value["estancias"]), surface and Categoria(surface))):
        return prefs
    return _proved(replace(prefs, ajustes=(*prefs.ajustes, ajuste)), "ajustes", ajuste.key, change)


def _add_words(prefs: Prefs, change: Change, setting: Setting) -> Prefs:
    if change.param == "estiloRender":
        prefs = replace(prefs, estilo_render=tuple(dict.fromkeys((*prefs.estilo_render, change.value))))
    else:
        prefs = edits.with_unpriced(prefs, change.value)
    return _proved(prefs, change.param, change.value, change)


_APPLY: dict[tuple[str, str], Callable[[Prefs, Change, Setting], Prefs]] = {
    (SET, COPIED): lambda prefs, change, setting: inherited(preferences_from_wire(change.value), prefs, setting),
    **{(SET, slot): _set_slot for slot in ("calidadGlobal", "m2Suelo", "urgencia", "presupuestoTarget")},
    (SET, EXTENSION): lambda prefs, change, setting: edits.set_extension(prefs, Extension(change.value), setting),
    (SET, JOBS): _set_job,
    (REMOVE, JOBS): lambda prefs, change, setting: edits.remove_job(prefs, change.value),
    (SET, ROOMS): _set_room,
    (CLEAR, ROOMS): _spare_rooms,
    (REMOVE, ROOMS): _remove_room,
    (SET, OWN_LINES): lambda prefs, change, setting: with_own_line(prefs, own_line_from_wire(change.value)),
    (SET, HOME_M2): lambda prefs, change, setting: replace(prefs, home_m2=optional_decimal(change.value)),
    (SET, HEIGHT): _set_height,
    (SET, EXCLUSIONS): _exclude,
    (REMOVE, EXCLUSIONS): lambda prefs, change, setting: edits.lift_exclusion(prefs, change.value),
    (SET, "materialSelections"): _set_material,
    (CLEAR, "materialSelections"): _clear_material,
    (SET, "materialesDescartados"): _refuse_material,
    (SET, "ajustes"): _set_ajuste,
    (SET, "estiloRender"): _add_words,
    (SET, "porValorar"): _add_words,
}
