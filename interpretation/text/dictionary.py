"""Which folded words are Spanish, from simplemma's list of inflected forms."""

import re
import unicodedata
from functools import cache
from itertools import islice

from simplemma.strategies.dictionaries import DefaultDictionaryFactory

_SHELF = 5
_INFINITIVES = ("ar", "er", "ir", "ír")
_PARTICIPLES = ("ado", "ada", "ados", "adas", "ido", "ida", "idos", "idas")
_PRONOUNS = ("me", "te", "se", "os", "la", "lo", "le", "las", "les")
_ENCLITICS = re.compile(r"(?<=...)(?:(?:me|te|se|nos|os)(?:l[aoe]s?)?|l[aoe]s?)$")
_DEGREE = re.compile(r"(?<=...)(?:e?c)?(?:it|isim|ill|ic)([oa])s?$")


@cache
def _shelves() -> dict[str, str]:
    """The forms that begin alike, in one string each: a tenth of the memory of a set of 800,000 words."""
    shelves: dict[str, str] = {}
    lemmas = dict(DefaultDictionaryFactory().get_dictionary("es").items())
    nominal = {lemma for lemma in lemmas.values() if not lemma.endswith(_INFINITIVES)}
    lines = (f"{form}!" if _is_conjugated(form, lemmas, nominal) else form for form in lemmas)
    while batch := "\n".join(islice(lines, 20_000)):
        for line in unicodedata.normalize("NFD", batch).encode("ascii", "ignore").decode().lower().split("\n"):
            start = line.removesuffix("!")[:_SHELF]
            shelves[start] = f"{shelves.get(start, ' ')}{line} "
    return shelves


def _is_conjugated(form: str, lemmas: dict[str, str], nominal: set[str]) -> bool:
    lemma = lemmas[form]
    if lemma in nominal or form.endswith(_PARTICIPLES) or form == lemma + "es":
        return False
    # No verb form ends in "-os", save in "-mos": a word with such a plural is a noun or an adjective.
    singular = form.removesuffix("s")
    plural = singular[:-1] + "os"
    declines = singular[-1:] in ("a", "o") and plural in lemmas and not plural.endswith("mos")
    return not (declines or singular in nominal or form.endswith("ciones"))


def is_listed(word: str) -> bool:
    shelf = _shelves().get(word[:_SHELF], "")
    return f" {word} " in shelf or f" {word}! " in shelf


def can_be_verb(word: str) -> bool:
    """Participles do not count."""
    return f" {word}! " in _shelves().get(word[:_SHELF], "")


def is_verb(word: str) -> bool:
    """Whether it is a verb and nothing else, as "pelo", the folding of both "pelo" and "peló", is not."""
    if f" {word} " in _shelves().get(word[:_SHELF], ""):
        return False
    verb, pronouns = without_pronouns(word)
    return can_be_verb(word) or (bool(pronouns) and can_be_verb(verb))


def without_pronouns(word: str) -> tuple[str, str]:
    """ "quitarla" is "quitar" and "la"."""
    found = word.endswith(_PRONOUNS) and not word.endswith(("ente", "ante")) and _ENCLITICS.search(word)
    return (word[: found.start()], found[0]) if found else (word, "")


def plain_degrees(word: str) -> list[str]:
    """What a diminutive or a superlative may come from: "blanquita" gives "blanca"."""
    found = "i" in word[-6:] and _DEGREE.search(word)
    if not found:
        return []
    stem = re.sub("qu$", "c", word[: found.start()])
    return [stem + found[1], stem, stem + "e", stem + "c" + found[1], stem + "i" + found[1]]


def is_spanish(word: str) -> bool:
    """The list has neither verbs with their pronouns attached nor most diminutives."""
    if is_listed(word):
        return True
    verb, pronouns = without_pronouns(word)
    return (bool(pronouns) and is_listed(verb)) or any(
        is_listed(plain) and not is_verb(plain) for plain in plain_degrees(word)
    )
