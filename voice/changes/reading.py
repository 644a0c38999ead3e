"""Pure: a request in plain Spanish, read against a quote as it stands, becomes proposed changes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from interpretation.text.clauses import split_clauses
from interpretation.text.evidence import TextSource
from interpretation.text.phrases import phrase_key
from interpretation.text.tokens import MARK, tokenize
from plano.budget.limits import MAX_CENTS, MAX_M2, MIN_M2
from plano.budget.money import json_number, two_places
from plano.budget.result import DISCOUNT_KEY, BudgetResult, Partida
from plano.budget.vocabulary import Categoria
from voice.changes.elements import element_changes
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


def read_request(text: str, prefs: AbstractedPreferences, budget: BudgetResult, setting: Setting) -> Reading:
    wishes = read_with_catalog(text, setting.raw.tipo_reforma, setting.lexicon, setting.book)
    # "Solo un armario", of a quote with two, is a count and not the whole job.
    recounted = {wish.value for wish in wishes.elements if wish.count} & {each.key for each in prefs.elementos}
    changes = [
        *_slots(wishes),
        *element_changes(text, wishes.elements, prefs, budget, setting),
        *_materials(wishes.materials, prefs, setting),
        *_ajustes(wishes, setting),
        *(_toggle("obrasEstructurales", wish) for wish in wishes.structural),
        *(_toggle("estiloRender", wish) for wish in wishes.styles),
        *(_limit("alcance.solo", wish) for wish in wishes.only if wish.value not in recounted),
        *_works(wishes.works, prefs),
        *(_limit("alcance.sin", wish) for wish in wishes.without),
        *map(_unpriced, wishes.unpriced),
    ]
    not_understood = []
    for clause, words in _unread_clauses(text, [change.source for change in changes if change.source]):
        if lines := _lines_to_take_out(words, budget.partidas):
            changes += [Change(REMOVE, LINES, line.key, clause) for line in lines]
        else:
            not_understood.append(clause)
    changes.sort(key=lambda change: change.source.start if change.source else 0)
    return Reading(tuple(changes), tuple(not_understood))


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


def _unread_clauses(text: str, read: Sequence[TextSource]) -> Iterator[tuple[TextSource, list[str]]]:
    tokens = tokenize(text)
    for clause in split_clauses([token.text for token in tokens], WORDS["openers"]):
        said = [tokens[at] for at in clause if at != clause[0] or tokens[at].text not in WORDS["openers"]]
        words = [token.text for token in said if token.kind != MARK and token.text not in WORDS["filler"]]
        if words and not any(source.start < said[-1].end and said[0].start < source.end for source in read):
            yield TextSource.cite(text, said[0].start, said[-1].end, "concepto"), words


def _lines_to_take_out(words: Sequence[str], lines: Iterable[Partida]) -> list[Partida]:
    """Those that a removal names, if they are all one thing. Two removers ("no quites") cancel out."""
    named = set(stems(word for word in words if word not in WORDS["removers"]))
    if not named or sum(word in WORDS["removers"] for word in words) != 1:
        return []
    found = [line for line in lines if named <= set(stems(phrase_key(line.label))) and line.key != DISCOUNT_KEY]
    return found if len({line.label for line in found}) == 1 else []
