"""Pure: a request about an element is read against how many of it the quote has, and where."""

from collections.abc import Iterator, Sequence

from plano.budget.limits import MAX_COUNT
from plano.budget.prices import Extra
from plano.budget.result import BudgetResult
from plano.budget.vocabulary import TipoReforma, Unidad
from voice.changes.clauses import Clause, Request
from voice.changes.words import WORDS
from voice.preferences.changes import REMOVE, SET, Change, Setting
from voice.preferences.placement import places_of, rooms_for_extra
from voice.preferences.shapes import AbstractedPreferences, PreferenceExtra
from voice.preferences.wishes import Stance, Wish


def element_changes(
    request: Request, wishes: Sequence[Wish], prefs: AbstractedPreferences, budget: BudgetResult, setting: Setting
) -> Iterator[Change]:
    held = {element.key: element for element in prefs.elementos}
    units = {line.key: int(line.cantidad) for line in budget.partidas if line.unidad is Unidad.UD}
    for wish in wishes:
        clause, has = request.clause_at(wish.source), held.get(wish.value)
        extra = setting.book.extras.get(wish.value) if has else setting.book.extra_on_offer(wish.value)
        fewer = bool(has and wish.count and clause.says("fewer"))
        if has and clause.says("optional") and not clause.says("removers"):
            yield _setting(wish, None, has.rooms, opcional=True, each_room=has.each_room)
        elif wish.stance is Stance.DISCARDED or fewer:
            yield _taking_away(wish, has, units.get(wish.value), extra, setting)
        elif not extra or (setting.rooms and not rooms_for_extra(extra, (), setting.rooms)):
            yield Change(SET, "porValorar", wish.source.matched, wish.source)
        else:
            yield _adding(wish, has, units.get(wish.value), clause)
            if clause.says("instead"):
                rivals = {key for group in WORDS["rivals"] if wish.value in group for key in group}
                unmentioned = rivals & held.keys() - {each.value for each in wishes}
                yield from (Change(REMOVE, "elementos", key, wish.source) for key in sorted(unmentioned))


def _setting(wish: Wish, count: int | None, rooms: Sequence[TipoReforma], *, opcional: bool, each_room: bool) -> Change:
    value = {
        "key": wish.value,
        "cantidad": count and min(count, MAX_COUNT),
        "opcional": opcional,
        "estancias": [room.value for room in dict.fromkeys(rooms)],
        "enCadaEstancia": each_room,
    }
    return Change(SET, "elementos", value, wish.source)


def _adding(wish: Wish, has: PreferenceExtra | None, units: int | None, clause: Clause) -> Change:
    count, rooms, doubted = wish.count, places_of(wish), wish.stance is Stance.DOUBTED
    if has is None:
        return _setting(wish, count, rooms, opcional=doubted, each_room=wish.each_room)
    elsewhere = has.rooms and not set(rooms) <= set(has.rooms)
    if units and (clause.says("more") or (elsewhere and (has.counted or not wish.each_room))):
        count = units + (count or 1)
    # With no rooms of its own it already goes wherever it suits, and naming one must not take it from the others.
    rooms = (*has.rooms, *rooms) if has.rooms or wish.each_room else ()
    return _setting(wish, count, rooms, opcional=doubted, each_room=has.each_room or wish.each_room)


def _taking_away(
    wish: Wish, has: PreferenceExtra | None, units: int | None, extra: Extra | None, setting: Setting
) -> Change:
    """All of it, unless a count or a room says which part."""
    if has and extra:
        rooms = rooms_for_extra(extra, has.rooms, setting.rooms)
        left = [room.tipo for room in rooms if room.tipo not in places_of(wish)]
        gone = wish.count or len(rooms) - len(left)
        if gone and (gone < units if units else left):
            places = left if len(left) < len(rooms) else has.rooms
            return _setting(wish, units and units - gone, places, opcional=has.opcional, each_room=has.each_room)
    return Change(REMOVE, "elementos", wish.value, wish.source)
