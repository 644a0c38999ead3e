from typing import Any, TypeVar

T = TypeVar("T")


def evolve(value: T, /, **changes: Any) -> T:
    """`dataclasses.replace`, ten times as fast, for a dataclass with no slots, cached values or `__post_init__`."""
    new = object.__new__(type(value))
    fields = new.__dict__
    fields.update(value.__dict__, **changes)
    if len(fields) != len(value.__dict__):
        raise TypeError(f"{type(value).__name__} has no field {min(changes.keys() - value.__dict__.keys())!r}")
    return new
