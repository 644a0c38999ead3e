"""Whatever the extractor, a recipe, an item, a price or a span that does not exist is refused."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from interpretation.text.evidence import TextSource
from plano.budget.limits import MAX_QUANTITY
from plano.budget.prices import PriceBook
from plano.budget.recipes import cookbook
from plano.budget.vocabulary import CATEGORY_UNITS, Autor
from plano.budget.wire import Json
from voice.preferences.ajustes import ajuste_of
from voice.preferences.proposals import from_proposal, unknown_names
from voice.preferences.revision import measured_jobs
from voice.preferences.serializers import PreferencesSerializer, ProposalSerializer
from voice.preferences.shapes import AbstractedPreferences, Setting
from voice.preferences.views import PARTITION, views
from voice.preferences.wire import brief_to_wire, preferences_from_wire

Prefs = AbstractedPreferences
VIEWS = frozenset(views(Prefs()))


class RefusedPreferences(Exception):
    """The message names each fault by its place, and never quotes the customer."""


def checked(output: Any, setting: Setting) -> Prefs:
    """An extractor's answer, validated. It is the whole wire form, or the short one that has no `version`."""
    wire = brief_to_wire(output) if isinstance(output, Prefs) else output
    whole_form = isinstance(wire, dict) and "version" in wire
    serializer = PreferencesSerializer if whole_form else ProposalSerializer
    _refuse(f"{fault['path']}: {fault['message']}" for fault in serializer.faults(wire))
    _refuse(_spans(wire, setting.raw.taste_text))
    if whole_form:
        prefs = output if isinstance(output, Prefs) else preferences_from_wire(wire)
        _refuse(_names(prefs, setting.book))
    else:
        _refuse(unknown_names(wire, setting))
        prefs = from_proposal(wire, setting)
    faults = [
        *_slots(prefs, wire, setting),
        *_prices(prefs, setting),
        *_items(prefs, setting.book),
        *_ajustes(prefs, setting.book),
    ]
    _refuse([*faults, *(_figures(prefs, wire, setting.book) if whole_form else _amounts(prefs, wire))])
    return prefs


def checked_after_a_call(replay: Callable[[], Prefs], setting: Setting) -> Prefs:
    """A call's changes are open JSON, and `plano quote` takes them from a file."""
    try:
        prefs = replay()
        wire = brief_to_wire(prefs)
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        raise RefusedPreferences("llamada.cambios: no son los de una llamada.") from error
    if PreferencesSerializer.faults(wire) or any(_spans(wire, setting.raw.taste_text)):
        raise RefusedPreferences("llamada.cambios: dan un resultado fuera de los límites.")
    return prefs


def _refuse(faults: Iterable[str]) -> None:
    if found := " ".join(faults):
        raise RefusedPreferences(f"El extractor dio un resultado no válido. {found}")


def _slots(prefs: Prefs, wire: Json, setting: Setting) -> Iterator[str]:
    raw = setting.raw
    priceable = raw.estructural and cookbook(setting.book).called(PARTITION)
    slots = {
        "calidadGlobal": (raw.calidad, prefs.calidad_global),
        "urgencia": (raw.urgencia, prefs.urgencia),
        "presupuestoTarget": (raw.presupuesto_target, prefs.presupuesto_target),
        "m2Suelo": (raw.m2_suelo, prefs.m2_suelo or raw.m2_suelo),
        "estructural": (True if priceable else None, wire.get("estructural", prefs.estructural)),
    }
    for name, (explicit, proposed) in slots.items():
        if explicit is not None and explicit != proposed:
            yield f"{name}: contradice la respuesta del cliente."


def _prices(prefs: Prefs, setting: Setting) -> Iterator[str]:
    priced = prefs.own_lines or any(job.price is not None for job in prefs.actuaciones)
    if priced and setting.raw.autor is not Autor.EMPRESA:
        yield "precio: solo las palabras de la empresa ponen precios."


def _names(prefs: Prefs, book: PriceBook) -> Iterator[str]:
    rooms, ids = {room.id for room in prefs.rooms}, set[str]()
    if len(rooms) < len(prefs.rooms):
        yield "estancias: hay dos con el mismo id."
    for index, job in enumerate(prefs.actuaciones):
        if not book.on_offer(job.key) or job.id in ids:
            yield f"actuaciones[{index}]: ese trabajo no existe o su id está repetido."
        if not rooms.issuperset(job.rooms):
            yield f"actuaciones[{index}].estancias: nombra una estancia que no existe."
        if job.quantity is not None and not 0 < job.quantity <= MAX_QUANTITY:
            yield f"actuaciones[{index}].cantidad: está fuera de los límites."
        ids.add(job.id)


def _items(prefs: Prefs, book: PriceBook) -> Iterator[str]:
    for choice in prefs.materials:
        item = book.items.get(choice.codigo)
        expected = choice.categoria, CATEGORY_UNITS[choice.categoria]
        if not (item and item.active) or (item.categoria, item.unidad) != expected:
            yield f"materialSelections.{choice.categoria}: ese artículo no está en el catálogo."


def _ajustes(prefs: Prefs, book: PriceBook) -> Iterator[str]:
    for index, ajuste in enumerate(prefs.ajustes):
        rule = book.ajustes.get(ajuste.key)
        if not (rule and rule.active) or ajuste != ajuste_of(rule, ajuste.rooms, ajuste.surface):
            yield f"ajustes[{index}]: no es una regla en vigor."


def _figures(prefs: Prefs, wire: Json, book: PriceBook) -> Iterator[str]:
    """What follows from the brief must be what does follow from it."""
    for index, (job, measured) in enumerate(zip(prefs.actuaciones, measured_jobs(prefs, book), strict=True)):
        if job != measured:
            yield f"actuaciones[{index}]: su nombre, su cantidad o su importe no son los que le corresponden."
    for name, view in views(prefs).items() if not VIEWS.isdisjoint(wire) else ():
        if wire.get(name, view) != view:
            yield f"{name}: no coincide con los trabajos, las estancias y los materiales."


def _amounts(prefs: Prefs, wire: Json) -> Iterator[str]:
    if prefs.material_selections != wire["materialSelections"]:
        yield "materialSelections: no coincide con materiales."
    for index, element in enumerate(wire["elementos"]):
        if element["importe"] != sum(job.importe or 0 for job in prefs.actuaciones if job.key == element["key"]):
            yield f"elementos[{index}].importe: no es el precio en vigor."


def _spans(wire: Json, text: str) -> Iterator[str]:
    def misplaced(data: Json) -> bool:
        source = TextSource.from_wire(data)
        return not source.start < source.end <= len(text) or text[source.start : source.end] != source.matched

    for index, proof in enumerate(wire.get("evidencias", ())):
        if misplaced(proof["source"]):
            yield f"evidencias[{index}].source: esas palabras no están ahí en el texto."
        if not isinstance(proof["valor"], str | int | float):
            yield f"evidencias[{index}].valor: debe ser un texto o una cifra."
    for name in "actuaciones", "conceptos":
        for index, each in enumerate(wire.get(name, ())):
            if any(map(misplaced, each["palabras"])):
                yield f"{name}[{index}].palabras: esas palabras no están ahí en el texto."
