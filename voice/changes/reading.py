"""Pure: a request in plain Spanish, read against a quote as it stands, becomes proposed changes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from interpretation.renovation.brief import Brief
from interpretation.text.evidence import TextSource
from plano.budget.result import BudgetResult
from voice.changes.lines import line_changes, price_changes, with_referents
from voice.changes.price_moves import price_move_changes
from voice.preferences.briefs import before_tax
from voice.preferences.changes import Change
from voice.preferences.follow_ups import follow_up_changes, read_follow_up
from voice.preferences.shapes import AbstractedPreferences, Setting


@dataclass(frozen=True, slots=True)
class Understood:
    changes: tuple[Change, ...]
    not_understood: tuple[TextSource, ...]


def read_request(
    text: str, prefs: AbstractedPreferences, budget: BudgetResult, setting: Setting, *, from_firm: bool
) -> Understood:
    """What moves prices goes last, so that "déjalo en 6.500" holds whatever else is ticked."""
    brief = before_tax(read_follow_up(text, prefs, setting, from_firm=from_firm), budget.impuesto.tipo)
    brief = with_referents(brief, prefs, budget) if from_firm else brief
    of_lines = [*line_changes(brief, prefs, budget, from_firm=from_firm), *price_changes(brief, budget)]
    # In "sube la pintura un 10 %" no painting is asked for.
    spent = {change.source for change in of_lines} | {each.job.source for each in brief.price_moves if each.job}
    rest = replace(
        brief,
        actuaciones=tuple(job for job in brief.actuaciones if job.source not in spent),
        priced=tuple(thing for thing in brief.priced if thing.source not in spent),
        materials=tuple(taste for taste in brief.materials if not any(taste.source.overlaps(s) for s in spent if s)),
    )
    changes = [*follow_up_changes(rest, prefs, setting), *of_lines, *price_move_changes(brief, prefs, budget, setting)]
    heard = [change.source for change in changes if change.source]
    heard += _details_of(brief, heard)
    unheard = (clause for clause in brief.clauses if not any(map(clause.overlaps, heard)))
    return Understood(tuple(changes), tuple(unheard))


def _details_of(brief: Brief, heard: Sequence[TextSource]) -> Iterator[TextSource]:
    """A pause may part a job from its room or its figures: "añade el baño, de 4 metros"."""
    answered = [clause for clause in brief.clauses if any(map(clause.overlaps, heard))]
    for asked in brief.actuaciones:
        if any(map(asked.source.overlaps, answered)):
            rooms = [room for room in brief.rooms if room.place in asked.places]
            figures = (asked.quantity, asked.length, asked.size, asked.price, *(room.m2 for room in rooms))
            yield from (*(room.source for room in rooms), *(figure.source for figure in figures if figure))
    for thing in brief.priced:
        yield from (thing.price.source, thing.quantity.source if thing.quantity else thing.source)
