"""Interpret, validate and resolve, for the API, the page and the commands alike. No text is stored or logged."""

from typing import Any

from django.conf import settings

from interpretation import contract
from interpretation.contract.validation import (
    input_faults,
    validate_interpretation_result,
    validate_runtime_interpretation,
)
from interpretation.contract.verdicts import Verdict, breach, verdict
from interpretation.lexicon.entries import Domain, Lexicon
from interpretation.lexicon.store import current_lexicon
from interpretation.portal import guard
from interpretation.realestate.grounding.claims import check_grounding
from plano.api.faults import Fault, join
from plano.api.json_values import Json
from plano.api.refusals import BadInput, Refusal
from plano.api.values import Choice


class Unresolvable(Refusal):
    """The result is not a valid, recognized refinement."""

    status = 422


class InterpreterFailed(Refusal):
    """Our own interpreter raised or broke the contract, so there is none left to give way to."""

    status = 502

    def __init__(self) -> None:
        super().__init__([breach("", "interpreter_failed")])


class NotSetUp(Refusal):
    """There are no words to read with."""

    status = 503


def interpret(data: Any, lexicon: Lexicon | None = None, *, intent: Any = None) -> Json:
    """The configured interpreter's result if the guard lets it through, or else our own. `intent` is one chosen.

    With no `lexicon`, it reads with the current one.
    """
    if errors := input_faults(data) or _intent_faults(intent, data["context"]):
        raise BadInput(errors)
    lexicon = _filled(lexicon) if lexicon else property_lexicon()
    for name in dict.fromkeys((settings.PLANO_INTERPRETER, guard.OURS)):
        tried = guard.attempt(name, data, lexicon, intent)
        if tried.result and not tried.fault:
            return tried.result
    raise InterpreterFailed


def _intent_faults(intent: Any, context: Json) -> list[Fault]:
    if intent == "discover.refine" and "activeSearch" not in context:
        return [breach("intent", "active_search_required")]
    return [] if intent is None else Choice(contract.INTENT_IDS).faults(intent, "intent")


def property_lexicon() -> Lexicon:
    return _filled(current_lexicon(Domain.INMUEBLE))


def _filled(lexicon: Lexicon) -> Lexicon:
    """The lexicon, or a refusal if it is empty: with no entries, "mínimo 5 millones" would read as a maximum."""
    if not lexicon.entries:
        raise NotSetUp([breach("", "lexicon_empty")])
    return lexicon


def validate(result: Any, expected_input: Any, lexicon: Lexicon, *, runtime: bool, grounding: bool) -> Verdict:
    """With `grounding`, a result that keeps the contract also has its cited words read again."""
    validator = validate_runtime_interpretation if runtime else validate_interpretation_result
    checked = validator(result, expected_input, lexicon_version=lexicon.version)
    return verdict(check_grounding(result, _filled(lexicon))) if grounding and checked["valid"] else checked


def resolve(result: Any) -> Json:
    """The criteria that a refinement leaves. An edit of the lexicon since then does not undo what the person said."""
    errors = validate_interpretation_result(result)["errors"]
    if not errors and (result["status"], result["intent"]) != ("recognized", "discover.refine"):
        errors = [breach("", "not_a_refinement")]
    if errors:
        raise Unresolvable([each | {"path": join("result", each["path"])} for each in errors])
    return contract.resolve_refined_criteria(result)
