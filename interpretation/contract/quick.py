"""Nearly every result is valid, and saying so needs no errors, paths or copy of the data.

`quick_test` turns a strict field into a plain predicate. True means that the field would find no fault. False only
means that the field itself must look, so a field with hooks of its own simply gets False.
"""

from collections.abc import Callable
from typing import Any

from rest_framework import serializers
from rest_framework.fields import empty

from plano.api import values
from plano.api.json_values import BLANKS, repeats
from plano.api.strict import (
    IntegerField,
    ListField,
    StrictField,
    StrictSerializer,
    TaggedField,
    ValueField,
)

Test = Callable[[Any], bool]

LONGEST_LIST = 16
"""A result whose lists are this short is far within the limits of size."""


def quick_test(field: serializers.Field) -> Test:
    reader = type(field).to_internal_value
    if field.validators or reader not in _TESTS:
        return _undecided
    test = _TESTS[reader](field)
    return (lambda value: value is None or test(value)) if field.allow_null else test


def _undecided(value: Any) -> bool:
    return False


def _value_test(field: ValueField) -> Test:
    match field.value_type:
        case values.Choice(choices):
            return choices.__contains__
        case values.String(None, allow_blank):
            return lambda value: type(value) is str and (allow_blank or value.strip(BLANKS) != "")
        case values.Number(minimum, None, None) if minimum is not None:
            faults = field.value_type.faults
            return lambda value: value >= minimum if type(value) is int else not faults(value, "")
        case other:
            return lambda value: not other.faults(value, "")


def _list_test(field: ListField) -> Test:
    test, shortest, unique = quick_test(field.child), field.min_length, field.unique
    longest = LONGEST_LIST if field.max_length is None else min(field.max_length, LONGEST_LIST)

    def passes(value: Any) -> bool:
        if type(value) is not list or not shortest <= len(value) <= longest or not all(map(test, value)):
            return False
        return not unique or len(value) < 2 or not list(repeats(value))

    return passes


def _tagged_test(field: TaggedField) -> Test:
    key, tests = field.tag, {tag: quick_test(variant) for tag, variant in field.variants.items()}

    def passes(value: Any) -> bool:
        return type(value) is dict and type(tag := value.get(key)) is str and tests.get(tag, _undecided)(value)

    return passes


def _object_test(serializer: StrictSerializer) -> Test:
    kind, fields = type(serializer), serializer.fields
    if kind.validate is not StrictSerializer.validate or any(hasattr(kind, f"validate_{name}") for name in fields):
        return _undecided
    tests = {name: quick_test(field) for name, field in fields.items() if not field.read_only}
    required = {name for name in tests if fields[name].required or fields[name].default is not empty}
    has_more_rules = kind.faults_between_fields is not StrictSerializer.faults_between_fields

    def passes(data: Any) -> bool:
        if type(data) is not dict or not required <= data.keys():
            return False
        for name, value in data.items():
            if name not in tests or not tests[name](value):
                return False
        return not (has_more_rules and any(serializer.faults_between_fields(data)))

    return passes


_TESTS: dict[Callable[..., Any], Callable[[Any], Test]] = {
    StrictField.to_internal_value: lambda field: lambda value: value is not None,
    ValueField.to_internal_value: _value_test,
    IntegerField.to_internal_value: _value_test,
    ListField.to_internal_value: _list_test,
    TaggedField.to_internal_value: _tagged_test,
    StrictSerializer.to_internal_value: _object_test,
}
