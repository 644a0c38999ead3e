import pytest

from tests.contract.samples import DROP, SAMPLES, change, edited, faults, said

BATHROOMS = [{"param": "bathrooms", "control": "number"}]
OPTIONS = SAMPLES["ambiguous-intent"]["intentOptions"]


@pytest.mark.parametrize(
    ("sample", "edits", "expected"),
    [
        ("search", {"intent": None}, "intent_required at intent"),
        ("search", {"missing": BATHROOMS}, "not_allowed_for_status at missing"),
        ("search", {"intentOptions": OPTIONS}, "not_allowed_for_status at intentOptions"),
        ("ambiguity", {"status": "recognized"}, "not_allowed_for_status at ambiguities"),
        ("ambiguity", {"intent": None, "capability": DROP}, "intent_required at intent"),
        ("ambiguity", {"ambiguities": []}, "nothing_to_clarify at status"),
        (
            "ambiguity",
            {"missing": [{"param": "operationType", "control": "choice"}]},
            "not_missing at missing[0].param",
        ),
        ("ambiguous-intent", {"intent": "discover.search"}, "not_allowed_for_status at intent"),
        ("ambiguous-intent", {"intentOptions": DROP}, "intent_options_required at intentOptions"),
        ("ambiguous-intent", {"intentOptions.1": DROP}, "intent_options_required at intentOptions"),
        ("ambiguous-intent", {"intentOptions.1": OPTIONS[0]}, "duplicate at intentOptions[1]"),
        ("ambiguous-intent", {"changes": [change("clear", "bedrooms")]}, "not_allowed_for_status at changes"),
        ("unsupported", {"intent": "system.help"}, "not_allowed_for_status at intent"),
        ("unsupported", {"unparsed": DROP}, "out_of_scope_required at unparsed"),
        ("unsupported", {"unparsed.0.reason": "UNKNOWN_TERM"}, "out_of_scope_required at unparsed"),
        ("unsupported", {"params.bedrooms": said("unsupported", 1)}, "not_allowed_for_status at params"),
        ("unsupported", {"changes": [change("clear", "bedrooms")]}, "not_allowed_for_status at changes"),
        ("unrecognized", {"intent": "system.help"}, "not_allowed_for_status at intent"),
        ("unrecognized", {"params.bedrooms": said("unrecognized", 1)}, "not_allowed_for_status at params"),
        ("unrecognized", {"missing": BATHROOMS}, "not_allowed_for_status at missing"),
    ],
)
def test_a_result_at_odds_with_its_status_is_refused(sample, edits, expected):
    assert expected in faults(edited(sample, edits))


@pytest.mark.parametrize(
    ("sample", "edits"),
    [
        ("ambiguity", {"ambiguities": DROP, "missing": BATHROOMS}),
        ("ambiguous-intent", {"params.propertyType": said("ambiguous-intent", "house")}),
        ("search", {"unparsed.0.reason": "OUT_OF_SCOPE_REQUEST"}),
        ("unrecognized", {"unparsed": DROP}),
    ],
)
def test_a_result_that_fits_its_status_is_accepted(sample, edits):
    assert faults(edited(sample, edits)) == []
