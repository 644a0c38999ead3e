"""Bedrooms, bathrooms and parking places: as one figure, or added up where a listing walks through its floors."""

from decimal import Decimal

from interpretation.realestate.criteria import steps
from interpretation.realestate.criteria.draft import UNSUPPORTED, Draft, active_figure
from interpretation.realestate.criteria.listing_rooms import RoomCount, count_rooms
from interpretation.realestate.parse.alternatives import choose
from interpretation.realestate.parse.sizes import COUNTS, IMPLIED, SAID
from interpretation.realestate.parse.terms import Parse, Term, tags
from plano.api.json_values import Json


def read_counts(draft: Draft, parse: Parse, active: Json) -> None:
    counts = parse.wanted(tags("count"))
    counted = COUNTS if parse.is_listing else {"bathrooms", *(term.param for term in counts)}
    for param in filter(counted.__contains__, COUNTS):
        mentions = [term for term in counts if term.param == param]
        if active and len(mentions) == 1 and not parse.is_listing:
            mentions = [] if _leaves_the_count_alone(draft, mentions[0], active) else mentions
        if param == "bathrooms" and not parse.is_listing and _read_a_bathroom_each(draft, parse, active):
            continue
        if added := count_rooms(parse, param):
            _state_room_count(draft, param, added, mentions)
        elif mentions and (terms := minimums(draft, [term for term in mentions if term.value >= 1 or not term.value])):
            draft.read.update(terms)
            terms = [term for term in terms if not steps.direction(term)] or terms  # "agrega un baño, mínimo 2"
            chosen = choose(terms, lambda term: term.value, active.get(param))
            state_count(draft, param, min(chosen, key=lambda term: term.value), active)


def _leaves_the_count_alone(draft: Draft, term: Term, active: Json) -> bool:
    """Whether a term describes one of the rooms sought without recounting them: "cochera techada"."""
    held = active_figure(active, term.param or "")
    if term.rank == IMPLIED and "desiredAmenities" in term.tags:
        return True
    if term.rank == IMPLIED and held > 1 and term.param:
        draft.state(term.param, int(held), "as_sought", term)
        return True
    where = term.ahead(tags("in definite"), 2)
    if term.value < held and ("floor" in where.tags or where.word in ("abajo", "arriba")):
        draft.leave(UNSUPPORTED, term, where)
        return True
    return False


def _read_a_bathroom_each(draft: Draft, parse: Parse, active: Json) -> bool:
    """States as many bathrooms as bedrooms for "cada una con su baño" and "3 recámaras con baño propio"."""
    for bathroom in parse.wanted(tags("bathrooms")):
        clause = list(bathroom.preceding(6))
        is_own = bathroom.word in ("bano propio", "bano privado") or bathroom.before.word in ("su", "propio")
        is_of_several = any(term.param == "bedrooms" and term.value > 1 for term in clause)
        if bathroom.rank == SAID or any("main" in term.tags for term in clause):
            continue
        if any("each" in term.tags for term in clause) or (is_own and is_of_several):
            said = [term for term in parse.wanted(tags("count")) if term.param == "bedrooms"][-1:]
            if bedrooms := int(said[0].value if said else active_figure(active, "bedrooms")):
                draft.state("bathrooms", bedrooms, "one_each", *said, bathroom)
                return True
    return False


def _state_room_count(draft: Draft, param: str, added: RoomCount, mentions: list[Term]) -> None:
    if added.terms:
        draft.read.update(mentions)
        _state(draft, param, added.rooms, *added.terms)
    else:
        for mention in mentions:
            draft.leave(UNSUPPORTED, mention)


def state_count(draft: Draft, param: str, term: Term, active: Json) -> None:
    """The count as said, or the active one after a step: "una recámara más"."""
    step = steps.direction(term)
    is_a_step = step and (term.value == 1 or term.after.has(tags("more fewer")) or "another" in term.tags)
    # Every home has a bathroom and a bedroom, so one more is two even where the search counts none.
    held = active_figure(active, param) or Decimal(step == steps.UP and param in ("bathrooms", "bedrooms"))
    value = max(held + step * term.value, Decimal(0)) if active and is_a_step else term.value
    draft.leave_the_upper_end(term)
    _state(draft, param, value, term)


def _state(draft: Draft, param: str, value: Decimal, *terms: Term) -> None:
    if param == "bathrooms" and value % 1 and "halfBathrooms" not in draft.values:
        draft.state("halfBathrooms", 1, rule_of(terms[-1]), *terms)
    draft.state(param, int(value), rule_of(terms[-1]), *terms)


def minimums(draft: Draft, terms: list[Term]) -> list[Term]:
    """The surest of some counts or areas. Upper bounds ("máximo 2 recámaras") have no param, and are reported."""
    kept = []
    for term in terms:
        if term.bound in ("at_most", "under") and not term.high:
            draft.leave(UNSUPPORTED, term)
        else:
            kept.append(term)
    if len(kept) < 2:
        return kept
    best = max(term.rank for term in kept)
    draft.read.update(term for term in kept if "count" in term.tags)
    return [term for term in kept if term.rank == best]


def rule_of(term: Term) -> str:
    entry = term.entries.get("criterion")
    return entry.rule if entry else "size"
