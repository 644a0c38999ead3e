"""Pure: a request in plain Spanish is a later brief. Read against a quote as it stands, it becomes proposed changes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from interpretation.renovation.brief import Actuacion, Brief, Place, Stance
from interpretation.text.evidence import TextSource
from interpretation.text.phrases import phrase_key
from plano.budget.lines import SUPPLY
from plano.budget.result import DISCOUNT_KEY, SITE, BudgetResult, Partida
from voice.changes.clauses import Clause, Request
from voice.changes.discounts import discount_changes
from voice.changes.jobs import job_changes
from voice.changes.rooms import measure_changes, renovation_changes
from voice.changes.tastes import named_materials, taste_changes
from voice.changes.words import WORDS
from voice.preferences.briefs import read
from voice.preferences.changes import JOBS, REMOVE, ROOMS, Change, amended
from voice.preferences.choices import layer_of
from voice.preferences.layout import HOME, rooms_at
from voice.preferences.materials import materials_of, stems
from voice.preferences.shapes import AbstractedPreferences, MaterialChoice, Setting
from voice.quotes.recalculation import LINES

Prefs = AbstractedPreferences


@dataclass(frozen=True, slots=True)
class Reading:
    changes: tuple[Change, ...]
    not_understood: tuple[TextSource, ...]


def read_request(text: str, prefs: Prefs, budget: BudgetResult, setting: Setting, *, from_firm: bool) -> Reading:
    request, brief = Request(text), read(text, setting)
    removals = [change for clause in request.clauses for change in _removals(clause, brief, prefs, budget.partidas)]
    # In "descuéntale 500 euros", "un 5 % de descuento en la isla" or "no quites la isla", nothing is asked for.
    spent = [clause.source for clause in request.clauses if clause.says("discount") or clause.keeps]
    spent += [change.source for change in removals if change.source]
    changes = [
        change
        for change in _merged(brief, request, prefs, spent, setting)
        if not _prices_a_line(change, request, budget)
    ]
    changes += [*removals, *(discount_changes(request, budget.discount_percent) if from_firm else ())]
    # Rooms go first, so that what is asked for in a new one has somewhere to go.
    changes.sort(key=lambda change: (change.param != ROOMS, change.source.start if change.source else 0))
    heard = [change.source for change in changes if change.source]
    heard += _details_of(brief, request, heard)
    unheard = (clause for clause in request.clauses if clause.asks and not any(map(clause.overlaps, heard)))
    return Reading(tuple(changes), tuple(clause.source for clause in unheard))


def _merged(
    brief: Brief, request: Request, prefs: Prefs, spent: Sequence[TextSource], setting: Setting
) -> list[Change]:
    """Each part of the brief is read against what the earlier parts have left."""
    taken: list[Change] = []

    def take(changes: Iterable[Change]) -> None:
        nonlocal prefs
        new = [change for change in changes if not (change.source and any(_within(change.source, s) for s in spent))]
        prefs = amended(prefs, new, setting)
        taken.extend(new)

    places = {asked: _renovated(asked, setting) for asked in brief.actuaciones}
    for asked in brief.actuaciones:
        for place in places[asked]:
            take(renovation_changes(asked, place, brief, request, prefs))
    measured = {place for asked in brief.actuaciones for place in places[asked] if _added(asked, taken)}
    take(measure_changes(brief, measured, request, prefs))
    for asked in (asked for asked in brief.actuaciones if not places[asked]):
        if not _comes_with_a_material(asked, brief, prefs, setting):
            take(job_changes(asked, brief, request.clause_at(asked.source), prefs, setting))
    take(taste_changes(brief, prefs, setting))
    return taken


def _within(inner: TextSource, outer: TextSource) -> bool:
    return outer.start <= inner.start < outer.end


def _renovated(asked: Actuacion, setting: Setting) -> Sequence[Place]:
    """The rooms whose whole renovation is asked for or ruled out."""
    recipe = setting.book.recipes.get(asked.key)
    if not (recipe and recipe.whole) or HOME in recipe.rooms or asked.stance is Stance.DOUBTED:
        return ()
    named = [place for place in asked.places if place.tipo is not HOME]
    return named or [Place(tipo) for tipo in recipe.rooms if len(recipe.rooms) == 1]


def _added(asked: Actuacion, changes: Iterable[Change]) -> bool:
    return any(change.source == asked.source and "tipo" in change.value for change in changes)


def _comes_with_a_material(asked: Actuacion, brief: Brief, prefs: Prefs, setting: Setting) -> bool:
    """ "Suelo laminado" is one thing to tick: the material brings its job where the quote lacks it."""
    lacks_room = asked.places and not rooms_at(prefs, asked.places)
    if asked.stance is not Stance.WANTED or asked.quantity or asked.supplied or asked.part or lacks_room:
        return False
    materials = materials_of(setting.lexicon, setting.book)
    wanted = (taste for taste in named_materials(brief, setting.book) if taste.stance is Stance.WANTED)
    for taste in (taste for taste in wanted if taste.places == asked.places):
        surface, item = materials.find(taste.surface, taste.value, prefs.calidad_global)
        layer = surface and item and layer_of(MaterialChoice(surface, item.codigo), setting)
        if layer and layer.key == asked.key:
            return True
    return False


def _details_of(brief: Brief, request: Request, heard: Sequence[TextSource]) -> Iterator[TextSource]:
    """A pause may part a job from its room or its figures: "añade el baño, de 4 metros"."""
    for asked in brief.actuaciones:
        if any(map(request.clause_at(asked.source).overlaps, heard)):
            rooms = [room for room in brief.rooms if room.place in asked.places]
            figures = (asked.quantity, asked.length, asked.size, *(room.m2 for room in rooms))
            yield from (*(room.source for room in rooms), *(stated.source for stated in figures if stated))


def _prices_a_line(change: Change, request: Request, budget: BudgetResult) -> bool:
    """ "Sube la isla a 4.000 euros" is no target for the whole job, and asks for no island."""
    idle = change.param == JOBS and change.op != REMOVE and change.value.keys() == {"id"}
    if not (change.source and (idle or change.param == "presupuestoTarget")):
        return False
    clause = request.clause_at(change.source)
    if idle:
        return any(map(clause.overlaps, request.figures))
    named = set(stems(clause.content))
    return any(named.intersection(stems(phrase_key(line.label)[:1])) for line in budget.partidas)


def _removals(clause: Clause, brief: Brief, prefs: Prefs, lines: Iterable[Partida]) -> list[Change]:
    """The lines that are named by their own text, if they are all one thing and no job or room is meant."""
    named = set(stems(word for word in clause.content if word not in WORDS["removers"]))
    sources = [*(room.source for room in brief.rooms), *(taste.source for taste in brief.materials)]
    if not (named and clause.takes_out) or any(map(clause.overlaps, sources)):
        return []
    found = [line for line in lines if named <= set(stems(phrase_key(line.label))) and line.key != DISCOUNT_KEY]
    if keys := {
        each.key for each in brief.actuaciones if each.stance is Stance.DISCARDED and clause.overlaps(each.source)
    }:
        held = any(job.key in keys for job in prefs.actuaciones)
        found = [line for line in found if line.actuacion in ("", SITE) and not held]
    # Without its item, a surface would be fitted with nothing.
    found = [line for line in found if not line.key.endswith(f".{SUPPLY}")]
    one_thing = len({line.label for line in found}) == 1
    return [Change(REMOVE, LINES, line.key, clause.source) for line in found if one_thing]
