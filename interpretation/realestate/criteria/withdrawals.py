"""Criteria that a text takes out of the active search: "ya sin alberca", "el precio no importa"."""

from interpretation.contract.params import DOMAIN_PARAMS, LOCATION_PARAMS
from interpretation.realestate.criteria.bare_figures import area_of
from interpretation.realestate.criteria.draft import Draft, active_figure
from interpretation.realestate.parse.nouns import NOUNS, is_pointed_at
from interpretation.realestate.parse.places import KNOWN
from interpretation.realestate.parse.sizes import AREAS, COUNTS, SAID
from interpretation.realestate.parse.terms import BREAKS, Mood, Parse, Term, tags
from interpretation.text.folding import fold
from plano.api.json_values import Json

LONGEST_EXCEPTION = 8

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
_NO_SHORT_NAME = _WITHDRAWABLE - {"unsupported"} | tags("connector light count area amount number pets")
_AFTER_A_SHORT_NAME = BREAKS | tags("and light not drop indifferent")
_STATED_BY_VALUE = ("propertyType", "operationType", "serviceType", "investmentType")


def names_a_new_value(parse: Parse, active: Json) -> bool:
    """Whether a request for results names a value that the search lacks: "a ver qué sale en Zapopan"."""
    for term in parse.wanted(tags("located amount count area propertyType operationType")):
        if "located" in term.tags:
            is_new = term.rank >= KNOWN and fold(term.value) not in fold(active.get("locationQuery", ""))
        elif term.has(tags("amount count area")):
            is_new = term.value != active.get(term.param or "budgetMax")
        else:
            is_new = not withdrawn(term, active) and not (term.has(NOUNS) and is_pointed_at(term))
        if is_new:
            return True
    return False


def adopt_short_names(parse: Parse, active: Json) -> None:
    """Takes a withdrawn word for the one active amenity with it in its name: "olvida lo de la cocina"."""
    for term in parse.terms if "desiredAmenities" in active else ():
        if term.has(_NO_SHORT_NAME) or not term.after.has(_AFTER_A_SHORT_NAME) or not (cue := _denial_of(term)):
            continue
        may_be_any_word = cue.has(tags("drop indifferent")) and "quality" not in term.tags
        named = {
            entry.value: entry
            for entry in parse.amenities_by_word.get(term.word, ())
            if entry.value in active["desiredAmenities"]
            and (may_be_any_word or fold(entry.phrase).startswith(term.word))
        }
        if len(named) == 1:
            term.entries = {"desiredAmenities": named.popitem()[1]}
            term.mood, term.governor = Mood.DROPPED, cue
            parse.retag(term, tags("desiredAmenities"))


def _denial_of(term: Term) -> Term | None:
    if term.mood is not Mood.WANTED:
        return term.governor if term.mood in (Mood.REFUSED, Mood.DROPPED) else None
    before, after = term.back(tags("definite of light that")), term.after
    return before if before.has(tags("drop indifferent without")) else after if "indifferent" in after.tags else None


def adopt_stray_withdrawals(parse: Parse, active: Json) -> None:
    """Gives a withdrawal with no object the criterion that the text points at: "lo de los baños, quítalo"."""
    bare = [cue for cue in parse.having(tags("without")) if "fewer" not in cue.tags and cue.after.has(BREAKS)]
    cues = [*parse.having(tags("drop indifferent not")), *bare]
    if not cues or any(term.governor and term.has(_WITHDRAWABLE) and "fee" not in term.tags for term in parse.terms):
        return
    for term in parse.wanted(_WITHDRAWABLE):
        entry = term.entries.get("desiredAmenities")
        is_active = entry.value in active.get("desiredAmenities", ()) if entry else "criterion" in term.tags
        is_about_more = parse.having(tags("amount number change" if entry else "amount number change cheaper"))
        is_named = term.before.has(tags("definite of")) and not is_about_more
        if is_active and is_named and (entry or "not" not in cues[0].tags):
            term.mood, term.governor = Mood.DROPPED, cues[0]


