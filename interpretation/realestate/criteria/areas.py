"""Built area and land area."""

from interpretation.realestate.criteria.counts import minimums, rule_of
from interpretation.realestate.criteria.draft import Draft, active_figure
from interpretation.realestate.criteria.steps import direction, stepped
from interpretation.realestate.criteria.type_and_operation import Head
from interpretation.realestate.parse.alternatives import choose
from interpretation.realestate.parse.terms import Parse, Term, tags
from plano.api.json_values import Json

HECTARE = 10_000


def read_areas(draft: Draft, parse: Parse, head: Head | None, active: Json) -> None:
    terms = parse.wanted(tags("area"))
    if not terms:
        return
    if (
        head is None
        and not active
        and (fields := [term for term in terms if term.quantity and term.quantity.factor == HECTARE])
    ):
        draft.state("entityType", "property", "hectares", fields[0])
        draft.state("propertyType", "land", "hectares", fields[0])
    stated = draft.values.get("propertyType")
    sort = stated.value if stated else None if head and len(head.terms) > 1 else active.get("propertyType")
    for term in terms:
        term.param = term.param or _area_changed(term, parse, active) or _area_param(term, sort)
    for param in ("constructionArea", "landArea"):
        if sizes := minimums(draft, [term for term in terms if term.param == param]):
            term = choose(sizes, lambda term: term.value, active.get(param))[0]
            draft.state(param, stepped(term, term.value, active_figure(active, param)), rule_of(term), term)
            draft.leave_the_upper_end(term)
    open_params = [param for param in ("constructionArea", "landArea") if param not in draft.values]
    for term in minimums(draft, [term for term in terms if term.param is None])[:1]:
        draft.leave_the_upper_end(term)
        if len(open_params) > 1:
            draft.doubt([(param, term.value) for param in open_params], term)
        elif open_params and term.value not in draft.plain_values().values():
            draft.state(open_params[0], term.value, rule_of(term), term)


def _area_changed(term: Term, parse: Parse, active: Json) -> str | None:
    """The one area that the search has, where the words move or restate it: "20 metros más", "que sean 200 metros"."""
    held = [param for param in ("constructionArea", "landArea") if param in active]
    is_moved = direction(term) or not parse.tags.isdisjoint(tags("raise lower larger enough correction wishes"))
    return held[0] if is_moved and len(held) == 1 else None


def _area_param(term: Term, sort: str | None) -> str | None:
    """The area that bare square metres measure in this type of property. None for a house, where it may be either."""
    quantity = term.quantity
    is_a_plot = quantity and (quantity.factor == HECTARE or (quantity.sides and sort in (None, "house")))
    if sort == "land" or is_a_plot:
        return "landArea"
    return None if sort == "house" else "constructionArea"
