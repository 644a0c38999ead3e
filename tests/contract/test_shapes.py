import pytest

from interpretation.contract import PARAM_KEYS, validate_param_value
from tests.contract.samples import DROP, OTHER_ZONE, SAMPLES, ZONE, change, edited, faults, nodes, picked


@pytest.mark.parametrize("sample", SAMPLES)
def test_each_sample_is_valid_at_run_time(sample):
    assert faults(edited(sample)) == []


@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.parametrize(("key", "code"), [("extra", "unknown_key"), ("Confidence", "forbidden_key")])
def test_every_object_is_closed(sample, key, code):
    objects = [f"{path}." for path, value in nodes(SAMPLES[sample]) if isinstance(value, dict)]
    for path in ["", *objects]:
        found = faults(edited(sample, {path + key: 1}))
        assert any(each.startswith(code) and each.endswith(key) for each in found), path


@pytest.mark.parametrize("key", ["score", "SCORE", "confidence", "Probability", "likeliHood"])
def test_a_score_is_found_at_any_depth(key):
    found = faults(edited("help", {"debug": [{"inner": {key: 0.9}}]}))
    assert found == [f"forbidden_key at debug[0].inner.{key}", "unknown_key at debug"]


@pytest.mark.parametrize("sample", SAMPLES)
def test_no_value_passes_as_another_type(sample):
    for path, value in nodes(SAMPLES[sample]):
        for other in ("3", 3, True, [], {}):
            if type(other) is not type(value) and not (type(value) is float and other == 3):
                assert faults(edited(sample, {path: other})), (path, other)


@pytest.mark.parametrize(
    "path",
    [
        *("contractVersion", "interpreter", "status", "intent", "params", "proposedAction", "confirmation"),
        *("interpreter.kind", "interpreter.id", "interpreter.version"),
        *("input.text", "input.locale", "input.context", "input.context.surface"),
        *("input.context.activeSearch.kind", "input.context.activeSearch.requirementId"),
        *("params.requirementReference.value", "params.requirementReference.source.ref"),
        *("changes.0.op", "changes.0.param", "changes.0.value", "changes.1.value", "changes.0.source"),
        *("changes.0.source.kind", "changes.0.source.span", "changes.0.source.matched", "changes.0.source.rule"),
        *("location.resolution", "location.editable", "proposedAction.type", "proposedAction.args"),
        *("capability.status", "capability.actionType", "capability.authorization"),
    ],
)
def test_a_required_key_is_required(path):
    shown = path.replace(".0", "[0]").replace(".1", "[1]")
    assert faults(edited("refine-saved", {path: DROP})) == [f"required at {shown}"]


CURRENT = "input.context.locationDefaults.current"
CRITERIA = "input.context.activeSearch.criteria"
SELECTION = SAMPLES["place-control"]["input"]["controlSelections"][0]


@pytest.mark.parametrize(
    ("sample", "edits", "expected"),
    [
        ("help", {"contractVersion": "2"}, "invalid_choice at contractVersion"),
        ("help", {"contractVersion": "1 "}, "invalid_choice at contractVersion"),
        (
            "help",
            {"interpreter.capabilityRegistryVersion": "2"},
            "invalid_choice at interpreter.capabilityRegistryVersion",
        ),
        ("help", {"interpreter.id": ""}, "empty at interpreter.id"),
        ("help", {"interpreter.version": " "}, "empty at interpreter.version"),
        ("help", {"input.locale": "es-ES"}, "invalid_choice at input.locale"),
        ("help", {"input.text": "a" * 2001}, "too_long at input.text"),
        ("help", {"intent": "system.reboot"}, "invalid_choice at intent"),
        ("help", {"location": None}, "null at location"),
        ("help", {"proposedAction.args": {"id": "1"}}, "unknown_key at proposedAction.args.id"),
        ("inspect", {"input.context.visibleResults.count": -1}, "out_of_range at input.context.visibleResults.count"),
        ("inspect", {"params.listingReference.source.rule": ""}, "empty at params.listingReference.source.rule"),
        ("current-location", {f"{CURRENT}.consent": "denied"}, f"invalid_choice at {CURRENT}.consent"),
        ("current-location", {f"{CURRENT}.consent": DROP}, f"required at {CURRENT}.consent"),
        ("current-location", {f"{CURRENT}.searchZones": DROP}, f"required at {CURRENT}.searchZones"),
        (
            "current-location",
            {"params.searchZones.source.ref": "user"},
            "invalid_choice at params.searchZones.source.ref",
        ),
        ("refine-saved", {f"{CRITERIA}.priceAmount": 1}, f"unknown_key at {CRITERIA}.priceAmount"),
        ("refine-saved", {f"{CRITERIA}.bedrooms": -1}, f"out_of_range at {CRITERIA}.bedrooms"),
        ("refine-saved", {"changes.0.value": 2.5}, "invalid_type at changes[0].value"),
        ("refine-saved", {"changes.0.value": None}, "null at changes[0].value"),
        ("refine-saved", {"changes.1.value": ["gym"]}, "invalid_choice at changes[1].value"),
        ("refine-saved", {"changes.2.value": 1}, "unknown_key at changes[2].value"),
        ("refine-saved", {"changes.0.op": "remove"}, "not_a_list at changes[0].op"),
        ("refine-saved", {"changes.0": change("set", "titleQuery", "x")}, "invalid_choice at changes[0].param"),
        (
            "place-control",
            {"input.controlSelections.+": SELECTION},
            "duplicate at input.controlSelections[1].selectionId",
        ),
        ("help", picked("searchZones", "text", [ZONE]), "wrong_control at input.controlSelections[0].control"),
        ("help", picked("listingId", "text", "a"), "wrong_control at input.controlSelections[0].control"),
        (
            "ambiguity",
            {"missing": [{"param": "bedrooms", "control": "listing_picker"}]},
            "wrong_control at missing[0].control",
        ),
        ("ambiguity", {"missing": [{"param": "bedrooms", "control": "number"}] * 2}, "duplicate at missing[1]"),
        ("ambiguity", {"ambiguities.0.options.1": DROP}, "too_short at ambiguities[0].options"),
        ("ambiguity", {"ambiguities.0.options.1.value": "house"}, "duplicate at ambiguities[0].options[1]"),
        ("ambiguity", {"ambiguities.0.options.1.value": "rent"}, "invalid_choice at ambiguities[0].options[1].value"),
        ("unrecognized", {"unparsed.0.reason": "OTHER"}, "invalid_choice at unparsed[0].reason"),
    ],
)
def test_a_malformed_part_is_refused_for_its_reason(sample, edits, expected):
    assert faults(edited(sample, edits)) == [expected]


