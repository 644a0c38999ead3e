"""From a call's data to preferences. Any extractor only proposes: `guard` checks what it says."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar

from interpretation.lexicon.entries import Lexicon
from interpretation.text.evidence import TextSource
from plano.budget.limits import MAX_CENTS, MAX_COUNT, MAX_M2, MIN_M2
from plano.budget.money import json_number, two_places
from plano.budget.prices import PriceBook
from plano.budget.rooms import Estancia, Room, measure_rooms
from plano.budget.vocabulary import Calidad, Categoria, ObraEstructural
from voice.preferences.ajustes import ajuste_of, rules_for
from voice.preferences.materials import Materials, materials_of
from voice.preferences.named_items import read_with_catalog
from voice.preferences.placement import places_of, rooms_for_extra, rooms_for_material
from voice.preferences.revision import UNRESOLVED, completed
from voice.preferences.shapes import (
    AbstractedPreferences,
    Evidencia,
    Limit,
    MaterialChoice,
    PreferenceAjuste,
    PreferenceExtra,
    RawCallData,
)
from voice.preferences.wishes import Stance, Stated, Wish, Wishes

T = TypeVar("T")


class PreferenceExtractor(Protocol):
    """The class that `PLANO_EXTRACTOR` names. It may answer with the wire form, as a language model would."""

    def __init__(self, lexicon: Lexicon) -> None: ...

    def extract(self, raw: RawCallData, catalog: PriceBook) -> AbstractedPreferences | dict[str, Any]: ...


@dataclass(frozen=True)
class DeterministicExtractor:
    lexicon: Lexicon

    def extract(self, raw: RawCallData, catalog: PriceBook) -> AbstractedPreferences:
        wishes = read_with_catalog(raw.taste_text, raw.tipo_reforma, self.lexicon, catalog)
        return abstract(wishes, raw, self.lexicon, catalog)


@dataclass
class _Ledger:
    """What was taken from the text, with its words."""

    proofs: list[Evidencia] = field(default_factory=list)
    unresolved: list[str] = field(default_factory=list)

    def note(self, campo: str, valor: str | int | float, source: TextSource) -> None:
        self.proofs.append(Evidencia(campo, str(valor) if isinstance(valor, str) else valor, source))

    def unpriced(self, source: TextSource) -> None:
        self.note("porValorar", source.matched, source)

    def taken(self, campo: str, wishes: Iterable[Wish]) -> list[Wish]:
        wanted = [wish for wish in wishes if wish.stance is Stance.WANTED]
        for wish in wanted:
            self.note(campo, wish.value, wish.source)
        return wanted

    def slot(self, campo: str, explicit: T | None, stated: Stated[Any] | None) -> T | None:
        """An explicit slot beats the text."""
        if explicit is not None or stated is None:
            return explicit
        value = stated.value
        self.note(campo, value if isinstance(value, str | int) else json_number(value), stated.source)
        return value

    def values(self, campo: str) -> tuple[str, ...]:
        return tuple({str(proof.valor): None for proof in self.proofs if proof.campo == campo})


def abstract(wishes: Wishes, raw: RawCallData, lexicon: Lexicon, book: PriceBook) -> AbstractedPreferences:
    """What the text says, in terms of this firm's catalog and this job's rooms."""
    ledger, size, target = _Ledger(), wishes.m2, wishes.target
    size = Stated(two_places(size.value), size.source) if size and MIN_M2 <= size.value <= MAX_M2 else None
    target = target if target and 0 < target.value <= MAX_CENTS else None
    calidad = ledger.slot("calidadGlobal", raw.calidad, wishes.calidad) or Calidad.MEDIA
    m2 = ledger.slot("m2Suelo", raw.m2_suelo, size)
    areas = _areas(wishes, raw, ledger) if wishes.areas else ()
    rooms = measure_rooms(raw.estancias(m2, areas)) if wishes.materials or wishes.elements else ()

    materials = _materials(wishes.materials, calidad, rooms, materials_of(lexicon, book), ledger)
    elementos = _elements(wishes.elements, rooms, book, ledger)
    structural = ledger.taken("obrasEstructurales", wishes.structural)
    obras = [ObraEstructural(wish.value) for wish in structural]
    tabiques = sum(wish.count or 1 for wish in structural if wish.value == ObraEstructural.TABIQUE)
    ledger.taken("estiloRender", (*wishes.styles, *wishes.moods))
    ajustes = _ajustes(wishes, book, ledger)
    for source in (*(wish.source for wish in wishes.structural if wish.stance is Stance.DOUBTED), *wishes.unpriced):
        ledger.unpriced(source)
    for wish in (*wishes.only, *wishes.without):
        ledger.note("alcance", wish.value, wish.source)

    refused = [wish for wish in wishes.materials if wish.stance is Stance.DISCARDED and wish.surface]
    prefs = AbstractedPreferences(
        calidad_global=calidad,
        materials=materials,
        estructural=bool(raw.estructural or obras),
        obras_estructurales=tuple(dict.fromkeys(obras)),
        urgencia=ledger.slot("urgencia", raw.urgencia, wishes.urgencia),
        presupuesto_target=ledger.slot("presupuestoTarget", raw.presupuesto_target, target),
        m2_suelo=m2,
        areas=areas,
        tabiques=min(tabiques, MAX_COUNT) or 1,
        elementos=elementos,
        estilo_render=ledger.values("estiloRender"),
        ajustes=ajustes,
        only=tuple(dict.fromkeys(Limit(wish.value, wish.room) for wish in wishes.only)),
        without=tuple(dict.fromkeys(Limit(wish.value, wish.room) for wish in wishes.without)),
        descartados=ledger.values("descartados"),
        refused_materials=tuple(dict.fromkeys(f"{wish.surface}.{wish.value}" for wish in refused)),
        por_valorar=ledger.values("porValorar"),
        evidencias=tuple(ledger.proofs),
        campos_faltantes=tuple(ledger.unresolved),
        unknown_words=tuple([source.matched for source in wishes.unknown]),
    )
    return completed(prefs, raw, rooms, lexicon, book)


def _areas(wishes: Wishes, raw: RawCallData, ledger: _Ledger) -> tuple[Estancia, ...]:
    unmeasured = {room.tipo for room in raw.otras_estancias if room.m2 is None}
    said = {size.room: size for size in wishes.areas if size.room in unmeasured and MIN_M2 <= size.value <= MAX_M2}
    for size in said.values():
        ledger.note("superficies", json_number(two_places(size.value)), size.source)
    return tuple(Estancia(room, two_places(size.value)) for room, size in said.items() if room)


def _materials(
    wishes: Iterable[Wish], calidad: Calidad, rooms: Sequence[Room], materials: Materials, ledger: _Ledger
) -> tuple[MaterialChoice, ...]:
    choices = []
    for wish in wishes:
        if wish.stance is Stance.DISCARDED:
            ledger.note("descartados", wish.value, wish.source)
            continue
        surface, item = materials.find(wish.surface, wish.value, calidad)
        if surface is None or item is None or wish.stance is Stance.DOUBTED:
            ledger.unpriced(wish.source)
            continue
        choices.append(MaterialChoice(surface, item.codigo, wish.room))
        ledger.note("materialSelections", item.codigo, wish.source)
        if not rooms_for_material(surface, wish.value, wish.room, rooms):
            ledger.unpriced(wish.source)
    return tuple(dict.fromkeys(choices))


def _elements(
    wishes: Iterable[Wish], rooms: Sequence[Room], book: PriceBook, ledger: _Ledger
) -> tuple[PreferenceExtra, ...]:
    by_key: dict[str, list[Wish]] = {}
    for wish in wishes:
        extra = book.extra_on_offer(wish.value)
        if wish.stance is Stance.DISCARDED:
            ledger.note("descartados", wish.value, wish.source)
        elif extra and rooms_for_extra(extra, (), rooms) and (wish.count or 1) <= MAX_COUNT:
            by_key.setdefault(wish.value, []).append(wish)
        else:
            ledger.unpriced(wish.source)
    elements = []
    for key, said in by_key.items():
        wanted = [wish for wish in said if wish.stance is Stance.WANTED]
        for wish in said:
            if wanted and wish not in wanted:
                ledger.unpriced(wish.source)
            else:
                ledger.note("elementos", key, wish.source)
        said = wanted or said
        counts = [wish.count for wish in said if wish.count]
        places = tuple(dict.fromkeys(room for wish in said for room in places_of(wish)))
        count, each_room = min(sum(counts), MAX_COUNT) or 1, any(wish.each_room for wish in said)
        elements.append(PreferenceExtra(key, "", 0, count, not wanted, bool(counts), places, each_room))
    return tuple(elements)


def _ajustes(wishes: Wishes, book: PriceBook, ledger: _Ledger) -> tuple[PreferenceAjuste, ...]:
    """Those that finishes and conditions set off; `completed` adds those of materials."""
    ajustes = []
    for wish in (*wishes.finishes, *wishes.conditions):
        if wish.stance is not Stance.WANTED:
            continue
        is_finish, rules = wish in wishes.finishes, rules_for(wish.value, book)
        if is_finish and not rules:
            ledger.unpriced(wish.source)
        for rule in rules:
            place = (wish.room, wish.surface or Categoria.SUELO) if is_finish else (None, None)
            if ajuste := ajuste_of(rule, *place):
                ajustes.append(ajuste)
                ledger.note("ajustes", rule.key, wish.source)
            else:
                ledger.unresolved.append(UNRESOLVED + rule.key)
    return tuple(ajustes)
