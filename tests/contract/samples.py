"""Valid results, and the means to spoil them one part at a time."""

import json
from copy import deepcopy
from pathlib import Path

from hypothesis import strategies as st

from interpretation.contract import ACTION_TYPES, validate_runtime_interpretation

_LINES = Path(__file__).with_name("valid.jsonl").read_text("utf-8").splitlines()
SAMPLES = {result["interpreter"]["id"].removeprefix("sample-"): result for result in map(json.loads, _LINES)}

DROP = object()
ZONE = {"label": "Roma Norte", "center": {"lat": 19.4195, "lng": -99.1617}, "radiusKm": 2}
OTHER_ZONE = ZONE | {"label": "Condesa"}


def edited(sample, edits=None):
    """A copy with values set or dropped at dotted paths; a last step of `+` appends to a list."""
    result = deepcopy(SAMPLES[sample] if isinstance(sample, str) else sample)
    for path, value in (edits or {}).items():
        *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
        holder = result
        for step in steps:
            holder = holder[step]
        if value is DROP:
            del holder[last]
        elif last == "+":
            holder.append(deepcopy(value))
        else:
            holder[last] = deepcopy(value)
    return result


def faults(result):
    """What the runtime validator finds in a result that answers its own input, as `code at path`."""
    verdict = validate_runtime_interpretation(result, deepcopy(result.get("input", {})))
    assert verdict["valid"] == (verdict["errors"] == [])
    return [f"{error['code']} at {error['path']}" for error in verdict["errors"]]


def words(sample):
    """A true text source for a sample."""
    return {
        "kind": "text",
        "span": {"start": 0, "end": 4},
        "matched": SAMPLES[sample]["input"]["text"][:4],
        "rule": "r",
    }


def said(sample, value):
    return {"value": value, "source": words(sample)}


def cited(value, ref, path):
    return {"value": value, "source": {"kind": "context", "ref": ref, "path": path}}


def picked(param, control, value):
    """The edits that supply a param through a control."""
    source = {"kind": "control", "control": control, "selectionId": "s"}
    selection = {"selectionId": "s", "control": control, "param": param, "value": value}
    return {"input.controlSelections": [selection], f"params.{param}": {"value": value, "source": source}}


def change(op, param, *value):
    return {"op": op, "param": param, "source": words("refine-saved")} | ({"value": value[0]} if value else {})


def proposing(action_type, intent=None):
    action = ACTION_TYPES[action_type]
    return {
        "intent": intent or action.intents[0],
        "capability": action.capability(),
        "proposedAction": {"type": action_type, "args": {}},
        "confirmation": action.minimum_confirmation,
    }


def nodes(value, path=()):
    """Every value inside a document, with its dotted path."""
    if path:
        yield ".".join(map(str, path)), value
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from nodes(inner, (*path, key))


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


JSON_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=8), inner, max_size=3),
    max_leaves=8,
)
ODD_VALUES = [DROP, None, True, 0, -1, 3.0, 2.5, 10**400, "", " ", "x", "3", [], [None], ["x"], {}, {"x": 1}]
