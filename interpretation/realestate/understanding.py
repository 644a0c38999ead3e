"""Reads a text in its context: the intent, and the draft of everything that the words state."""

from dataclasses import dataclass
from itertools import pairwise

from interpretation.contract.refinement import active_criteria
from interpretation.realestate.criteria import (
    additions,
    areas,
    bare_figures,
    counts,
    from_to,
    money,
    open_changes,
    references,
    remarks,
    type_and_operation,
    wishes,
    withdrawals,
)
from interpretation.realestate.criteria.draft import OUT_OF_SCOPE_REQUEST, Draft
from interpretation.realestate.intent import idle_offers, on_topic, refinement_evidence, requests
from interpretation.realestate.intent.browsing import find_browsing
from interpretation.realestate.intent.requests import Request
from interpretation.realestate.intent_ids import INSPECT, MATCHES, OFFER, OUT_OF_SCOPE, REFINE, SEARCH
from interpretation.realestate.parse.nouns import NOUNS, is_pointed_at
from interpretation.realestate.parse.terms import BREAKS, Mood, Parse, Term, tags
from plano.api.json_values import Json


@dataclass(slots=True)
class Understanding:
    intents: list[str]
    """Empty where nothing was understood, and several where requests compete."""
    draft: Draft


def understand(parse: Parse, context: Json, chosen: str | None = None) -> Understanding:
    """The intents and the draft of a parsed text. With a `chosen` intent it is read as that one, whatever it asks."""
    browsing = find_browsing(parse, context)
    refused = [_refuse(request.terms) for request in browsing if request.intent == OUT_OF_SCOPE]
    found = requests.find_requests(parse, context)
    refused += [_refuse(request.terms) for request in found if request.intent == OUT_OF_SCOPE]
    standing = [
        request for request in found if request.intent != OUT_OF_SCOPE and on_topic.is_a_request(request, parse)
    ]
    if "activeSearch" in context and chosen != OFFER:
        standing = idle_offers.without_idle_offers(standing, parse)
    asks_for_more = (
        []
        if any(request.key for request in standing)
        else [request for request in browsing if request.intent == MATCHES]
    )
    intents = [MATCHES] if asks_for_more else _intents(standing, parse, context)
    if chosen:
        refused += map(_refuse, _passed_over(standing, chosen, parse) if len(intents) > 1 else [])
        intents = [chosen]
    draft = Draft(parse.text, unparsed=list(refused))
    if len(intents) == 1 and not _read_as(intents[0], draft, parse, context) and not chosen:
        return Understanding([], Draft(parse.text, unparsed=refused))
    return Understanding(intents, draft)


def _passed_over(competing: list[Request], chosen: str, parse: Parse) -> list[list[Term]]:
    """The words of each request that was not chosen, as far as the next one."""
    kept = {SEARCH, REFINE} if chosen in (SEARCH, REFINE) else {chosen}
    starts = [0, *(request.terms[0].start for request in competing[1:]), len(parse.text)]
    stretches = [
        [term for term in parse.terms if start <= term.start < end and not term.has(BREAKS | tags("and or"))]
        for request, (start, end) in zip(competing, pairwise(starts), strict=True)
        if request.intent not in kept
    ]
    return [stretch for stretch in stretches if stretch]


def _refuse(terms: list[Term]) -> tuple[int, int, str]:
    """Marks the words of a request that is not served, so that no rule reads them, and gives their unparsed span."""
    for term in terms:
        term.mood, term.governor = Mood.OUT_OF_SCOPE, None
    return terms[0].start, terms[-1].end, OUT_OF_SCOPE_REQUEST


def _intents(found: list[Request], parse: Parse, context: Json) -> list[str]:
    is_refining = "activeSearch" in context and not parse.wanted(tags("anew"))
    if not found:
        return [REFINE if is_refining else SEARCH]
    intents = requests.standing(found)
    if intents == [MATCHES] and is_refining:
        is_narrowed = any("with" in term.before.tags for term in parse.wanted(tags("desiredAmenities count")))
        return [REFINE] if is_narrowed or withdrawals.names_a_new_value(parse, active_criteria(context)) else intents
    if intents == [MATCHES]:
        particulars = parse.wanted(NOUNS | tags("located amount count"))
        return intents if all(term.has(NOUNS) and is_pointed_at(term) for term in particulars) else [SEARCH]
    return [REFINE if intent == SEARCH and is_refining else intent for intent in intents]


def _read_as(intent: str, draft: Draft, parse: Parse, context: Json) -> bool:
    """Fills the draft, and says whether the text bears that intent out."""
    if intent == SEARCH:
        _describe(draft, parse, is_offer=False, active={})
        money.ask_for_a_budget(draft, parse)
        return on_topic.is_a_search(draft, parse)
    if intent == OFFER:
        _describe(draft, parse, is_offer=True, active={})
        return on_topic.is_an_offer(parse)
    if intent == REFINE:
        active = active_criteria(context)
        remarks.set_remarks_aside(parse, active)
        from_to.mark_moves(parse, active)
        withdrawals.adopt_short_names(parse, active)
        withdrawals.adopt_stray_withdrawals(parse, active)
        withdrawals.keep_steps_down(parse, active)
        bare_figures.doubt_small_amounts(parse, active)
        _describe(draft, parse, is_offer=False, active=active)
        bare_figures.read_bare_figures(draft, parse, active)
        bare_figures.read_a_lone_one(draft, parse, active)
        withdrawals.read_withdrawals(draft, parse, active)
        additions.read_additions(draft, parse, active)
        open_changes.read_open_changes(draft, parse, active)
        return refinement_evidence.is_a_refinement(draft, parse, active)
    if intent == INSPECT:
        references.read_position(draft, parse, context)
    else:
        references.read_title(draft, parse, intent)
    return True


def _describe(draft: Draft, parse: Parse, is_offer: bool, active: Json) -> None:
    if not active and "indifferent" in parse.tags:
        type_and_operation.keep_open_alternatives(parse)
    head = type_and_operation.find_head(parse, is_offer, active)
    if head and not (active and type_and_operation.is_the_active_one(head, active)):
        type_and_operation.read_head(draft, head)
    type_and_operation.read_operation(draft, parse, head, is_offer, active)
    if "count" in parse.tags or "each" in parse.tags:
        counts.read_counts(draft, parse, active)
    if "area" in parse.tags:
        areas.read_areas(draft, parse, head, active)
    if "desiredAmenities" in parse.tags or "covered" in parse.tags:
        wishes.read_amenities(draft, parse, head, is_offer, active)
    if "pets" in parse.tags:
        wishes.read_pets(draft, parse)
    if is_offer:
        money.read_price(draft, parse)
    elif "amount" in parse.tags or active:
        money.read_budget(draft, parse, active)
    if "located" in parse.tags:
        wishes.read_place(draft, parse, head, active)
