import pytest

from tests.contract.samples import DROP, ZONE, cited, edited, faults, picked, said, words

TYPE = "params.propertyType.source"
ZONES = "params.searchZones.source"
REFERENCE = "params.requirementReference"
POSITION = "params.listingReference.value.position"
PICKED_SOURCE = {"kind": "control", "control": "choice", "selectionId": "s"}
AMENITIES = [{"selectionId": "s", "control": "choice", "param": "desiredAmenities", "value": ["gym"]}]
BEDROOMS = picked("bedrooms", "number", 3)

REFUSED = {
    "span in UTF-16 units": ("search", {f"{TYPE}.span": {"start": 3, "end": 7}}, f"matched_mismatch at {TYPE}.matched"),
    "matched in another case": ("search", {f"{TYPE}.matched": "Depa"}, f"matched_mismatch at {TYPE}.matched"),
    "empty span": ("search", {f"{TYPE}.span.end": 2, f"{TYPE}.matched": ""}, f"invalid_span at {TYPE}.span"),
    "span past the end": ("unrecognized", {"unparsed.0.span.end": 5}, "invalid_span at unparsed[0].span"),
    "misquoted ambiguity": (
        "ambiguity",
        {"ambiguities.0.matched": "casa"},
        "matched_mismatch at ambiguities[0].matched",
    ),
    "misquoted change": (
        "refine-saved",
        {"changes.2.source.matched": "x"},
        "matched_mismatch at changes[2].source.matched",
    ),
    "zones from text": (
        "place-control",
        {ZONES: words("place-control"), "input.controlSelections": []},
        f"source_not_allowed at {ZONES}",
    ),
    "id from text": ("help", {"params.listingId": said("help", "a")}, "source_not_allowed at params.listingId.source"),
    "zones as a reading of text": (
        "ambiguity",
        {"ambiguities.0.options.0": {"param": "searchZones", "value": [ZONE]}},
        "source_not_allowed at ambiguities[0].options[0].param",
    ),
    "context without a path": (
        "refine-saved",
        {f"{REFERENCE}.source.path": DROP},
        f"context_path_required at {REFERENCE}.source",
    ),
    "absent context": (
        "help",
        {"params.conversationId": cited("a", "conversation", "conversationId")},
        "context_not_found at params.conversationId.source",
    ),
    "conversation has one path": (
        "publish-requirement",
        {"params.titleQuery": cited("conversation", "conversation", "surface")},
        "context_not_found at params.titleQuery.source",
    ),
    "another value in the context": (
        "current-location",
        {"params.searchZones.value.0.radiusKm": 3},
        f"context_value_mismatch at {ZONES}",
    ),
    "true is not the 1 in the context": (
        "inspect",
        {
            "input.context.visibleResults.count": 1,
            POSITION: 1,
            "params.hasPets": cited(True, "visibleResults", "count"),
        },
        "context_value_mismatch at params.hasPets.source",
    ),
    "an id from another field": (
        "publish-requirement",
        {"params.listingId": cited("Zapopan", "activeSearch", "criteria.locationQuery")},
        "source_not_allowed at params.listingId.source",
    ),
    "unknown selection": (
        "place-control",
        {f"{ZONES}.selectionId": "s2"},
        f"selection_not_found at {ZONES}.selectionId",
    ),
    "another control": ("place-control", {f"{ZONES}.control": "choice"}, f"selection_mismatch at {ZONES}"),
    "another value selected": (
        "search",
        BEDROOMS | {"params.bedrooms.value": 4},
        "selection_mismatch at params.bedrooms.source",
    ),
    "another param selected": (
        "search",
        BEDROOMS | {"input.controlSelections.0.param": "bathrooms"},
        "selection_mismatch at params.bedrooms.source",
    ),
    "text over a control": (
        "search",
        {"input.controlSelections": BEDROOMS["input.controlSelections"]},
        "selection_overridden at params.bedrooms",
    ),
    "ordinal past the results": ("inspect", {POSITION: 6}, f"ordinal_out_of_range at {POSITION}"),
    "ordinal with no results": (
        "inspect",
        {"input.context.visibleResults": DROP},
        f"ordinal_out_of_range at {POSITION}",
    ),
    "reference to another search": (
        "refine-saved",
        {f"{REFERENCE}.value.requirementId": "req-2"},
        f"context_value_mismatch at {REFERENCE}.source",
    ),
    "reference to a temporary search": (
        "publish-requirement",
        {"input.context.activeSearch.kind": "temporary"},
        f"saved_search_required at {REFERENCE}",
    ),
    "reference from text": (
        "refine-saved",
        {f"{REFERENCE}.source": words("refine-saved")},
        f"source_not_allowed at {REFERENCE}.source",
    ),
    "reference from a picker": (
        "refine-saved",
        picked("requirementReference", "requirement_picker", {"requirementId": "req-1"}),
        f"source_not_allowed at {REFERENCE}.source",
    ),
}

ACCEPTED = {
    "the last visible result": ("inspect", {POSITION: 5}),
    "a control's value": ("search", BEDROOMS),
    "the conversation's id": (
        "refine-saved",
        {"params.conversationId": cited("conv-1", "conversation", "conversationId")},
    ),
    "an active criterion": ("publish-requirement", {"params.bedrooms": cited(2, "activeSearch", "criteria.bedrooms")}),
    "a clear from the context, with no path": (
        "refine-saved",
        {"changes.2.source": {"kind": "context", "ref": "activeSearch"}},
    ),
    "a removal from a control": (
        "refine-saved",
        {"input.controlSelections": AMENITIES, "changes.1.source": PICKED_SOURCE},
    ),
    "a selection that nothing uses": ("help", {"input.controlSelections": AMENITIES}),
}


@pytest.mark.parametrize("case", REFUSED)
def test_false_evidence_is_refused(case):
    sample, edits, expected = REFUSED[case]
    assert faults(edited(sample, edits)) == [expected]


@pytest.mark.parametrize("case", ACCEPTED)
def test_true_evidence_is_accepted(case):
    assert faults(edited(*ACCEPTED[case])) == []
