"""Whatever the text, the context and the selections, the result passes the runtime validator."""

from hypothesis import given, settings
from hypothesis import strategies as st

from interpretation.contract import CRITERIA_PARAMS, PARAM_SPECS, validate_runtime_interpretation
from interpretation.contract.values import Boolean, Choice, Distinct, Number, Record
from interpretation.realestate.interpreter import DeterministicInterpreter
from tests.realestate.reading import LEXICON

FIGURES = ["0", "1", "2", "2.5", "½", "20", "120 m2", "10x20", "15 mil", "$3,500,000", "2 o 3", "de 8 a 9 mil", "3er"]
COMMON = [
    "casa",
    "depa",
    "o",
    "y",
    "no",
    "sin",
    "en",
    "de",
    "con",
    "mejor",
    "quita",
    "recámaras",
    "baños",
    "renta",
    "venta",
    "alberca",
    "máximo",
    "desde",
    ",",
    ".",
    ":",
    "\n",
]


def values_of(kind):
    match kind:
        case Boolean():
            return st.booleans()
        case Choice():
            return st.sampled_from(kind.values)
        case Number():
            return st.sampled_from([1, 3, 3.0, 80] if kind.integer or kind.maximum else [1, 12.5, 17_000, 4e6, 1e300])
        case Distinct():
            return st.lists(values_of(kind.item), min_size=1, max_size=3, unique_by=repr)
        case Record():
            return st.fixed_dictionaries({key: values_of(inner) for key, inner in kind.keys.items()})
    return st.sampled_from(["Roma", "id-1", "id-2"])


def phrases_by_meaning():
    phrases = {}
    for entry in LEXICON.entries:
        phrases.setdefault((entry.kind, entry.value), []).append(entry.phrase)
    return st.sampled_from(list(phrases.values())).flatmap(st.sampled_from)


VALUES = {param: values_of(spec.type) for param, spec in PARAM_SPECS.items()}
ZONE_LISTS = st.just([{"label": "Roma", "center": {"lat": 19.4, "lng": -99.1}, "radiusKm": 2}])
VALUES["searchZones"] = ZONE_LISTS
CRITERIA = st.fixed_dictionaries({}, optional={param: VALUES[param] for param in CRITERIA_PARAMS})
PIECES = phrases_by_meaning() | st.sampled_from(FIGURES) | st.sampled_from(COMMON) | st.text(max_size=4)
TEXTS = st.lists(PIECES, max_size=12).map(" ".join) | st.text(max_size=60)
CONTEXTS = st.fixed_dictionaries(
    {"surface": st.just("wall")},
    optional={
        "conversationId": st.just("conv-1"),
        "visibleResults": st.fixed_dictionaries({"count": st.integers(0, 5)}),
        "activeSearch": st.fixed_dictionaries({"kind": st.just("temporary")}, optional={"criteria": CRITERIA})
        | st.fixed_dictionaries({"kind": st.just("saved"), "requirementId": st.just("id-1"), "criteria": CRITERIA}),
        "locationDefaults": st.fixed_dictionaries(
            {},
            optional={
                "current": st.fixed_dictionaries({"consent": st.just("granted"), "searchZones": ZONE_LISTS}),
                "profile": st.fixed_dictionaries(
                    {}, optional={"locationQuery": st.just("Puebla"), "searchZones": ZONE_LISTS}
                ),
            },
        ),
    },
)
SELECTIONS = st.sampled_from(list(PARAM_SPECS)).flatmap(
    lambda param: st.fixed_dictionaries(
        {"param": st.just(param), "control": st.sampled_from(PARAM_SPECS[param].controls), "value": VALUES[param]}
    )
)


@settings(max_examples=300, deadline=None, derandomize=True)
@given(TEXTS, CONTEXTS, st.lists(SELECTIONS, max_size=3))
def test_every_result_is_valid_at_run_time(text, context, selections):
    numbered = [selection | {"selectionId": f"s{number}"} for number, selection in enumerate(selections)]
    given_input = {"text": text, "locale": "es-MX", "context": context, "controlSelections": numbered}
    result = DeterministicInterpreter().interpret(given_input, LEXICON)
    assert validate_runtime_interpretation(result, given_input, lexicon_version=LEXICON.version)["errors"] == []
