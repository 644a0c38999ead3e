"""Pure: what a job is called in titles and lists."""

import re
import tomllib
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

from interpretation.text.inflection import is_infinitive
from plano.budget.prose import listed
from plano.budget.rooms import job_name
from plano.budget.vocabulary import Extension, Unidad
from voice.preferences.shapes import AbstractedPreferences, Actuacion

MOST_NAMED = 3
MAX_NAME = 140
WORDS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_AND = re.compile(r" [ye] ")
_ASIDE = re.compile(r", |: | \(")


def name_of(prefs: AbstractedPreferences) -> str:
    """ "Cocina y baño", "Pintura y mampara" or "Baño, con pintura". Empty if nothing is asked for."""
    whole = prefs.whole_rooms
    rooms = job_name([room for room in prefs.measured_rooms if room.id in whole])
    jobs = [job for job in prefs.actuaciones if not job.opcional] or prefs.actuaciones
    # What is done in a room that is renovated whole, or to open it up, is part of that renovation.
    apart = [job for job in jobs if not (rooms and (job.structural or whole.issuperset(job.rooms)))]
    names = _names(apart) if jobs else list(dict.fromkeys(map(in_a_sentence, prefs.por_valorar)))
    link = ", además de " if any(map(_is_action, names[:MOST_NAMED])) else ", con "
    name = link.join(filter(None, [rooms, _first_few(names, rooms)]))
    return name[:1].upper() + (name[1:] if len(name) <= MAX_NAME else f"{name[1 : MAX_NAME - 1]}…")


def title_of(name: str, prefs: AbstractedPreferences) -> str:
    some_works = prefs.extension is Extension.PARCIAL and (prefs.actuaciones or prefs.por_valorar)
    return name if some_works else f"Reforma: {in_a_sentence(name)}"


def in_a_sentence(name: str) -> str:
    """An acronym keeps its capitals."""
    return name if name[:2].isupper() else name[:1].lower() + name[1:]


def _names(jobs: Sequence[Actuacion]) -> list[str]:
    pieces = Counter[str]()
    for job in jobs:
        pieces[job.label] += int(job.cantidad) if job.unidad is Unidad.UD else 0
    return list(dict.fromkeys(_name(label, several=count > 1) for label, count in pieces.items()))


def _name(label: str, *, several: bool) -> str:
    if label in WORDS["uncounted"]:
        return str(WORDS["uncounted"][label])
    # What follows a label's comma would read as another item of the list.
    name: str = WORDS["counted"].get(label) or in_a_sentence(_ASIDE.split(label)[0])
    if not several or _is_action(name):
        return name
    words = name.split()
    head = [_plural(word) for word in takewhile(lambda word: word not in WORDS["links"], words)]
    return " ".join([*head, *words[len(head) :]])


def _is_action(name: str) -> bool:
    return is_infinitive(name.partition(" ")[0])


def _plural(word: str) -> str:
    if not (word.isalpha() and word.islower()) or word in WORDS["invariable"]:
        return word
    ending = next((ending for ending in WORDS["plurals"] if word.endswith(ending)), None)
    return word.removesuffix(ending) + str(WORDS["plurals"][ending]) if ending else f"{word}s"


def _first_few(names: Sequence[str], rooms: str) -> str:
    """With one "y" at most, counting that of the rooms."""
    shown = names
    if len(names) > MOST_NAMED:
        shown = [*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1} trabajos más"]
    if len(names) > 1 and any(map(_AND.search, [rooms, *shown])):
        return f"{names[0]}, entre otros trabajos"
    return listed(shown)
