"""Whatever the extractor, an item, a price or a span that does not exist is refused."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from plano.budget.prices import PriceBook
from plano.budget.rooms import measure_rooms
from plano.budget.vocabulary import CATEGORY_UNITS, Trabajo
from voice.preferences.ajustes import ajuste_of
from voice.preferences.extras import measure_extra
from voice.preferences.placement import touched
from voice.preferences.serializers import PreferencesSerializer
from voice.preferences.shapes import AbstractedPreferences, RawCallData
from voice.preferences.supplies import supply_of
from voice.preferences.wishes import WHOLE


class RefusedPreferences(Exception):
    """The message names each fault by its place, and never quotes the customer."""


def checked(output: Any, raw: RawCallData, book: PriceBook) -> AbstractedPreferences:
    wire = output.to_wire() if isinstance(output, AbstractedPreferences) else output
    _refuse([f"{fault['path']}: {fault['message']}" for fault in PreferencesSerializer.faults(wire)])
    prefs = AbstractedPreferences.from_wire(wire)
    faults = [*_slots(prefs, raw), *_items(prefs, book), *_extras(prefs, raw, book), *_ajustes(prefs, book)]
    if prefs.material_selections != wire["materialSelections"]:
        faults.append("materialSelections: no coincide con materiales.")
    _refuse([*faults, *_spans(prefs, raw.taste_text)])
    return replace(prefs, unknown_words=output.unknown_words) if isinstance(output, AbstractedPreferences) else prefs


def _refuse(faults: list[str]) -> None:
    if faults:
        raise RefusedPreferences(f"El extractor dio un resultado no válido. {' '.join(faults)}")


def _slots(prefs: AbstractedPreferences, raw: RawCallData) -> Iterator[str]:
    slots = {
        "calidadGlobal": (raw.calidad, prefs.calidad_global),
        "urgencia": (raw.urgencia, prefs.urgencia),
        "presupuestoTarget": (raw.presupuesto_target, prefs.presupuesto_target),
        "m2Suelo": (raw.m2_suelo, prefs.m2_suelo or raw.m2_suelo),
        "estructural": (raw.estructural or None, prefs.estructural),
    }
    for name, (explicit, proposed) in slots.items():
        if explicit is not None and explicit != proposed:
            yield f"{name}: contradice la respuesta del cliente."


def _items(prefs: AbstractedPreferences, book: PriceBook) -> Iterator[str]:
    for choice in prefs.materials:
        item = book.items.get(choice.codigo)
        if not (item and item.active) or (item.categoria, item.unidad) != (
            choice.categoria,
            CATEGORY_UNITS[choice.categoria],
        ):
            yield f"materialSelections.{choice.categoria}: ese artículo no está en el catálogo."


def _extras(prefs: AbstractedPreferences, raw: RawCallData, book: PriceBook) -> Iterator[str]:
    rooms, seen = touched(prefs, measure_rooms(prefs.estancias(raw))), set()
    for index, element in enumerate(prefs.elementos):
        extra = book.extra_on_offer(element.key)
        if extra is None or element.key in seen:
            yield f"elementos[{index}]: ese extra no existe o está repetido."
        elif element.importe != measure_extra(extra, element, rooms).importe(extra.rates[prefs.calidad_global]):
            yield f"elementos[{index}].importe: no es el precio en vigor."
        seen.add(element.key)
    single_works = {limit.obra for limit in prefs.without if not supply_of(limit.obra)} - {*Trabajo, WHOLE}
    if any((work, prefs.calidad_global) not in book.works for work in single_works):
        yield "alcance.sin: nombra un trabajo que no existe."


def _ajustes(prefs: AbstractedPreferences, book: PriceBook) -> Iterator[str]:
    for index, ajuste in enumerate(prefs.ajustes):
        rule = book.ajustes.get(ajuste.key)
        if not (rule and rule.active) or ajuste != ajuste_of(rule, ajuste.room, ajuste.surface):
            yield f"ajustes[{index}]: no es una regla en vigor."


def _spans(prefs: AbstractedPreferences, text: str) -> Iterator[str]:
    for index, proof in enumerate(prefs.evidencias):
        source = proof.source
        if not source.start < source.end <= len(text) or text[source.start : source.end] != source.matched:
            yield f"evidencias[{index}].source: esas palabras no están ahí en el texto."
        if not isinstance(proof.valor, str | int | float):
            yield f"evidencias[{index}].valor: debe ser un texto o una cifra."
