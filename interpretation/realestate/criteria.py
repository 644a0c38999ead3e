"""What a text asks of the thing that it seeks or offers: place, rooms, size, amenities and pets."""

from decimal import Decimal

from interpretation.contract.json_values import Json
from interpretation.realestate.choices import choose
from interpretation.realestate.draft import UNSUPPORTED, Draft
from interpretation.realestate.heads import Head
from interpretation.realestate.parse.places import GUESSED
from interpretation.realestate.parse.sizes import COUNTS
from interpretation.realestate.parse.terms import Mood, Parse, Term, tags
from interpretation.text.quantities import BY

HECTARE = 10_000

_LOCATED, _COUNT, _AREA, _AMENITY = map(tags, ("located", "count", "area", "desiredAmenities"))
_PETS = tags("pet pet_friendly")
_UPPER_BOUNDS = ("at_most", "under")


def read_place(draft: Draft, parse: Parse, active: Json) -> None:
    terms = parse.wanted(_LOCATED)
    if not draft.values and not draft.ambiguities:
        terms = [term for term in terms if term.rank > GUESSED]
    if not terms:
        return
    best = max(term.rank for term in terms)
    first = next(term for term in terms if term.rank == best)
    rivals = [term for term in terms if term.start >= first.start]
    chosen = choose(rivals, lambda term: term.value, active.get("locationQuery"))
    if len(chosen) > 1:
        draft.doubt([("locationQuery", term.value) for term in chosen], *chosen)
    else:
        entry = chosen[0].entries.get("place")
        draft.state("locationQuery", chosen[0].value, entry.rule if entry else "place", chosen[0])


def read_counts(draft: Draft, parse: Parse, active: Json) -> None:
    counts = parse.wanted(_COUNT)
    for param in COUNTS if counts else ():
        if terms := _minimums(draft, [term for term in counts if term.param == param]):
            whole = [term for term in terms if term.value >= 1] or terms
            term = min(choose(whole, lambda term: term.value, active.get(param)), key=lambda term: term.value)
            draft.read.update(terms)
            state_count(draft, param, term, active)
            for half in terms:
                if param == "bathrooms" and half.value < 1 and half.value and "halfBathrooms" not in draft.values:
                    state_count(draft, param, half, active)


def state_count(draft: Draft, param: str, term: Term, active: Json) -> None:
    value = term.value
    if active and (step := _step(term)):
        value = max(Decimal(int(active.get(param, 0))) + step * value, Decimal(0))
    if param == "bathrooms" and value % 1 and "halfBathrooms" not in draft.values:
        draft.state("halfBathrooms", 1, _rule(term), term)
    if value >= 1 or value == 0:
        draft.state(param, int(value), _rule(term), term)


def _step(term: Term) -> int:
    """ "Una recámara más" adds to the active count, and "una menos" takes away."""
    return 1 if "another" in term.tags or "more" in term.after.tags else -1 if "fewer" in term.after.tags else 0


def read_areas(draft: Draft, parse: Parse, head: Head | None, active: Json) -> None:
    terms = parse.wanted(_AREA)
    if not terms:
        return
    stated = draft.values.get("propertyType")
    sort = stated.value if stated else None if head and len(head.terms) > 1 else active.get("propertyType")
    for term in terms:
        term.param = term.param or _area_param(term, sort)
    for param in ("constructionArea", "landArea"):
        if minimums := _minimums(draft, [term for term in terms if term.param == param]):
            term = choose(minimums, lambda term: term.value, active.get(param))[0]
            draft.state(param, term.value, _rule(term), term)
    open_params = [param for param in ("constructionArea", "landArea") if param not in draft.values]
    for term in _minimums(draft, [term for term in terms if term.param is None])[:1]:
        if len(open_params) > 1:
            draft.doubt([(param, term.value) for param in open_params], term)
        elif open_params and term.value not in draft.plain_values().values():
            draft.state(open_params[0], term.value, _rule(term), term)


def _area_param(term: Term, sort: str | None) -> str | None:
    """What bare square metres measure. For a house they could be either area."""
    quantity = term.quantity
    is_a_plot = quantity is not None and (
        quantity.factor == HECTARE or (quantity.link == BY and sort in (None, "house"))
    )
    if sort == "land" or is_a_plot:
        return "landArea"
    return None if sort == "house" else "constructionArea"


def _minimums(draft: Draft, terms: list[Term]) -> list[Term]:
    """Counts and areas are minimums, so the contract has no place for "máximo 2 recámaras"."""
    if not terms:
        return terms
    for term in terms:
        if term.bound in _UPPER_BOUNDS and not term.high:
            draft.leave(UNSUPPORTED, term)
    kept = [term for term in terms if term not in draft.read]
    best = max((term.rank for term in kept), default=0)
    draft.read.update(term for term in kept if term.rank < best and "count" in term.tags)
    return [term for term in kept if term.rank == best or term.value < 1]


def _rule(term: Term) -> str:
    entry = term.entries.get("criterion")
    return entry.rule if entry else "size"


def read_amenities(draft: Draft, parse: Parse, head: Head | None, is_offer: bool, active: Json) -> None:
    found = {}
    for term in parse.wanted(_AMENITY):
        if _is_an_amenity(term, head):
            found[term] = term.entries["desiredAmenities"].value
    for covered in parse.wanted(tags("covered")):
        if any(term.param == "parkingSpots" for term in covered.preceding(4)):
            found[covered] = "covered_parking"
    if is_offer:
        for term in found:
            draft.leave(UNSUPPORTED, term)
    elif found:
        amenities = dict.fromkeys([*active.get("desiredAmenities", ()), *found.values()])
        rules = dict.fromkeys((term.entries.get("desiredAmenities") or term.entries["modifier"]).rule for term in found)
        draft.state("desiredAmenities", list(amenities), "; ".join(rules), *found)


def _is_an_amenity(term: Term, head: Head | None) -> bool:
    if "quality" in term.tags and term.before.has(tags("propertyType desiredAmenities count feature quality")):
        return False  # the adjective of "oficina privada"
    if "propertyType" not in term.tags or head is None:
        return True
    sorts = {each.entries[head.kind].value for each in head.terms}
    if term in head.terms or "for" in term.back(tags("indefinite or"), 2).tags:
        return False
    if term.entries["desiredAmenities"].value == "study":
        return not sorts.isdisjoint({"house", "apartment"})
    return term.entries["propertyType"].value not in sorts


def read_pets(draft: Draft, parse: Parse) -> None:
    for term in parse.having(_PETS):
        rule = term.entries["pets"].rule
        around = [*term.preceding(5), *term.following(2)]
        is_admitted = "pet_friendly" in term.tags or any("admits" in each.tags for each in around)
        is_owned = any(each.has(tags("have possessive self")) for each in term.preceding(4))
        nearest = next((each for each in term.preceding(5) if each.has(tags("admits have"))), None)
        if nearest and "have" in nearest.tags and "pet" in term.tags:
            is_admitted = False
        if term.mood is Mood.WANTED or (term.mood is Mood.ASIDE and not is_admitted):
            if is_admitted:
                draft.state("petFriendlyRequired", True, rule, term)
            if not is_admitted or (is_owned and "pet" in term.tags):
                draft.state("hasPets", True, rule, term)
        elif term.governor and not is_admitted and (term.mood is Mood.REFUSED or is_owned):
            draft.state("hasPets", False, rule, term.governor, term)
