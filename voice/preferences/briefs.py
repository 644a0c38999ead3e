"""A brief laid over preferences: what it says beats what they had, and the rest of them stays."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from interpretation.lexicon.entries import Lexicon
from interpretation.renovation import read_brief
from interpretation.renovation.brief import Brief, Genre, Price, SaidRoom, Stated
from plano.budget.limits import MAX_CENTS, MAX_HEIGHT, MAX_M2, MIN_HEIGHT, MIN_M2
from plano.budget.money import cents, json_number, two_places
from plano.budget.rooms import OUTDOOR, Estancia
from plano.budget.tax import territory_of
from plano.budget.values import evolve
from plano.budget.vocabulary import Autor
from voice.preferences.edits import in_layout, unpriced
from voice.preferences.jobs import with_jobs
from voice.preferences.layout import HOME, Layout
from voice.preferences.materials import materials_of
from voice.preferences.own_lines import own_line_of, with_own_line
from voice.preferences.revision import at_quality, completed
from voice.preferences.rooms import renovate, set_size, with_rooms
from voice.preferences.shapes import AbstractedPreferences, Evidencia, RawCallData, Setting
from voice.preferences.tastes import with_tastes

Prefs = AbstractedPreferences


def brief_of(raw: RawCallData, lexicon: Lexicon) -> Brief:
    """A lead's text, as its author means it: a customer's is a request, and the firm's is a note."""
    genre = Genre.REQUEST if raw.autor is Autor.CLIENTE else Genre.NOTE
    return read_brief(raw.taste_text, raw.tipo_reforma, lexicon, genre=genre)


def read(setting: Setting) -> Brief:
    """The brief to price: read with the firm's words, its items' names among them, and with no tax in its prices."""
    brief = brief_of(setting.raw, materials_of(setting.lexicon, setting.book).lexicon)
    return before_tax(brief, setting.book.taxes[territory_of(setting.raw.provincia)].rate or Decimal(0))


def before_tax(brief: Brief, percent: Decimal) -> Brief:
    """The brief with the tax taken out of the prices that are said to include it."""

    def untaxed(price: Price) -> Price:
        return replace(price, cents=cents(price.cents * 100 / (100 + percent)), taxed=False) if price.taxed else price

    jobs = (replace(job, price=untaxed(job.price)) if job.price else job for job in brief.actuaciones)
    things = (replace(thing, price=untaxed(thing.price)) for thing in brief.priced)
    return replace(brief, actuaciones=tuple(jobs), priced=tuple(things))


def merge_brief(prefs: Prefs, brief: Brief, setting: Setting) -> Prefs:
    """A later text changes the extent only by naming a whole renovation, so `brief.whole` plays no part."""
    prefs = with_slots(prefs, brief, setting)
    layout = Layout(prefs.rooms, prefs.home_m2, brief.rooms)
    layout.recount()
    known = {room.id for room in prefs.rooms}
    prefs = with_rooms(prefs, layout.rooms)
    if any(job.whole and len(job.rooms) > 1 for job in prefs.actuaciones):
        prefs = renovate(prefs, [room for room in layout.rooms if room.id not in known], setting)
    prefs = with_jobs(prefs, brief, layout, setting)
    return completed(with_the_rest(prefs, brief, layout, setting, later=True), setting)


def with_slots(prefs: Prefs, brief: Brief, setting: Setting) -> Prefs:
    said: dict[str, Stated[Any]] = {}
    if brief.calidad:
        prefs, said["calidadGlobal"] = at_quality(prefs, brief.calidad.value, setting), brief.calidad
    if brief.urgencia:
        prefs, said["urgencia"] = evolve(prefs, urgencia=brief.urgencia.value), brief.urgencia
    if brief.target and 0 < brief.target.value <= MAX_CENTS:
        prefs, said["presupuestoTarget"] = evolve(prefs, presupuesto_target=brief.target.value), brief.target
    if size := area(brief.m2):
        prefs, said["m2Suelo"] = set_size(prefs, size.value), size
    if not said:
        return prefs
    others = (proof for proof in prefs.evidencias if proof.campo not in said)
    return evolve(prefs, evidencias=(*others, *(_proof(campo, stated) for campo, stated in said.items())))


def with_the_rest(prefs: Prefs, brief: Brief, layout: Layout, setting: Setting, *, later: bool) -> Prefs:
    """What depends on the rooms that the jobs have brought. The form's sizes give way only to a `later` text."""
    prefs = with_tastes(prefs, brief, layout, setting)
    if brief.rooms or brief.height:
        layout.rooms, layout.home_m2 = list(prefs.rooms), prefs.home_m2
        proofs = _measure(layout, brief, later)
        prefs = evolve(in_layout(prefs, layout), evidencias=(*prefs.evidencias, *proofs))
    for thing in brief.priced:
        prefs = with_own_line(prefs, line) if (line := own_line_of(thing)) else unpriced(prefs, thing.source)
    for source in brief.unpriced:
        prefs = unpriced(prefs, source)
    return prefs


def area(stated: Stated[Decimal] | None) -> Stated[Decimal] | None:
    return Stated(two_places(stated.value), stated.source) if stated and MIN_M2 <= stated.value <= MAX_M2 else None


def _proof(campo: str, stated: Stated[Any]) -> Evidencia:
    value = stated.value
    valor = json_number(value) if isinstance(value, Decimal) else str(value) if isinstance(value, str) else value
    return Evidencia(campo, valor, stated.source)


def _measure(layout: Layout, brief: Brief, later: bool) -> list[Evidencia]:
    proofs = _raise([room for room in layout.rooms if room.tipo not in OUTDOOR], brief.height, layout)
    # What is said of one room beats what is said of all.
    for said in sorted(brief.rooms, key=lambda said: (said.place.tipo is not HOME, said.place.number is not None)):
        rooms = layout.at(said.place)
        proofs += _raise(rooms, said.height, layout) + _size(rooms, said, layout, later)
        if rooms and said.count and said.place.tipo is not HOME:
            proofs.append(_proof("estancias.cuantas", said.count))
        if rooms and said.calidad and said.place.tipo is not HOME:
            proofs.append(_proof("estancias.calidad", said.calidad))
            for room in rooms:
                layout.change(room.id, calidad=said.calidad.value)
    return proofs


def _raise(rooms: Sequence[Estancia], height: Stated[Decimal] | None, layout: Layout) -> list[Evidencia]:
    if not (rooms and height and MIN_HEIGHT <= height.value <= MAX_HEIGHT):
        return []
    for room in rooms:
        layout.change(room.id, alto=two_places(height.value))
    return [_proof("estancias.alto", height)]


def _size(rooms: Sequence[Estancia], said: SaidRoom, layout: Layout, later: bool) -> list[Evidencia]:
    if not (rooms and (size := area(said.m2))):
        return []
    if said.place.tipo is HOME:
        unsized = later or layout.home_m2 is None
        layout.home_m2 = size.value if unsized else layout.home_m2
        return [_proof("superficies", size)] if unsized else []
    largo, ancho = map(two_places, said.sides) if said.sides else (None, None)
    for room in rooms:
        if later or room.area in (None, size.value):
            layout.change(room.id, m2=size.value, largo=largo, ancho=ancho)
    changed = any(room.area is None or (later and room.area != size.value) for room in rooms)
    return [_proof("superficies", size)] if changed else []
