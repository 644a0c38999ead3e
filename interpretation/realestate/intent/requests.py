"""Speech requests: what each clause asks for, and which request stands when there are several."""

from typing import NamedTuple

from interpretation.realestate.intent.patterns import PATTERNS
from interpretation.realestate.intent_ids import (
    HELP,
    INSPECT,
    MATCHES,
    OFFER,
    OUT_OF_SCOPE,
    REFINE,
    SAVE,
    SEARCH,
    SELECT,
)
from interpretation.realestate.parse.attachment import is_foreign
from interpretation.realestate.parse.corrections import is_corrected
from interpretation.realestate.parse.nouns import NOUNS, is_a_purpose, is_owned, is_pointed_at
from interpretation.realestate.parse.terms import ARTICLES, DETERMINERS, Mood, Parse, Tags, Term, tags
from plano.api.json_values import Json

REACH = 20

_RULES = [(intent, [frozenset(need.split("|")) for need in pattern.split()]) for intent, pattern in PATTERNS]
_TRIGGERS = frozenset().union(*(needs[-1] for _, needs in _RULES))
_BOUNDARIES = tags("pause stop but and or")
_CRITERIA = (
    NOUNS | tags("operationType located count area amount desiredAmenities pet_friendly cheaper") | {SEARCH, REFINE}
)
_FIGURES = tags("count area amount")
_ASKING = tags("seek buy want change raise lower") | {SEARCH, REFINE}
_OFFERING = tags("offer lets publish create pitch have self") | {OFFER}


class Request(NamedTuple):
    intent: str
    terms: list[Term]
    key: Term | None = None
    """The word that names what a request to the portal is about."""


def find_requests(parse: Parse, context: Json) -> list[Request]:
    """Every request in the text, in order. A bare description ("depa en renta") makes none."""
    may_ask_the_portal = not _TRIGGERS.isdisjoint(parse.tags)
    if not may_ask_the_portal and not _may_offer(parse):
        return []
    clauses = _clauses(parse)
    requests = []
    for clause in clauses:
        request = _portal_request(clause, context) if may_ask_the_portal else None
        if request and _is_part_of_a_listing(request, parse):
            request = None
        if (request is None or request.intent in (HELP, MATCHES)) and (intent := _market_request(clause, parse)):
            request = Request(intent, clause)
        if request:
            requests.append(request)
    is_unsettled = (
        {request.intent for request in requests} <= {OFFER}
        and parse.tags.isdisjoint(_FIGURES)
        and not parse.is_description
    )
    if may_ask_the_portal and len(clauses) > 1 and is_unsettled:
        whole = _portal_request([term for clause in clauses for term in clause], context)
        if whole and whole.intent != OUT_OF_SCOPE:  # "tenía un anuncio y lo quiero terminar"
            return [whole]
    return requests


def _may_offer(parse: Parse) -> bool:
    return not _OFFERING.isdisjoint(parse.tags) and any(_offers(term, parse) for term in parse.wanted(_OFFERING))


def _is_part_of_a_listing(request: Request, parse: Parse) -> bool:
    """Whether a seeming request is only a listing's wording: "llámanos", "actividad comercial"."""
    if any("pitch" in term.tags for term in request.terms) and not parse.tags.isdisjoint(NOUNS):
        return True
    return parse.is_description and (
        request.intent != OUT_OF_SCOPE or any(term.has(_FIGURES) for term in request.terms)
    )


def _clauses(parse: Parse) -> list[list[Term]]:
    clauses: list[list[Term]] = [[]]
    for term in parse.terms:
        if not _BOUNDARIES.isdisjoint(term.tags):
            clauses.append([])
        elif term.mood is Mood.WANTED:
            clauses[-1].append(term)
    return [clause for clause in clauses if clause]


def _portal_request(clause: list[Term], context: Json) -> Request | None:
    held = frozenset().union(*[term.tags for term in clause])
    if held.isdisjoint(_TRIGGERS):
        return None
    for intent, needs in _RULES:
        if needs[-1].isdisjoint(held) or any(map(held.isdisjoint, needs)):
            continue
        if _is_plausible(intent, clause, held, context):
            return Request(intent, clause, next(term for term in clause if term.has(needs[-1])))
    return None


def _is_plausible(intent: str, clause: list[Term], held: Tags, context: Json) -> bool:
    if intent == OUT_OF_SCOPE:
        is_about_the_budget = "pay" in held and not held.isdisjoint(tags("amount number financing cheaper"))
        return not is_about_the_budget and "offer" not in held and not any(map(_is_sought, clause))
    if intent == INSPECT:
        return "visibleResults" in context or not held.isdisjoint(tags("see open details"))
    return intent == SAVE or not any(map(_is_sought, clause)) or intent in (HELP, MATCHES) or "seek" not in held


