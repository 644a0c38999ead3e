"""Preferences as JSON, which is also how they are stored. Reading takes the brief's own keys, and none of its views."""

from interpretation.text.evidence import TextSource
from plano.budget.money import from_json_number, json_number
from plano.budget.rooms import Estancia
from plano.budget.vocabulary import Calidad, Categoria, Parte, TipoAjuste, TipoReforma, Unidad, Urgencia
from plano.budget.wire import Json, optional_decimal, optional_member, optional_number, optional_value
from voice.preferences.shapes import (
    AbstractedPreferences,
    Actuacion,
    Evidencia,
    Exclusion,
    MaterialChoice,
    OwnLine,
    PreferenceAjuste,
)
from voice.preferences.views import VIEWED_EVIDENCE, Tipos, job_evidence, tipo_of, tipos_of, views

VERSION = 2
MEASURES = ("m2", "largo", "ancho", "alto")


def preferences_to_wire(prefs: AbstractedPreferences) -> Json:
    wire = brief_to_wire(prefs)
    wire["evidencias"][:0] = map(_evidence_to_wire, job_evidence(prefs))
    return wire | views(prefs)


def brief_to_wire(prefs: AbstractedPreferences) -> Json:
    """The preferences' wire form, without the keys that are views of it."""
    tipos = tipos_of(prefs)
    return {
        "version": VERSION,
        "extensionSupuesta": prefs.assumed,
        "actuaciones": list(map(job_to_wire, prefs.actuaciones)),
        "estancias": list(map(room_to_wire, prefs.rooms)),
        "m2Vivienda": optional_number(prefs.home_m2),
        "exclusiones": [
            {"key": e.key, "estancias": list(e.rooms), "seQueda": e.kept, "alias": e.alias} for e in prefs.exclusions
        ],
        "conceptos": list(map(own_line_to_wire, prefs.own_lines)),
        "calidadGlobal": prefs.calidad_global.value,
        "materiales": [
            {"categoria": choice.categoria.value, "codigo": choice.codigo} | _placed(choice.rooms, tipos)
            for choice in prefs.materials
        ],
        "urgencia": optional_value(prefs.urgencia),
        "presupuestoTarget": prefs.presupuesto_target,
        "m2Suelo": optional_number(prefs.m2_suelo),
        "estiloRender": list(prefs.estilo_render),
        "ajustes": [_ajuste_to_wire(ajuste, tipos) for ajuste in prefs.ajustes],
        "descartados": list(prefs.descartados),
        "materialesDescartados": list(prefs.refused_materials),
        "porValorar": list(prefs.por_valorar),
        "evidencias": list(map(_evidence_to_wire, prefs.evidencias)),
        "confianza": prefs.confianza,
        "resumen": prefs.resumen,
        "camposFaltantes": list(prefs.campos_faltantes),
    }


def preferences_from_wire(data: Json) -> AbstractedPreferences:
    if data.get("version") != VERSION:
        raise ValueError(f"These preferences are not of version {VERSION}.")
    return AbstractedPreferences(
        calidad_global=Calidad(data["calidadGlobal"]),
        rooms=tuple(map(room_from_wire, data["estancias"])),
        home_m2=optional_decimal(data["m2Vivienda"]),
        actuaciones=tuple(map(job_from_wire, data["actuaciones"])),
        exclusions=tuple(
            Exclusion(e["key"], tuple(e["estancias"]), e["seQueda"], e["alias"]) for e in data["exclusiones"]
        ),
        own_lines=tuple(map(own_line_from_wire, data.get("conceptos", ()))),
        assumed=data["extensionSupuesta"],
        materials=tuple(
            MaterialChoice(Categoria(m["categoria"]), m["codigo"], tuple(m["estancias"])) for m in data["materiales"]
        ),
        urgencia=optional_member(Urgencia, data["urgencia"]),
        presupuesto_target=data["presupuestoTarget"],
        m2_suelo=optional_decimal(data["m2Suelo"]),
        estilo_render=tuple(data["estiloRender"]),
        ajustes=tuple(ajuste_from_wire(ajuste, tuple(ajuste["estancias"])) for ajuste in data["ajustes"]),
        descartados=tuple(data["descartados"]),
        refused_materials=tuple(data["materialesDescartados"]),
        por_valorar=tuple(data["porValorar"]),
        evidencias=tuple(evidence_from_wire(e) for e in data["evidencias"] if e["campo"] not in VIEWED_EVIDENCE),
        confianza=data["confianza"],
        resumen=data["resumen"],
        campos_faltantes=tuple(data["camposFaltantes"]),
    )


