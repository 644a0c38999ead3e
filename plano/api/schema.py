"""JSON Schema and OpenAPI, both generated from the strict serializers."""

from collections.abc import Callable
from inspect import cleandoc
from typing import Any

from rest_framework.fields import Field

from plano.api import strict
from plano.api.json_values import Json

Describe = Callable[[Any], Json]


def json_schema(root: strict.StrictSerializer) -> Json:
    """A standalone schema. It holds the shapes; the rules that relate one part to another are the validators'."""
    definitions: Json = {}

    def refer(serializer: strict.StrictSerializer) -> Json:
        name = type(serializer).__name__.removesuffix("Serializer")
        if name not in definitions:
            definitions[name] = object_schema(serializer, refer)
        return {"$ref": f"#/$defs/{name}"}

    body = object_schema(root, refer)
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **body, "$defs": definitions}


def object_schema(serializer: strict.StrictSerializer, other: Describe, skip: str = "read_only") -> Json:
    """A serializer's schema. `other` describes a nested serializer, or one of DRF's own fields."""
    fields = {name: field for name, field in serializer.fields.items() if not getattr(field, skip)}
    schema = {
        "type": "object",
        "properties": {name: _field_schema(field, other) for name, field in fields.items()},
        "additionalProperties": False,
    }
    if required := [name for name, field in fields.items() if field.required]:
        schema["required"] = required
    if description := type(serializer).__doc__:
        schema["description"] = cleandoc(description)
    return schema | serializer.schema_between_fields()


def spelled_out(schema: Json) -> Json:
    """An object's schema as a union of whole objects: type generators cannot read `anyOf` beside `properties`."""
    if "anyOf" not in schema:
        return schema
    shared = {keyword: value for keyword, value in schema.items() if keyword not in ("anyOf", "description")}
    described = {"description": schema["description"]} if "description" in schema else {}
    return described | {"anyOf": [_narrowed(shared, alternative) for alternative in schema["anyOf"]]}


def _narrowed(shared: Json, alternative: Json) -> Json:
    properties = shared["properties"] | alternative.get("properties", {})
    return shared | {
        "properties": {name: schema for name, schema in properties.items() if schema != {"not": {}}},
        "required": [*shared.get("required", ()), *alternative.get("required", ())],
    }


def _field_schema(field: Field, other: Describe) -> Json:
    schema = _type_schema(field, other)
    if field.allow_null and schema:
        schema = {"anyOf": [schema, {"type": "null"}]}
    return schema | ({"description": str(field.help_text)} if field.help_text else {})


def _type_schema(field: Field, other: Describe) -> Json:
    match field:
        case strict.ValueField():
            return field.value_type.schema()
        case strict.ListField():
            limits = {"minItems": field.min_length, "maxItems": field.max_length, "uniqueItems": field.unique}
            stated = {keyword: limit for keyword, limit in limits.items() if limit}
            return {"type": "array", "items": _field_schema(field.child, other), **stated}
        case strict.MapField():
            stated = {"maxProperties": field.max_length} if field.max_length else {}
            return {"type": "object", "additionalProperties": _field_schema(field.child, other), **stated}
        case strict.TaggedField():
            return {"oneOf": [other(variant) for variant in field.variants.values()]}
        case strict.StrictField():
            return {}
    return other(field)
