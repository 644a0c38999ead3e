import pytest

from interpretation.contract import LOCATION_RESOLUTIONS
from tests.contract.samples import DROP, SAMPLES, ZONE, change, cited, edited, faults, said

DEFAULTS = "input.context.locationDefaults"
WITH_DEFAULTS = {DEFAULTS: SAMPLES["current-location"]["input"]["context"]["locationDefaults"]}
FROM_PROFILE = {
    "params.searchZones": DROP,
    "params.locationQuery": cited("Puebla", "locationDefaults", "profile.locationQuery"),
}
FROM_CURRENT = {"params.searchZones": cited([ZONE], "locationDefaults", "current.searchZones")}
CLEARED = {"changes": [change("clear", "locationQuery")]}
ASKED = {"missing": [{"param": "locationQuery", "control": "place_search"}]}

CASES = {
    "a place in the text, over the defaults": ("search", WITH_DEFAULTS, ["explicit"]),
    "a place from a control": ("place-control", {}, ["explicit"]),
    "the current location": ("current-location", {}, ["current_location"]),
    "the profile": ("current-location", FROM_PROFILE | {f"{DEFAULTS}.current": DROP}, ["profile"]),
    "no place at all": ("ambiguity", {}, ["unresolved"]),
    "an empty profile": ("ambiguity", {DEFAULTS: {"profile": {}}}, ["unresolved"]),
    "a place still to be asked for": ("ambiguity", WITH_DEFAULTS | ASKED, ["unresolved"]),
    "a refinement inherits, over the defaults": ("refine-saved", WITH_DEFAULTS, ["conversation"]),
    "a refinement that moves": ("refine-saved", {"changes": [change("set", "locationQuery", "Tala")]}, ["explicit"]),
    "a refinement that drops the place": ("refine-saved", CLEARED, ["unresolved"]),
    "a refinement that drops it for a default": (
        "refine-saved",
        WITH_DEFAULTS | CLEARED | FROM_CURRENT,
        ["current_location"],
    ),
    "a refinement with no place to inherit": (
        "refine-saved",
        {"input.context.activeSearch.criteria.locationQuery": DROP},
        ["unresolved"],
    ),
    "only a refinement inherits": ("publish-requirement", {}, ["unresolved"]),
}


@pytest.mark.parametrize("case", CASES)
def test_the_evidence_decides_the_resolution(case):
    sample, edits, expected = CASES[case]
    accepted = [
        resolution
        for resolution in LOCATION_RESOLUTIONS
        if not faults(edited(sample, edits | {"location": {"resolution": resolution, "editable": False}}))
    ]
    assert accepted == expected


@pytest.mark.parametrize(
    ("sample", "edits", "expected"),
    [
        ("ambiguity", {"location.resolution": "explicit"}, "location_mismatch at location.resolution"),
        ("ambiguity", {"location.resolution": "conversation"}, "location_not_inherited at location.resolution"),
        ("refine-saved", CLEARED, "location_not_inherited at location.resolution"),
        ("ambiguity", WITH_DEFAULTS, "location_precedence at location.resolution"),
        (
            "current-location",
            FROM_PROFILE | {"location.resolution": "profile"},
            "location_precedence at params.locationQuery",
        ),
        (
            "current-location",
            {"params.locationQuery": said("current-location", "Tala"), "location.resolution": "explicit"},
            "location_precedence at params.searchZones",
        ),
        (
            "refine-saved",
            WITH_DEFAULTS | FROM_CURRENT | {"location.resolution": "current_location"},
            "location_precedence at params.searchZones",
        ),
    ],
)
def test_a_place_out_of_its_turn_is_refused(sample, edits, expected):
    assert faults(edited(sample, edits)) == [expected]
