from interpretation.contract.quick import LONGEST_LIST, quick_test
from interpretation.contract.result_serializers import InterpretationResultSerializer
from plano.api.size import size_faults
from plano.api.strict import StoredStringField, StrictSerializer, StringField
from tests.contract.samples import DROP, ODD_VALUES, SAMPLES, ZONE, edited, nodes

passes = quick_test(InterpretationResultSerializer())


def test_valid_results_pass():
    assert [name for name, sample in SAMPLES.items() if not passes(sample)] == []


def test_nothing_passes_that_the_serializer_refuses():
    places = {path: (sample, value) for sample in SAMPLES.values() for path, value in nodes(sample)}
    spoilt = [edited(sample, {path: odd}) for path, (sample, _) in places.items() for odd in (*ODD_VALUES, DROP)]
    spoilt += [edited(sample, {f"{path}.extra": 1}) for path, (sample, value) in places.items() if type(value) is dict]
    passing = list(filter(passes, spoilt))
    assert 0 < len(passing) < len(spoilt) / 2
    assert [result for result in passing if InterpretationResultSerializer.faults(result)] == []


def test_the_largest_result_that_passes_is_within_the_limits_of_size():
    zones = [[ZONE | {"label": f"{option} {zone}"} for zone in range(3)] for option in range(LONGEST_LIST)]
    ambiguity = {"span": {"start": 0, "end": 1}, "matched": "a"}
    ambiguity["options"] = [{"param": "searchZones", "value": value} for value in zones]
    largest = edited("unrecognized", {"ambiguities": [ambiguity] * LONGEST_LIST})
    assert (passes(largest), size_faults([largest] * 4)) == (True, [])
    assert not passes(edited(largest, {"ambiguities.+": ambiguity}))


def test_a_field_with_checks_of_its_own_is_left_to_them():
    class Named(StrictSerializer):
        name = StringField()

        def validate_name(self, name):
            return name.title()

    assert not quick_test(Named())({"name": "a"})
    assert not quick_test(StoredStringField())("a")
