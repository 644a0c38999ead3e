"""The lexicon, compiled for reading."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from interpretation.contract.params import PARAM_SPECS
from interpretation.lexicon.entries import IGNORE, Entry, Lexicon
from interpretation.realestate.parse.inflection import noun_forms, verb_forms
from interpretation.realestate.parse.terms import Tags, tags
from interpretation.text.dictionary import is_spanish, plain_degrees, without_pronouns
from interpretation.text.folding import fold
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


FirstWord = tuple[Sense | None, frozenset[str], bool]
"""A word's sense on its own, the words that continue a phrase from it, and whether it may be a misleading name."""
STRANGE_WORD: FirstWord = (None, frozenset(), False)


class Vocabulary:
    def __init__(self, lexicon: Lexicon) -> None:
        ordinary = _senses(entry for entry in lexicon.entries if entry.value != "misleading")
        misleading = _senses(entry for entry in lexicon.entries if entry.value == "misleading")
        everything = ordinary | {key: _also(found, ordinary.get(key)) for key, found in misleading.items()}
        self.after_a_preposition = PhraseIndex(everything.values())
        self.anywhere = PhraseIndex(ordinary.values())
        single_words = {key[0]: sense for key, (_, sense) in ordinary.items() if len(key) == 1}
        openings: dict[str, set[str]] = defaultdict(set)
        for key in everything:
            openings[key[0]].update(key[1:2])
        self.words = frozenset(word for key in everything for word in key) | SPELLED
        self.speller = Speller(self.words)
        self._verbs = {key[0] for key, (_, sense) in everything.items() if not _VERB_KINDS.isdisjoint(sense.entries)}
        self._verbs.update(
            form for entry in lexicon.entries if entry.kind == "verb" for form in verb_forms(entry.phrase)
        )
        # A word that is known only inside a phrase ("muéstrame las opciones") still has its own sense outside it.
        for word in self.words.difference(single_words):
            verb, pronouns = without_pronouns(word)
            if pronouns and verb in self._verbs and verb in single_words and pronouns in ("me", "nos"):
                single_words[word] = single_words[verb]
        # Most words start no longer phrase where they stand, and this spares them the walk through an index.
        self.first_words: dict[str, FirstWord] = {
            word: (single_words.get(word), frozenset(openings.get(word, ())), (word,) in misleading)
            for word in self.words
        }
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
        if word in self._slips and not is_spanish(word):
            return self._slips[word]
        return next((plain for plain in plain_degrees(word) if plain in self.words and len(plain) > 3), word)


def _senses(entries: Iterable[Entry]) -> dict[tuple[str, ...], tuple[str, Sense]]:
    """Each phrase by its words. One that was entered as it stands beats one that was only inflected."""
    exact: dict[tuple[str, ...], list[Entry]] = defaultdict(list)
    inflected: dict[tuple[str, ...], list[Entry]] = defaultdict(list)
    spellings = {}
    for entry in entries:
        for meanings, phrases in ((exact, {entry.phrase}), (inflected, _forms(entry))):
            for phrase in phrases:
                key = phrase_key(phrase)
                meanings[key].append(entry)
                spellings[key] = phrase
    return {key: (spellings[key], _sense(key, meant)) for key, meant in (inflected | exact).items() if key}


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
    """Two letters swapped, or one left out. The speller leaves short words alone, as it must with a whole lexicon."""
    swapped = {word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1)}
    return swapped | {word[:at] + word[at + 1 :] for at in range(1, len(word)) if len(word) > SHORTEST_KEY_WORD}


def _forms(entry: Entry) -> set[str]:
    if entry.kind == "verb":
        return verb_forms(entry.phrase)
    if entry.value in ("quality", "business") or (entry.kind in _NOUN_KINDS and entry.value not in _TIMID_NOUNS):
        return noun_forms(entry.phrase, is_adjective=entry.value in ("quality", "feature"))
    return set()


def _sense(key: tuple[str, ...], entries: list[Entry]) -> Sense:
    if ignored := [entry for entry in entries if entry.kind == IGNORE]:
        return Sense(" ".join(key), tags("light ignored"), {IGNORE: ignored[0]})
    names = {entry.kind for entry in entries} | {entry.value for entry in entries if entry.kind not in PARAM_SPECS}
    return Sense(" ".join(key), frozenset(names), {entry.kind: entry for entry in reversed(entries)})
