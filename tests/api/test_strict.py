import pytest
from rest_framework import serializers

from plano.api import strict
from plano.api.schema import json_schema


class Room(strict.StrictSerializer):
    name = strict.StoredStringField(max_length=8)
    area = strict.NumberField(above=0, allow_null=True, default=None)
    doors = strict.IntegerField(0, 9, required=False)
    finishes = strict.MapField(strict.ChoiceField(["tile", "wood"]), max_length=2, required=False)
    tags = strict.ListField(strict.StringField(), max_length=2, default=list)

    def validate_name(self, name):
        return name.upper()

    def validate(self, data):
        if data.get("doors") == 0:
            raise serializers.ValidationError({"doors": "No way in."}, code="sealed")
        return data


def test_defaults_and_hooks_work_and_nothing_is_trimmed():
    serializer = Room(data={"name": " sala", "doors": 2.0})
    assert serializer.is_valid()
    assert serializer.validated_data == {"name": " SALA", "doors": 2, "area": None, "tags": []}
    assert Room.parse({"name": " sala", "doors": 2.0}) == serializer.data
    assert type(serializer.validated_data["doors"]) is int


@pytest.mark.parametrize(
    ("data", "path", "code"),
    [
        ([], "", "invalid_type"),
        ({}, "name", "required"),
        ({"name": "a\0"}, "name", "invalid_character"),
        ({"name": "\ud83c"}, "name", "invalid_character"),
        ({"name": "a", "size": 1}, "size", "unknown_key"),
        ({"name": "a", "doors": 10}, "doors", "out_of_range"),
        ({"name": "a", "doors": 0}, "doors", "sealed"),
        ({"name": "a", "finishes": {"floor": "gold"}}, "finishes.floor", "invalid_choice"),
        ({"name": "a", "tags": ["a", None]}, "tags[1]", "null"),
        ({"name": "a", "tags": ["a"] * 3}, "tags", "too_long"),
    ],
)
def test_the_shared_instance_and_a_fresh_one_find_the_same_fault(data, path, code):
    fresh = Room(data=data)
    assert not fresh.is_valid()
    assert Room.faults(data) == list(strict.flatten(fresh.errors))
    assert [(each["path"], each["code"]) for each in Room.faults(data)] == [(path, code)]


def test_the_schema_states_each_limit():
    properties = json_schema(Room())["properties"]
    assert properties["area"] == {"anyOf": [{"type": "number", "exclusiveMinimum": 0}, {"type": "null"}]}
    assert (properties["tags"]["maxItems"], properties["finishes"]["maxProperties"]) == (2, 2)
