"""The place, the amenities and the pets."""

from interpretation.realestate.criteria.draft import NEGATION, UNSUPPORTED, Draft
from interpretation.realestate.criteria.type_and_operation import HEADLINE, Head
from interpretation.realestate.parse.alternatives import choose
from interpretation.realestate.parse.corrections import is_corrected
from interpretation.realestate.parse.nouns import is_a_purpose, is_pointed_at
from interpretation.realestate.parse.places import GUESSED, KNOWN, LIKELY
from interpretation.realestate.parse.terms import Mood, Parse, Term, tags
from plano.api.json_values import Json

_THROUGH_A_CORRECTION = tags("with correction pause indefinite that want")


def read_place(draft: Draft, parse: Parse, head: Head | None, active: Json) -> None:
    has_criteria = bool(draft.values or draft.ambiguities)
    is_the_whole_correction = "correction" in parse.tags and not has_criteria
    terms = _candidates(parse, head, may_guess=is_the_whole_correction if active else has_criteria)
    if active and has_criteria:
        terms = [term for term in terms if not _only_qualifies_a_wish(term, parse)]
    if not terms:
        return
    chosen = terms
    if len(terms) > 1:
        first = _likeliest(parse, terms)
        rivals = [term for term in terms if term.start >= first.start]
        chosen = choose(rivals, lambda term: term.value, active.get("locationQuery"))
    if len(chosen) > 1:
        draft.doubt([("locationQuery", term.value) for term in chosen], *chosen)
    else:
        entry = chosen[0].entries.get("place")
        draft.state("locationQuery", chosen[0].value, entry.rule if entry else "place", chosen[0])


def _only_qualifies_a_wish(place: Term, parse: Parse) -> bool:
    """Whether a supposed place is a common noun in the reason for a wish: "con elevador por los pacientes"."""
    follows_a_wish = any(term.start < place.start for term in parse.wanted(tags("desiredAmenities count pets")))
    opens_a_clause = place.back(tags("in around definite correction"), 4).has(tags("pause stop and"))
    return place.rank <= LIKELY and place.value.islower() and follows_a_wish and not opens_a_clause


def _likeliest(parse: Parse, terms: list[Term]) -> Term:
    """The place in a listing's headline, or the surest of those said after the request: before it comes the story."""
    sure = [term for term in terms if term.rank >= KNOWN]
    if len(sure) > 1:
        asked = next((term.start for term in parse.wanted(tags("seek want offer"))), 0)
        in_the_headline = [term for term in sure if term.start < parse.text.find("\n", 0, HEADLINE)]
        terms = in_the_headline or [term for term in sure if term.start > asked] or sure
    return max(terms, key=lambda term: term.rank)


def _candidates(parse: Parse, head: Head | None, may_guess: bool) -> list[Term]:
    """The places that may be the one sought.

    A stray proper noun is a place only beside criteria, and "abogado en sucesiones" names a speciality.
    """
    weakest = LIKELY + 1 if head and head.entity == "service" else GUESSED if may_guess else LIKELY
    terms = parse.having(tags("located"))
    stated = [
        term
        for term in terms
        if term.mood is Mood.WANTED
        and (term.rank >= weakest or ("definite" in term.before.tags and term.rank == LIKELY))
    ]
    if stated or "there" not in parse.tags:
        return stated
    return [term for term in terms if term.mood is Mood.ASIDE][-1:]  # "trabajo en Toluca y busco depa por ahí"


def read_amenities(draft: Draft, parse: Parse, head: Head | None, is_offer: bool, active: Json) -> None:
    found = {}
    for term in parse.wanted(tags("desiredAmenities")):
        if _is_an_amenity(term, head):
            found[term] = term.entries["desiredAmenities"].value
    for covered in parse.wanted(tags("covered")):
        if any(term.param == "parkingSpots" for term in covered.preceding(4)):
            found[covered] = "covered_parking"
    for term in _taken_back(parse, found):
        draft.leave(NEGATION, term)
        del found[term]
    if is_offer:
        for term in found:
            draft.leave(UNSUPPORTED, term)
    elif found:
        amenities = dict.fromkeys([*active.get("desiredAmenities", ()), *found.values()])
        rules = dict.fromkeys((term.entries.get("desiredAmenities") or term.entries["modifier"]).rule for term in found)
        draft.state("desiredAmenities", list(amenities), "; ".join(rules), *found)


