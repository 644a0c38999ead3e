"""The deterministic es-MX interpreter: a contract `input` in, an InterpretationResult out."""

from interpretation.contract.actions import action_for
from interpretation.contract.catalogs import CAPABILITY_REGISTRY_VERSION, INTERPRETATION_CONTRACT_VERSION
from interpretation.contract.domain import LISTING_INTENT_OF
from interpretation.contract.params import CRITERIA_PARAMS, PARAM_SPECS
from interpretation.contract.refinement import active_criteria, apply_changes
from interpretation.lexicon.entries import Lexicon
from interpretation.realestate.criteria.additions import keep_the_zones
from interpretation.realestate.criteria.coherence import reconcile
from interpretation.realestate.criteria.draft import OUT_OF_SCOPE_REQUEST, Draft
from interpretation.realestate.criteria.leftovers import report_leftovers
from interpretation.realestate.criteria.selections import apply_selections, resolve_location, supply_ids
from interpretation.realestate.intent_ids import REFINE, SEARCH
from interpretation.realestate.parse import parse_text
from interpretation.realestate.parse.terms import Parse
from interpretation.realestate.understanding import understand
from plano.api.json_values import Json


class DeterministicInterpreter:
    id = "plano-es-mx"
    version = "3"

    def interpret(self, input: Json, lexicon: Lexicon, intent: str | None = None) -> Json:
        """`input` must be valid by the contract. The result then passes the runtime validator.

        `intent` is the one that the person chose. `discover.refine` needs an active search.
        """
        return {
            "contractVersion": INTERPRETATION_CONTRACT_VERSION,
            "interpreter": {
                "kind": "deterministic",
                "id": self.id,
                "version": self.version,
                "capabilityRegistryVersion": CAPABILITY_REGISTRY_VERSION,
                "lexiconVersion": lexicon.version,
            },
            "input": input,
            **interpret_parse(parse_text(input["text"], lexicon), input, intent),
        }


def interpret_parse(parse: Parse, input: Json, chosen: str | None) -> Json:
    """The part of a result that says what was understood."""
    understood = understand(parse, input["context"], chosen)
    draft = understood.draft
    intents = understood.intents or _intent_of_the_selections(input, draft)
    result: Json = {
        "status": "unrecognized",
        "intent": None,
        "params": {},
        "proposedAction": None,
        "confirmation": "none",
    }
    if len(intents) == 1:
        answer = _answer(intents[0], draft, input)
        if intents == [REFINE] and _proposes_no_change(answer, draft, input["context"]):
            draft = Draft(parse.text, unparsed=draft.unparsed, read=draft.read)
        else:
            result |= answer
    elif intents:
        result |= {"status": "ambiguous_intent", "intentOptions": intents}
    elif any(reason == OUT_OF_SCOPE_REQUEST for _, _, reason in draft.unparsed):
        result["status"] = "unsupported"
    report_leftovers(draft, parse, intents)
    result["params"] = {param: {"value": each.value, "source": each.source} for param, each in draft.values.items()}
    if result["intent"] == REFINE:
        result["changes"] = _changes(draft)
        result["params"] = {name: entry for name, entry in result["params"].items() if name not in CRITERIA_PARAMS}
    if draft.unparsed:
        fragments = sorted(set(draft.unparsed))
        result["unparsed"] = [draft.fragment(start, end) | {"reason": reason} for start, end, reason in fragments]
    return result


def _intent_of_the_selections(input: Json, draft: Draft) -> list[str]:
    """The intent of a text that says nothing, where a control gives a criterion: "mejor por aquí", on a map."""
    has_criteria = any(selection["param"] in CRITERIA_PARAMS for selection in input.get("controlSelections", ()))
    if not has_criteria or any(reason == OUT_OF_SCOPE_REQUEST for _, _, reason in draft.unparsed):
        return []
    return [REFINE if "activeSearch" in input["context"] else SEARCH]


def _answer(intent: str, draft: Draft, input: Json) -> Json:
    context = input["context"]
    action = action_for(intent, context)
    answer: Json = {"status": "recognized", "intent": intent, "capability": action.capability()}
    if "controlSelections" in input:
        apply_selections(draft, intent, action, input)
    if intent == REFINE:
        keep_the_zones(draft, context)
    if intent in LISTING_INTENT_OF:
        reconcile(draft, intent, active_criteria(context) if intent == REFINE else {}, "controlSelections" in input)
        answer["location"] = {"resolution": resolve_location(draft, intent, context), "editable": True}
    if action.requires:
        supply_ids(draft, intent, action, context)
    if missing := [param for param in draft.missing if param not in draft.values]:
        answer["missing"] = [{"param": param, "control": PARAM_SPECS[param].control} for param in missing]
    if draft.ambiguities:
        answer["ambiguities"] = draft.ambiguities
    if missing or draft.ambiguities:
        answer["status"] = "needs_clarification"
    elif action.available:
        answer |= {"proposedAction": {"type": action.type, "args": {}}, "confirmation": action.minimum_confirmation}
    return answer


def _proposes_no_change(answer: Json, draft: Draft, context: Json) -> bool:
    """Whether a refinement would propose rewriting a saved search just as it is."""
    active = active_criteria(context)
    return "proposedAction" in answer and apply_changes(active, _changes(draft)) == active


def _changes(draft: Draft) -> list[Json]:
    """A refinement's draft as the contract's list of changes."""
    changes = [
        {"op": "set", "param": name, "value": each.value, "source": each.source}
        for name, each in draft.values.items()
        if name in CRITERIA_PARAMS
    ]
    changes += [{"op": "clear", "param": name, "source": source} for name, source in draft.cleared.items()]
    return changes + [
        {"op": "remove", "param": "desiredAmenities", "value": amenity, "source": source}
        for amenity, source in draft.removed.items()
    ]
