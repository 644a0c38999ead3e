"""Interprets a text with the starter lexicon, and shows the result in plain values."""

from interpretation.contract import validate_runtime_interpretation
from interpretation.lexicon.entries import Domain
from interpretation.lexicon.starter import starter_lexicon
from interpretation.realestate.interpreter import DeterministicInterpreter

LEXICON = starter_lexicon(Domain.INMUEBLE)


def interpret(text, *, selections=(), lexicon=LEXICON, intent=None, **context):
    given = {"text": text, "locale": "es-MX", "context": {"surface": "wall", **context}}
    if selections:
        given["controlSelections"] = [
            {"selectionId": f"s{number}", "control": control, "param": param, "value": value}
            for number, (control, param, value) in enumerate(selections)
        ]
    result = DeterministicInterpreter().interpret(given, lexicon, intent)
    assert validate_runtime_interpretation(result, given, lexicon_version=lexicon.version)["errors"] == []
    return result


def refine(text, **criteria):
    return interpret(text, activeSearch={"kind": "temporary", "criteria": criteria})


def values(result):
    return {param: entry["value"] for param, entry in result["params"].items()}


def changes(result):
    return [(change["op"], change["param"], change.get("value")) for change in result["changes"]]


def unparsed(result):
    return [(fragment["matched"], fragment["reason"]) for fragment in result.get("unparsed", ())]
