"""Choosing and refusing materials."""

from collections.abc import Callable, Sequence

from interpretation.text.evidence import TextSource
from plano.budget.prices import PriceBook, Recipe
from plano.budget.recipes import cookbook
from plano.budget.surfaces import PAINT
from plano.budget.values import evolve
from plano.budget.vocabulary import Categoria
from voice.preferences.edits import lift_exclusion, put_job, undiscarded, unpriced
from voice.preferences.finishes import laying_works, renewed
from voice.preferences.layout import Layout
from voice.preferences.materials import materials_of
from voice.preferences.placement import rooms_for_material
from voice.preferences.shapes import AbstractedPreferences, Actuacion, Evidencia, MaterialChoice, Setting

Prefs = AbstractedPreferences


def choose_material(
    prefs: Prefs,
    categoria: Categoria,
    material: str,
    rooms: tuple[str, ...],
    setting: Setting,
    source: TextSource | None = None,
) -> Prefs:
    """Adds a choice, displacing those that it covers whole: laminate for the bedrooms leaves the bathroom's tiles."""
    materials, book = materials_of(setting.lexicon, setting.book), setting.book
    if not (item := materials.item_for(categoria, material, prefs.calidad_global)):
        return prefs
    all_rooms = prefs.touched_rooms or prefs.measured_rooms
    covered = set(rooms_for_material(categoria, material, rooms, all_rooms))

    def displaced(old: MaterialChoice) -> bool:
        had = rooms_for_material(old.categoria, materials.material_of(book.items[old.codigo]), old.rooms, all_rooms)
        return old.categoria is categoria and covered.issuperset(had)

    prefs = undiscarded(drop_materials(prefs, displaced), material)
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
    if layer := layer_of(choice, setting):
        if any(_treats(job, layer, works, missing, source, book) for job in prefs.actuaciones):
            return prefs if done else drop_materials(prefs, lambda other: other == choice)
        if any(each.key == layer.key for each in prefs.exclusions):
            return prefs
    fitted = choice.categoria not in (Categoria.SUELO, Categoria.PARED)
    rooms = [room for room in prefs.measured_rooms if not missing or room.id in missing]
    if layer is None or (fitted and not any(room.wet for room in rooms)):
        return unpriced(prefs, source) if source else prefs
    job = Actuacion(layer.key, missing, words=(source,) if source else ())
    return put_job(prefs, job, (), Layout(prefs.rooms, prefs.home_m2), setting, apart=lambda other: True)


def _treats(
    job: Actuacion,
    layer: Recipe,
    works: frozenset[str],
    rooms: Sequence[str],
    source: TextSource | None,
    book: PriceBook,
) -> bool:
    """The material is what this job works on or with, and no wish: "acuchillar el parquet", "pintar la reja"."""
    recipe = book.recipes[job.key]
    if source and any(map(source.overlaps, job.words)):
        return True
    there = not job.rooms or set(rooms) <= set(job.rooms)
    paints = PAINT in works and recipe.capitulo is layer.capitulo
    return there and (paints or not recipe.replaces.isdisjoint({*works, layer.key}))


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