def room_to_wire(room: Estancia) -> Json:
    return {
        "id": room.id,
        "tipo": room.tipo.value,
        "nombre": room.nombre,
        **{name: optional_number(getattr(room, name)) for name in MEASURES},
        "calidad": optional_value(room.calidad),
        "enVivienda": room.in_home,
        "anadida": room.added,
    }


def room_from_wire(data: Json) -> Estancia:
    return Estancia(
        TipoReforma(data["tipo"]),
        id=data["id"],
        nombre=data["nombre"],
        calidad=optional_member(Calidad, data["calidad"]),
        in_home=data["enVivienda"],
        added=data["anadida"],
        **{name: optional_decimal(data[name]) for name in MEASURES},
    )


def job_to_wire(job: Actuacion) -> Json:
    return {
        "id": job.id,
        "key": job.key,
        "label": job.label,
        "cantidad": json_number(job.cantidad if job.quantity is None else job.quantity),
        "unidad": job.unidad.value,
        "cantidadDicha": job.quantity is not None,
        "estancias": list(job.rooms),
        "opcional": job.opcional,
        "aportaCliente": job.supplied,
        "largo": optional_number(job.length),
        "varios": job.several,
        "veces": job.times,
        "parte": optional_value(job.part),
        "medida": job.size,
        "precio": job.price,
        "tantoAlzado": job.lump,
        "adicional": job.additional,
        "palabras": [source.to_wire() for source in job.words],
        "completa": job.whole,
        "estructural": job.structural,
        "alias": job.alias,
        "importe": job.importe,
    }


def job_from_wire(data: Json) -> Actuacion:
    cantidad = from_json_number(data["cantidad"])
    return Actuacion(
        key=data["key"],
        rooms=tuple(data["estancias"]),
        quantity=cantidad if data["cantidadDicha"] else None,
        length=optional_decimal(data["largo"]),
        several=data["varios"],
        times=data["veces"],
        part=optional_member(Parte, data["parte"]),
        size=data["medida"],
        opcional=data["opcional"],
        supplied=data["aportaCliente"],
        price=data.get("precio"),
        lump=data.get("tantoAlzado", False),
        additional=data.get("adicional", False),
        words=tuple(map(TextSource.from_wire, data["palabras"])),
        id=data["id"],
        label=data["label"],
        unidad=Unidad(data["unidad"]),
        cantidad=cantidad,
        whole=data["completa"],
        structural=data["estructural"],
        alias=data["alias"],
        importe=data["importe"],
    )


def own_line_to_wire(line: OwnLine) -> Json:
    return {
        "label": line.label,
        "cantidad": json_number(line.cantidad),
        "unidad": line.unidad.value,
        "precio": line.precio,
        "palabras": [source.to_wire() for source in line.words],
    }


def own_line_from_wire(data: Json) -> OwnLine:
    words = tuple(map(TextSource.from_wire, data["palabras"]))
    return OwnLine(data["label"], from_json_number(data["cantidad"]), Unidad(data["unidad"]), data["precio"], words)


def _evidence_to_wire(proof: Evidencia) -> Json:
    return {"campo": proof.campo, "valor": proof.valor, "source": proof.source.to_wire()}


def evidence_from_wire(data: Json) -> Evidencia:
    return Evidencia(data["campo"], data["valor"], TextSource.from_wire(data["source"]))


def ajuste_from_wire(data: Json, rooms: tuple[str, ...]) -> PreferenceAjuste:
    tipo, valor = TipoAjuste(data["tipo"]), from_json_number(data["valor"])
    surface = optional_member(Categoria, data.get("categoria"))
    return PreferenceAjuste(data["key"], data["label"], tipo, valor, data["motivo"], rooms, surface)


def _ajuste_to_wire(ajuste: PreferenceAjuste, tipos: Tipos) -> Json:
    return {
        "key": ajuste.key,
        "label": ajuste.label,
        "tipo": ajuste.tipo.value,
        "valor": json_number(ajuste.valor),
        "motivo": ajuste.motivo,
        "categoria": optional_value(ajuste.surface),
    } | _placed(ajuste.rooms, tipos)


def _placed(rooms: tuple[str, ...], tipos: Tipos) -> Json:
    return {"estancia": tipo_of(rooms, tipos), "estancias": list(rooms)}