def _is_sought(term: Term) -> bool:
    return term.has(NOUNS) and not is_pointed_at(term) and "position" not in term.before.tags


def _market_request(clause: list[Term], parse: Parse) -> str | None:
    """An offer or a search, whichever the clause's first such word makes it."""
    asking = tags("seek want") if parse.is_description else _ASKING
    for at, term in enumerate(clause):
        if term.has(_OFFERING) and _offers(term, parse):
            return OFFER
        if term.has(asking) and not is_a_purpose(term):
            rest = clause[at : at + REACH]
            offering = (each for each in rest[:6] if each.has(_OFFERING) and not is_a_purpose(each))
            if any(_offers(each, parse) for each in offering if "seek" not in term.tags or each is term.after):
                return OFFER  # "quiero vender", "necesito anunciar"
            if any(each.has(_CRITERIA) or each.word.startswith("otr") for each in rest):
                return SEARCH
    return None


def _offers(term: Term, parse: Parse) -> bool:
    if "offer" in term.tags:
        if is_a_purpose(term) and not term.ahead(DETERMINERS, 1).has(NOUNS):  # "local para vender tacos"
            return False
        if any("or" in link.tags and "buy" in other.tags for link, other in _neighbours(term)):  # "rento o compro"
            return "rent" not in (entry.value for entry in term.entries.values())
        is_a_question = term.before.word == "¿" or term.after.word.startswith("alg")
        return not term.before.has(tags("that who")) and not (term.word.startswith("se ") and is_a_question)
    if "public" in term.tags:  # the verb, and not the adjective of "registro público"
        return term.ahead(DETERMINERS, 1).has(NOUNS | {"ad"})
    if term.has(tags("publish pitch") | {OFFER}):
        return True
    thing = term.ahead(ARTICLES | tags("possessive quality in to operationType number"), 4)
    if "self" in term.tags:
        return "serviceType" in thing.tags and parse.tags.isdisjoint(tags("seek want exists"))
    if "create" in term.tags:
        return "ad" in thing.tags or (thing.has(NOUNS) and is_owned(thing))
    if "lets" in term.tags:
        leads_a_headline = term.word == "traspaso" and "stop" in term.before.tags and thing.has(NOUNS)
        return (thing.has(NOUNS) and is_owned(thing)) or leads_a_headline
    return thing.has(NOUNS) and "operationType" in parse.tags and parse.tags.isdisjoint(tags("seek buy"))


def _neighbours(term: Term) -> tuple[tuple[Term, Term], ...]:
    """The two terms on either side, the nearer first."""
    return (term.before, term.before.before), (term.after, term.after.after)


def standing(requests: list[Request]) -> list[str]:
    """The intents that compete, once those that only serve another are set aside."""
    if len(requests) == 1:
        return [requests[0].intent]
    taken_back = [at for at, request in enumerate(requests) if at and _corrects(request, requests[at - 1])]
    requests = requests[taken_back[-1] :] if taken_back else requests
    intents = list(dict.fromkeys(request.intent for request in requests))
    if OFFER in intents and SEARCH in intents:
        if not any(_has_its_own_object(request) for request in requests if request.intent == SEARCH):
            intents.remove(SEARCH)
        elif all(_is_only_a_hint(request) for request in requests if request.intent == OFFER):
            intents.remove(OFFER)
    if len(intents) < 2 or any("or" in request.terms[0].before.tags for request in requests):
        return intents
    is_served = {HELP: True, MATCHES: not {SEARCH, INSPECT, SELECT}.isdisjoint(intents)}
    return [intent for intent in intents if not is_served.get(intent)]


def _corrects(request: Request, earlier: Request) -> bool:
    """Whether a request takes back the one before: "ve al muro, no, mejor a mi actividad"."""
    opening = request.terms[0]
    if "amends" in opening.tags or opening.word == "o sea" or "amends" in opening.back(tags("pause"), 1).tags:
        return True
    is_second_thoughts = "pause" in opening.before.tags and ("correction" in opening.tags or is_corrected(opening))
    return is_second_thoughts and (request.key is not None or not any(term.has(NOUNS) for term in earlier.terms))


def _is_only_a_hint(offer: Request) -> bool:
    """Whether words make an offer only where nothing is sought: "soy arquitecto", "vendo mi coche"."""
    if not any(term.has(NOUNS) for term in offer.terms) and any(map(is_foreign, offer.terms)):
        return True
    return not any(term.has(tags("offer publish lets")) for term in offer.terms)


def _has_its_own_object(search: Request) -> bool:
    return any(_is_sought(term) or "buy" in term.tags or term.word.startswith("otr") for term in search.terms)
