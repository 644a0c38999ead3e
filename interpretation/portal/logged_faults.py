"""Where a result is at fault, in words that a log may hold."""

import re

from interpretation.contract import FORBIDDEN_KEYS, PARAM_KEYS, SCHEMA_KEYS
from interpretation.contract.evidence_serializers import SpanSerializer
from plano.api.faults import Fault

MOST_LOGGED = 5

_OBJECTS = [*(keys for name, keys in SCHEMA_KEYS.items() if name != "source"), *SCHEMA_KEYS["source"].values()]
_KEYS = {*PARAM_KEYS, *FORBIDDEN_KEYS, *SpanSerializer().fields}.union(*_OBJECTS)
_KNOWN_STEPS = re.compile(rf"(?:(?:^|\.)(?:{'|'.join(sorted(_KEYS))})(?:\[\d{{1,3}}\])?(?=[.\[]|\Z))*")


def located(errors: list[Fault]) -> str:
    """The first faults, each as its code and its path: `invalid_span at params.bedrooms.source.span`."""
    listed = list(dict.fromkeys(f"{each['code']} at {_discreet(each['path'])}" for each in errors))
    more = f", and {len(listed) - MOST_LOGGED} more" if len(listed) > MOST_LOGGED else ""
    return ", ".join(listed[:MOST_LOGGED]) + more


def _discreet(path: str) -> str:
    """A path as far as its keys are the contract's, and `*` for the rest: a model may make a key of someone's words."""
    known = _KNOWN_STEPS.match(path)[0]  # type: ignore[index]  # it matches the empty string too
    return (path or "the root") if known == path else f"{known}.*".removeprefix(".")
