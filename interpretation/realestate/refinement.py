"""What only makes sense against an active search: withdrawals, bare figures and "más barato"."""

from decimal import Decimal

from interpretation.contract.json_values import Json
from interpretation.contract.params import LOCATION_PARAMS
from interpretation.realestate.counts import state_count
from interpretation.realestate.draft import Draft, active_figure
from interpretation.realestate.parse.sizes import AREAS, COUNTS
from interpretation.realestate.parse.terms import Mood, Parse, Term, tags
from interpretation.text.folding import fold

MOST_ROOMS = 8

_PARAMS_NAMED = {
    **{name: (name,) for name in (*COUNTS, *AREAS)},
    "bathrooms": ("bathrooms", "halfBathrooms"),
    "price": ("budgetMin", "budgetMax", "budgetCurrency", "budgetPeriodicity"),
    "size": AREAS,
    "zone": ("locationQuery",),
    "deal": ("operationType",),
    "sort": ("propertyType",),
    "extras": ("desiredAmenities",),
    "pet_friendly": ("petFriendlyRequired",),
    "pet": ("petFriendlyRequired", "hasPets"),
    "area": AREAS,
    "amount": ("budgetMax",),
}
_WITHDRAWABLE = tags("criterion desiredAmenities located propertyType unsupported")
_CHANGES = tags("change raise lower more fewer")
_STATED_BY_VALUE = ("propertyType", "operationType", "serviceType", "investmentType")


def adopt_stray_withdrawals(parse: Parse, active: Json) -> None:
    """A withdrawal that governs nothing is about what the text points at: "lo de los baños equis, quítalo"."""
    cues = parse.having(tags("drop indifferent not"))
    if not cues or any(term.governor and term.has(_WITHDRAWABLE) for term in parse.terms):
        return
    for term in parse.wanted(_WITHDRAWABLE):
        entry = term.entries.get("desiredAmenities")
        is_active = entry.value in active.get("desiredAmenities", ()) if entry else "criterion" in term.tags
        is_named = term.before.has(tags("definite of")) and parse.tags.isdisjoint(tags("amount number cheaper change"))
        if is_active and is_named and (entry or "not" not in cues[0].tags):
            term.mood, term.governor = Mood.DROPPED, cues[0]


def read_withdrawals(draft: Draft, parse: Parse, active: Json) -> None:
    for term in parse.terms:
        if term.governor is None or term.mood not in (Mood.REFUSED, Mood.DROPPED) or term in draft.read:
            continue
        entry = term.entries.get("desiredAmenities")
        if entry and entry.value in active.get("desiredAmenities", ()):
            draft.removed[entry.value] = draft.cite(entry.rule, term.governor, term)
            continue
        for param in _withdrawn(term, active):
            if param in active or (param == "locationQuery" and not active.keys().isdisjoint(LOCATION_PARAMS)):
                draft.cleared[param] = draft.cite("withdrawal", term.governor, term)


def _withdrawn(term: Term, active: Json) -> tuple[str, ...]:
    if "located" in term.tags:
        return ("locationQuery",) if fold(term.value) == fold(active.get("locationQuery", "")) else ()
    for param in _STATED_BY_VALUE:
        if param in term.entries and term.entries[param].value == active.get(param) and "area" not in term.tags:
            return (param,)
    if "price" in term.tags and (bound := _bound_named(term)):
        return (bound,)
    if term.param:
        return _PARAMS_NAMED[term.param]
    return next((params for name, params in _PARAMS_NAMED.items() if name in term.tags), ())


def _bound_named(price: Term) -> str | None:
    """The one end of the budget that is meant, as in "el precio mínimo"."""
    around = price.tags | price.after.tags | price.back(tags("of"), 1).tags
    return "budgetMin" if "at_least" in around else "budgetMax" if "at_most" in around else None


def read_bare_figures(draft: Draft, parse: Parse, active: Json) -> None:
    """A figure said alone ("mejor de 3", "súbele a 20") belongs to the criterion that it is closest to."""
    for term in parse.wanted(tags("number")):
        quantity = term.quantity
        if quantity is None or quantity.unit or term.after.has(tags("unknown quality pet unsupported otherTopic")):
            continue
        term.value = quantity.value
        budget = _as_budget(quantity.value, active)
        is_about_money = any(each.has(tags("price pay")) for each in term.preceding(5)) or term.bound == "at_most"
        counted = _counted(parse, active)
        if quantity.value <= MOST_ROOMS and not (budget and (is_about_money or not counted or quantity.value % 1)):
            if term.bound not in ("at_most", "under") and (counted or "bedrooms") not in draft.values:
                state_count(draft, counted or "bedrooms", term, active)
        elif budget and "budgetMax" not in draft.values:
            is_a_floor = term.high or term.bound in ("at_least", "over")
            draft.state("budgetMin" if is_a_floor else "budgetMax", budget, "elided_multiplier", term)
            if term.high:
                draft.state("budgetMax", budget / quantity.value * term.high.value, "elided_multiplier", term)
        return


def _as_budget(figure: Decimal, active: Json) -> Decimal | None:
    budget = active_figure(active, "budgetMax")
    if not budget:
        return None
    return next((figure * scale for scale in (1, 1000, 1_000_000) if budget / 2 <= figure * scale <= budget * 2), None)


def _counted(parse: Parse, active: Json) -> str | None:
    """The count that the text names elsewhere, or else the first that the search has."""
    named = [term.param for term in parse.having(frozenset({*COUNTS, "count"})) if term.param]
    return next(iter(named), None) or next(
        (name for name in ("bedrooms", "bathrooms", "parkingSpots") if name in active), None
    )


def read_open_changes(draft: Draft, parse: Parse, active: Json) -> None:
    """A change with no figure ("más barato", "cambia la zona") is asked for, never invented."""
    for term in parse.wanted(tags("cheaper larger criterion")):
        param = None
        if "cheaper" in term.tags:
            param = "budgetMax"
        elif "larger" in term.tags and not any(name in draft.values for name in (*AREAS, "bedrooms")):
            param = "landArea" if active.get("propertyType") == "land" else "constructionArea"
        elif term not in draft.read and any(
            each.has(_CHANGES) or each.word in ("otra", "otro") for each in term.preceding(3)
        ):
            param = "budgetMax" if "price" in term.tags else next(iter(_withdrawn(term, {})), None)
        if param:
            draft.read.add(term)
            is_given = (
                param in draft.values
                or param in draft.cleared
                or (param == "budgetMax" and "budgetMin" in draft.values)
            )
            draft.missing += [] if is_given else [param]
