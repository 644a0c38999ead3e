"""Changes that a person has confirmed. They are replayed over each new reading of the text, so they outlive it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from interpretation.lexicon.entries import Lexicon
from interpretation.text.evidence import TextSource
from plano.budget.money import from_json_number
from plano.budget.prices import PriceBook
from plano.budget.rooms import Room, measure_rooms
from plano.budget.vocabulary import Calidad, Categoria, ObraEstructural, TipoReforma, Trabajo, Urgencia
from plano.budget.wire import Json
from voice.preferences.ajustes import ajuste_of
from voice.preferences.materials import materials_of
from voice.preferences.placement import rooms_for_material
from voice.preferences.revision import at_quality, completed, still_priced, without
from voice.preferences.shapes import (
    AbstractedPreferences,
    Evidencia,
    Limit,
    MaterialChoice,
    PreferenceExtra,
    RawCallData,
)

SET, CLEAR, REMOVE = "set", "clear", "remove"
COPIED = "copia"
Prefs = AbstractedPreferences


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


@dataclass(frozen=True, slots=True)
class Setting:
    """What a change is made against."""

    raw: RawCallData
    rooms: Sequence[Room]
    lexicon: Lexicon
    book: PriceBook


def amended(prefs: Prefs, changes: Iterable[Change], setting: Setting) -> Prefs:
    prefs, changes = still_priced(prefs, setting.book), list(changes)
    for change in changes:
        prefs = _APPLY.get((change.op, change.param.split(".")[0]), _remove)(prefs, change, setting)
    return (
        completed(prefs, setting.raw, measure_rooms(prefs.estancias(setting.raw)), setting.lexicon, setting.book)
        if changes
        else prefs
    )


def _proved(prefs: Prefs, campo: str, valor: Any, change: Change) -> Prefs:
    proofs = (Evidencia(campo, valor, change.source),) if change.source else ()
    return replace(prefs, evidencias=prefs.evidencias + proofs)


def _place(value: Json) -> TipoReforma | None:
    return TipoReforma(value["estancia"]) if value.get("estancia") else None


def _remove(prefs: Prefs, change: Change, setting: Setting) -> Prefs:
    had_it = any(element.key == change.value for element in prefs.elementos)
    prefs = without(prefs, change.param, change.value, setting.raw)
    if change.param == "calidadGlobal":
        return at_quality(prefs, prefs.calidad_global, setting.lexicon, setting.book)
    if change.param == "obrasEstructurales" and change.source:
        # Said in so many words, it also undoes the form's checkbox.
        return replace(prefs, estructural=bool(prefs.obras_estructurales))
    # Giving up a better shower tray leaves the standard one, which a descartado would take away too.
    extra = setting.book.extras.get(change.value) if change.param == "elementos" else None
    if extra and change.source and not (had_it and extra.key in extra.replaces):
        prefs = replace(prefs, descartados=tuple(dict.fromkeys((*prefs.descartados, change.value))))
        return _proved(prefs, "descartados", change.value, change)
    return prefs


def _set_slot(prefs: Prefs, change: Change, setting: Setting) -> Prefs:
    value = change.value
    prefs = replace(prefs, evidencias=tuple(proof for proof in prefs.evidencias if proof.campo != change.param))
    if change.param == "calidadGlobal":
        prefs = at_quality(prefs, Calidad(value), setting.lexicon, setting.book)
    elif change.param == "m2Suelo":
        prefs = replace(prefs, m2_suelo=from_json_number(value))
    elif change.param == "urgencia":
        prefs = replace(prefs, urgencia=Urgencia(value))
    else:
        prefs = replace(prefs, presupuesto_target=value)
    return _proved(prefs, change.param, value, change)


def _set_element(prefs: Prefs, change: Change, setting: Setting) -> Prefs:
    key, count, rooms = change.value["key"], change.value["cantidad"], change.value["estancias"]
    if key not in setting.book.extras:
        return prefs
    element = next((each for each in prefs.elementos if each.key == key), PreferenceExtra(key, "", 0))
    element = replace(
        element,
        opcional=change.value["opcional"],
        cantidad=count or element.cantidad,
        counted=bool(count) or element.counted,
        rooms=tuple(map(TipoReforma, rooms)),
        each_room=change.value["enCadaEstancia"],
    )
    prefs = without(prefs, "descartados", key, setting.raw)
    others = tuple(each for each in prefs.elementos if each.key != key)
    return _proved(replace(prefs, elementos=(*others, element)), "elementos", key, change)


def _drop_choices(prefs: Prefs, doomed: Callable[[MaterialChoice], bool], raw: RawCallData) -> Prefs:
    kept = tuple(choice for choice in prefs.materials if not doomed(choice))
    for codigo in {choice.codigo for choice in prefs.materials} - {choice.codigo for choice in kept}:
        prefs = without(prefs, "materialSelections", codigo, raw)
    return replace(prefs, materials=kept)


def _set_material(prefs: Prefs, change: Change, setting: Setting) -> Prefs:
    """It displaces the earlier choices that it covers whole: laminate for the bedrooms leaves the bathroom's tiles."""
    categoria, material, room = Categoria(change.param.split(".")[1]), change.value["material"], _place(change.value)
    materials = materials_of(setting.lexicon, setting.book)
    if not (item := materials.item_for(categoria, material, prefs.calidad_global)):
        return prefs
    covered = set(rooms_for_material(categoria, material, room, setting.rooms))

    def displaced(choice: MaterialChoice) -> bool:
        old = materials.material_of(setting.book.items[choice.codigo])
        return choice.categoria is categoria and covered >= {
            *rooms_for_material(categoria, old, choice.room, setting.rooms)
        }

    prefs = _drop_choices(without(prefs, "descartados", material, setting.raw), displaced, setting.raw)
    trabajo = Trabajo.PINTURA if material == Trabajo.PINTURA else categoria
    prefs = replace(
        prefs,
        materials=(MaterialChoice(categoria, item.codigo, room), *prefs.materials),
        without=tuple(limit for limit in prefs.without if limit.obra != trabajo or room not in (None, limit.room)),
    )
    return _proved(prefs, "materialSelections", item.codigo, change)


