import pytest

from interpretation.contract import ACTION_TYPES, CONFIRMATION_LEVELS, INTENT_IDS, validate_interpretation_result
from interpretation.contract.actions import action_for
from tests.contract.samples import DROP, SAMPLES, cited, edited, faults, picked, proposing, said

OWNER = "authenticated owner"
REFERENCE = {"params": SAMPLES["publish-requirement"]["params"]}
CONVERSATION = {"params.conversationId": cited("conv-1", "conversation", "conversationId")}
DRAFT = picked("listingId", "listing_picker", "a")
SEARCH = picked("requirementId", "requirement_picker", "a")

# As the contract states it: intents, authorization, confirmation, whether it writes, and the params that it needs.
REGISTRY = {
    "match.preview_criteria": ("discover.search discover.refine discover.show_matches", "", "none", False, {}),
    "match.requirement_candidates": ("discover.show_matches discover.search", OWNER, "none", False, {}),
    "requirement.refine": ("discover.refine", f"{OWNER} verified_email", "required", True, REFERENCE),
    "requirement.save_private": ("discover.save", "authenticated", "required", True, {}),
    "requirement.publish": (
        "discover.allow_recommendations",
        f"{OWNER} verified_email publish_entitlement",
        "required_public_visibility",
        True,
        SEARCH,
    ),
    "conversation.attach_requirement": ("discover.select_existing", OWNER, "required", True, SEARCH | CONVERSATION),
    "conversation.open": (
        "discover.recover",
        OWNER,
        "none",
        False,
        picked("conversationId", "conversation_picker", "a"),
    ),
    "listing.open": ("listing.inspect", "", "none", False, DRAFT),
    "publish_wizard.open": ("publish.start_offer", "authenticated", "none", False, {}),
    "publish_wizard.continue": ("publish.continue", OWNER, "none", False, DRAFT),
    "navigate.leads": ("attend.leads", "authenticated", "none", False, {}),
    "navigate.activity": ("attend.activity", "authenticated", "none", False, {}),
    "navigate.wall": ("nav.wall", "authenticated", "none", False, {}),
    "help.show": ("system.help", "", "none", False, {}),
}
PLANNED = ["match.preview_criteria", "requirement.save_private"]


def proposal(name, **edits):
    needs = REGISTRY[name][-1] or {"params.propertyType": said("publish-requirement", "house")}
    return edited("publish-requirement", {"params": {}} | proposing(name) | needs | edits)


def is_valid(result):
    return validate_interpretation_result(result)["valid"]


@pytest.mark.parametrize("name", ACTION_TYPES)
def test_an_action_is_registered_as_the_contract_says(name):
    intents, authorization, confirmation, writes, _ = REGISTRY[name]
    assert (ACTION_TYPES[name].writes, list(ACTION_TYPES[name].authorization)) == (writes, authorization.split())
    assert {intent for intent in INTENT_IDS if is_valid(proposal(name, intent=intent))} == set(intents.split())
    assert (
        tuple(level for level in CONFIRMATION_LEVELS if is_valid(proposal(name, confirmation=level)))
        == (CONFIRMATION_LEVELS[CONFIRMATION_LEVELS.index(confirmation) :])
    )


@pytest.mark.parametrize("name", ACTION_TYPES)
def test_only_an_available_action_is_proposed_at_run_time(name):
    assert faults(proposal(name)) == (["planned_action at proposedAction.type"] if name in PLANNED else [])
    silent = proposal(name, proposedAction=None, confirmation="none")
    assert faults(silent) == ([] if name in PLANNED else ["action_required at proposedAction"])


@pytest.mark.parametrize("name", [name for name, row in REGISTRY.items() if row[-1]])
def test_an_action_needs_each_of_its_params(name):
    for param in proposal(name)["params"]:
        assert faults(edited(proposal(name), {f"params.{param}": DROP})) == ["action_param_required at params"]


def test_a_saved_search_changes_the_action_of_two_intents():
    saved = SAMPLES["refine-saved"]["input"]["context"]
    assert {
        each: action_for(each, saved).type for each in INTENT_IDS if action_for(each, saved) != action_for(each, {})
    } == {
        "discover.refine": "requirement.refine",
        "discover.show_matches": "match.requirement_candidates",
    }


NONE = {"status": "none", "actionType": None, "authorization": []}
CANDIDATES = proposing("match.requirement_candidates", "discover.search")
BEDROOMS = [{"param": "bedrooms", "control": "number"}]
HELP = SAMPLES["help"]

REFUSED = {
    "no capability": ("help", {"capability": DROP}, "capability_required at capability"),
    "capability none": ("search", {"capability": NONE}, "capability_required at capability"),
    "planned called available": (
        "search",
        {"capability.status": "available"},
        "capability_mismatch at capability.status",
    ),
    "available with no action": (
        "unsupported",
        {"capability": NONE | {"status": "available"}},
        "capability_mismatch at capability.status",
    ),
    "an authorization less": (
        "refine-saved",
        {"capability.authorization.2": DROP},
        "capability_mismatch at capability.authorization",
    ),
    "an authorization more": (
        "help",
        {"capability.authorization.+": "owner"},
        "capability_mismatch at capability.authorization",
    ),
    "a capability with no intent": (
        "unsupported",
        {"capability": HELP["capability"]},
        "action_intent_mismatch at capability.actionType",
    ),
    "another intent's action": (
        "help",
        {"proposedAction.type": "navigate.wall"},
        "action_intent_mismatch at proposedAction.type",
    ),
    "not the declared action": (
        "publish-requirement",
        CANDIDATES | {"intent": "discover.show_matches", "capability": SAMPLES["search"]["capability"]},
        "action_capability_mismatch at proposedAction.type",
    ),
    "candidates with nothing saved": ("search", CANDIDATES, "saved_search_required at proposedAction.type"),
    "unconfirmed write": ("refine-saved", {"confirmation": "none"}, "confirmation_too_weak at confirmation"),
    "confirming nothing": ("search", {"confirmation": "required"}, "confirmation_without_action at confirmation"),
    "acting while asking": (
        "help",
        {"status": "needs_clarification", "missing": BEDROOMS},
        "action_not_allowed at proposedAction",
    ),
    "acting while unsure": (
        "ambiguous-intent",
        {"proposedAction": HELP["proposedAction"]},
        "action_not_allowed at proposedAction",
    ),
    "acting out of scope": (
        "unsupported",
        {"proposedAction": HELP["proposedAction"]},
        "action_not_allowed at proposedAction",
    ),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_departs_from_the_registry_is_refused(case):
    sample, edits, expected = REFUSED[case]
    assert faults(edited(sample, edits)) == [expected]


@pytest.mark.parametrize(
    ("sample", "edits"),
    [
        ("unsupported", {"capability": NONE}),
        ("ambiguity", {"capability": DROP}),
        ("publish-requirement", CANDIDATES),
        ("refine-saved", {"capability.authorization": ["verified_email", "owner", "authenticated"]}),
    ],
)
def test_what_the_registry_allows_is_accepted(sample, edits):
    assert faults(edited(sample, edits)) == []
