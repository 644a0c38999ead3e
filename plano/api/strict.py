"""DRF serializers for JSON that are closed and coerce nothing.

Stock DRF drops unknown keys, trims text and turns "3" into 3; these refuse instead. They work the usual way
(`is_valid`, `default=`, `validate_<field>`, stock fields among them), but building the fields is most of the cost
of that, so `Serializer.faults(data)` and `Serializer.parse(data)` reuse one instance. Neither needs Django settings.
They take no `validators`: a field's type states its limits, so that the schema can state them too.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property
from typing import Any

from rest_framework import serializers
from rest_framework.exceptions import ErrorDetail, ValidationError
from rest_framework.fields import SkipField, empty

from plano.api import values
from plano.api.faults import MESSAGES, Fault, fault, join
from plano.api.json_values import Json, repeats

WHOLE = "non_field_errors"
_ABSENCE_MESSAGES: dict[str, Any] = {code: MESSAGES[code] for code in ("required", "null")}
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def refusal(*faults: Fault) -> ValidationError:
    """These faults as DRF's exception, their paths being relative to the field that raises it."""
    detail: dict[str, Any] = {}
    for each in faults:
        detail.setdefault(each["path"] or WHOLE, []).append(ErrorDetail(each["message"], each["code"]))
    return ValidationError(detail[WHOLE] if list(detail) == [WHOLE] else detail)


def flatten(detail: Any, path: str = "") -> Iterator[Fault]:
    """DRF's nested error detail as the flat faults of a verdict."""
    if isinstance(detail, dict):
        for key, inner in detail.items():
            yield from flatten(inner, path if key == WHOLE else join(path, key))
    elif isinstance(detail, list):
        for inner in detail:
            yield from flatten(inner, path)
    else:
        yield {"path": path, "code": detail.code, "message": str(detail)}


class StrictField(serializers.Field):
    """Any JSON value, untouched; subclasses narrow it."""

    default_error_messages = _ABSENCE_MESSAGES

    def __init__(self, **options: Any) -> None:
        super().__init__(validators=(), **options)

    def run_validation(self, data: Any = empty) -> Any:
        if data is empty or data is None:
            return self.validate_empty_values(data)[1]
        return self.to_internal_value(data)

    def to_internal_value(self, data: Any) -> Any:
        return data

    def to_representation(self, value: Any) -> Any:
        return value


class ValueField(StrictField):
    """A value of one of the contract's types."""

    def __init__(self, value_type: values.ValueType, **options: Any) -> None:
        super().__init__(**options)
        self.value_type = value_type

    def to_internal_value(self, data: Any) -> Any:
        if faults := self.value_type.faults(data, ""):
            raise refusal(*faults)
        return data


class BooleanField(ValueField):
    def __init__(self, **options: Any) -> None:
        super().__init__(values.Boolean(), **options)


class ChoiceField(ValueField):
    def __init__(self, choices: Iterable[str], **options: Any) -> None:
        super().__init__(values.Choice(tuple(map(str, choices))), **options)


class StringField(ValueField):
    def __init__(self, *, max_length: int | None = None, allow_blank: bool = False, **options: Any) -> None:
        super().__init__(values.String(max_length, allow_blank), **options)


class StoredStringField(StringField):
    """A string that a database can hold: JSON may carry a NUL or half an emoji, and a text column may not."""

    def to_internal_value(self, data: Any) -> str:
        if _UNSTORABLE.search(super().to_internal_value(data)):
            raise refusal(fault("", "invalid_character"))
        return data


class NumberField(ValueField):
    def __init__(
        self, minimum: float | None = None, maximum: float | None = None, above: float | None = None, **options: Any
    ) -> None:
        super().__init__(values.Number(minimum, maximum, above), **options)


class IntegerField(ValueField):
    def __init__(self, minimum: int | None = None, maximum: int | None = None, **options: Any) -> None:
        super().__init__(values.Number(minimum, maximum, integer=True), **options)

    def to_internal_value(self, data: Any) -> int:
        return int(super().to_internal_value(data))


class _Collection(StrictField):
    def __init__(self, child: serializers.Field, *, max_length: int | None = None, **options: Any) -> None:
        super().__init__(**options)
        self.child, self.max_length = child, max_length
        child.bind("", self)  # type: ignore[arg-type]  # DRF binds its own ListField child this way

    def _validated(self, items: Iterable[tuple[Any, Any]], count: int) -> dict[Any, Any]:
        if self.max_length is not None and count > self.max_length:
            raise refusal(fault("", "too_long", limit=self.max_length, things="elementos"))
        validated, errors = {}, {}
        for key, item in items:
            try:
                validated[key] = self.child.run_validation(item)
            except ValidationError as error:
                errors[key] = error.detail
        if errors:
            raise ValidationError(errors)
        return validated


