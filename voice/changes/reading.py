"""Pure: a request in plain Spanish, read against a quote as it stands, becomes proposed changes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from interpretation.text.evidence import TextSource
from interpretation.text.phrases import phrase_key
from plano.budget.limits import MAX_CENTS, MAX_M2, MIN_M2
from plano.budget.money import json_number, two_places
from plano.budget.result import DISCOUNT_KEY, BudgetResult, Partida
from plano.budget.vocabulary import Categoria, Trabajo
from voice.changes.clauses import Clause, Request
from voice.changes.discounts import discount_changes
from voice.changes.elements import element_changes
from voice.changes.room_mentions import mentions_of
from voice.changes.rooms import RoomChanges
from voice.changes.words import WORDS
from voice.preferences.ajustes import rules_for
from voice.preferences.changes import CLEAR, REMOVE, SET, Change, Setting
from voice.preferences.materials import materials_of, stems
from voice.preferences.named_items import read_with_catalog
from voice.preferences.placement import rooms_for_material
from voice.preferences.shapes import AbstractedPreferences
from voice.preferences.wishes import Stance, Wish, Wishes
from voice.quotes.recalculation import LINES


@dataclass(frozen=True, slots=True)
class Reading:
    changes: tuple[Change, ...]
    not_understood: tuple[TextSource, ...]


def read_request(
    text: str, prefs: AbstractedPreferences, budget: BudgetResult, setting: Setting, *, from_firm: bool
) -> Reading:
    request, wishes = Request(text), read_with_catalog(text, setting.raw.tipo_reforma, setting.lexicon, setting.book)
    mentions = mentions_of(request, setting.lexicon)
    of_rooms = RoomChanges(text, mentions, wishes, prefs, setting.rooms)
    # In "descuéntale 500 euros" or "un 5 % de descuento en la isla", nothing is a target or a wish.
    haggling = [clause for clause in request.clauses if clause.says("discount")]
    changes = [
        change
        for change in _of_preferences(request, wishes, prefs, budget, replace(setting, rooms=of_rooms.rooms))
        if not any(change.source and clause.overlaps(change.source) for clause in haggling)
        and not (change.param == "m2Suelo" and any(_within(change, other) for other in of_rooms.changes))
    ]
    if from_firm:
        changes += discount_changes(request, budget.discount_percent)
    read = [change.source for change in (*of_rooms.changes, *changes) if change.source]
    not_understood = []
    for clause in request.clauses:
        if not clause.content or any(map(clause.overlaps, read)):
            continue
        names_a_room = any(clause.overlaps(mention.source) for mention in mentions)
        if not names_a_room and (removals := _removals(clause, budget.partidas)):
            changes += removals
        else:
            not_understood.append(clause.source)
    changes.sort(key=lambda change: change.source.start if change.source else 0)
    # Rooms go first, so that what is asked for in a new one has somewhere to go.
    return Reading((*of_rooms.changes, *changes), tuple(not_understood))


def _within(one: Change, other: Change) -> bool:
    return bool(one.source and other.source and other.source.start <= one.source.start < other.source.end)


def _of_preferences(
    request: Request, wishes: Wishes, prefs: AbstractedPreferences, budget: BudgetResult, setting: Setting
) -> list[Change]:
    # "Solo un armario", of a quote with two, is a count and not the whole job.
    recounted = {wish.value for wish in wishes.elements if wish.count} & {each.key for each in prefs.elementos}
    return [
        *(change for change in _slots(wishes) if not _prices_a_line(change, request, budget)),
        *element_changes(request, wishes.elements, prefs, budget, setting),
        *(change for change in _materials(wishes.materials, prefs, setting) if not _is_a_limit(change, wishes)),
        *_ajustes(wishes, setting),
        *(_toggle("obrasEstructurales", wish) for wish in wishes.structural),
        *(_toggle("estiloRender", wish) for wish in wishes.styles),
        *(_limit("alcance.solo", wish) for wish in wishes.only if wish.value not in recounted),
        *_works(wishes.works, prefs),
        *(_limit("alcance.sin", wish) for wish in wishes.without),
        *map(_unpriced, wishes.unpriced),
    ]


def _prices_a_line(change: Change, request: Request, budget: BudgetResult) -> bool:
    """ "Sube la isla a 4.000 euros" is no target for the whole job."""
    if change.param != "presupuestoTarget" or not change.source:
        return False
    named = set(stems(request.clause_at(change.source).content))
    return any(named.intersection(stems(phrase_key(line.label)[:1])) for line in budget.partidas)


def _is_a_limit(change: Change, wishes: Wishes) -> bool:
    """ "El alicatado se queda" leaves the walls alone, and does not ask for another material on them."""
    return change.param == "materialesDescartados" and any(wish.source == change.source for wish in wishes.without)


def _unpriced(source: TextSource) -> Change:
    return Change(SET, "porValorar", source.matched, source)


def _place(wish: Wish) -> dict[str, str | None]:
    return {"estancia": wish.room and wish.room.value}


def _toggle(param: str, wish: Wish) -> Change:
    if wish.stance is Stance.DOUBTED:
        return _unpriced(wish.source)
    return Change(SET if wish.stance is Stance.WANTED else REMOVE, param, wish.value, wish.source)


def _limit(param: str, wish: Wish) -> Change:
    return Change(SET, param, {"obra": wish.value, **_place(wish)}, wish.source)


def _works(asked: Iterable[Wish], prefs: AbstractedPreferences) -> Iterator[Change]:
    """Asking for a work undoes the limit that kept it out."""
    for wish in asked:
        if any(limit.obra == wish.value for limit in prefs.without):
            yield Change(REMOVE, "alcance", wish.value, wish.source)
        elif prefs.only and all(limit.obra != wish.value for limit in prefs.only):
            yield _limit("alcance.solo", wish)


def _slots(wishes: Wishes) -> Iterator[Change]:
    if wishes.calidad:
        yield Change(SET, "calidadGlobal", wishes.calidad.value.value, wishes.calidad.source)
    if wishes.urgencia:
        yield Change(SET, "urgencia", wishes.urgencia.value.value, wishes.urgencia.source)
    if wishes.target and 0 < wishes.target.value <= MAX_CENTS:
        yield Change(SET, "presupuestoTarget", wishes.target.value, wishes.target.source)
    if wishes.m2 and MIN_M2 <= wishes.m2.value <= MAX_M2:
        yield Change(SET, "m2Suelo", json_number(two_places(wishes.m2.value)), wishes.m2.source)


def _materials(wishes: Sequence[Wish], prefs: AbstractedPreferences, setting: Setting) -> Iterator[Change]:
    materials = materials_of(setting.lexicon, setting.book)
    chosen = {
        (choice.categoria, materials.material_of(setting.book.items[choice.codigo])) for choice in prefs.materials
    }
    for wish in wishes:
        if wish.stance is Stance.DISCARDED:
            replaced = {other.surface for other in wishes if other.stance is Stance.WANTED}
            yield from _refusals(wish, chosen, replaced, setting)
            continue
        surface, item = materials.find(wish.surface, wish.value, prefs.calidad_global)
        fits = surface and item and rooms_for_material(surface, wish.value, wish.room, setting.rooms)
        if fits and wish.stance is Stance.WANTED:
            yield Change(SET, f"materialSelections.{surface}", {"material": wish.value, **_place(wish)}, wish.source)
        else:
            yield _unpriced(wish.source)


def _refusals(
    wish: Wish, chosen: set[tuple[Categoria, str | None]], replaced: set[Categoria | None], setting: Setting
) -> Iterator[Change]:
    """A bare "sin mármol" is about the marble that the quote has, wherever it is."""
    having = sorted(surface for surface, material in chosen if material == wish.value)
    for surface in [wish.surface] if wish.surface in having or (wish.surface and not having) else having:
        alone = [material for each, material in chosen if each is surface] == [wish.value]
        if alone and surface not in replaced and not _is_usual(wish, setting):
            yield Change(CLEAR, f"materialSelections.{surface}", None, wish.source)
        else:
            yield Change(SET, "materialesDescartados", f"{surface}.{wish.value}", wish.source)


def _is_usual(wish: Wish, setting: Setting) -> bool:
    """Clearing a choice would bring such a material straight back, as the engine's default."""
    materials = materials_of(setting.lexicon, setting.book)
    return any(work.item and materials.material_of(work.item) == wish.value for work in setting.book.works.values())


