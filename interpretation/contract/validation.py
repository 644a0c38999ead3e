"""The validators. They never raise: any JSON value at all gets a verdict."""

from collections.abc import Iterator
from typing import Any

from interpretation.contract.catalogs import FORBIDDEN_KEYS
from interpretation.contract.input_serializers import InterpretationInputSerializer
from interpretation.contract.result_serializers import InterpretationResultSerializer
from interpretation.contract.rules import COHERENCE_RULES, RUNTIME_RULES
from interpretation.contract.rules.review import Review, Rule
from interpretation.contract.verdicts import Verdict, breach, verdict
from plano.api.faults import Fault, join
from plano.api.json_values import same
from plano.api.size import size_faults


def validate_interpretation_result(
    result: Any, expected_input: Any = None, *, lexicon_version: str | None = None
) -> Verdict:
    """Every fault of a result. Its input and its lexicon version are compared with those given, if any."""
    return verdict(_result_faults(result, expected_input, lexicon_version, COHERENCE_RULES))


def validate_runtime_interpretation(
    result: Any, expected_input: Any = None, *, lexicon_version: str | None = None
) -> Verdict:
    """The check before acting on a result: it must answer this very input, and propose only what exists."""
    errors = _result_faults(result, expected_input, lexicon_version, COHERENCE_RULES + RUNTIME_RULES)
    if expected_input is None:
        errors.append(breach("expectedInput", "expected_input_required"))
    return verdict(errors)


def input_faults(data: Any) -> list[Fault]:
    """What is wrong with an `input`, before any interpreter sees it."""
    return size_faults(data) or InterpretationInputSerializer.faults(data)


def _result_faults(
    result: Any, expected_input: Any, lexicon_version: str | None, rules: tuple[Rule, ...]
) -> list[Fault]:
    if errors := size_faults(result):
        return errors
    errors = InterpretationResultSerializer.faults(result)
    if not isinstance(result, dict):
        return errors
    review = Review(result, errors, lexicon_version)
    if errors:
        # Every object is closed, so only a result with a faulty shape can hold a forbidden key.
        forbidden = list(_forbidden_keys(result, ""))
        paths = {each["path"] for each in forbidden}
        errors = forbidden + [each for each in errors if each["path"] not in paths]
        rules = tuple(rule for rule in rules if review.is_sound(*rule.reads))
    if expected_input is not None and not same(result.get("input"), expected_input):
        errors.append(breach("input", "input_mismatch"))
    for check, _, subject in rules:
        if subject is None or subject in review.subjects:
            errors += check(review)
    return errors


def _forbidden_keys(value: Any, path: str) -> Iterator[Fault]:
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            if str(key).casefold() in FORBIDDEN_KEYS:
                yield breach(join(path, key), "forbidden_key")
            yield from _forbidden_keys(inner, join(path, key))