@pytest.mark.parametrize(
    ("sample", "edits"),
    [
        ("help", {"input.text": "🏡" * 2000}),
        ("help", {"input.text": ""}),
        ("help", {"input.text": " \0 \ud83c "}),
        ("help", {"interpreter.capabilityRegistryVersion": DROP, "interpreter.kind": "model"}),
        ("help", {"input.context.activeSearch": {"kind": "temporary"}, "input.context.locationDefaults": {}}),
        ("help", {"changes": [], "missing": [], "ambiguities": [], "unparsed": [], "input.controlSelections": []}),
        ("search", {"params.bedrooms.value": 2.0, "params.bedrooms.source.span.start": 29.0}),
    ],
)
def test_what_the_shapes_allow_is_accepted(sample, edits):
    assert faults(edited(sample, edits)) == []


NOT_NUMBERS = ["3", True, None, float("nan"), float("inf"), -1]
VALUES = {
    "entityType": (["service"], ["Service", "house", ["service"]]),
    "operationType": (["auction"], ["buy"]),
    "propertyType": (["land"], ["legal"]),
    "serviceType": (["legal"], ["land"]),
    "investmentType": (["fibra"], ["bond"]),
    **dict.fromkeys(
        ["budgetMin", "budgetMax", "priceAmount", "constructionArea", "landArea"], ([0, 2.5, 10**400], NOT_NUMBERS)
    ),
    **dict.fromkeys(["budgetCurrency", "priceCurrency"], (["MXN"], ["mxn", "GBP"])),
    **dict.fromkeys(["budgetPeriodicity", "pricePeriodicity"], (["unspecified"], ["year"])),
    **dict.fromkeys(["bedrooms", "bathrooms", "halfBathrooms", "parkingSpots"], ([0, 3], [2.5, *NOT_NUMBERS])),
    "desiredAmenities": ([["gym", "pool"]], ["gym", [], ["gym", "gym"], ["helipad"], [["gym"]]]),
    **dict.fromkeys(["hasPets", "petFriendlyRequired"], ([True, False], [1, 0, "true"])),
    **dict.fromkeys(["locationQuery", "titleQuery", "requirementId", "listingId", "conversationId"], (["a"], ["", 7])),
    "searchZones": (
        [[ZONE], [ZONE, OTHER_ZONE, ZONE | {"center": {"lat": -90, "lng": 180}}]],
        [
            *(ZONE, [], [ZONE, ZONE], [ZONE | {"radiusKm": radius} for radius in (1, 2, 3, 4)]),
            *([ZONE | edit] for edit in ({"radiusKm": 0}, {"label": ""}, {"center": {"lat": 0}}, {"id": 1})),
            *([ZONE | {"center": {"lat": lat, "lng": lng}}] for lat, lng in ((90.1, 0), (0, -181))),
        ],
    ),
    "listingReference": ([{"position": 1}], [1, {}, {"position": 0}, {"position": 1, "id": "a"}]),
    "requirementReference": ([{"requirementId": "a"}], ["a", {"requirementId": ""}]),
}


@pytest.mark.parametrize("param", PARAM_KEYS)
def test_a_param_takes_its_own_values_and_no_others(param):
    good, bad = VALUES[param]
    assert [value for value in good if validate_param_value(param, value)] == []
    assert [value for value in bad if not validate_param_value(param, value)] == []


@pytest.mark.parametrize("param", ["floors", None, ["bedrooms"]])
def test_an_unknown_param_is_a_fault(param):
    assert [error["code"] for error in validate_param_value(param, 1)] == ["unknown_param"]