def _ajustes(wishes: Wishes, setting: Setting) -> Iterator[Change]:
    for wish in (*wishes.finishes, *wishes.conditions):
        surface = (wish.surface or Categoria.SUELO).value if wish in wishes.finishes else None
        for rule in rules_for(wish.value, setting.book):
            if wish.stance is Stance.WANTED:
                yield Change(SET, "ajustes", {"key": rule.key, "categoria": surface, **_place(wish)}, wish.source)
            elif wish.stance is Stance.DISCARDED:
                yield Change(REMOVE, "ajustes", rule.key, wish.source)


def _removals(clause: Clause, lines: Iterable[Partida]) -> list[Change]:
    """A whole trade ("quita la fontanería"), or the lines that are named, if they are all one thing."""
    named = set(stems(word for word in clause.content if word not in WORDS["removers"]))
    if not (named and clause.takes_out):
        return []
    for trade in (Trabajo.FONTANERIA, Trabajo.ELECTRICIDAD, Trabajo.SANITARIOS):
        if named == set(stems([trade.value])):
            return [Change(SET, "alcance.sin", {"obra": trade.value, "estancia": None}, clause.source)]
    found = [line for line in lines if named <= set(stems(phrase_key(line.label))) and line.key != DISCOUNT_KEY]
    one_thing = len({line.label for line in found}) == 1
    return [Change(REMOVE, LINES, line.key, clause.source) for line in found if one_thing]
