"""Validating a result, against the same serializers used the stock way and against `jsonschema` on our schema."""

from copy import deepcopy

from jsonschema import Draft202012Validator

from interpretation.contract import validate_runtime_interpretation
from interpretation.contract.result_serializers import InterpretationResultSerializer
from plano.api.schema import json_schema
from tests.bench._timing import best_times
from tests.contract.samples import SAMPLES

REPEATS = 10


def compare(title, results):
    schema = Draft202012Validator(json_schema(InterpretationResultSerializer()))
    pairs = [(result, deepcopy(result["input"])) for result in results] * REPEATS

    def timed(is_valid):
        def job():
            assert all(is_valid(result, expected) for result, expected in pairs)

        return job

    ours, stock, by_schema = best_times(
        timed(lambda result, expected: validate_runtime_interpretation(result, expected)["valid"]),
        timed(lambda result, _: InterpretationResultSerializer(data=result).is_valid()),
        timed(lambda result, _: schema.is_valid(result)),
        rounds=15,
    )
    micro = 1e6 / len(pairs)
    print(f"{title}: {ours * micro:.0f} µs, shapes and rules")
    print(f"  stock serializers, shapes alone: {stock * micro:.0f} µs, {stock / ours:.1f} times as long (target 5)")
    print(f"  jsonschema, shapes alone: {by_schema * micro:.0f} µs, {by_schema / ours:.1f} times as long (target 1)")


def main():
    compare("A search with seven params", [SAMPLES["search"]])
    compare(f"Mean of the {len(SAMPLES)} samples", SAMPLES.values())
