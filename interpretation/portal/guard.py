"""Stands between a portal and an interpreter that is not ours, which may fail, hang, or invent or omit a value."""

import logging
import threading
import traceback
from collections import Counter
from concurrent.futures import Future
from copy import deepcopy
from functools import cache
from inspect import signature
from typing import Any, NamedTuple, Protocol

from django.conf import settings
from django.db import connections
from django.utils.module_loading import import_string

from interpretation.contract import validate_runtime_interpretation
from interpretation.lexicon.entries import Lexicon
from interpretation.portal.logged_faults import located
from interpretation.realestate.grounding.claims import check_grounding
from interpretation.realestate.grounding.omissions import omitted_params
from interpretation.realestate.interpreter import DeterministicInterpreter
from plano.api.json_values import Json

logger = logging.getLogger(__name__)

OURS = f"{DeterministicInterpreter.__module__}.{DeterministicInterpreter.__name__}"
MOST_CALLS = 32
"""In each process. A thread cannot be stopped, so calls that hang would otherwise pile up without end."""

_free_calls = threading.BoundedSemaphore(MOST_CALLS)
_building, _counting = threading.Lock(), threading.Lock()
_outcomes: dict[str, Counter[str]] = {}


class Interpreter(Protocol):
    """What `PLANO_INTERPRETER` names: a class that takes no arguments. One instance serves every thread.

    If `interpret` also has a parameter named `intent`, it is told the one that the person chose.
    """

    def interpret(self, data: Json, lexicon: Lexicon, /) -> Any: ...


class Attempt(NamedTuple):
    result: Json | None
    """Whatever keeps the contract, true or not."""
    fault: str = ""
    """Why it must not be served, if so."""
    detail: str = ""
    """For the log, so it never quotes the text."""


def attempt(name: str, data: Json, lexicon: Lexicon, intent: str | None = None) -> Attempt:
    """What the named interpreter makes of a valid input."""
    tried = _checked(name, data, lexicon, intent) if name == OURS else _in_time(name, data, lexicon, intent)
    _count(name, tried)
    return tried


def _in_time(name: str, data: Json, lexicon: Lexicon, intent: str | None) -> Attempt:
    free_calls = _free_calls
    if not free_calls.acquire(blocking=False):
        return Attempt(None, "busy", f"{MOST_CALLS} calls have yet to return")
    outcome: Future[Attempt] = Future()

    def call() -> None:
        try:
            outcome.set_result(_checked(name, data, lexicon, intent))
        except BaseException as error:  # `sys.exit` too, which would end the thread unheard
            outcome.set_result(_failure(error))
        finally:
            free_calls.release()
            connections.close_all()

    threading.Thread(target=call, name="interpreter", daemon=True).start()
    try:
        return outcome.result(settings.PLANO_INTERPRETER_TIMEOUT)
    except TimeoutError:
        return Attempt(None, "timed_out", f"over {settings.PLANO_INTERPRETER_TIMEOUT} s")


def _checked(name: str, data: Json, lexicon: Lexicon, intent: str | None) -> Attempt:
    try:
        result = _call(name, data, lexicon, intent)
    except Exception as error:
        return _failure(error)
    if errors := validate_runtime_interpretation(result, data, lexicon_version=lexicon.version)["errors"]:
        return Attempt(None, "broke_contract", located(errors))
    if name == OURS:
        return Attempt(result)
    if errors := check_grounding(result, lexicon):
        return Attempt(result, "not_grounded", located(errors))
    if omitted := omitted_params(result, lexicon):
        return Attempt(result, "incomplete", f"it leaves out {', '.join(omitted)}")
    if intent and result["intent"] != intent:
        return Attempt(result, "other_intent", f"{intent} was chosen")
    return Attempt(result)


def _call(name: str, data: Json, lexicon: Lexicon, intent: str | None) -> Any:
    """Another's interpreter gets and gives copies, so that it can edit neither its input nor a checked result."""
    if name == OURS:
        return DeterministicInterpreter().interpret(data, lexicon, intent)
    with _building:
        interpret = _interpreter(name).interpret
    chosen = {"intent": intent} if intent and "intent" in signature(interpret).parameters else {}
    return deepcopy(interpret(deepcopy(data), lexicon, **chosen))


@cache
def _interpreter(name: str) -> Interpreter:
    return import_string(name)()


def _failure(error: BaseException) -> Attempt:
    """An exception as the log may hold it: its type and frames, since its message may quote the text."""
    return Attempt(None, "failed", f"{type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}")


def _count(name: str, tried: Attempt) -> None:
    with _counting:
        outcomes = _outcomes.setdefault(name, Counter())
        outcomes[tried.fault or "accepted"] += 1
        if tried.fault:
            so_far = " ".join(f"{outcome}={count}" for outcome, count in sorted(outcomes.items()))
            level = logging.ERROR if name == OURS else logging.WARNING
            logger.log(level, "%s was refused [%s] %s: %s", name, so_far, tried.fault, tried.detail)
