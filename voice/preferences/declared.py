"""The rooms that a form declares. Forms are filled in loosely, so the text may say what «otra estancia» was."""

from decimal import Decimal

from interpretation.renovation.brief import Actuacion, Brief, Place, Stance
from plano.budget.measures import UNIT_OF
from plano.budget.prices import PriceBook, Recipe
from plano.budget.rooms import SMALLEST_HOME
from plano.budget.vocabulary import Parte, TipoReforma
from voice.preferences.layout import HOME, OF_A_HOME, Layout, too_large
from voice.preferences.placement import usual_tipo
from voice.preferences.shapes import RawCallData

OTHER = TipoReforma.OTRO


def declared_layout(raw: RawCallData, m2: Decimal | None, brief: Brief, whole: bool, book: PriceBook) -> Layout:
    layout, tipo = Layout((), said=brief.rooms), raw.tipo_reforma
    if tipo is OTHER or (tipo is HOME and not whole and m2 and m2 < SMALLEST_HOME):
        tipo = _meant(tipo, m2, brief, whole, book)
    if tipo is HOME:
        layout.add_home(m2, added=False)
    else:
        layout.add(tipo, m2, added=False)
    for room in raw.otras_estancias:
        if room.tipo is HOME:
            layout.add_home(room.m2, added=False)
        else:
            layout.add(room.tipo, room.m2, added=False, apart=True)
    _take_for_declared(layout, brief)
    return layout


def _meant(tipo: TipoReforma, m2: Decimal | None, brief: Brief, whole: bool, book: PriceBook) -> TipoReforma:
    asked = [each for each in brief.actuaciones if each.stance is not Stance.DISCARDED and each.key in book.recipes]
    if asked and (recipe := book.recipes[asked[0].key]).whole and not asked[0].places and len(recipe.rooms) == 1:
        named = list(recipe.rooms)
    else:
        named = [place.tipo for each in asked for place in each.places]
    if not named and asked:
        named = _implied(asked[0], book.recipes[asked[0].key], m2, brief, whole)
    elif not named and len(brief.rooms) == 1:
        named = [brief.rooms[0].place.tipo]
    if not named or OTHER in named:
        return tipo
    a_homes = m2 is not None and m2 >= SMALLEST_HOME
    if too_large(named[0], m2) or (a_homes and len(set(named)) > 1 and named[0] in OF_A_HOME):
        return tipo if whole else HOME
    return HOME if HOME in named and (m2 is None or a_homes) else next((t for t in named if t is not HOME), tipo)


def _implied(each: Actuacion, recipe: Recipe, m2: Decimal | None, brief: Brief, whole: bool) -> list[TipoReforma]:
    """Where a job that names no room is done: in one that the text mentions, else in its usual one."""
    mentioned = [room.place.tipo for room in brief.rooms]
    suited = [tipo for tipo in mentioned if tipo in recipe.rooms or not (recipe.exclusive or usual_tipo(recipe))]
    if suited:
        return [HOME] if HOME in suited and not whole else suited[:1]
    if (tipo := usual_tipo(recipe)) and (recipe.exclusive or not whole):
        return [tipo]
    spreads = each.several or (recipe.medida in UNIT_OF and each.part is not Parte.PARED) or recipe.exclusive
    roomy = m2 >= SMALLEST_HOME if m2 else recipe.usual_room is HOME
    return [HOME] if spreads and roomy and not (whole or each.quantity) else []


def _take_for_declared(layout: Layout, brief: Brief) -> None:
    """On a form for one bathroom, a text that speaks only of "el aseo" speaks of that one."""
    places = {room.place for room in brief.rooms} | {place for each in brief.actuaciones for place in each.places}
    for place in places:
        alone = not any(other.tipo is place.tipo and other != place for other in places)
        there = [room for room in layout.rooms if room.tipo is place.tipo]
        if alone and (place.number or 1) > len(there) == 1 and not there[0].in_home and _is_worked_on(place, brief):
            layout.synonyms[place] = Place(place.tipo)


def _is_worked_on(place: Place, brief: Brief) -> bool:
    stances = {each.stance for each in brief.actuaciones if place in each.places}
    return stances != {Stance.DISCARDED}
