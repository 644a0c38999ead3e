"""Interpret, validate and resolve, for the API, the page and the commands alike. No text is stored or logged."""

import logging
import traceback
from copy import deepcopy
from functools import cache
from typing import Any, Protocol

from django.conf import settings
from django.utils.module_loading import import_string

from interpretation import contract
from interpretation.contract.faults import Fault, Verdict, describe, fault, join, verdict
from interpretation.contract.json_values import Json
from interpretation.contract.validation import input_faults
from interpretation.lexicon.entries import Domain, Lexicon
from interpretation.lexicon.store import current_lexicon
from interpretation.realestate.grounding import check_grounding

logger = logging.getLogger(__name__)


class Interpreter(Protocol):
    """What `PLANO_INTERPRETER` names: a class that takes no arguments. One instance serves every thread."""

    def interpret(self, data: Json, lexicon: Lexicon, /) -> Any: ...


class Refusal(Exception):
    def __init__(self, errors: list[Fault]) -> None:
        super().__init__(describe(errors))
        self.errors = errors


class BadInput(Refusal):
    """The caller sent something of the wrong shape."""


class Unresolvable(Refusal):
    """The result is not a valid, recognized refinement."""


class InterpreterFailed(Refusal):
    """The interpreter raised, or broke the contract."""

    def __init__(self) -> None:
        super().__init__([fault("", "interpreter_failed")])


class NotSetUp(Refusal):
    """There are no words to read with."""


def interpret(data: Any, lexicon: Lexicon | None = None) -> Json:
    """A result that has passed the runtime validator, whichever interpreter made it."""
    if errors := input_faults(data):
        raise BadInput(errors)
    lexicon = _filled(lexicon or current_lexicon(Domain.INMUEBLE))
    interpreter = _interpreter(settings.PLANO_INTERPRETER)
    try:
        # A copy, or an interpreter that edits its input would also edit what it is checked against.
        result = interpreter.interpret(deepcopy(data), lexicon)
    except Exception as error:
        # An exception's message may quote the text, so only its type and its frames are logged.
        frames = "".join(traceback.format_tb(error.__traceback__))
        logger.error("%s raised %s\n%s", settings.PLANO_INTERPRETER, type(error).__name__, frames)
        raise InterpreterFailed from None
    if errors := contract.validate_runtime_interpretation(result, data, lexicon_version=lexicon.version)["errors"]:
        logger.error("%s broke the contract: %s", settings.PLANO_INTERPRETER, sorted({each["code"] for each in errors}))
        raise InterpreterFailed
    return result


def _filled(lexicon: Lexicon) -> Lexicon:
    """With no entries, "mínimo 5 millones" would read as a maximum, and no cited word would contradict its value."""
    if not lexicon.entries:
        raise NotSetUp([fault("", "lexicon_empty")])
    return lexicon


@cache
def _interpreter(dotted_name: str) -> Interpreter:
    return import_string(dotted_name)()


def validate(result: Any, expected_input: Any, *, runtime: bool, grounding: bool) -> Verdict:
    """With `grounding`, a result that keeps the contract also has its cited words read again."""
    lexicon = current_lexicon(Domain.INMUEBLE)
    validator = contract.validate_runtime_interpretation if runtime else contract.validate_interpretation_result
    checked = validator(result, expected_input, lexicon_version=lexicon.version)
    return verdict(check_grounding(result, _filled(lexicon))) if grounding and checked["valid"] else checked


def resolve(result: Any) -> Json:
    """The lexicon's version is not compared: an edit made since the person spoke does not undo what they said."""
    errors = contract.validate_interpretation_result(result)["errors"]
    if not errors and (result["status"], result["intent"]) != ("recognized", "discover.refine"):
        errors = [fault("", "not_a_refinement")]
    if errors:
        raise Unresolvable([{**each, "path": join("result", each["path"])} for each in errors])
    return contract.resolve_refined_criteria(result)
