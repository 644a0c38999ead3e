"""Teaches drf-spectacular the strict serializers. Importing this module is what registers it."""

from typing import Any

from drf_spectacular.extensions import OpenApiSerializerExtension

from plano.api.json_values import Json
from plano.api.schema import object_schema, spelled_out
from plano.api.strict import StrictSerializer


class StrictSerializerExtension(OpenApiSerializerExtension):
    target_class = StrictSerializer
    match_subclasses = True

    def map_serializer(self, auto_schema: Any, direction: Any) -> Json:
        def other(field: Any) -> Json:
            if isinstance(field, StrictSerializer):
                return auto_schema.resolve_serializer(field, direction).ref
            return auto_schema._map_serializer_field(field, direction)

        skip = "read_only" if direction == "request" else "write_only"
        return spelled_out(object_schema(self.target, other, skip))
