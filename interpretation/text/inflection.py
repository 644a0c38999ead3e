"""The regular forms of a folded word, so that a vocabulary need list each word only once."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable

from interpretation.text.dictionary import is_listed, plain_degrees, without_pronouns

_SHORTEST = 4
_DROPPED_D = re.compile("(?<=...[ai])(?=os?$)")
_AFTER_INFINITIVE = ("e", "a", "emos", "eis", "an", "ia", "iamos", "iais", "ian")
_AFTER_STEM = {
    "ar": (
        "o",
        "as",
        "a",
        "amos",
        "ais",
        "an",
        "e",
        "es",
        "emos",
        "eis",
        "en",
        "ando",
        "ad",
        "aron",
        "aba",
        "aban",
        "ara",
        "aran",
        "arais",
    ),
    "er": ("o", "es", "e", "emos", "eis", "en", "a", "as", "amos", "ais", "an", "iendo", "ed", "ieron", "ia", "ian"),
    "ir": ("o", "es", "e", "imos", "is", "en", "a", "as", "amos", "ais", "an", "iendo", "id", "ieron", "ia", "ian"),
}
_BEFORE_E = {"c": "qu", "g": "gu", "z": "c"}


def is_infinitive(word: str) -> bool:
    return word[-2:] in _AFTER_STEM


def declined(word: str) -> list[str]:
    """Plurals and feminines."""
    if len(word) < _SHORTEST or word.endswith("s"):
        return []
    if word.endswith("o"):
        return [word + "s", word[:-1] + "a", word[:-1] + "as"]
    if word[-1] in "aeiu":
        return [word + "s"]
    return [word[:-1] + "ces"] if word.endswith("z") else [word + "es", word + "s"]


def conjugated(word: str) -> list[str]:
    if len(word) <= _SHORTEST or not is_infinitive(word):
        return []
    stem = word[:-2]
    before_e = stem[:-1] + _BEFORE_E.get(stem[-1], stem[-1]) if word.endswith("ar") else stem
    forms = [(before_e if ending[0] == "e" else stem) + ending for ending in _AFTER_STEM[word[-2:]]]
    return forms + [word + ending for ending in _AFTER_INFINITIVE]


class Inflections:
    """The words of a vocabulary that a word of a text may be a form of, itself first."""

    def __init__(self, words: Iterable[str], irregular: Iterable[tuple[str, str]], invariable: Container[str]) -> None:
        bases = defaultdict(list, {word: [word] for word in sorted(words)})
        own = list(bases)
        for form, base in irregular:
            bases[form].append(base)
        for word in own:
            for form in () if word in invariable else declined(word):
                bases[form].append(word)
        for word in own:
            for form in conjugated(word):
                bases[form].append(word)
        self.known = {form: tuple(dict.fromkeys([form, *found])) for form, found in bases.items()}
        for word in own:
            if not is_listed(word):
                self.known[word] = tuple(dict.fromkeys(self.known[word] + self.derived(word)))

    def derived(self, word: str) -> tuple[str, ...]:
        """For a word that is not in `known`: "empotrao", a verb with its pronouns attached, or a diminutive."""
        if len(word) <= _SHORTEST and not word.endswith("ao"):
            return (word,)
        if word.endswith(("ao", "aos", "io", "ios")) and (participle := _DROPPED_D.sub("d", word)) in self.known:
            return (word, *self.known[participle])
        verb, pronouns = without_pronouns(word)
        if pronouns and any(map(is_infinitive, self.known.get(verb, ()))):
            return (word, *filter(is_infinitive, self.known[verb]))
        for plain in plain_degrees(word):
            if len(plain) >= _SHORTEST and plain in self.known and ("it" in word[-4:] or not is_listed(word)):
                return (word, *self.known[plain])
        return (word,)