class ListField(_Collection):
    def __init__(self, child: serializers.Field, *, min_length: int = 0, unique: bool = False, **options: Any) -> None:
        super().__init__(child, **options)
        self.min_length, self.unique = min_length, unique

    def to_internal_value(self, data: Any) -> list[Any]:
        if not isinstance(data, list):
            raise refusal(fault("", "invalid_type", expected="una lista"))
        if len(data) < self.min_length:
            raise refusal(fault("", "too_short", limit=self.min_length, things="elementos"))
        items = list(self._validated(enumerate(data), len(data)).values())
        if self.unique and (repeated := [fault(f"[{index}]", "duplicate") for index in repeats(items)]):
            raise refusal(*repeated)
        return items

    def to_representation(self, value: Any) -> list[Any]:
        return [self.child.to_representation(item) for item in value]


class MapField(_Collection):
    """An object whose keys are the caller's, and whose values are all alike."""

    def to_internal_value(self, data: Any) -> Json:
        if not isinstance(data, dict):
            raise refusal(fault("", "invalid_type", expected="un objeto"))
        return self._validated(data.items(), len(data))

    def to_representation(self, value: Any) -> Json:
        return {key: self.child.to_representation(item) for key, item in value.items()}


class TaggedField(StrictField):
    """One of several objects, told apart by the value under `tag`."""

    def __init__(self, tag: str, variants: Mapping[str, "StrictSerializer"], **options: Any) -> None:
        super().__init__(**options)
        self.tag, self.variants, self._tags = tag, variants, values.Choice(tuple(variants))

    def to_internal_value(self, data: Any) -> Json:
        if not isinstance(data, dict):
            raise refusal(fault("", "invalid_type", expected="un objeto"))
        if self.tag not in data:
            raise refusal(fault(self.tag, "required"))
        if faults := self._tags.faults(data[self.tag], self.tag):
            raise refusal(*faults)
        return self.variants[data[self.tag]].run_validation(data)


class StrictSerializer(serializers.Serializer):
    default_error_messages = _ABSENCE_MESSAGES

    @classmethod
    def parse(cls, data: Any) -> Json:
        """The validated data, or DRF's ValidationError."""
        return _shared(cls).run_validation(data)

    @classmethod
    def faults(cls, data: Any) -> list[Fault]:
        try:
            cls.parse(data)
        except ValidationError as error:
            return list(flatten(error.detail))
        return []

    def faults_between_fields(self, data: Json) -> Iterable[Fault]:
        """The faults of fields whose shape depends on another's value. It also sees data with other faults."""
        return ()

    def schema_between_fields(self) -> Json:
        """The JSON Schema keywords that say what `faults_between_fields` checks."""
        return {}

    def run_validation(self, data: Any = empty) -> Any:
        if data is empty or data is None:
            return self.validate_empty_values(data)[1]
        validated = self.to_internal_value(data)
        try:
            return self.validate(validated)
        except ValidationError as error:
            raise ValidationError(serializers.as_serializer_error(error)) from error

    def to_internal_value(self, data: Any) -> Json:
        if not isinstance(data, dict):
            raise ValidationError({WHOLE: refusal(fault("", "invalid_type", expected="un objeto")).detail})
        # The loop is over the data, so that an optional field costs nothing when it is absent.
        checks, items = self._checks, data.items()
        if not data.keys() >= self._checked_when_absent:
            absent = self._checked_when_absent.difference(data)
            items = (data | {name: empty for name in checks if name in absent}).items()
        validated: Json = {}
        errors: Json = {}
        for name, value in items:
            try:
                validated[name] = checks.get(name, _unknown_key)(value)
            except ValidationError as error:
                errors[name] = error.detail
            except SkipField:
                pass
        for each in self.faults_between_fields(data):
            errors.setdefault(each["path"], []).append(ErrorDetail(each["message"], each["code"]))
        if errors:
            raise ValidationError(errors)
        return validated

    @cached_property
    def _checks(self) -> dict[str, Callable[[Any], Any]]:
        return {name: self._check(name, field) for name, field in self.fields.items() if not field.read_only}

    def _check(self, name: str, field: serializers.Field) -> Callable[[Any], Any]:
        hook = getattr(self, f"validate_{name}", None)
        return (lambda value: hook(field.run_validation(value))) if hook else field.run_validation

    @cached_property
    def _checked_when_absent(self) -> frozenset[str]:
        fields = self.fields
        return frozenset(name for name in self._checks if fields[name].required or fields[name].default is not empty)


def _unknown_key(value: Any) -> Any:
    raise refusal(fault("", "unknown_key"))


@cache
def _shared(serializer: type[StrictSerializer]) -> StrictSerializer:
    return serializer()
