"""The regular forms of a folded word, so that a vocabulary need list each word only once."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable

from interpretation.text.dictionary import is_listed, plain_degrees, without_pronouns

_SHORTEST = 4
_DROPPED_D = re.compile("(?<=...[ai])(?=os?$)")
_AFTER_INFINITIVE = ("e", "a", "emos", "eis", "an", "ia", "iamos", "iais", "ian")
_ASKING = {
    "ar": ("o", "as", "a", "amos", "e", "es", "emos", "en", "ando"),
    "er": ("o", "es", "e", "emos", "a", "as", "amos", "iendo"),
    "ir": ("o", "es", "e", "imos", "a", "as", "amos", "iendo"),
}
_OTHER = {
    "ar": ("an", "ais", "eis", "ad", "aron", "aba", "aban", "ara", "aran", "arais"),
    "er": ("en", "an", "eis", "ais", "ed", "ieron", "ia", "ian"),
    "ir": ("en", "an", "is", "ais", "id", "ieron", "ia", "ian"),
}
_BEFORE_E = {"c": "qu", "g": "gu", "z": "c"}


def is_infinitive(word: str) -> bool:
    return word[-2:] in _ASKING


def plurals(word: str) -> list[str]:
    """The regular plural first. After a consonant, also the one that loanwords and abbreviations take: "recs"."""
    if word.endswith("s"):
        return []
    if word[-1] in "aeiou":
        return [word + "s"]
    return [word[:-1] + "ces"] if word.endswith("z") else [word + "es", word + "s"]


def feminines(word: str) -> list[str]:
    return [word[:-1] + "a", word[:-1] + "as"] if word.endswith("o") else []


def declined(word: str) -> list[str]:
    """Plurals and feminines, of a word long enough to be a noun or an adjective."""
    return plurals(word) + feminines(word) if len(word) >= _SHORTEST else []


def asking_forms(verb: str) -> list[str]:
    """The forms of an infinitive in which one person asks another for something: "guardo", "guarda", "guardes"."""
    return _with_endings(verb, _ASKING) if len(verb) >= _SHORTEST and is_infinitive(verb) else []


def conjugated(verb: str) -> list[str]:
    """The usual forms of an infinitive, in every person and in the simple tenses."""
    if len(verb) <= _SHORTEST or not is_infinitive(verb):
        return []
    return asking_forms(verb) + _with_endings(verb, _OTHER) + [verb + ending for ending in _AFTER_INFINITIVE]


def _with_endings(verb: str, endings: dict[str, tuple[str, ...]]) -> list[str]:
    stem = verb[:-2]
    before_e = stem[:-1] + _BEFORE_E.get(stem[-1], stem[-1]) if verb.endswith("ar") else stem
    return [(before_e if ending[0] == "e" else stem) + ending for ending in endings[verb[-2:]]]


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
        """The known words behind an unknown form: "empotrao", a verb with its pronouns attached, or a diminutive."""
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