def _clear_material(prefs: Prefs, change: Change, setting: Setting) -> Prefs:
    return _drop_choices(prefs, lambda choice: choice.categoria == change.param.split(".")[1], setting.raw)


def _refuse_material(prefs: Prefs, change: Change, setting: Setting) -> Prefs:
    materials, bare = materials_of(setting.lexicon, setting.book), change.value.split(".")[1]

    def refused(choice: MaterialChoice) -> bool:
        return f"{choice.categoria}.{materials.material_of(setting.book.items[choice.codigo])}" == change.value

    prefs = replace(
        _drop_choices(prefs, refused, setting.raw),
        refused_materials=(*prefs.refused_materials, change.value),
        descartados=tuple(dict.fromkeys((*prefs.descartados, bare))),
    )
    return _proved(prefs, "descartados", bare, change)


def _set_structural(prefs: Prefs, change: Change, setting: Setting) -> Prefs:
    obras = tuple(dict.fromkeys((*prefs.obras_estructurales, ObraEstructural(change.value))))
    return _proved(replace(prefs, estructural=True, obras_estructurales=obras), change.param, change.value, change)


def _set_ajuste(prefs: Prefs, change: Change, setting: Setting) -> Prefs:
    rule, surface = setting.book.ajustes.get(change.value["key"]), change.value["categoria"]
    ajuste = rule and ajuste_of(rule, _place(change.value), surface and Categoria(surface))
    return _proved(replace(prefs, ajustes=(*prefs.ajustes, ajuste)), "ajustes", ajuste.key, change) if ajuste else prefs


def _set_limit(prefs: Prefs, change: Change, setting: Setting) -> Prefs:
    limit = Limit(change.value["obra"], _place(change.value))
    if change.param == "alcance.solo":
        prefs = replace(prefs, only=(*prefs.only, limit))
    else:
        prefs = replace(prefs, without=(*prefs.without, limit))
    return _proved(prefs, "alcance", limit.obra, change)


def _lift_limit(prefs: Prefs, change: Change, setting: Setting) -> Prefs:
    """`alcance.sin` names one limit; `alcance` names a work, in every room."""
    if change.param == "alcance":
        return _remove(prefs, change, setting)
    lifted = Limit(change.value["obra"], _place(change.value))
    return replace(prefs, without=tuple(limit for limit in prefs.without if limit != lifted))


def _add_words(prefs: Prefs, change: Change, setting: Setting) -> Prefs:
    if change.param == "estiloRender":
        prefs = replace(prefs, estilo_render=tuple(dict.fromkeys((*prefs.estilo_render, change.value))))
    else:
        prefs = replace(prefs, por_valorar=tuple(dict.fromkeys((*prefs.por_valorar, change.value))))
    return _proved(prefs, change.param, change.value, change)


def _inherit(prefs: Prefs, change: Change, setting: Setting) -> Prefs:
    """A copied quote's choices, under whatever its own text says."""
    copied = still_priced(Prefs.from_wire(change.value), setting.book)
    copied = at_quality(copied, prefs.calidad_global, setting.lexicon, setting.book)
    spoken_of = {*prefs.descartados, *(element.key for element in prefs.elementos)}
    surfaces = {*prefs.material_selections, *(refused.split(".")[0] for refused in prefs.refused_materials)}
    lists = ("obras_estructurales", "estilo_render", "ajustes", "only", "without", "descartados", "refused_materials")
    joined: Json = {name: tuple(dict.fromkeys(getattr(prefs, name) + getattr(copied, name))) for name in lists}
    return replace(
        prefs,
        elementos=prefs.elementos + tuple(each for each in copied.elementos if each.key not in spoken_of),
        materials=prefs.materials + tuple(each for each in copied.materials if each.categoria not in surfaces),
        estructural=prefs.estructural or copied.estructural,
        tabiques=max(prefs.tabiques, copied.tabiques),
        areas=prefs.areas or copied.areas,
        **joined,
    )


_APPLY = {
    (SET, COPIED): _inherit,
    **{(SET, slot): _set_slot for slot in ("calidadGlobal", "m2Suelo", "urgencia", "presupuestoTarget")},
    (SET, "elementos"): _set_element,
    (SET, "materialSelections"): _set_material,
    (CLEAR, "materialSelections"): _clear_material,
    (SET, "materialesDescartados"): _refuse_material,
    (SET, "obrasEstructurales"): _set_structural,
    (SET, "ajustes"): _set_ajuste,
    (SET, "alcance"): _set_limit,
    (REMOVE, "alcance"): _lift_limit,
    (SET, "estiloRender"): _add_words,
    (SET, "porValorar"): _add_words,
}
