import pytest

from interpretation.contract import resolve_refined_criteria
from tests.contract.samples import (
    DROP,
    OTHER_ZONE,
    SAMPLES,
    ZONE,
    change,
    cited,
    edited,
    faults,
    picked,
    proposing,
    said,
)

CRITERIA = "input.context.activeSearch.criteria"
ACTIVE = SAMPLES["refine-saved"]["input"]["context"]["activeSearch"]["criteria"]
PREVIEW = proposing("match.preview_criteria", "discover.refine") | {"proposedAction": None, "params": {}}
TO_A_SERVICE = [
    change("set", "entityType", "service"),
    change("set", "operationType", "service_request"),
    *(change("clear", param) for param in ("propertyType", "bedrooms", "desiredAmenities")),
]

REFUSED = {
    "changes in another intent": (proposing("help.show") | {"location": DROP}, "changes_not_allowed at changes"),
    "set from the context": (
        {"changes.0": {"op": "set", "param": "bedrooms", **cited(2, "activeSearch", "criteria.bedrooms")}},
        "source_not_allowed at changes[0].source",
    ),
    "zones cleared by text": (
        {"changes": [change("clear", "searchZones")], "location": DROP},
        "source_not_allowed at changes[0].source",
    ),
    "set twice": ({"changes.+": change("set", "bedrooms", 4)}, "conflicting_changes at changes[3]"),
    "set and cleared": ({"changes.+": change("clear", "bedrooms")}, "conflicting_changes at changes[3]"),
    "removed twice": ({"changes.+": change("remove", "desiredAmenities", "gym")}, "conflicting_changes at changes[3]"),
    "removed and set": ({"changes.+": change("set", "desiredAmenities", ["gym"])}, "conflicting_changes at changes[1]"),
    "param and set": ({"params.bedrooms": said("refine-saved", 3)}, "param_and_change at changes[0]"),
    "param and removal": ({"params.desiredAmenities": said("refine-saved", ["spa"])}, "param_and_change at changes[1]"),
    "removal of what is not active": ({"changes.1.value": "spa"}, "nothing_to_remove at changes[1].value"),
    "nothing to refine": (
        PREVIEW | {"input.context.activeSearch": DROP, "changes.1": DROP, "location": DROP},
        "active_search_required at input.context.activeSearch",
    ),
    "another saved search": (
        picked("requirementId", "requirement_picker", "req-2"),
        "refinement_out_of_scope at params.requirementId",
    ),
    "a minimum above the active maximum": (
        {"changes": [change("set", "budgetMin", 5_000_000)]},
        "budget_inverted at changes[0]",
    ),
    "bedrooms left in a service": (
        {"changes": TO_A_SERVICE, "changes.3": DROP},
        f"unrepresentable at {CRITERIA}.bedrooms",
    ),
    "an operation of another entity": (
        {"changes": [change("set", "operationType", "service_request")]},
        "operation_mismatch at changes[0]",
    ),
}

ACCEPTED = {
    "a temporary search": PREVIEW | {"input.context.activeSearch": {"kind": "temporary", "criteria": ACTIVE}},
    "two removals": {"changes.+": change("remove", "desiredAmenities", "pool")},
    "a removal beside a new list": {"changes.+": change("set", "desiredAmenities", ["pool", "spa"])},
    "clearing what was not set": {"changes.+": change("clear", "landArea")},
    "a switch of entity that clears what no longer fits": {"changes": TO_A_SERVICE},
    "a minimum above a maximum that goes": {"changes.+": change("set", "budgetMin", 5_000_000)},
    "clashes that the host sent": {f"{CRITERIA}.serviceType": "legal", f"{CRITERIA}.budgetMin": 9e6, "changes.2": DROP},
}


@pytest.mark.parametrize("case", REFUSED)
def test_an_incoherent_refinement_is_refused(case):
    edits, expected = REFUSED[case]
    assert faults(edited("refine-saved", edits)) == [expected]


@pytest.mark.parametrize("case", ACCEPTED)
def test_a_coherent_refinement_is_accepted(case):
    assert faults(edited("refine-saved", ACCEPTED[case])) == []


def test_resolving_applies_each_change_and_keeps_the_rest():
    assert resolve_refined_criteria(edited("refine-saved")) == {
        "entityType": "property",
        "propertyType": "house",
        "operationType": "sale",
        "locationQuery": "Zapopan",
        "bedrooms": 3,
        "desiredAmenities": ["pool"],
    }


def test_an_empty_list_in_the_active_search_counts_as_absent():
    emptied = {f"{CRITERIA}.desiredAmenities": [], f"{CRITERIA}.searchZones": [], f"{CRITERIA}.locationQuery": DROP}
    result = edited("refine-saved", emptied | {"changes.1": DROP, "location.resolution": "unresolved"})
    assert faults(result) == []
    assert resolve_refined_criteria(result).keys() == {"entityType", "propertyType", "operationType", "bedrooms"}


def test_resolving_applies_criteria_params_too():
    assert (
        resolve_refined_criteria(edited("refine-saved", {"params.bathrooms": said("refine-saved", 2)}))["bathrooms"]
        == 2
    )


def test_removing_the_last_element_drops_the_list():
    result = edited("refine-saved", {"changes.+": change("remove", "desiredAmenities", "pool")})
    assert "desiredAmenities" not in resolve_refined_criteria(result)


@pytest.mark.parametrize(
    ("edits", "place"),
    [
        ({"changes": [change("set", "locationQuery", "Tequila")]}, {"locationQuery": "Tequila"}),
        ({"changes": [change("set", "searchZones", [ZONE])]}, {"searchZones": [ZONE]}),
        ({"changes": [change("remove", "searchZones", ZONE)]}, {"searchZones": [OTHER_ZONE]}),
        ({"changes": [change("clear", "locationQuery")]}, {}),
        ({"params.locationQuery": said("refine-saved", "Tequila")}, {"locationQuery": "Tequila"}),
        (
            {"changes": [change("set", "locationQuery", "Tequila"), change("set", "searchZones", [ZONE])]},
            {"locationQuery": "Tequila", "searchZones": [ZONE]},
        ),
        (
            {"params.locationQuery": cited("Zapopan", "activeSearch", "criteria.locationQuery")},
            {"locationQuery": "Zapopan", "searchZones": [ZONE, OTHER_ZONE]},
        ),
    ],
)
def test_a_change_of_place_replaces_it_whole(edits, place):
    criteria = resolve_refined_criteria(edited("refine-saved", {f"{CRITERIA}.searchZones": [ZONE, OTHER_ZONE]} | edits))
    assert {name: criteria[name] for name in ("locationQuery", "searchZones") if name in criteria} == place


def test_resolved_criteria_share_nothing_with_the_result():
    result = edited("refine-saved", {"changes": []})
    resolve_refined_criteria(result)["desiredAmenities"].clear()
    assert result == edited("refine-saved", {"changes": []})
