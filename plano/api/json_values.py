"""JSON's types as JSON means them, where Python's differ: `true` is no number, and 3.0 is the integer 3."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

Json = dict[str, Any]

BLANKS = " \t\r\n"


def is_number(value: Any) -> bool:
    return type(value) is int or (type(value) is float and math.isfinite(value))


def is_integer(value: Any) -> bool:
    return type(value) is int or (type(value) is float and value.is_integer())


def same(one: Any, other: Any) -> bool:
    """Equality in which `true` is not 1. It goes no deeper than the shallower of the two."""
    if one is other:
        return True
    if isinstance(one, dict):
        return isinstance(other, dict) and one.keys() == other.keys() and all(same(one[key], other[key]) for key in one)
    if isinstance(one, list):
        return isinstance(other, list) and len(one) == len(other) and all(map(same, one, other))
    return one == other and (type(one) is bool) == (type(other) is bool)


def repeats(items: Sequence[Any]) -> Iterator[int]:
    """The index of each item that equals an earlier one."""
    seen = set()
    for index, item in enumerate(items):
        key = _hashable(item)
        if key in seen:
            yield index
        seen.add(key)


def _hashable(value: Any) -> Any:
    if isinstance(value, dict):
        return frozenset((key, _hashable(item)) for key, item in value.items())
    return tuple(map(_hashable, value)) if isinstance(value, list) else value
