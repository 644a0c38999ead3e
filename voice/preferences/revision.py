"""Preferences after a change: what follows from the choices is worked out again."""

from collections.abc import Sequence
from dataclasses import replace

from interpretation.lexicon.entries import Lexicon
from plano.budget.prices import PriceBook
from plano.budget.rooms import Room
from plano.budget.vocabulary import Calidad
from voice.preferences.ajustes import ajuste_of, follows_a_material, rules_for
from voice.preferences.extras import measure_extra
from voice.preferences.materials import materials_of
from voice.preferences.placement import touched
from voice.preferences.shapes import AbstractedPreferences, Evidencia, RawCallData
from voice.preferences.summary import confidence, missing_fields, summary

UNRESOLVED = "ajuste:"
"""In `camposFaltantes`, the prefix of an ajuste that has no amount."""


def completed(
    prefs: AbstractedPreferences, raw: RawCallData, rooms: Sequence[Room], lexicon: Lexicon, book: PriceBook
) -> AbstractedPreferences:
    """With the extras' amounts for those rooms, the ajustes of the chosen materials, and the summary."""
    rooms, elementos = touched(prefs, rooms), []
    for element in prefs.elementos:
        extra = book.extras[element.key]
        importe = measure_extra(extra, element, rooms).importe(extra.rates[prefs.calidad_global])
        elementos.append(replace(element, label=extra.label, importe=importe))
    if prefs.materials or prefs.ajustes:
        prefs = _with_material_ajustes(prefs, lexicon, book)
    missing = missing_fields(prefs, raw)
    unresolved = [name for name in prefs.campos_faltantes if name.startswith(UNRESOLVED)]
    return replace(
        prefs,
        elementos=tuple(elementos),
        confianza=confidence(prefs, missing),
        resumen=summary(prefs, raw, book),
        campos_faltantes=tuple(dict.fromkeys(missing + unresolved)),
    )


def _with_material_ajustes(prefs: AbstractedPreferences, lexicon: Lexicon, book: PriceBook) -> AbstractedPreferences:
    materials = materials_of(lexicon, book)
    set_off = [
        (choice, rule)
        for choice in prefs.materials
        for rule in rules_for(f"{choice.categoria}.{materials.material_of(book.items[choice.codigo])}", book)
    ]
    rules = (book.ajustes[ajuste.key] for ajuste in prefs.ajustes)
    stale = {rule.key for rule in rules if rule.active and follows_a_material(rule)}
    if not (set_off or stale):
        return prefs
    ajustes = [ajuste for ajuste in prefs.ajustes if ajuste.key not in stale]
    proofs = [proof for proof in prefs.evidencias if not (proof.campo == "ajustes" and proof.valor in stale)]
    unresolved = []
    for choice, rule in set_off:
        if ajuste := ajuste_of(rule, choice.room, choice.categoria):
            ajustes.append(ajuste)
            proofs += [Evidencia("ajustes", rule.key, s) for s in prefs.sources("materialSelections", choice.codigo)]
        else:
            unresolved.append(UNRESOLVED + rule.key)
    return replace(
        prefs,
        ajustes=tuple(dict.fromkeys(ajustes)),
        evidencias=tuple(dict.fromkeys(proofs)),
        campos_faltantes=(*prefs.campos_faltantes, *unresolved),
    )


def at_quality(
    prefs: AbstractedPreferences, calidad: Calidad, lexicon: Lexicon, book: PriceBook
) -> AbstractedPreferences:
    """The same choices, each material as its item of that quality."""
    materials, codes = materials_of(lexicon, book), dict[object, str]()
    for choice in prefs.materials:
        item = book.items[choice.codigo]
        material = materials.material_of(item)
        codes[choice.codigo] = ((material and materials.item_for(choice.categoria, material, calidad)) or item).codigo
    return replace(
        prefs,
        calidad_global=calidad,
        materials=tuple(replace(choice, codigo=codes[choice.codigo]) for choice in prefs.materials),
        evidencias=tuple(
            replace(proof, valor=codes.get(proof.valor, proof.valor)) if proof.campo == "materialSelections" else proof
            for proof in prefs.evidencias
        ),
    )


def still_priced(prefs: AbstractedPreferences, book: PriceBook) -> AbstractedPreferences:
    """Stored preferences against today's catalog: what has been deleted since becomes por valorar."""
    gone = [element.label for element in prefs.elementos if element.key not in book.extras]
    for choice in prefs.materials:
        if choice.codigo not in book.items:
            gone += [source.matched for source in prefs.sources("materialSelections", choice.codigo)] or [choice.codigo]
    return replace(
        prefs,
        elementos=tuple(element for element in prefs.elementos if element.key in book.extras),
        materials=tuple(choice for choice in prefs.materials if choice.codigo in book.items),
        ajustes=tuple(ajuste for ajuste in prefs.ajustes if ajuste.key in book.ajustes),
        por_valorar=tuple(dict.fromkeys((*prefs.por_valorar, *gone))),
    )


def without(prefs: AbstractedPreferences, campo: str, valor: object, raw: RawCallData) -> AbstractedPreferences:
    """As if the text had never given this value."""

    def kept(name: str, value: object) -> bool:
        return (name, str(value)) != (campo, str(valor))

    obras = tuple(obra for obra in prefs.obras_estructurales if kept("obrasEstructurales", obra))
    prefs = replace(
        prefs,
        elementos=tuple(element for element in prefs.elementos if kept("elementos", element.key)),
        materials=tuple(choice for choice in prefs.materials if kept("materialSelections", choice.codigo)),
        ajustes=tuple(ajuste for ajuste in prefs.ajustes if kept("ajustes", ajuste.key)),
        obras_estructurales=obras,
        estructural=bool(raw.estructural or obras) if campo == "obrasEstructurales" else prefs.estructural,
        estilo_render=tuple(style for style in prefs.estilo_render if kept("estiloRender", style)),
        only=tuple(limit for limit in prefs.only if kept("alcance", limit.obra)),
        without=tuple(limit for limit in prefs.without if kept("alcance", limit.obra)),
        descartados=tuple(key for key in prefs.descartados if kept("descartados", key)),
        refused_materials=tuple(key for key in prefs.refused_materials if kept("descartados", key.split(".")[-1])),
        por_valorar=tuple(words for words in prefs.por_valorar if kept("porValorar", words)),
        evidencias=tuple(proof for proof in prefs.evidencias if kept(proof.campo, proof.valor)),
    )
    slots = {
        "calidadGlobal": {"calidad_global": raw.calidad or Calidad.MEDIA},
        "urgencia": {"urgencia": raw.urgencia},
        "presupuestoTarget": {"presupuesto_target": raw.presupuesto_target},
        "m2Suelo": {"m2_suelo": raw.m2_suelo},
    }
    return replace(prefs, **slots.get(campo, {}))  # type: ignore[arg-type]
