"""After the engine: ajustes become lines, and every line gets the words behind it."""

from collections.abc import Iterable
from dataclasses import replace

from interpretation.lexicon.entries import Lexicon
from interpretation.text.evidence import TextSource
from plano.budget.engine import compute_budget
from plano.budget.lines import Pricer
from plano.budget.prices import PriceBook
from plano.budget.result import BudgetResult, Partida, Words
from plano.budget.rooms import OUTDOOR
from plano.budget.values import evolve
from plano.budget.vocabulary import Extension
from voice.preferences.ajustes import ajuste_line
from voice.preferences.merge import Terms, merge_into_budget_inputs
from voice.preferences.own_lines import own_partidas
from voice.preferences.shapes import AbstractedPreferences
from voice.preferences.views import PARTITION

UNPRICED = "Por valorar:"
ASSUMED = {
    Extension.COMPLETA: "Se supone que es una reforma completa: si son solo algunos trabajos, cámbialo.",
    Extension.PARCIAL: "Se supone que son solo estos trabajos: si es una reforma completa, cámbialo.",
}
BARE_CHECKBOX = "Hay obra estructural, pero no consta cuál: se valora el derribo de un tabique."
HOME_AND_MORE = "Hay estancias además de las de la vivienda completa: si ya son parte de ella, se cobran dos veces."


def budget_for(prefs: AbstractedPreferences, terms: Terms, lexicon: Lexicon, book: PriceBook) -> BudgetResult:
    inputs = merge_into_budget_inputs(prefs, terms, lexicon, book)
    return apply_preferences(compute_budget(inputs, book), prefs, Pricer(inputs, book))


def apply_preferences(result: BudgetResult, prefs: AbstractedPreferences, pricer: Pricer) -> BudgetResult:
    lines = _with_words(result.lines, prefs, pricer)
    from_the_book = any(line.rate for line in lines)
    avisos = [*result.avisos, *_on_the_extent(prefs)]
    # A firm that says every price has already allowed for the stairs and the herringbone.
    for key in dict.fromkeys(ajuste.key for ajuste in prefs.ajustes) if from_the_book or not lines else ():
        ajustes = [ajuste for ajuste in prefs.ajustes if ajuste.key == key]
        if line := ajuste_line(ajustes, lines, pricer):
            after = max((at for at, other in enumerate(lines) if other.key in line.applies_to), default=len(lines))
            lines.insert(after + 1, evolve(line, words=_words(prefs.sources("ajustes", key))))
        else:
            avisos.append(f"«{ajustes[0].label}» no se aplica: la obra no incluye el trabajo al que afecta.")
    avisos += _unplaced_materials(prefs, lines, pricer)
    avisos += [f"{UNPRICED} «{words}»." for words in prefs.por_valorar]
    return replace(
        result,
        lines=(*lines, *own_partidas(prefs.own_lines)),
        materiales_render=(*result.materiales_render, *prefs.estilo_render),
        avisos=tuple(avisos),
    )


def _on_the_extent(prefs: AbstractedPreferences) -> list[str]:
    avisos = [ASSUMED[prefs.extension]] if prefs.assumed else []
    structural = [job for job in prefs.actuaciones if job.structural]
    if (
        len(structural) == 1
        and structural[0].alias == PARTITION
        and not (structural[0].words or structural[0].quantity)
    ):
        avisos.append(BARE_CHECKBOX)
    whole = prefs.whole_rooms
    indoors = [room for room in prefs.rooms if room.id in whole and not room.added and room.tipo not in OUTDOOR]
    return [*avisos, HOME_AND_MORE] if len({room.in_home for room in indoors}) > 1 else avisos


def _unplaced_materials(prefs: AbstractedPreferences, lines: Iterable[Partida], pricer: Pricer) -> list[str]:
    if not prefs.materials or any(job.price is not None for job in prefs.actuaciones):
        return []
    used = {line.rate.ref for line in lines if line.rate}
    # A room with a quality of its own has the same material under another code.
    graded = {categoria for plan in pricer.inputs.rooms if plan.room.calidad for categoria in plan.finishes}
    items = {choice.codigo: pricer.book.items[choice.codigo] for choice in prefs.materials}.values()
    missing = [item for item in items if item.rate.ref not in used and item.categoria not in graded]
    return [f"«{item.nombre}» no tiene sitio en esta obra: revísalo." for item in missing]


def _words(sources: Iterable[TextSource]) -> tuple[Words, ...]:
    return tuple(dict.fromkeys(Words(source.matched, source.start, source.end) for source in sources))


def _with_words(lines: Iterable[Partida], prefs: AbstractedPreferences, pricer: Pricer) -> list[Partida]:
    """An item's line has those that chose it; the others, their job's. A whole renovation's are on the job alone."""
    of_job = {
        job.id: _words(job.words) for job in prefs.actuaciones if job.words and (job.price is not None or not job.whole)
    }
    of_item = {
        pricer.book.items[choice.codigo].rate.ref: _words(prefs.sources("materialSelections", choice.codigo))
        for choice in prefs.materials
    }
    if not (of_job or of_item):
        return list(lines)
    said = ((line, (line.rate and of_item.get(line.rate.ref)) or of_job.get(line.actuacion)) for line in lines)
    return [evolve(line, words=words) if words else line for line, words in said]
