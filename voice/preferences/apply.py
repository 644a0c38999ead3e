"""After the engine: extras and ajustes become lines, and every line gets the words behind it."""

from collections.abc import Iterable
from dataclasses import replace

from interpretation.lexicon.entries import Lexicon
from interpretation.text.evidence import TextSource
from plano.budget.engine import SUPPLY, Pricer, compute_budget
from plano.budget.prices import Extra, PriceBook
from plano.budget.result import BudgetResult, Partida, Words
from plano.budget.rooms import Room
from plano.budget.vocabulary import Origen, Unidad
from voice.preferences.ajustes import ajuste_line
from voice.preferences.extras import measure_extra
from voice.preferences.merge import Job, merge_into_budget_inputs
from voice.preferences.shapes import AbstractedPreferences, PreferenceExtra

UNPRICED = "Por valorar:"


def budget_for(prefs: AbstractedPreferences, job: Job, lexicon: Lexicon, book: PriceBook) -> BudgetResult:
    inputs = merge_into_budget_inputs(prefs, job, lexicon, book)
    return apply_preferences(compute_budget(inputs, book), prefs, Pricer(inputs, book))


def apply_preferences(result: BudgetResult, prefs: AbstractedPreferences, pricer: Pricer) -> BudgetResult:
    said = _words_by_subject(prefs, pricer.book)
    lines = [_with_words(line, said) for line in result.lines]
    avisos = list(result.avisos)
    for element in prefs.elementos:
        if line := _extra_line(element, prefs, pricer, lines):
            lines.append(line)
        else:
            avisos.append(f"«{element.label}» no se valora: no encaja en ninguna estancia de la obra.")
    for key in dict.fromkeys(ajuste.key for ajuste in prefs.ajustes):
        ajustes = [ajuste for ajuste in prefs.ajustes if ajuste.key == key]
        if line := ajuste_line(ajustes, lines, pricer):
            after = max((at for at, other in enumerate(lines) if other.key in line.applies_to), default=len(lines))
            lines.insert(after + 1, replace(line, words=_words(prefs.sources("ajustes", key))))
        else:
            avisos.append(f"«{ajustes[0].label}» no se aplica: la obra no incluye el trabajo al que afecta.")
    avisos += _unplaced_materials(prefs, lines, pricer)
    avisos += [f"«{line.label}»: la cantidad es una estimación." for line in lines if _guessed_count(line)]
    avisos += [f"{UNPRICED} «{words}»." for words in prefs.por_valorar]
    return replace(
        result,
        lines=tuple(lines),
        materiales_render=(*result.materiales_render, *prefs.estilo_render),
        avisos=tuple(avisos),
    )


def _extra_line(
    element: PreferenceExtra, prefs: AbstractedPreferences, pricer: Pricer, lines: Iterable[Partida]
) -> Partida | None:
    extra = pricer.book.extras[element.key]
    taken = {key for line in lines if not line.opcional for key in line.replaces}
    # A shower and a bath go to different bathrooms where there are two.
    rooms = sorted((job.room for job in pricer.inputs.rooms), key=lambda room: bool(taken & {*_keys(room, extra)}))
    measured = measure_extra(extra, element, rooms)
    if (pricer.inputs.rooms and not measured.rooms) or not measured.quantity:
        return None
    rate = pricer.rate(extra.rates[prefs.calidad_global])
    replaced = [key for room in measured.rooms for key in _keys(room, extra)]
    return Partida(
        key=extra.key,
        capitulo=extra.capitulo,
        label=extra.label,
        cantidad=measured.quantity,
        unidad=measured.unidad,
        precio_unitario=pricer.in_zone(rate.precio),
        origen=Origen.EXTRA,
        material_share=rate.material_share,
        opcional=element.opcional,
        estancia=measured.rooms[0].name if len(measured.rooms) == 1 and (extra.rooms or element.rooms) else "",
        medicion=measured.note,
        estimada=measured.estimated,
        rate=rate,
        zone_factor=pricer.zone_factor,
        words=_words(prefs.sources("elementos", extra.key)),
        replaces=(*replaced, *(f"{key}.{SUPPLY}" for key in replaced)),
    )


def _keys(room: Room, extra: Extra) -> list[str]:
    return [f"{room.id}.{work}" for work in sorted(extra.replaces)]


def _guessed_count(line: Partida) -> bool:
    return line.origen is Origen.EXTRA and line.estimada and line.cantidad > 1 and line.unidad is Unidad.UD


def _unplaced_materials(prefs: AbstractedPreferences, lines: Iterable[Partida], pricer: Pricer) -> list[str]:
    used = {line.rate.ref for line in lines if line.rate}
    items = (pricer.book.items[codigo] for codigo in dict.fromkeys(choice.codigo for choice in prefs.materials))
    return [f"«{item.nombre}» no tiene sitio en esta obra: revísalo." for item in items if item.rate.ref not in used]


def _words(sources: Iterable[TextSource]) -> tuple[Words, ...]:
    return tuple(dict.fromkeys(Words(source.matched, source.start, source.end) for source in sources))


def _words_by_subject(prefs: AbstractedPreferences, book: PriceBook) -> dict[str, tuple[Words, ...]]:
    """By the item's price reference or the work that the words chose."""
    said = {
        book.items[c.codigo].rate.ref: _words(prefs.sources("materialSelections", c.codigo)) for c in prefs.materials
    }
    said |= {obra.value: _words(prefs.sources("obrasEstructurales", obra)) for obra in prefs.obras_estructurales}
    return said | {"proyecto": said.get("muro_carga", ())}


def _with_words(line: Partida, said: dict[str, tuple[Words, ...]]) -> Partida:
    words = said.get(line.rate.ref if line.rate else "") or said.get(line.work)
    return replace(line, words=words) if words else line
