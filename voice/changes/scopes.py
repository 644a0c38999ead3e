"""Pure: which of a quote's lines a move of prices is said of: a job's, a chapter's, a room's, or all of them."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from interpretation.renovation.brief import Actuacion, Brief, PriceMove
from interpretation.text.evidence import TextSource
from interpretation.text.phrases import phrase_key
from plano.budget.recipes import cookbook
from plano.budget.result import BudgetResult, Partida
from plano.budget.rooms import Room, job_name
from plano.budget.vocabulary import Capitulo
from voice.changes.lines import clause_of, stems_of
from voice.preferences.layout import HOME, rooms_at
from voice.preferences.materials import stems
from voice.preferences.shapes import AbstractedPreferences, Setting

_TRADES = {stem: each for each in Capitulo if each is not Capitulo.VARIOS for stem in stems([each.value])}
_SHARES = frozenset(stems(["mano", "material", "materiales"]))
"""A line's materials and its labour have no prices apart."""
_OPENS_A_REASON = frozenset({"por", "porque", "que", "para"})


class Scope(NamedTuple):
    keys: list[str] | None
    """None means every line."""
    name: str = ""


def scope_of(
    said: PriceMove, brief: Brief, prefs: AbstractedPreferences, budget: BudgetResult, setting: Setting
) -> Scope:
    others = [job for job in brief.actuaciones if job is not said.job]
    clause = clause_of(said.source, brief)
    words = _subject(said, clause) - {word for job in others for word in stems_of(job.source.matched)}
    lines, chapter = _of_a_chapter(stems_of(said.job.source.matched) if said.job else words, budget.partidas)
    if said.job:
        own = [line for line in budget.partidas if line.actuacion.partition("-")[0] == said.job.key]
        if own or not chapter:
            lines, chapter = own or _steps(said.job, budget, setting), ""
    if not chapter and (words & _SHARES or (said.partial and not said.job)):
        return Scope([])
    places = [
        room.place
        for room in brief.rooms
        if room.place.tipo is not HOME
        and stems_of(room.source.matched) & words
        and not any(room.place in job.places for job in others)
    ]
    ids = rooms_at(prefs, places) if places else ()
    rooms: Sequence[Room] = [room for room in prefs.measured_rooms if room.id in ids]
    if places and not (rooms and len(rooms) == len(prefs.rooms)):
        names = {room.name for room in rooms}
        keys = [line.key for line in lines if line.estancia in names]
        return Scope(keys, ", ".join(filter(None, [chapter, job_name(rooms) if rooms else ""])))
    return Scope([line.key for line in lines] if said.job or chapter else None, chapter)


def _subject(said: PriceMove, clause: TextSource) -> set[str]:
    """The words around the figure, short of any reason: "un 5 % más por lo que han subido los materiales"."""
    before = clause.matched[: max(said.source.start - clause.start, 0)]
    after = clause.matched[said.source.end - clause.start :]
    return set(stems([*phrase_key(before), *takewhile(lambda word: word not in _OPENS_A_REASON, phrase_key(after))]))


def _of_a_chapter(words: set[str], lines: Sequence[Partida]) -> tuple[Sequence[Partida], str]:
    """Those of the chapters that are named, the firm's own before a trade's. With no name, all."""
    titles = dict.fromkeys(each.label for line in lines if line.apartado for each in line.apartado.path)
    if own := [title for title in titles if stems_of(title) and stems_of(title) <= words]:
        within = [line for line in lines if line.apartado and any(each.label in own for each in line.apartado.path)]
        return within, ", ".join(own)
    if trades := [capitulo for stem, capitulo in _TRADES.items() if stem in words]:
        within = [line for line in lines if line.capitulo in trades and not line.apartado]
        return within, ", ".join(capitulo.label for capitulo in trades)
    return lines, ""


def _steps(job: Actuacion, budget: BudgetResult, setting: Setting) -> list[Partida]:
    """The lines of a job that is only a step of a whole renovation."""
    recipe = setting.book.recipes.get(job.key)
    if recipe is None or recipe.whole:
        return []
    works = {leaf.work for leaf in cookbook(setting.book).leaves(job.key) if leaf.main}
    return [line for line in budget.partidas if line.work in works]
