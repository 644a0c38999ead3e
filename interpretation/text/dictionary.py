"""Which folded words are Spanish, from simplemma's list of inflected forms."""

import re
import unicodedata
from functools import cache
from itertools import islice

from simplemma.strategies.dictionaries import StreamDictionaryFactory

_SHELF = 5
_ENCLITICS = re.compile(r"(?<=...)(?:(?:me|te|se|nos|os)(?:l[aoe]s?)?|l[aoe]s?)$")
_DEGREE = re.compile(r"(?<=...)(?:e?c)?(?:it|isim|ill|ic)([oa])s?$")


@cache
def _shelves() -> dict[str, str]:
    """The forms that begin alike, in one string each: a tenth of the memory of a set of 800,000 words."""
    shelves: dict[str, str] = {}
    forms = iter(StreamDictionaryFactory().get_dictionary("es"))
    while batch := "\n".join(islice(forms, 20_000)):
        for word in unicodedata.normalize("NFD", batch).encode("ascii", "ignore").decode().lower().split("\n"):
            start = word[:_SHELF]
            shelves[start] = f"{shelves.get(start, ' ')}{word} "
    return shelves


def is_listed(word: str) -> bool:
    return f" {word} " in _shelves().get(word[:_SHELF], "")


def without_pronouns(word: str) -> tuple[str, str]:
    """ "quitarla" is "quitar" and "la"."""
    found = _ENCLITICS.search(word)
    return (word[: found.start()], found[0]) if found else (word, "")


def plain_degrees(word: str) -> list[str]:
    """What a diminutive or a superlative may come from: "blanquita" gives "blanca"."""
    found = _DEGREE.search(word)
    if not found:
        return []
    stem = re.sub("qu$", "c", word[: found.start()])
    return [stem + found[1], stem, stem + "e", stem + "c" + found[1], stem + "i" + found[1]]


def is_spanish(word: str) -> bool:
    """The list has neither verbs with their pronouns attached nor most diminutives."""
    if is_listed(word):
        return True
    verb, pronouns = without_pronouns(word)
    return (bool(pronouns) and is_listed(verb)) or any(map(is_listed, plain_degrees(word)))
