"""The types that a param's value can have. Each finds a value's faults and states itself as JSON Schema."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from plano.api.faults import Fault, fault, join
from plano.api.json_values import BLANKS, Json, is_integer, is_number, repeats


class ValueType(Protocol):
    def faults(self, value: Any, path: str) -> list[Fault]: ...

    def schema(self) -> Json: ...


def _stated(**keywords: Any) -> Json:
    return {keyword: value for keyword, value in keywords.items() if value is not None}


@dataclass(frozen=True, slots=True)
class Boolean:
    def faults(self, value: Any, path: str) -> list[Fault]:
        return [] if type(value) is bool else [fault(path, "invalid_type", expected="true o false")]

    def schema(self) -> Json:
        return {"type": "boolean"}


@dataclass(frozen=True, slots=True)
class Choice:
    values: tuple[str, ...]

    def faults(self, value: Any, path: str) -> list[Fault]:
        return [] if value in self.values else [fault(path, "invalid_choice", choices=", ".join(self.values))]

    def schema(self) -> Json:
        return {"type": "string", "enum": list(self.values)}


@dataclass(frozen=True, slots=True)
class String:
    max_length: int | None = None
    allow_blank: bool = False

    def faults(self, value: Any, path: str) -> list[Fault]:
        if not isinstance(value, str):
            return [fault(path, "invalid_type", expected="un texto")]
        if self.max_length is not None and len(value) > self.max_length:
            return [fault(path, "too_long", limit=self.max_length, things="caracteres")]
        return [] if self.allow_blank or value.strip(BLANKS) else [fault(path, "empty")]

    def schema(self) -> Json:
        filled = {} if self.allow_blank else {"minLength": 1, "pattern": r"[^ \t\r\n]"}
        return _stated(type="string", maxLength=self.max_length, **filled)


@dataclass(frozen=True, slots=True)
class Number:
    minimum: float | None = None
    maximum: float | None = None
    above: float | None = None
    integer: bool = False

    def faults(self, value: Any, path: str) -> list[Fault]:
        if not (is_integer(value) if self.integer else is_number(value)):
            return [fault(path, "invalid_type", expected="un número entero" if self.integer else "un número")]
        if self.minimum is not None and value < self.minimum:
            return [fault(path, "out_of_range", bound=f"{self.minimum} o más")]
        if self.maximum is not None and value > self.maximum:
            return [fault(path, "out_of_range", bound=f"{self.maximum} o menos")]
        if self.above is not None and value <= self.above:
            return [fault(path, "out_of_range", bound=f"mayor que {self.above}")]
        return []

    def schema(self) -> Json:
        kind = "integer" if self.integer else "number"
        return _stated(type=kind, minimum=self.minimum, maximum=self.maximum, exclusiveMinimum=self.above)


@dataclass(frozen=True, slots=True)
class Distinct:
    """A list of different items."""

    item: ValueType
    max_items: int
    min_items: int = 1

    def faults(self, value: Any, path: str) -> list[Fault]:
        if not isinstance(value, list):
            return [fault(path, "invalid_type", expected="una lista")]
        if len(value) < self.min_items:
            return [fault(path, "empty")]
        if len(value) > self.max_items:
            return [fault(path, "too_long", limit=self.max_items, things="elementos")]
        found = [each for index, item in enumerate(value) for each in self.item.faults(item, join(path, index))]
        return found or [fault(join(path, index), "duplicate") for index in repeats(value)]

    def schema(self) -> Json:
        length = {"minItems": self.min_items, "maxItems": self.max_items}
        return {"type": "array", "items": self.item.schema(), **length, "uniqueItems": True}


@dataclass(frozen=True, slots=True)
class Record:
    """An object with all these keys and no other."""

    keys: Mapping[str, ValueType]

    def faults(self, value: Any, path: str) -> list[Fault]:
        if not isinstance(value, dict):
            return [fault(path, "invalid_type", expected="un objeto")]
        found = [fault(join(path, key), "unknown_key") for key in value if key not in self.keys]
        for key, kind in self.keys.items():
            found += kind.faults(value[key], join(path, key)) if key in value else [fault(join(path, key), "required")]
        return found

    def schema(self) -> Json:
        properties = {key: kind.schema() for key, kind in self.keys.items()}
        return {"type": "object", "properties": properties, "required": list(self.keys), "additionalProperties": False}