def _taken_back(parse: Parse, found: dict[Term, str]) -> list[Term]:
    """The amenities that the text goes on to correct: "con balcón, digo, terraza", "con balcón… no, sin balcón"."""
    if "correction" not in parse.tags or parse.is_description:
        return []
    gone: dict[Term, None] = {}
    for later in parse.having(tags("desiredAmenities")):
        if later.mood is Mood.REFUSED and later.governor and is_corrected(later.governor):
            refused = later.entries["desiredAmenities"].value
            gone |= {term: None for term, value in found.items() if value == refused and term.start < later.start}
        elif later in found and is_corrected(later):
            earlier = later.back(_THROUGH_A_CORRECTION, 8)
            alternative = earlier.before.before if "or" in earlier.before.tags else earlier
            is_wanted_too = "also" in later.after.tags or any(each.word == "ahora" for each in later.preceding(3))
            if earlier in found and not is_wanted_too:
                gone |= {term: None for term in (earlier, alternative) if found.get(term, found[later]) != found[later]}
    return list(gone)


def _is_an_amenity(term: Term, head: Head | None) -> bool:
    if "quality" in term.tags and term.before.has(tags("propertyType desiredAmenities count feature quality")):
        return False  # the adjective of "oficina privada"
    if "colon" in term.after.tags and "desiredAmenities" in term.after.after.tags:
        return False  # the heading of "Seguridad: circuito cerrado"
    if "propertyType" in term.tags and is_pointed_at(term) and term.before.before.has(tags("for move")):
        return False  # the speaker's own, in "un cuarto para la oficina"
    if "propertyType" not in term.tags or head is None:
        return True
    sorts = {each.entries[head.kind].value for each in head.terms}
    if term in head.terms or is_a_purpose(term) or "or" in term.before.tags:
        return False
    if term.entries["desiredAmenities"].value == "study":
        return not sorts.isdisjoint({"house", "apartment"})
    return term.entries["propertyType"].value not in sorts


def read_pets(draft: Draft, parse: Parse) -> None:
    """Tells having a pet ("tengo perro") from requiring that pets be let in ("que acepten mascotas")."""
    terms = parse.having(tags("pet pet_friendly"))
    is_withdrawn = any(term.mood is Mood.DROPPED for term in terms)
    for term in terms:
        if term.governor and "neighbours" in term.governor.tags:
            continue
        if is_withdrawn and term.mood is Mood.WANTED and "definite" in term.before.tags:
            continue  # the reason: "quita lo de mascotas, el perro se queda con mi mamá"
        rule = term.entries["pets"].rule
        is_owned = "pet" in term.tags and any(each.has(tags("have possessive self")) for each in term.preceding(4))
        is_required = _is_about_admission(term, is_owned) or _is_admitted_later(term)
        if term.mood is Mood.WANTED or (term.mood is Mood.ASIDE and not is_required):
            if is_required:
                draft.state("petFriendlyRequired", True, rule, term)
            if is_owned or not is_required:
                draft.state("hasPets", True, rule, term)
        elif term.governor and not is_required and (term.mood is Mood.REFUSED or is_owned):
            draft.state("hasPets", False, rule, term.governor, term)


def _is_about_admission(term: Term, is_owned: bool) -> bool:
    verb = next((each for each in term.preceding(5) if each.has(tags("admits have"))), None)
    if "pet_friendly" in term.tags or verb:
        return verb is None or "admits" in verb.tags or "pet_friendly" in term.tags
    is_general = term.word == "mascotas" and not is_owned and not term.before.has(tags("with without number"))
    return is_general or any("admits" in each.tags for each in term.following(2))


def _is_admitted_later(pet: Term) -> bool:
    """Whether a later pronoun asks that the pet be let in: "tengo un perrito, que lo acepten"."""
    verb = pet.ahead(tags("pause and that light definite want seek"), 5)
    return "admits" in verb.tags and verb.before.word in ("lo", "la", "los", "las")
