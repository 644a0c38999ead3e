"""The changes that a later brief, or a person, makes to preferences. `revision.completed` follows them."""

from collections.abc import Callable, Sequence
from typing import Any

from interpretation.renovation.brief import Place
from interpretation.text.evidence import TextSource
from plano.budget.limits import MAX_JOBS
from plano.budget.prices import Recipe
from plano.budget.recipes import cookbook
from plano.budget.rooms import Estancia
from plano.budget.values import evolve
from plano.budget.vocabulary import Categoria
from voice.preferences.finishes import laying_works, renewed
from voice.preferences.layout import HOME, Layout
from voice.preferences.materials import materials_of
from voice.preferences.placement import placed, rooms_for_material, usual_tipo
from voice.preferences.rooms import (
    joined_words,
    out_of_rooms,
    renovate,
    set_extension,
    set_room,
    set_rooms,
    set_size,
    set_whole,
    with_job,
)
from voice.preferences.shapes import AbstractedPreferences, Actuacion, Evidencia, Exclusion, MaterialChoice, Setting

__all__ = ["set_extension", "set_room", "set_rooms", "set_size", "set_whole"]
Prefs = AbstractedPreferences


def add_job(prefs: Prefs, job: Actuacion, setting: Setting) -> Prefs:
    """With no rooms it finds sensible ones. One of its kind that is there already takes what it says."""
    return put_job(prefs, job, (), Layout(prefs.rooms, prefs.home_m2), setting)


def put_job(
    prefs: Prefs,
    job: Actuacion,
    places: Sequence[Place],
    layout: Layout,
    setting: Setting,
    apart: Callable[[Actuacion], bool] = lambda other: False,
) -> Prefs:
    """`apart` tells the jobs that this one is in addition to, however alike. Past `MAX_JOBS` it is por valorar."""
    recipe = setting.book.recipes[job.key]
    if recipe.whole:
        rooms = [room for room in layout.rooms if room.id in job.rooms] or _to_renovate(job, recipe, places, layout)
        home = HOME in recipe.rooms
        return renovate(in_layout(prefs, layout), rooms, setting, home=home, like=job)
    alike = [other for other in prefs.actuaciones if other.key == job.key and not apart(other)]
    if not job.rooms and (places or not alike):
        job = placed(job, places, layout, prefs, setting.book)
        prefs = in_layout(prefs, layout)
    if prefs.descartados or prefs.exclusions:
        prefs = lift_exclusion(prefs, job.key, job.rooms)
    if old := next((other for other in alike if not job.rooms or set(other.rooms) == set(job.rooms)), None):
        return evolve(
            prefs, actuaciones=tuple(_updated(old, job) if each is old else each for each in prefs.actuaciones)
        )
    if len(prefs.actuaciones) >= MAX_JOBS:
        return unpriced(prefs, job.words[0]) if job.words else with_unpriced(prefs, recipe.label)
    return with_job(prefs, job)


def in_layout(prefs: Prefs, layout: Layout) -> Prefs:
    rooms = tuple(layout.rooms)
    same = rooms == prefs.rooms and layout.home_m2 == prefs.home_m2
    return prefs if same else evolve(prefs, rooms=rooms, home_m2=layout.home_m2)


def _to_renovate(job: Actuacion, recipe: Recipe, places: Sequence[Place], layout: Layout) -> list[Estancia]:
    if HOME in recipe.rooms:
        return layout.reach(Place(HOME))
    if named := [room for place in places if place.tipo is not HOME for room in layout.reach(place)]:
        return named
    suited = [room for room in layout.declared if room.among(recipe.rooms)]
    tipo = usual_tipo(recipe) or min(recipe.rooms, key=list(type(HOME)).index)
    return (suited if job.several else suited[:1]) or layout.reach(Place(tipo))


