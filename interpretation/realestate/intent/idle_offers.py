"""With a search under way, a seller's words need not be an offer: "mejor lo rento", "voy a vender el coche"."""

from interpretation.realestate.intent.requests import Request
from interpretation.realestate.intent_ids import OFFER
from interpretation.realestate.parse.corrections import is_corrected
from interpretation.realestate.parse.nouns import NOUNS, is_owned, is_pointed_at
from interpretation.realestate.parse.terms import BREAKS, DETERMINERS, Mood, Parse, Term, tags

_CRITERIA = tags("criterion desiredAmenities located count area amount number pets cheaper larger")
_CHANGING = tags("raise lower change cheaper larger")
_OBJECTS = tags("unknown otherTopic vehicles desiredAmenities feature ignored")


def without_idle_offers(found: list[Request], parse: Parse) -> list[Request]:
    """The requests that remain. The words of an offer that only explains a change are set aside."""
    standing = []
    for request in found:
        if request.intent != OFFER or any(term.has(tags("ad publish pitch") | {OFFER}) for term in request.terms):
            standing.append(request)
        elif _is_a_reason(request, parse):
            for term in request.terms:
                term.mood = Mood.ASIDE
        elif not _is_the_seekers_own_deal(request, parse) and not _follows_a_new_type(request, parse):
            standing.append(request)
    return standing


def _is_a_reason(offer: Request, parse: Parse) -> bool:
    """Whether an offer only explains another clause's change: "quita la cochera, voy a vender el coche"."""
    if parse.is_description or _is_the_seekers_own_deal(offer, parse):
        return False
    criteria = [term for term in parse.having(_CRITERIA) if term not in offer.terms]
    if not any(term.has(NOUNS) and "desiredAmenities" not in term.tags for term in offer.terms):
        return not any(map(is_owned, parse.wanted(NOUNS))) and any(map(_is_asked_for, criteria))
    is_a_plan = offer.terms[0].before.word == "porque" or any("plan" in term.tags for term in offer.terms)
    return is_a_plan and any(_is_changed(term) for term in criteria if _is_no_particular(term, offer))


def _is_no_particular(term: Term, offer: Request) -> bool:
    """Whether a criterion is the search's, and not a detail of what is offered, as a later "sin muebles" is."""
    return term.start < offer.terms[0].start or any(each.has(_CHANGING) for each in term.preceding(5))


def _is_changed(term: Term) -> bool:
    is_moved = any(each.has(_CHANGING) for each in (term, *term.preceding(5)))
    return is_moved or bool(term.bound) or term.mood in (Mood.DROPPED, Mood.REFUSED)


def _is_asked_for(term: Term) -> bool:
    is_wished = any(each.has(tags("want seek that with correction")) for each in term.preceding(5))
    return _is_changed(term) or (is_wished and not term.has(tags("amount number")))  # "vendo mi moto, quiero 20 mil"


def _is_the_seekers_own_deal(offer: Request, parse: Parse) -> bool:
    """Whether "rento" is the tenant's: said as a second thought, with no property of the speaker's named."""
    verb = next((term for term in offer.terms if "offer" in term.tags), None)
    deal = verb.entries.get("operationType") if verb else None
    if not verb or not deal or deal.value != "rent" or any(map(is_owned, parse.having(NOUNS))):
        return False
    around = [*verb.preceding(4), verb.after]
    is_a_second_thought = any("correction" in term.tags or term.word in ("si", "y si", "entonces") for term in around)
    thing = verb.ahead(DETERMINERS, 1)
    return is_a_second_thought and (thing.has(BREAKS | NOUNS) or not thing.has(_OBJECTS))


def _follows_a_new_type(offer: Request, parse: Parse) -> bool:
    """Whether a seller's verb only follows a change of type: "mejor un terreno y yo construyo"."""
    if any("propertyType" in term.tags for term in offer.terms):
        return False
    return any(
        is_corrected(noun) and not is_pointed_at(noun) for noun in parse.wanted(NOUNS) if noun not in offer.terms
    )
