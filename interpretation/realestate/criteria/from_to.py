"""A move names the value that it leaves behind: "bájale de 12 a 9" and "cambia de depa a casa" ask for the second."""

from decimal import Decimal

from interpretation.realestate.criteria.bare_figures import WIDEST_MOVE
from interpretation.realestate.criteria.draft import active_figure
from interpretation.realestate.criteria.steps import SCALES, in_the_scale_of
from interpretation.realestate.parse.sizes import AREAS, COUNTS, SAID
from interpretation.realestate.parse.terms import Parse, Term, tags
from plano.api.json_values import Json

_MOVING = tags("raise lower change")
_FIGURES = tags("number amount count area")


def mark_moves(parse: Parse, active: Json) -> None:
    """Joins each move into one term, tagged `goal`. What does not start from the active value is a range."""
    if _MOVING.isdisjoint(parse.tags):
        return
    for origin in parse.wanted(_FIGURES | {"propertyType"}):
        opening = origin if origin.bound and " de " in parse.typed(origin) else origin.before  # "el mínimo de 2"
        is_an_origin = (opening is origin or opening.word == "de") and not (origin.is_joined or origin.is_either)
        if not is_an_origin or not (goal := _goal_of(origin)):
            continue
        if "propertyType" in origin.tags:
            if "propertyType" in goal.tags and origin.entries["propertyType"].value == active.get("propertyType"):
                parse.join(goal, opening, goal.tags - {"desiredAmenities"} | {"goal"})
        elif goal.has(_FIGURES) and (param := _param_left(origin, goal, active)):
            _take_the_figure(parse, goal, param, active)
            parse.join(goal, opening)
    parse.sweep()


def _goal_of(origin: Term) -> Term | None:
    """The new value that follows an old one, if a verb of change leads to both or parts them: "de 5 súbelo a 6"."""
    is_led = any(term.has(_MOVING) for term in origin.preceding(5))
    if origin.high:
        return origin if is_led else None
    link = origin.after.after if origin.after.has(_MOVING) else origin.after if is_led else None
    return link.after if link and link.word == "a" and not link.after.high else None


def _param_left(origin: Term, goal: Term, active: Json) -> str | None:
    """The criterion that holds the first figure, among those that the words allow."""
    if not (origin.quantity and goal.quantity) or ("number" in goal.tags and goal.quantity.unit):
        return None
    said = origin.tags | goal.tags | frozenset().union(*(term.tags for term in origin.preceding(3)))
    budgets = ("budgetMin",) if "at_least" in (origin.bound, *said) else ("budgetMax",)
    params: tuple[str, ...]
    if named := goal.param or origin.param or next((name for name in (*COUNTS, *AREAS) if name in said), None):
        params = (named,)
    elif "area" in said:
        params = tuple(AREAS)
    else:
        params = (*budgets, *COUNTS, *AREAS) if said.isdisjoint(tags("amount price")) else budgets
    for param in params:
        scales = SCALES if param in budgets else (1,)
        if param in active and any(origin.quantity.value * scale == active_figure(active, param) for scale in scales):
            return param
    return None


def _take_the_figure(parse: Parse, goal: Term, param: str, active: Json) -> None:
    quantity = goal.high or goal.quantity
    figure = quantity.value if quantity else Decimal(0)
    if param in COUNTS or param in AREAS:
        goal.param, kind = param, "count" if param in COUNTS else "area"
    else:
        goal.bound, kind = "at_least" if param == "budgetMin" else None, "amount"
        if quantity and quantity.scale == 1:
            figure = in_the_scale_of(active_figure(active, param), figure, WIDEST_MOVE) or figure
    goal.quantity, goal.high, goal.value, goal.rank = quantity, None, figure, goal.rank or SAID
    parse.retag(goal, (goal.tags - _FIGURES) | {kind, "goal"})
