"""How deep and how large a JSON document may be."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from plano.api.faults import Fault, fault

MAX_DEPTH = 32
MAX_VALUES = 50_000
_CONTAINERS = (dict, list)


def size_faults(document: Any) -> list[Fault]:
    """One fault for a document past the limits, which bound the time and the stack that the other checks take."""
    level: Iterable[Any] = [document]
    count = 1
    for _ in range(MAX_DEPTH + 1):
        containers = [
            each.values() if isinstance(each, dict) else each
            for each in level
            if type(each) is not str and isinstance(each, _CONTAINERS)
        ]
        if not containers:
            return []
        count += sum(map(len, containers))
        if count > MAX_VALUES:
            return [fault("", "too_large", limit=MAX_VALUES)]
        level = chain.from_iterable(containers)
    return [fault("", "too_deep", limit=MAX_DEPTH)]
