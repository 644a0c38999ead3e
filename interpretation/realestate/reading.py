"""Reads a text in its context: the intent, and the draft of everything that the words state."""

from typing import NamedTuple

from interpretation.contract.json_values import Json
from interpretation.contract.refinement import active_criteria
from interpretation.realestate import acts, criteria, draft, heads, money, refinement, topic
from interpretation.realestate.acts import Act
from interpretation.realestate.draft import Draft
from interpretation.realestate.leftovers import report_leftovers
from interpretation.realestate.parse.terms import Mood, Parse, tags
from interpretation.realestate.references import read_position, read_title
from interpretation.realestate.requests import INSPECT, MATCHES, OFFER, OUT_OF_SCOPE, REFINE, SEARCH


class Reading(NamedTuple):
    intents: list[str]
    """None where nothing was understood, and several where requests compete."""
    draft: Draft


def read(parse: Parse, context: Json) -> Reading:
    found = acts.find_acts(parse, context)
    result = Draft(parse.text)
    _refuse_out_of_scope(result, parse, found)
    is_refining = "activeSearch" in context and not parse.wanted(tags("anew"))
    intents = acts.standing(found) or [SEARCH]
    if (
        intents == [MATCHES]
        and any(not heads.is_pointed_at(term) for term in parse.wanted(heads.NOUNS))
        and not is_refining
    ):
        intents = [SEARCH]
    intents = [REFINE if intent == SEARCH and is_refining else intent for intent in intents]
    if len(intents) > 1:
        return Reading(intents, result)
    intent = intents[0]
    if intent in (SEARCH, REFINE, OFFER):
        _describe(result, parse, intent, active_criteria(context) if intent == REFINE else {})
    elif intent == INSPECT:
        read_position(result, parse, context)
    else:
        read_title(result, parse, intent)
    if not _is_meant(intent, result, parse):
        refused = [fragment for fragment in result.unparsed if fragment[2] == draft.OUT_OF_SCOPE]
        result, intents = Draft(parse.text, unparsed=refused), []
    report_leftovers(result, parse, intents[0] if intents else None)
    return Reading(intents, result)


def _refuse_out_of_scope(result: Draft, parse: Parse, found: list[Act]) -> None:
    for act in found:
        if act.intent == OUT_OF_SCOPE and not parse.having(tags("home_automation leisure")):
            result.leave(draft.OUT_OF_SCOPE, *act.terms)
            for term in act.terms:
                term.mood = Mood.ASIDE


def _describe(result: Draft, parse: Parse, intent: str, active: Json) -> None:
    is_offer = intent == OFFER
    head = heads.find_head(parse, is_offer, active)
    if head and not heads.is_the_active_one(head, active):
        heads.read_head(result, head)
    heads.read_operation(result, parse, head, is_offer, active)
    criteria.read_counts(result, parse, active)
    criteria.read_areas(result, parse, head, active)
    criteria.read_amenities(result, parse, head, is_offer, active)
    criteria.read_pets(result, parse)
    if is_offer:
        money.read_price(result, parse)
    else:
        money.read_budget(result, parse, active)
    criteria.read_place(result, parse, active)
    if intent == REFINE:
        refinement.read_bare_figures(result, parse, active)
        refinement.read_withdrawals(result, parse, active)
        refinement.read_open_changes(result, parse, active)


def _is_meant(intent: str, result: Draft, parse: Parse) -> bool:
    noise = topic.noise(parse)
    if intent not in (SEARCH, REFINE, OFFER):
        return noise <= 1 + len(parse.having(tags("thing intent position"))) and not parse.wanted(tags("otherTopic"))
    if (
        "entityType" in result.values
        and "propertyType" in result.values
        and "operationType" in result.values
        and noise < 3
    ):
        return True
    evidence = topic.evidence(parse)
    if intent == OFFER:
        owned = sum(2 for term in parse.having(heads.NOUNS) if heads.is_pointed_at(term))
        return evidence + owned + 2 * len(parse.having(tags("ad publish") | {OFFER})) > noise + bool(noise)
    is_asked = bool(parse.wanted(tags("seek anew") | {SEARCH, REFINE}))
    if intent == REFINE:
        changes = (
            len(result.values)
            + len(result.cleared)
            + len(result.removed)
            + len(result.missing)
            + len(result.ambiguities)
        )
        refusals = any(
            term.governor and term.mood is not Mood.ASIDE
            for term in parse.having(tags("desiredAmenities located unsupported propertyType operationType criterion"))
        )
        wishes = bool(parse.wanted(tags("unsupported"))) or (REFINE in parse.tags)
        return (
            bool(changes or refusals or wishes)
            and max(evidence, 1) + is_asked + ("correction" in parse.tags or "change" in parse.tags) >= noise
        )
    if not (result.values or result.ambiguities):
        return is_asked and not noise
    return evidence + is_asked >= max(2, noise + 1) or (
        evidence > 0 and not noise and (bool(parse.wanted(tags("want exists"))) or len(parse.terms) < 4)
    )
