"""Scores the quantity reader on the number sets."""

from pathlib import Path

from interpretation.text.quantities import read_quantities
from interpretation.text.tokens import tokenize
from tests.corpus.score import load
from tests.outside import OUTSIDE

AMOUNTS = Path(__file__).parent / "amounts.jsonl"
OUTSIDE_SETS = {name: OUTSIDE / "numbers" / f"{name}.jsonl" for name in ("number", "ordinal", "money")}


def is_right(case):
    """A money case needs its values among those found, with its currency; any other needs the exact list."""
    found = read_quantities(case["text"], tokenize(case["text"]), case["locale"])
    if case.get("kind") == "money":
        amounts = {float(quantity.value) for quantity in found if quantity.currency == case["currency"]}
        return amounts.issuperset(case["values"])
    wants_ordinals = case.get("kind") == "ordinal"
    return [float(quantity.value) for quantity in found if quantity.ordinal == wants_ordinals] == case["values"]


def count_right(path):
    return sum(map(is_right, load(path)))
