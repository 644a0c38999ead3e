"""A recipe's label as a noun for a sentence: "tres ventanas", not "Ventana con doble acristalamiento"."""

import re
import tomllib
from itertools import takewhile
from pathlib import Path

from interpretation.text.inflection import is_infinitive

WORDS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_ASIDE = re.compile(r", |: | \(")


def in_a_sentence(name: str) -> str:
    """An acronym keeps its capitals."""
    return name if name[:2].isupper() else name[:1].lower() + name[1:]


def job_noun(label: str, *, several: bool) -> str:
    if label in WORDS["uncounted"]:
        return str(WORDS["uncounted"][label])
    # What follows a label's comma would read as another item of the list.
    name: str = WORDS["counted"].get(label) or in_a_sentence(_ASIDE.split(label)[0])
    if not several or is_action(name):
        return name
    words = name.split()
    head = [_plural(word) for word in takewhile(lambda word: word not in WORDS["links"], words)]
    return " ".join([*head, *words[len(head) :]])


def is_action(name: str) -> bool:
    return is_infinitive(name.partition(" ")[0])


def _plural(word: str) -> str:
    if not (word.isalpha() and word.islower()) or word in WORDS["invariable"]:
        return word
    ending = next((ending for ending in WORDS["plurals"] if word.endswith(ending)), None)
    return word.removesuffix(ending) + str(WORDS["plurals"][ending]) if ending else f"{word}s"
