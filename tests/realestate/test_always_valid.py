"""Whatever the text, the context and the selections, the result passes the runtime validator."""

from itertools import groupby
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from interpretation.contract import CRITERIA_PARAMS, PARAM_KEYS, PARAM_SPECS
from plano.api.values import Boolean, Choice, Distinct, Number, Record
from tests.realestate.reading import LEXICON, interpret

FIGURES = [
    "0",
    "1",
    "2.5",
    "½",
    "20",
    "120 m2",
    "10x20",
    "15 mil",
    "$3,500,000",
    "2 o 3",
    "de 8 a 9 mil",
    "3er",
    "10%",
    f"{'9' * 14}%",
    "9" * 30,
]
COMMON = [
    "busco casa",
    "depa",
    "o",
    "y",
    "no",
    "sin",
    "en",
    "de",
    "con",
    "mejor",
    "quita",
    "súbele",
    "también",
    "baños",
    "renta",
    ",",
    ":",
    "\n",
]
PHRASES = [[entry.phrase for entry in alike] for _, alike in groupby(LEXICON.entries, lambda entry: entry.value)]
ZONES = [{"label": "Roma", "center": {"lat": 19.4, "lng": -99.1}, "radiusKm": 2}]
DEFAULTS = {"current": {"consent": "granted", "searchZones": ZONES}, "profile": {"locationQuery": "Puebla"}}


def value_of(kind, random):
    match kind:
        case Boolean():
            return random.random() < 0.5
        case Choice():
            return random.choice(kind.values)
        case Number():
            return random.choice([1, 3, 3.0, 80] if kind.integer else [0, 12.5, 17_000, 4e6, 1e300, 10**400])
        case Distinct(item=Choice(values=choices)):
            return random.sample(choices, random.randint(1, 20))
        case Distinct():
            return ZONES
        case Record():
            return {key: value_of(inner, random) for key, inner in kind.keys.items()}
    return random.choice(["Roma", "id-1"])


def some_of(mapping, random):
    return {key: value for key, value in mapping.items() if random.random() < 0.4}


def any_setting(random):
    criteria = some_of({param: value_of(PARAM_SPECS[param].type, random) for param in CRITERIA_PARAMS}, random)
    search = random.choice([{"kind": "temporary"}, {"kind": "saved", "requirementId": "id-1"}])
    selections = [
        (random.choice(PARAM_SPECS[param].controls), param, value_of(PARAM_SPECS[param].type, random))
        for param in random.choices(PARAM_KEYS, k=3)
    ]
    setting = {
        "conversationId": "conv-1",
        "visibleResults": {"count": random.randrange(5)},
        "activeSearch": search | {"criteria": criteria},
        "locationDefaults": some_of(DEFAULTS, random),
        "selections": selections,
    }
    return some_of(setting, random)


def test_any_run_of_known_words_gives_a_valid_result():
    random, statuses = Random(1), set()
    for _ in range(2000):
        pools = random.choices([FIGURES, COMMON, COMMON, *random.choices(PHRASES, k=3)], k=random.randrange(14))
        statuses.add(interpret(" ".join(map(random.choice, pools)), **any_setting(random))["status"])
    assert len(statuses) == 5


@settings(max_examples=100, deadline=None, derandomize=True)
@given(st.text(max_size=80), st.integers())
def test_any_text_gives_a_valid_result_that_quotes_it(text, seed):
    assert interpret(f"casa en {text}", **any_setting(Random(seed)))["input"]["text"].endswith(text)
