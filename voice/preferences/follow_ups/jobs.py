"""What a later text says of a job is merged over what there is of it. Some of it is relative: "uno más"."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from interpretation.renovation import brief as said
from interpretation.renovation.brief import Brief, Manner, Stance
from interpretation.renovation.vocabulary import Vocabulary
from plano.budget.limits import MAX_COUNT, MAX_QUANTITY
from plano.budget.money import json_number
from plano.budget.prices import Recipe
from plano.budget.vocabulary import Extension, Medida, Parte, Unidad
from plano.budget.wire import Json
from voice.preferences.briefs import merge_brief
from voice.preferences.changes import EXCLUSIONS, EXTENSION, JOB_FIELDS, JOBS, REMOVE, SET, Change
from voice.preferences.jobs import works_of_the_part
from voice.preferences.layout import HOME, rooms_at
from voice.preferences.shapes import AbstractedPreferences, Actuacion, Setting
from voice.preferences.wire import job_to_wire, room_to_wire

Prefs = AbstractedPreferences


def job_changes(asked: said.Actuacion, brief: Brief, prefs: Prefs, setting: Setting) -> Iterator[Change]:
    everywhere = not asked.places or any(place.tipo is HOME for place in asked.places)
    rooms = () if everywhere else rooms_at(prefs, asked.places)
    held = _held(asked, rooms, everywhere, prefs)
    if held and asked.manner is Manner.MORE and asked.price and asked.price.cents != held.price:
        held = None
    narrows = asked.manner is Manner.ONLY
    if held and asked.stance is Stance.DOUBTED and not (asked.quantity or asked.price):
        yield Change(SET, JOBS, {"id": held.id, "opcional": True}, asked.source)
    elif asked.stance is Stance.DISCARDED:
        if everywhere or rooms:
            yield _taking_away(asked, held, rooms, brief, setting)
            yield from _displacing(asked, rooms, brief, prefs, setting) if asked.kept else ()
    elif held and narrows and rooms and set(rooms) < set(held.rooms):
        yield Change(SET, JOBS, {"id": held.id, "estancias": list(rooms)}, asked.source)
    else:
        if narrows and prefs.whole_rooms and not (asked.quantity or asked.supplied or asked.part):
            yield Change(SET, EXTENSION, Extension.PARCIAL.value, asked.source)
        yield _merging(asked, held, brief, prefs, setting)
        if asked.stance is Stance.WANTED and asked.manner is Manner.INSTEAD and (everywhere or rooms):
            yield from _displacing(asked, rooms, brief, prefs, setting)


def _displacing(
    asked: said.Actuacion, rooms: tuple[str, ...], brief: Brief, prefs: Prefs, setting: Setting
) -> Iterator[Change]:
    """The jobs for the spot of a thing that is preferred, or that stays."""
    book, rivalry = setting.book, setting.lexicon.derive(Vocabulary).rivalry
    new, mentioned = book.recipes.get(asked.key), {each.key for each in brief.actuaciones}
    for job in prefs.actuaciones:
        old = book.recipes[job.key]
        # A job with no price of its own is made of such a thing, and goes on with the new one.
        same_spot = new and not (new.whole or old.whole) and (old.rates or asked.kept) and new.replaces & old.replaces
        rival = same_spot or (not asked.kept and rivalry.get(asked.key, "") == rivalry.get(job.key))
        if rival and job.key not in mentioned and set(rooms or job.rooms).issuperset(job.rooms):
            yield Change(REMOVE, JOBS, job.id, asked.source)


def _held(asked: said.Actuacion, rooms: tuple[str, ...], everywhere: bool, prefs: Prefs) -> Actuacion | None:
    """The job of the quote that is spoken of."""
    alike = [job for job in prefs.actuaciones if job.key == asked.key]
    if asked.places and everywhere and asked.stance is Stance.WANTED:
        home = set(rooms_at(prefs, asked.places))
        return next((job for job in alike if len(home.intersection(job.rooms)) > 1), None)
    return next((job for job in alike if everywhere or (rooms and set(job.rooms or rooms).issuperset(rooms))), None)


def _taking_away(
    asked: said.Actuacion, held: Actuacion | None, rooms: tuple[str, ...], brief: Brief, setting: Setting
) -> Change:
    """All of it, unless a quantity, a room or a part says which."""
    book = setting.book
    if (
        asked.part in (Parte.TECHO, Parte.PAREDES)
        and asked.key in book.recipes
        and (works := works_of_the_part(asked, setting))
    ):
        return Change(SET, EXCLUSIONS, {"key": works[0], "estancias": list(rooms), "seQueda": False}, asked.source)
    fits = held and (held.unidad is Unidad.UD or asked.metric)
    if held and fits and asked.quantity and 0 < asked.quantity.value < held.cantidad:
        left = json_number(held.cantidad - asked.quantity.value)
        return Change(SET, JOBS, {"id": held.id, "cantidad": left}, asked.source)
    # Giving up a better shower tray leaves the standard one, which an exclusion would take away too.
    standard = held and held.key in book.recipes[held.key].replaces and not asked.kept
    replaced = any(
        other.stance is Stance.WANTED and other.key in book.recipes and asked.key in book.recipes[other.key].replaces
        for other in brief.actuaciones
    )
    if held and (standard or replaced or (rooms and not held.rooms)):
        return Change(REMOVE, JOBS, held.id, asked.source)
    return Change(SET, EXCLUSIONS, {"key": asked.key, "estancias": list(rooms), "seQueda": asked.kept}, asked.source)


def _merging(asked: said.Actuacion, held: Actuacion | None, brief: Brief, prefs: Prefs, setting: Setting) -> Change:
    """What the merge makes of this job alone. One that no recipe on offer covers is por valorar."""
    rest = tuple(job for job in prefs.actuaciones if job.key != asked.key or job is held)
    places = () if held else asked.places
    rooms = tuple(replace(room, count=room.count if room.place.number is None else None) for room in brief.rooms)
    piece = Brief(actuaciones=(replace(asked, places=places),), rooms=tuple(r for r in rooms if r.place in places))
    merged = merge_brief(replace(prefs, actuaciones=rest), piece, setting)
    job = next((job for job in merged.actuaciones if asked.source in job.words and job.key == asked.key), None)
    if job is None:
        return Change(SET, "porValorar", asked.source.matched, asked.source)
    fields = _fields(job)
    if held is None and job.whole and len(job.rooms) > 1:
        terms = {name: fields[name] for name in ("opcional", "precio", "tantoAlzado")}
        return Change(SET, JOBS, {"key": job.key, **terms}, asked.source)
    if held is None:
        known = {room.id for room in prefs.rooms}
        brought = [room_to_wire(room) for room in merged.rooms if room.id not in known]
        fields["adicional"] = _is_on_top(asked, setting.book.recipes[job.key])
        apart = {room.id for room in prefs.rooms if not room.in_home}
        if joining := [room.id for room in merged.rooms if room.in_home and room.id in apart]:
            fields["enVivienda"] = joining
        return Change(SET, JOBS, {"key": job.key, **fields, "nuevas": brought}, asked.source)
    if asked.manner is Manner.MORE and (held.unidad is Unidad.UD or (asked.quantity and asked.metric)):
        most = MAX_COUNT if held.unidad is Unidad.UD else MAX_QUANTITY
        more = job.cantidad if asked.quantity else 1
        fields["cantidad"] = json_number(min(held.cantidad + more, Decimal(most)))
    if asked.price and asked.quantity is None and not asked.price.lump and held.quantity:
        fields["tantoAlzado"] = False
    changed = {name: value for name, value in fields.items() if value != _fields(held)[name]}
    return Change(SET, JOBS, {"id": held.id, **changed}, asked.source)


def _is_on_top(asked: said.Actuacion, recipe: Recipe) -> bool:
    """Five sockets asked for once the job is priced are five more. A home has only so many doors, and one toilet."""
    if recipe.unidad is not Unidad.UD or recipe.exclusive or recipe.medida in (Medida.PUERTA, Medida.VENTANA):
        return False
    return asked.manner is Manner.MORE or bool(asked.quantity and asked.quantity.value > 1)


def _fields(job: Actuacion) -> Json:
    wire = job_to_wire(job)
    return {name: wire[name] for name in JOB_FIELDS} | {"cantidad": wire["cantidad"] if job.quantity else None}