def _updated(old: Actuacion, new: Actuacion) -> Actuacion:
    measured = new if new.quantity or new.length or new.several or new.times > 1 else old
    return evolve(
        old,
        quantity=measured.quantity,
        length=measured.length,
        several=measured.several,
        times=measured.times,
        part=new.part or old.part,
        size=new.size or old.size,
        opcional=new.opcional,
        supplied=new.supplied or old.supplied,
        words=joined_words(old.words, new.words),
    )


def remove_job(prefs: Prefs, job_id: str) -> Prefs:
    return evolve(prefs, actuaciones=tuple(job for job in prefs.actuaciones if job.id != job_id))


def change_job(prefs: Prefs, job_id: str, **fields: Any) -> Prefs:
    fields = {"length": None} | fields if "quantity" in fields else fields
    jobs = (evolve(job, **fields) if job.id == job_id else job for job in prefs.actuaciones)
    return evolve(prefs, actuaciones=tuple(jobs))


def exclude(prefs: Prefs, exclusion: Exclusion, setting: Setting) -> Prefs:
    """That job is not done in those rooms, on its own or as a step of another."""
    recipe = setting.book.recipes.get(exclusion.key)
    if recipe and recipe.whole and not exclusion.rooms:
        if HOME in recipe.rooms:
            return evolve(prefs, actuaciones=tuple(job for job in prefs.actuaciones if job.key != recipe.key))
        suited = (room.id for room in prefs.rooms if room.among(recipe.rooms))
        exclusion = evolve(exclusion, rooms=tuple(suited))
        if not exclusion.rooms:
            return prefs
    ids = [job.id for job in prefs.actuaciones if job.key == exclusion.key or (recipe and recipe.whole and job.whole)]
    if exclusion.rooms:
        jobs = out_of_rooms(prefs.actuaciones, exclusion.rooms, ids)
    else:
        jobs = tuple(job for job in prefs.actuaciones if job.id not in ids)
    is_step = exclusion.key in cookbook(setting.book).step_names
    matters = is_step or (recipe and (recipe.whole or recipe.spares or (exclusion.kept and recipe.replaces)))
    others = [each for each in prefs.exclusions if (each.key, each.rooms) != (exclusion.key, exclusion.rooms)]
    return evolve(
        prefs, actuaciones=jobs, exclusions=(*others, exclusion) if matters or exclusion.rooms else (*others,)
    )


def lift_exclusion(prefs: Prefs, key: str, rooms: Sequence[str] = ()) -> Prefs:
    """In those rooms, or in all."""
    kept = []
    for each in prefs.exclusions:
        if each.key != key:
            kept.append(each)
        elif rooms and (left := [r for r in each.rooms or [room.id for room in prefs.rooms] if r not in rooms]):
            kept.append(evolve(each, rooms=tuple(left)))
    return _undiscarded(evolve(prefs, exclusions=tuple(kept)), key, keep=any(each.key == key for each in kept))


def _undiscarded(prefs: Prefs, key: str, *, keep: bool = False) -> Prefs:
    if keep or key not in prefs.descartados:
        return prefs
    proofs = tuple(proof for proof in prefs.evidencias if (proof.campo, proof.valor) != ("descartados", key))
    return evolve(prefs, descartados=tuple(each for each in prefs.descartados if each != key), evidencias=proofs)


def unpriced(prefs: Prefs, source: TextSource) -> Prefs:
    proof = Evidencia("porValorar", source.matched, source)
    return evolve(with_unpriced(prefs, source.matched), evidencias=(*prefs.evidencias, proof))


def with_unpriced(prefs: Prefs, words: str) -> Prefs:
    return prefs if words in prefs.por_valorar else evolve(prefs, por_valorar=(*prefs.por_valorar, words))


