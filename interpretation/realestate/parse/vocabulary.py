"""The lexicon, compiled for reading."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import product

from interpretation.contract.params import PARAM_SPECS
from interpretation.lexicon.entries import IGNORE, Entry, Lexicon
from interpretation.realestate.parse.terms import Tags, tags
from interpretation.text.dictionary import is_spanish, plain_degrees, without_pronouns
from interpretation.text.folding import fold
from interpretation.text.inflection import asking_forms, feminines, plurals
from interpretation.text.phrases import PhraseIndex, phrase_key
from interpretation.text.quantities.words import SPELLED
from interpretation.text.spelling import Speller

SHORTEST_KEY_WORD = 4

_NOUN_KINDS = {*PARAM_SPECS, "criterion", "pets", "unsupported", "thing", "otherTopic", IGNORE}
_VERB_KINDS = {"verb", "voice", "operationType", "serviceType", "intent", "modifier"}
_TIMID_NOUNS = tags("admits nearby")
"""Values of a noun kind whose phrases are no nouns."""


@dataclass(frozen=True, slots=True)
class Sense:
    """All that one phrase can mean."""

    word: str
    tags: Tags
    entries: Mapping[str, Entry]


class Vocabulary:
    def __init__(self, lexicon: Lexicon) -> None:
        ordinary = _senses(entry for entry in lexicon.entries if entry.value != "misleading")
        misleading = _senses(entry for entry in lexicon.entries if entry.value == "misleading")
        everything = ordinary | {key: _also(found, ordinary.get(key)) for key, found in misleading.items()}
        self.words = frozenset(word for key in everything for word in key) | SPELLED
        self.speller = Speller(self.words)
        self._verbs = {key[0] for key, (_, sense) in everything.items() if not _VERB_KINDS.isdisjoint(sense.entries)}
        self._verbs.update(form for entry in lexicon.entries if entry.kind == "verb" for form in _forms(entry))
        # A word that is known only inside a phrase ("muéstrame las opciones") still has its own sense outside it.
        for word in self.words:
            verb, pronouns = without_pronouns(word)
            if pronouns in ("me", "nos") and verb in self._verbs and (verb,) in ordinary and (word,) not in ordinary:
                ordinary[word,] = word, ordinary[verb,][1]
        self.anywhere = PhraseIndex(ordinary.values())
        self.after_a_preposition = self.anywhere.overridden(everything[key] for key in misleading)
        self.amenities_by_word: dict[str, list[Entry]] = {}
        for entry in lexicon.entries:
            for word in phrase_key(entry.phrase) if entry.kind == "desiredAmenities" else ():
                self.amenities_by_word.setdefault(word, []).append(entry)
        self._slips = {slip: word for word in _key_words(lexicon.entries) for slip in _slips(word)}

    def plain_form(self, word: str) -> str:
        """A known word for one with pronouns ("guárdamela"), a slip ("renat") or a diminutive ("terracita")."""
        verb, pronouns = without_pronouns(word)
        if pronouns and verb in self._verbs:
            return verb
        if pronouns.startswith("te") and verb + "te" in self._verbs:  # "auméntele" holds one pronoun, not two
            return verb + "te"
        if word in self._slips and not is_spanish(word):
            return self._slips[word]
        return next((plain for plain in plain_degrees(word) if plain in self.words and len(plain) > 3), word)


def _senses(entries: Iterable[Entry]) -> dict[tuple[str, ...], tuple[str, Sense]]:
    """Each phrase's spelling and sense, by its words. A phrase entered as it stands beats an inflected one."""
    exact: dict[tuple[str, ...], list[Entry]] = defaultdict(list)
    inflected: dict[tuple[str, ...], list[Entry]] = defaultdict(list)
    spellings = {}
    for entry in entries:
        for meanings, phrases in ((exact, {entry.phrase}), (inflected, _forms(entry))):
            for phrase in phrases:
                key = phrase_key(phrase)
                meanings[key].append(entry)
                spellings[key] = phrase
    # A phrase's forms mean the same, and thousands of phrases have the same tags: each is held once.
    meaning, shared = cache(_meaning), cache(lambda names: names)
    senses = {}
    for key, meant in (inflected | exact).items():
        if key:
            names, by_kind = meaning(*meant)
            senses[key] = spellings[key], Sense(" ".join(key), shared(names), by_kind)
    return senses


def _also(found: tuple[str, Sense], other: tuple[str, Sense] | None) -> tuple[str, Sense]:
    if other is None:
        return found
    phrase, sense = found
    return phrase, Sense(sense.word, sense.tags | other[1].tags, {**other[1].entries, **sense.entries})


def _key_words(entries: Iterable[Entry]) -> list[str]:
    """The words that name a value of the contract, which a search cannot do without."""
    words = (fold(entry.phrase) for entry in entries if entry.kind in PARAM_SPECS or entry.kind == "criterion")
    return sorted({word for word in words if word.isalpha() and len(word) >= SHORTEST_KEY_WORD})


def _slips(word: str) -> set[str]:
    """A word with two letters swapped or one left out, which the speller does not mend in short words."""
    swapped = {word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1)}
    return swapped | {word[:at] + word[at + 1 :] for at in range(1, len(word)) if len(word) > SHORTEST_KEY_WORD}


def _forms(entry: Entry) -> set[str]:
    """The inflected forms of an entry's phrase, which nobody has to enter."""
    words = fold(entry.phrase).split()
    if words and entry.kind == "verb":
        return {" ".join([form, *words[1:]]) for form in asking_forms(words[0])}
    is_a_noun = entry.kind in _NOUN_KINDS and entry.value not in _TIMID_NOUNS
    if not words or not (is_a_noun or entry.value in ("quality", "business")):
        return set()
    if len(words) > 1:
        return _plural_phrases(words)
    has_a_gender = words[0].endswith(("ado", "ido")) or entry.value in ("quality", "feature")
    return {*_plurals(words[0]), *(feminines(words[0]) if has_a_gender else ())}


def _plural_phrases(words: list[str]) -> set[str]:
    """A phrase with the plural on its head ("cuartos de lavado"), on that and the next word, or on the last."""
    plural = [_plurals(word) for word in words]
    single = [[word] for word in words]
    shapes = (plural[:1] + single[1:], plural[:2] + single[2:], single[:-1] + plural[-1:])
    return {" ".join(phrase) for shape in shapes for phrase in product(*shape)}


def _plurals(word: str) -> list[str]:
    return (plurals(word) if word.isalpha() and len(word) > 1 else []) or [word]


def _meaning(*entries: Entry) -> tuple[Tags, Mapping[str, Entry]]:
    if ignored := [entry for entry in entries if entry.kind == IGNORE]:
        return tags("light ignored"), {IGNORE: ignored[0]}
    names = {entry.kind for entry in entries} | {entry.value for entry in entries if entry.kind not in PARAM_SPECS}
    return frozenset(names), {entry.kind: entry for entry in reversed(entries)}
