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


_Bases = dict[str, tuple[str, ...]]
"""For each form, itself and then the words that it may be a form of."""


def _bases(words: Iterable[str], irregular: Iterable[tuple[str, str]], invariable: Container[str] = ()) -> _Bases:
    own = sorted(words)
    bases = defaultdict(list, {word: [word] for word in own})
    for form, word in sorted(irregular):
        bases[form].append(word)
    for word in own:
        for form in () if word in invariable else declined(word):
            bases[form].append(word)
    for word in own:
        for form in conjugated(word):
            bases[form].append(word)
    return {form: tuple(dict.fromkeys([form, *found])) for form, found in bases.items()}


class Inflections:
    """The words of a vocabulary that a word of a text may be a form of, itself first.

    Given a `base` of nearly the same words, it inflects only those in which the two differ.
    """

    def __init__(
        self,
        words: Iterable[str],
        irregular: Iterable[tuple[str, str]],
        invariable: Iterable[str],
        base: "Inflections | None" = None,
    ) -> None:
        self._words, self._irregular, self._invariable = frozenset(words), frozenset(irregular), frozenset(invariable)
        self.known: _Bases = self._amended(base) if base else _bases(self._words, self._irregular, self._invariable)
        doubtful = self._words - (base._words - base._unlisted.keys()) if base else self._words
        self._unlisted: _Bases = {word: self.known[word] for word in sorted(doubtful) if not is_listed(word)}
        """The vocabulary's words that the dictionary lacks, before what they may derive from is added."""
        for word, found in self._unlisted.items():
            self.known[word] = tuple(dict.fromkeys(found + self.derived(word)))

    def _amended(self, base: "Inflections") -> _Bases:
        changed = (self._words ^ base._words) | (self._invariable ^ base._invariable)
        touched = _bases(changed, self._irregular ^ base._irregular).keys()
        known = base.known | base._unlisted
        sharing_a_form = {word for form in touched for word in known.pop(form, ())}
        fresh = _bases((changed | sharing_a_form) & self._words, self._irregular, self._invariable)
        known.update((form, fresh[form]) for form in touched if form in fresh)
        return known

    def readings(self, words: Iterable[str]) -> list[tuple[str, ...]]:
        known = self.known.get
        return [known(word) or self.derived(word) for word in words]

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
