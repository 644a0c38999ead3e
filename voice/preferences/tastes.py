"""The tastes of a brief, in terms of the firm's catalog."""

from interpretation.renovation.brief import Brief, Stance, Taste
from plano.budget.values import evolve
from plano.budget.vocabulary import Categoria
from voice.preferences.ajustes import ajuste_of, rules_for
from voice.preferences.choices import choose_material, refuse_material, with_its_job
from voice.preferences.edits import in_layout, unpriced
from voice.preferences.layout import HOME, Layout
from voice.preferences.materials import materials_of
from voice.preferences.revision import UNRESOLVED
from voice.preferences.shapes import AbstractedPreferences, Evidencia, MaterialChoice, Setting

Prefs = AbstractedPreferences


def with_tastes(prefs: Prefs, brief: Brief, layout: Layout, setting: Setting) -> Prefs:
    earlier = {choice.categoria for choice in prefs.materials}
    for taste in brief.materials:
        layout.rooms, layout.home_m2 = list(prefs.rooms), prefs.home_m2
        prefs = _with_material(prefs, taste, earlier, layout, setting)
    for taste in brief.finishes:
        prefs = _with_ajustes(prefs, taste, _named(taste, layout), taste.surface or Categoria.SUELO, setting)
    for taste in brief.conditions:
        prefs = _with_ajustes(prefs, taste, (), None, setting)
    if looks := [taste for taste in (*brief.styles, *brief.moods) if taste.stance is Stance.WANTED]:
        prefs = evolve(
            prefs,
            estilo_render=tuple(dict.fromkeys((*prefs.estilo_render, *(taste.value for taste in looks)))),
            evidencias=(*prefs.evidencias, *(Evidencia("estiloRender", taste.value, taste.source) for taste in looks)),
        )
    return prefs


def _named(taste: Taste, layout: Layout) -> tuple[str, ...]:
    return () if any(place.tipo is HOME for place in taste.places) else layout.ids_at(taste.places)


def _with_material(prefs: Prefs, taste: Taste, earlier: set[Categoria], layout: Layout, setting: Setting) -> Prefs:
    """Two of one text stand side by side, and both displace what an earlier text chose."""
    surface, item = materials_of(setting.lexicon, setting.book).find(taste.surface, taste.value, prefs.calidad_global)
    if taste.stance is Stance.DISCARDED:
        said_of = surface if taste.value in setting.book.items else taste.surface
        if said_of in earlier and said_of:
            prefs = refuse_material(prefs, said_of, taste.value, setting)
        elif said_of:
            refused = tuple(dict.fromkeys((*prefs.refused_materials, f"{said_of}.{taste.value}")))
            prefs = evolve(prefs, refused_materials=refused)
        discarded = tuple(dict.fromkeys((*prefs.descartados, taste.value)))
        proof = Evidencia("descartados", taste.value, taste.source)
        return evolve(prefs, descartados=discarded, evidencias=(*prefs.evidencias, proof))
    if surface is None or item is None or taste.stance is Stance.DOUBTED:
        return unpriced(prefs, taste.source)
    for place in taste.places:
        if place.tipo is not HOME:
            layout.reach(place)
    prefs, rooms = in_layout(prefs, layout), _named(taste, layout)
    if surface in earlier:
        return choose_material(prefs, surface, taste.value, rooms, setting, taste.source)
    choice, proof = (
        MaterialChoice(surface, item.codigo, rooms),
        Evidencia("materialSelections", item.codigo, taste.source),
    )
    chosen = prefs.materials if choice in prefs.materials else (*prefs.materials, choice)
    prefs = evolve(prefs, materials=chosen, evidencias=(*prefs.evidencias, proof))
    return with_its_job(prefs, choice, taste.source, setting)


def _with_ajustes(
    prefs: Prefs, taste: Taste, rooms: tuple[str, ...], surface: Categoria | None, setting: Setting
) -> Prefs:
    """Adds the ajustes that a finish or a condition sets off, or drops them. `completed` adds the materials'."""
    rules = rules_for(taste.value, setting.book)
    if taste.stance is Stance.DISCARDED:
        keys = {rule.key for rule in rules}
        proofs = (proof for proof in prefs.evidencias if proof.campo != "ajustes" or proof.valor not in keys)
        return evolve(prefs, ajustes=tuple(a for a in prefs.ajustes if a.key not in keys), evidencias=tuple(proofs))
    if taste.stance is Stance.DOUBTED:
        return prefs
    if surface and not rules:
        return unpriced(prefs, taste.source)
    for rule in rules:
        if ajuste := ajuste_of(rule, rooms, surface):
            proof = Evidencia("ajustes", rule.key, taste.source)
            ajustes = tuple(dict.fromkeys((*prefs.ajustes, ajuste)))
            prefs = evolve(prefs, ajustes=ajustes, evidencias=(*prefs.evidencias, proof))
        else:
            prefs = evolve(prefs, campos_faltantes=(*prefs.campos_faltantes, UNRESOLVED + rule.key))
    return prefs
