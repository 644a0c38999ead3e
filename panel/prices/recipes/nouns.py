"""The reader finds a job by its bare noun, whatever verb and count come with it: "cambiar los dos sumideros"."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

from interpretation.lexicon.entries import Entry, Lexicon
from interpretation.lexicon.meanings import ELEMENT
from interpretation.lexicon.models import search_key
from interpretation.text.inflection import is_infinitive

WORDS: dict[str, list[str]] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
PIECE = "pieza"
"""The kind of the nouns that name no job by themselves."""
_NUMBER = re.compile(r"(es|e|s)\b")


def free_nouns(phrases: Iterable[str], recipe_key: str, lexicon: Lexicon) -> list[str]:
    """The phrases' nouns, less those that mean something already: "baño nuevo" must not take "baño" from the room."""
    nouns = {_in_any_number(noun): noun for phrase in phrases if (noun := _bare_noun(phrase))}
    return [noun for key, noun in nouns.items() if not _taken(key, recipe_key, lexicon)]


def _bare_noun(phrase: str) -> str:
    words = phrase.lower().split()
    if len(words) > 2 and words[0] in WORDS["verbs"] and words[1] in WORDS["articles"]:
        words = words[2:]
    elif words[-1] not in WORDS["new"]:
        return ""
    elif words[0] in WORDS["verbs"] or words[0] in WORDS["articles"]:
        words = words[1:]
    elif len(words) > 2 and is_infinitive(words[0]):
        return ""
    words = [word for word in words if word not in WORDS["new"]]
    if not words or words[-1] in (*WORDS["links"], *WORDS["articles"]) or not words[0][0].isalpha():
        return ""
    return " ".join(words)


def _in_any_number(phrase: str) -> str:
    return _NUMBER.sub("", search_key(phrase))


def _taken(noun: str, recipe_key: str, lexicon: Lexicon) -> bool:
    """Whether a noun already means something.

    A generic piece does if another job is named by it, as "puerta" is by "puerta de entrada".
    """
    phrases = lexicon.derive(_phrases)
    kinds = {entry.kind for phrase, entry in phrases if phrase == noun}
    if kinds != {PIECE}:
        return bool(kinds)
    return any(f" {noun} " in f" {phrase} " for phrase, e in phrases if e.kind == ELEMENT and e.value != recipe_key)


def _phrases(lexicon: Lexicon) -> list[tuple[str, Entry]]:
    return [(_in_any_number(entry.phrase), entry) for entry in lexicon.entries]
