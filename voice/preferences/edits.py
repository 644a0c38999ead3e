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
from voice.preferences.layout import HOME, Layout
from voice.preferences.placement import placed, usual_tipo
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
from voice.preferences.shapes import AbstractedPreferences, Actuacion, Evidencia, Exclusion, Setting

__all__ = [
    "add_job",
    "change_job",
    "exclude",
    "in_layout",
    "lift_exclusion",
    "put_job",
    "remove_job",
    "set_extension",
    "set_room",
    "set_rooms",
    "set_size",
    "set_whole",
    "undiscarded",
    "unpriced",
    "with_unpriced",
]
Prefs = AbstractedPreferences


def add_job(prefs: Prefs, job: Actuacion, setting: Setting) -> Prefs:
    """With no rooms it finds sensible ones. One of its kind that is there already takes what it says.

    That is unless this one is additional and has a price of its own.
    """
    layout = Layout(prefs.rooms, prefs.home_m2)
    return put_job(prefs, job, (), layout, setting, lambda other: job.additional and other.price != job.price)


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
    priced = old if new.price is None else new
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
        price=priced.price,
        lump=priced.lump,
        words=joined_words(old.words, new.words),
    )


def remove_job(prefs: Prefs, job_id: str) -> Prefs:
    return evolve(prefs, actuaciones=tuple(job for job in prefs.actuaciones if job.id != job_id))


def change_job(prefs: Prefs, job_id: str, **fields: Any) -> Prefs:
    fields = {"length": None} | fields if "quantity" in fields else fields
    jobs = (evolve(job, **fields) if job.id == job_id else job for job in prefs.actuaciones)
    return evolve(prefs, actuaciones=tuple(jobs))


def exclude(prefs: Prefs, exclusion: Exclusion, setting: Setting) -> Prefs:
    """Rules a job out of the exclusion's rooms, both on its own and as a step of another job."""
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
    """Stops ruling a job out, in those rooms or in all."""
    kept = []
    for each in prefs.exclusions:
        if each.key != key:
            kept.append(each)
        elif rooms and (left := [r for r in each.rooms or [room.id for room in prefs.rooms] if r not in rooms]):
            kept.append(evolve(each, rooms=tuple(left)))
    return undiscarded(evolve(prefs, exclusions=tuple(kept)), key, keep=any(each.key == key for each in kept))


def undiscarded(prefs: Prefs, key: str, *, keep: bool = False) -> Prefs:
    if keep or key not in prefs.descartados:
        return prefs
    proofs = tuple(proof for proof in prefs.evidencias if (proof.campo, proof.valor) != ("descartados", key))
    return evolve(prefs, descartados=tuple(each for each in prefs.descartados if each != key), evidencias=proofs)


def unpriced(prefs: Prefs, source: TextSource) -> Prefs:
    proof = Evidencia("porValorar", source.matched, source)
    return evolve(with_unpriced(prefs, source.matched), evidencias=(*prefs.evidencias, proof))


def with_unpriced(prefs: Prefs, words: str) -> Prefs:
    return prefs if words in prefs.por_valorar else evolve(prefs, por_valorar=(*prefs.por_valorar, words))