def choose_material(
    prefs: Prefs,
    categoria: Categoria,
    material: str,
    rooms: tuple[str, ...],
    setting: Setting,
    source: TextSource | None = None,
) -> Prefs:
    """It displaces the earlier choices that it covers whole: laminate for the bedrooms leaves the bathroom's tiles."""
    materials, book = materials_of(setting.lexicon, setting.book), setting.book
    if not (item := materials.item_for(categoria, material, prefs.calidad_global)):
        return prefs
    all_rooms = prefs.touched_rooms or prefs.measured_rooms
    covered = set(rooms_for_material(categoria, material, rooms, all_rooms))

    def displaced(old: MaterialChoice) -> bool:
        had = rooms_for_material(old.categoria, materials.material_of(book.items[old.codigo]), old.rooms, all_rooms)
        return old.categoria is categoria and covered.issuperset(had)

    prefs = _undiscarded(drop_materials(prefs, displaced), material)
    choice, name = MaterialChoice(categoria, item.codigo, rooms), f"{categoria}.{material}"
    prefs = evolve(
        prefs,
        materials=(choice, *prefs.materials),
        refused_materials=tuple(each for each in prefs.refused_materials if each != name),
        evidencias=(*prefs.evidencias, Evidencia("materialSelections", item.codigo, source))
        if source
        else prefs.evidencias,
    )
    if layer := layer_of(choice, setting):
        prefs = lift_exclusion(prefs, layer.key, rooms)
    return with_its_job(prefs, choice, source, setting)


def layer_of(choice: MaterialChoice, setting: Setting) -> Recipe | None:
    """The job that lays that material."""
    finish = materials_of(setting.lexicon, setting.book).finish(setting.book.items[choice.codigo], choice.categoria)
    return cookbook(setting.book).layer_of(min(laying_works(choice.categoria, finish)))


def with_its_job(prefs: Prefs, choice: MaterialChoice, source: TextSource | None, setting: Setting) -> Prefs:
    """A material on a surface that no job renews brings that surface's job, or is por valorar if it has no room."""
    book = setting.book
    finish = materials_of(setting.lexicon, book).finish(book.items[choice.codigo], choice.categoria)
    works = laying_works(choice.categoria, finish)
    done = [room.id for room in renewed(works, prefs, book)]
    missing = tuple(room for room in choice.rooms if room not in done)
    if done and not missing:
        return prefs
    layer = layer_of(choice, setting)
    if layer and _seen_to(layer, works, prefs, setting):
        return prefs
    fitted = choice.categoria not in (Categoria.SUELO, Categoria.PARED)
    rooms = [room for room in prefs.measured_rooms if not missing or room.id in missing]
    if layer is None or (fitted and not any(room.wet for room in rooms)):
        return unpriced(prefs, source) if source else prefs
    job = Actuacion(layer.key, missing, words=(source,) if source else ())
    return put_job(prefs, job, (), Layout(prefs.rooms, prefs.home_m2), setting, apart=lambda other: True)


def _seen_to(layer: Recipe, works: frozenset[str], prefs: Prefs, setting: Setting) -> bool:
    """The surface is to stay, or a job treats the one that is there: "acuchillar el parquet"."""
    names = works | {layer.key}
    treated = any(not names.isdisjoint(setting.book.recipes[job.key].replaces) for job in prefs.actuaciones)
    return treated or any(each.key == layer.key for each in prefs.exclusions)


def refuse_material(prefs: Prefs, categoria: Categoria, material: str, setting: Setting) -> Prefs:
    materials, items = materials_of(setting.lexicon, setting.book), setting.book.items

    def refused(choice: MaterialChoice) -> bool:
        return choice.categoria is categoria and material in (
            materials.material_of(items[choice.codigo]),
            choice.codigo,
        )

    return evolve(
        drop_materials(prefs, refused),
        refused_materials=tuple(dict.fromkeys((*prefs.refused_materials, f"{categoria}.{material}"))),
        descartados=tuple(dict.fromkeys((*prefs.descartados, material))),
    )


def drop_materials(prefs: Prefs, doomed: Callable[[MaterialChoice], bool]) -> Prefs:
    kept = tuple(choice for choice in prefs.materials if not doomed(choice))
    gone = {choice.codigo for choice in prefs.materials} - {choice.codigo for choice in kept}
    proofs = (proof for proof in prefs.evidencias if proof.campo != "materialSelections" or proof.valor not in gone)
    return evolve(prefs, materials=kept, evidencias=tuple(proofs))