def keep_steps_down(parse: Parse, active: Json) -> None:
    """Keeps "quítale una recámara" and "quítale 2 mil" as steps, where "quita las recámaras" withdraws them all."""
    for term in parse.having(tags("count amount area")):
        held = active_figure(active, term.param or (area_of(active) if "area" in term.tags else "budgetMax"))
        is_a_part = term.value == 1 < held and term.rank == SAID if "count" in term.tags else term.value * 2 < held
        if is_a_part and term.governor is term.before and "drop" in term.before.tags and " " not in term.before.word:
            term.mood, term.governor = Mood.WANTED, None


def read_withdrawals(draft: Draft, parse: Parse, active: Json) -> None:
    _read_withdrawn_bounds(draft, parse, active)
    _read_the_amenities_kept(draft, parse, active)
    if _read_withdrawal_of_everything(draft, parse, active):
        return
    for term in parse.terms:
        if term.governor is None or term.mood not in (Mood.REFUSED, Mood.DROPPED) or term in draft.read:
            continue
        entry = term.entries.get("desiredAmenities")
        if entry and entry.value in active.get("desiredAmenities", ()):
            draft.removed[entry.value] = draft.cite(entry.rule, term.governor, term)
            continue
        for param in withdrawn(term, active):
            if param in active or (param == "locationQuery" and not active.keys().isdisjoint(LOCATION_PARAMS)):
                draft.cleared[param] = draft.cite("withdrawal", term.governor, term)


def _read_withdrawn_bounds(draft: Draft, parse: Parse, active: Json) -> None:
    """Clears the end of the budget that is named alone: "quita el mínimo", "sin máximo"."""
    for term in parse.having(tags("at_least at_most")):
        cue, param = term.back(tags("definite of light"), 3), "budgetMin" if "at_least" in term.tags else "budgetMax"
        later = term.ahead(tags("also light pause"), 3)
        if later.has(tags("drop indifferent")) and "definite" in term.before.tags and later.after.has(BREAKS):
            cue = later
        elif not (cue.has(tags("drop indifferent without")) and term.after.has(BREAKS | tags("and light"))):
            continue
        if param in active:
            draft.cleared[param] = draft.cite("withdrawal", cue, term)


def _read_the_amenities_kept(draft: Draft, parse: Parse, active: Json) -> None:
    """Naming some active amenities as the only ones withdraws the others: "deja solo el jardín"."""
    held, named = active.get("desiredAmenities", ()), parse.wanted(tags("desiredAmenities"))
    kept = {term.entries["desiredAmenities"].value for term in named}
    if named and kept.issubset(held) and "only" in (cue := named[0].back(tags("with definite"), 2)).tags:
        draft.removed |= {each: draft.cite("withdrawal", cue, *named) for each in held if each not in kept}


def _read_withdrawal_of_everything(draft: Draft, parse: Parse, active: Json) -> bool:
    """Reads "quita todo menos la zona", which spares the type, the operation and what it names. True if found."""
    for cue in parse.having(tags("drop")):
        whole, exception = cue.after, cue.after.ahead(tags("pause"), 1)
        is_excepted = "without" in exception.tags
        if "everything" in whole.tags or (whole.word == "todo" and is_excepted):
            spared = list(exception.following(LONGEST_EXCEPTION)) if is_excepted else []
            kept = {*DOMAIN_PARAMS, *(param for term in spared for param in withdrawn(term, active))}
            kept |= {"desiredAmenities"} if any("desiredAmenities" in term.tags for term in spared) else set()
            kept |= set(LOCATION_PARAMS) if "locationQuery" in kept else set()
            source = draft.cite("withdrawal", cue, whole, *spared)
            gone = ["locationQuery" if param == "searchZones" else param for param in active if param not in kept]
            draft.cleared |= dict.fromkeys(gone, source)
            return True
    return False


def withdrawn(term: Term, active: Json) -> tuple[str, ...]:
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
