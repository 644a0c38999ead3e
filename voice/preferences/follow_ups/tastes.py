"""The materials, finishes, styles and slots that a later text changes."""

from collections.abc import Iterator

from interpretation.renovation.brief import Brief, Stance, Taste
from interpretation.text.evidence import TextSource
from plano.budget.limits import MAX_CENTS
from plano.budget.prices import PriceBook
from plano.budget.vocabulary import Categoria
from voice.preferences.ajustes import rules_for
from voice.preferences.changes import CLEAR, REMOVE, SET, Change
from voice.preferences.layout import HOME, rooms_at
from voice.preferences.materials import materials_of
from voice.preferences.shapes import AbstractedPreferences, Setting

Prefs = AbstractedPreferences


def taste_changes(brief: Brief, prefs: Prefs, setting: Setting) -> Iterator[Change]:
    if brief.calidad:
        yield Change(SET, "calidadGlobal", brief.calidad.value.value, brief.calidad.source)
    if brief.urgencia:
        yield Change(SET, "urgencia", brief.urgencia.value.value, brief.urgencia.source)
    if brief.target and 0 < brief.target.value <= MAX_CENTS:
        yield Change(SET, "presupuestoTarget", brief.target.value, brief.target.source)
    materials = named_materials(brief, setting.book)
    for taste in materials:
        if taste.stance is not Stance.DISCARDED:
            yield _choice(taste, prefs, setting)
        elif not _gives_way_in_some_rooms(taste, brief):
            yield from _refusals(taste, brief, prefs, setting)
    yield from _ajustes(brief, prefs, setting)
    for taste in brief.styles:
        if taste.stance is not Stance.DOUBTED:
            yield Change(SET if taste.stance is Stance.WANTED else REMOVE, "estiloRender", taste.value, taste.source)
    chosen = {(taste.source.start, taste.source.end) for taste in materials}
    yield from (unpriced_change(words) for words in brief.unpriced if (words.start, words.end) not in chosen)


def _gives_way_in_some_rooms(refused: Taste, brief: Brief) -> bool:
    """ "En los dormitorios, parquet en vez de laminado" leaves the other rooms their laminate."""
    return any(
        other.stance is Stance.WANTED
        and other.surface == refused.surface
        and other.places
        and all(place.tipo is not HOME for place in other.places)
        and refused.places in ((), other.places)
        and any(all(c.start <= each.source.start < c.end for each in (other, refused)) for c in brief.clauses)
        for other in brief.materials
    )


def named_materials(brief: Brief, book: PriceBook) -> list[Taste]:
    """A brief's materials, less those that are only a job's name: "pintar" is a job, and no choice of paint."""
    recipes = [book.recipes[each.key] for each in brief.actuaciones if each.key in book.recipes]
    names = {name for recipe in recipes for name in (recipe.key, recipe.alias)}
    return [taste for taste in brief.materials if taste.value not in names]


def unpriced_change(source: TextSource) -> Change:
    return Change(SET, "porValorar", source.matched, source)


def _rooms(taste: Taste, prefs: Prefs) -> list[str] | None:
    """The ids of the rooms that a taste is said of, or None if the quote lacks them."""
    if not taste.places or any(place.tipo is HOME for place in taste.places):
        return []
    return list(rooms_at(prefs, taste.places)) or None


def _choice(taste: Taste, prefs: Prefs, setting: Setting) -> Change:
    surface, _ = materials_of(setting.lexicon, setting.book).find(taste.surface, taste.value, prefs.calidad_global)
    if surface is None or (rooms := _rooms(taste, prefs)) is None or taste.stance is Stance.DOUBTED:
        return unpriced_change(taste.source)
    return Change(SET, f"materialSelections.{surface}", {"material": taste.value, "estancias": rooms}, taste.source)


def _refusals(taste: Taste, brief: Brief, prefs: Prefs, setting: Setting) -> Iterator[Change]:
    """A bare "sin mármol" is about the marble that the quote has, wherever it is."""
    materials, book = materials_of(setting.lexicon, setting.book), setting.book
    chosen = {
        (each.categoria, materials.material_of(book.items[each.codigo]) or each.codigo) for each in prefs.materials
    }
    replaced = {other.surface for other in brief.materials if other.stance is Stance.WANTED}
    having = sorted(surface for surface, material in chosen if material == taste.value)
    # Clearing the choice would bring such a material straight back, as the engine's default.
    usual = any(work.item and materials.material_of(work.item) == taste.value for work in book.works.values())
    for surface in [taste.surface] if taste.surface and (taste.surface in having or not having) else having:
        alone = [material for each, material in chosen if each is surface] == [taste.value]
        if alone and surface not in replaced and not usual:
            yield Change(CLEAR, f"materialSelections.{surface}", None, taste.source)
        else:
            yield Change(SET, "materialesDescartados", f"{surface}.{taste.value}", taste.source)


def _ajustes(brief: Brief, prefs: Prefs, setting: Setting) -> Iterator[Change]:
    for taste in (*brief.finishes, *brief.conditions):
        is_finish = taste in brief.finishes
        surface = (taste.surface or Categoria.SUELO).value if is_finish else None
        for rule in rules_for(taste.value, setting.book):
            if taste.stance is Stance.WANTED:
                rooms = (is_finish and _rooms(taste, prefs)) or []
                yield Change(SET, "ajustes", {"key": rule.key, "categoria": surface, "estancias": rooms}, taste.source)
            elif taste.stance is Stance.DISCARDED:
                yield Change(REMOVE, "ajustes", rule.key, taste.source)
