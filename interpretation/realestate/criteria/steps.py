"""A figure against the one that the active search holds: a new one, or a step from it ("súbele 2 mil", "10% menos")."""

from decimal import Decimal

from interpretation.realestate.parse.terms import Mood, Parse, Term, tags

UP, DOWN = 1, -1
SCALES = (1, 1000, 1_000_000)

_NAMES_THE_FIGURE = tags("to in")
_RAISING, _LOWERING = tags("raise dearer"), tags("lower cheaper")


def direction(term: Term) -> int:
    """Which way the words around a figure move it, or 0 where they name the new one: "súbele a 20 mil"."""
    if term.step:
        return term.step
    names_the_figure = term.back(tags("about indefinite"), 1).has(_NAMES_THE_FIGURE) and not _is_a_share(term)
    if term.bound or term.high or names_the_figure or "goal" in term.tags:
        return 0
    after = term.ahead(tags("of"), 1)
    if after.has(tags("more dearer")) or "another" in term.tags or term.before.word.startswith("otr"):
        return UP
    if after.has(tags("fewer cheaper")):
        return DOWN
    if "larger" in after.tags:
        return DOWN if "smaller" in after.tags else UP
    if "drop" in term.before.tags or {"also", "change"} <= term.before.tags:  # "quítale 2 mil", "agrégale un baño"
        return DOWN if "drop" in term.before.tags else UP
    if "drop" in term.back(tags("indefinite"), 1).tags:  # "quítale un 10%"
        return DOWN
    verb = next((each for each in term.preceding(5) if each.has(_RAISING | _LOWERING)), None)
    return 0 if verb is None else UP if verb.has(_RAISING) else DOWN


def _is_a_share(term: Term) -> bool:
    """Whether a figure is a percentage to move by: "auméntalo en un 10%"."""
    return term.quantity is not None and term.quantity.unit == "%" and "to" not in term.before.tags


def stepped(term: Term, figure: Decimal, current: Decimal) -> Decimal:
    """The value after a step. A figure of the current one's size is the new value itself: "súbele, 20 mil"."""
    way = direction(term)
    if term.bound == "at_most" and any("raise" in each.tags for each in term.preceding(3)):  # "sube el tope 2 mil"
        way = UP
    is_plainly_a_step = (term.step or term.after.has(tags("more fewer"))) and (way == UP or figure < current)
    if not current or not way or not (figure * 2 < current or is_plainly_a_step):
        return figure
    return current + way * figure


def in_the_scale_of(current: Decimal, figure: Decimal, spread: int = 2) -> Decimal | None:
    """A figure in the thousands or millions that bring it within `spread` times of the current one, if any do."""
    scaled = (figure * scale for scale in SCALES)
    return next((each for each in scaled if each and current / spread <= each <= current * spread), None)


def as_a_step_from(current: Decimal, figure: Decimal) -> Decimal | None:
    """A figure in the thousands or millions that make it a likely step: "súbele 300", on a budget of millions."""
    scaled = (figure * scale for scale in SCALES)
    return next((each for each in scaled if current / 200 <= each < current / 2), None)


def way_of_the_budget(parse: Parse) -> int:
    """Which way a text with no figure asks the budget to go: "más barato", "súbele"."""
    cues = [term for term in parse.having(_RAISING | _LOWERING) if term.mood is Mood.WANTED]
    return 0 if not cues else UP if cues[-1].has(_RAISING) else DOWN
