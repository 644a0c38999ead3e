import dataclasses
import hashlib
import json
import re
from itertools import product
from pathlib import Path

from jsonschema import Draft202012Validator

from interpretation import contract
from interpretation.contract.input_serializers import ControlSelectionSerializer
from interpretation.contract.result_serializers import (
    ChangeSerializer,
    InterpretationResultSerializer,
    MissingSerializer,
)
from interpretation.contract.verdicts import BREACHES
from plano.api.faults import MESSAGES
from plano.api.schema import json_schema, spelled_out
from tests.contract.samples import ODD_VALUES, SAMPLES, ZONE, change, edited, nodes

SCHEMA = json_schema(InterpretationResultSerializer())

# A change to the contract or the registry needs a new version, and a new line here. Old lines are never edited.
CONTRACT_FINGERPRINTS = {"1": "3865519d66707757"}
REGISTRY_FINGERPRINTS = {"1": "2356e5d0d28afad0"}


def fingerprint(value):
    def wordless(value):
        if isinstance(value, dict):
            return {key: wordless(inner) for key, inner in value.items() if key not in ("description", "binding")}
        return list(map(wordless, value)) if isinstance(value, list) else value

    return hashlib.sha256(json.dumps(wordless(value), sort_keys=True).encode()).hexdigest()[:16]


def test_the_contract_does_not_change_without_its_version():
    targets = {name: [spec.target_path, spec.unit, spec.from_text] for name, spec in contract.PARAM_SPECS.items()}
    found = fingerprint([SCHEMA, targets, contract.FORBIDDEN_KEYS, contract.LISTING_INTENTS])
    assert found == CONTRACT_FINGERPRINTS[contract.INTERPRETATION_CONTRACT_VERSION]


def test_the_registry_does_not_change_without_its_version():
    found = fingerprint([dataclasses.asdict(action) for action in contract.ACTION_TYPES.values()])
    assert found == REGISTRY_FINGERPRINTS[contract.CAPABILITY_REGISTRY_VERSION]


def test_the_schema_is_well_formed_and_every_object_in_it_is_closed():
    Draft202012Validator.check_schema(SCHEMA)
    objects = [value for _, value in nodes([SCHEMA]) if isinstance(value, dict) and value.get("type") == "object"]
    assert len(objects) > 50
    assert all(each["additionalProperties"] is False for each in objects)


def disagreements(serializer, documents):
    """In the JSON Schema, or in the form that OpenAPI gives it."""
    compact = json_schema(serializer())
    schemas = [compact, spelled_out(compact) | {"$defs": compact.get("$defs")}] if "anyOf" in compact else [compact]
    validators = list(map(Draft202012Validator, schemas))
    return [each for each in documents if any(v.is_valid(each) == bool(serializer.faults(each)) for v in validators)]


def test_the_schema_and_the_serializers_agree_on_spoilt_results():
    # Each path once, in a result that holds little else: checking whole samples would take ten times as long.
    seen, spoilt = set(), []
    for sample in SAMPLES.values():
        for path, value in nodes(sample):
            if path not in seen:
                seen.add(path)
                part = path.partition(".")[0]
                small = SAMPLES["unrecognized"] | {"unparsed": [], part: sample[part]}
                if path.startswith("params."):
                    small["params"] = {name: entry for name, entry in sample[part].items() if f".{name}." in f"{path}."}
                spoilt += [edited(small, {path: odd}) for odd in ODD_VALUES]
                spoilt += [edited(small, {f"{path}.extra": 1})] if isinstance(value, dict) else []
    assert len(spoilt) > 3000
    assert disagreements(InterpretationResultSerializer, spoilt) == []


def test_the_schema_and_the_serializers_agree_where_one_key_depends_on_another():
    params, controls = contract.PARAM_KEYS, contract.CLARIFICATION_CONTROLS
    values = [1, 2.5, True, "gym", ["gym"], "MXN", ZONE, [ZONE], {"position": 1}]
    changes = [change(op, name, value) for op, name, value in product(contract.CHANGE_OPS, params, values)]
    asked = [{"param": name, "control": control} for name, control in product(params, controls)]
    selections = [
        {"selectionId": "s", "param": name, "control": control, "value": value}
        for name, control, value in product(params, ("choice", "place_search"), values)
    ]
    assert disagreements(ChangeSerializer, changes) == []
    assert disagreements(MissingSerializer, asked) == []
    assert disagreements(ControlSelectionSerializer, selections) == []


def test_schema_keys_lists_the_keys_of_each_object():
    assert len(contract.SCHEMA_KEYS) == 24
    assert set(contract.SCHEMA_KEYS["result"]) == set(SCHEMA["properties"])
    assert set(contract.SCHEMA_KEYS["change"]) == {"op", "param", "value", "source"}
    assert contract.SCHEMA_KEYS["source"]["context"] == ("kind", "ref", "path")
    assert contract.SCHEMA_KEYS["zone"] == ("label", "center", "radiusKm")


def test_the_manual_lists_every_error_code():
    manual = (Path(__file__).parents[2] / "docs/contract.md").read_text("utf-8")
    assert {*MESSAGES, *BREACHES} - set(re.findall(r"`(\w+)`", manual)) == set()
