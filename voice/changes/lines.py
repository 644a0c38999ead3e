"""Pure: the stored lines that a request names by their own text, where no job is meant."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from interpretation.renovation.brief import Actuacion, Brief, PricedThing, Stance
from interpretation.text.evidence import TextSource
from interpretation.text.phrases import phrase_key
from plano.budget.limits import MAX_CENTS
from plano.budget.lines import SUPPLY
from plano.budget.result import DISCOUNT_KEY, SITE, BudgetResult, Partida
from plano.budget.vocabulary import Origen
from voice.preferences.changes import CLEAR, REMOVE, SET, Change
from voice.preferences.materials import stems
from voice.preferences.shapes import AbstractedPreferences
from voice.quotes.price_moves import UNIT_PRICE
from voice.quotes.recalculation import DISCOUNT, LINES

SHORTEST_WORD = 4
_TAKES_AS_KNOWN = frozenset({"el", "la", "los", "las", "es", "son", "era", "eran", "sera", "seran"})


def line_changes(
    brief: Brief, prefs: AbstractedPreferences, budget: BudgetResult, *, from_firm: bool
) -> Iterator[Change]:
    for source in brief.dropped:
        for line in _named(source, budget.partidas):
            if line.key != DISCOUNT_KEY:
                yield Change(REMOVE, LINES, line.key, source)
            elif from_firm:
                yield Change(CLEAR, DISCOUNT, None, source)
    # A skip or a hand-typed heater is a line that no job brought.
    held = {job.key for job in prefs.actuaciones}
    jobless = [line for line in budget.partidas if line.actuacion == SITE or line.origen is Origen.MANUAL]
    for job in brief.actuaciones:
        if job.stance is Stance.DISCARDED and not (job.key in held or job.places or job.quantity):
            yield from (Change(REMOVE, LINES, line.key, job.source) for line in _named(job.source, jobless))


def price_changes(brief: Brief, budget: BudgetResult) -> Iterator[Change]:
    """A thing that has a line already gets the new price there, and no second line."""
    for thing in brief.priced:
        named = [line for line in _named(thing.source, budget.partidas) if line.key != DISCOUNT_KEY]
        if thing.quantity is None and thing.price.cents <= MAX_CENTS:
            for line in named if not thing.price.lump or [line.cantidad for line in named] == [1] else ():
                yield Change(SET, UNIT_PRICE, {"key": line.key, "precio": thing.price.cents}, thing.source)


def with_referents(brief: Brief, prefs: AbstractedPreferences, budget: BudgetResult) -> Brief:
    """ "Son 7 puertas" corrects the doors that the quote lacquers, and asks for no new ones."""
    jobs, things, known = [], [], []
    held = {job.key for job in prefs.actuaciones}
    for asked in brief.actuaciones:
        if _is_a_correction(asked, brief):
            words = stems_of(asked.source.matched)
            alike = {job.key for job in prefs.actuaciones if words and words <= stems_of(job.label)}
            own = [line for line in _named(asked.source, budget.partidas) if not line.rate]
            if asked.key in held or len(alike) == 1:
                known.append(asked.source)
                asked = asked if asked.key in held else replace(asked, key=alike.pop())
            elif own and asked.price and not (asked.quantity or asked.places):
                things.append(PricedThing(asked.source, asked.price))
                continue
        jobs.append(asked)
    # In "la tarima, a 29" the material is only what the floor is called.
    materials = tuple(taste for taste in brief.materials if all(taste.source.start != each.start for each in known))
    return replace(brief, actuaciones=tuple(jobs), priced=(*brief.priced, *things), materials=materials)


def _is_a_correction(asked: Actuacion, brief: Brief) -> bool:
    """It gives a figure for a thing that it takes as known, with no verb that asks for it."""
    if asked.stance is not Stance.WANTED or asked.manner or not (asked.quantity or asked.price):
        return False
    clause = clause_of(asked.source, brief)
    end = min(asked.source.start, asked.quantity.source.start if asked.quantity else asked.source.start)
    opening = [word for word in phrase_key(clause.matched[: max(end - clause.start, 0)]) if word != "y"]
    return bool(opening) and _TAKES_AS_KNOWN.issuperset(opening)


def clause_of(source: TextSource, brief: Brief) -> TextSource:
    return next((clause for clause in brief.clauses if clause.start <= source.start < clause.end), source)


def stems_of(text: str) -> set[str]:
    return set(stems(word for word in phrase_key(text) if len(word) >= SHORTEST_WORD))


def _named(source: TextSource, lines: Iterable[Partida]) -> list[Partida]:
    """None unless they are all one thing. Without its item a surface would be fitted with nothing, so no supply."""
    words = stems_of(source.matched)
    found = [line for line in lines if words and words <= set(stems(phrase_key(line.label)))]
    found = [line for line in found if not line.key.endswith(f".{SUPPLY}")]
    return found if len({line.label for line in found}) == 1 else []
