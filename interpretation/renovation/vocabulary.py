"""The lexicon, compiled into the indexes that the reader looks words up in."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache

from interpretation.lexicon.entries import IGNORE, Entry, Lexicon
from interpretation.text.dictionary import is_listed
from interpretation.text.folding import fold
from interpretation.text.inflection import Inflections, declined
from interpretation.text.phrases import PhraseIndex, phrase_key
from interpretation.text.quantities.words import SPELLED
from interpretation.text.spelling import Speller

JOB, MATERIAL, ROOM = "elemento", "material", "estancia"
TASTES = (MATERIAL, "estilo", "calidad", "urgencia", "acabado", "condicion", "ambiente")
NAMES = (IGNORE, JOB, "estructural", *TASTES, ROOM, "superficie", "pieza", "cuantos")
"""The kinds that name something. A phrase that is of several takes the first as its role."""
CUES = ("comentario", "enlace", "verbo", "contexto")
"""The kinds that only class a word for the network."""

_AGREEING = frozenset({"nuevo", "viejo", "posesivo", "indefinido", "otro", "con", "nombre"})
"""The small words that take gender and number."""

Meanings = Mapping[str, Entry]
"""What one phrase means, by kind: "negro" is a tap finish, and a colour."""


def _by_phrase(entries: Iterable[Entry]) -> dict[tuple[str, ...], dict[str, Entry]]:
    phrases: dict[tuple[str, ...], dict[str, Entry]] = defaultdict(dict)
    for entry in entries:
        if key := phrase_key(entry.phrase):
            phrases[key].setdefault(entry.kind, entry)
    return phrases


class Vocabulary:
    def __init__(self, lexicon: Lexicon) -> None:
        base = lexicon.base.derive(Vocabulary) if lexicon.base else None
        of: dict[str, list[Entry]] = defaultdict(list)
        for entry in lexicon.entries:
            of[entry.kind].append(entry)
        names = _by_phrase(entry for kind in NAMES for entry in of[kind])
        self.names: PhraseIndex[Meanings] = PhraseIndex((" ".join(key), found) for key, found in names.items())
        self.cues, cue_words, fixed = _grammar(tuple(entry for kind in CUES for entry in of[kind]))

        nouns = {word for key in names for word in key}
        words = nouns | cue_words
        irregular = [(fold(entry.phrase), entry.value) for entry in of["forma"]]
        forms = {form for form, _ in irregular}
        self.inflections: Inflections = Inflections(
            words, irregular, invariable=(fixed - nouns) | forms, base=base.inflections if base else None
        )
        listed = base._plurals if base else {}
        self._plurals: dict[str, tuple[str, ...]] = {
            noun: listed[noun] if noun in listed else tuple(filter(is_listed, declined(noun))) for noun in nouns
        }
        self.speller: Speller = Speller(
            words.union(forms, SPELLED, *self._plurals.values()), base.speller if base else None
        )

        self.days = {fold(entry.phrase): int(entry.value) for entry in of["dias"]}
        self.firsts = {phrase_key(entry.phrase)[-1] for entry in of[ROOM] if entry.value == "primero"}
        """The words that single out the first room of a kind: "principal"."""
        self.removals = {entry.phrase for entry in of["clase"] if entry.value == "retirada"}
        self.rivalry = {entry.phrase: entry.value for entry in of["clase"] if entry.value.startswith("rival.")}
        self.surfaces: dict[str, dict[str, str]] = {}
        """For each starter material, the surfaces that it can go on and what it is called there."""
        for entry in of["destino"]:
            surface, _, laid = entry.value.partition(".")
            self.surfaces.setdefault(entry.phrase, {})[surface] = laid


@lru_cache(maxsize=2)
def _grammar(entries: tuple[Entry, ...]) -> tuple[PhraseIndex[str], frozenset[str], frozenset[str]]:
    """The cues, their words, and those that never inflect. They are most of a lexicon, and the same for every firm."""
    cues = _by_phrase(entries)
    index = PhraseIndex((" ".join(key), _cue_class(found)) for key, found in cues.items())
    fixed = frozenset(key[0] for key, found in cues.items() if _is_invariable(key, found))
    return index, frozenset(word for key in cues for word in key), fixed


def _cue_class(meanings: Meanings) -> str:
    return " ".join(f"{entry.kind}.{entry.value}" for entry in meanings.values())


def _is_invariable(key: tuple[str, ...], meanings: Meanings) -> bool:
    link = meanings.get("enlace")
    return "verbo" in meanings or (link is not None and len(key) == 1 and link.value not in _AGREEING)
