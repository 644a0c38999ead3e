"""Which folded words are Spanish, from simplemma's list of inflected forms."""

import re

from interpretation.text.word_list import word_list

_PRONOUNS = ("me", "te", "se", "os", "la", "lo", "le", "las", "les")
_ENCLITICS = re.compile(r"(?<=...)(?:(?:me|te|se|nos|os)(?:l[aoe]s?)?|l[aoe]s?)$")
_DEGREE = re.compile(r"(?<=...)(?:e?c)?(?:it|isim|ill|ic)([oa])s?$")


def is_listed(word: str) -> bool:
    shelf = word_list().shelf(word)
    return f" {word} " in shelf or f" {word}! " in shelf


def can_be_verb(word: str) -> bool:
    """Participles do not count."""
    return f" {word}! " in word_list().shelf(word)


def is_verb(word: str) -> bool:
    """Whether it is a verb and nothing else, as "pelo", the folding of both "pelo" and "peló", is not."""
    if f" {word} " in word_list().shelf(word):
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
