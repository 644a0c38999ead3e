"""The lexicon, compiled into the indexes that the reader looks words up in."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from interpretation.lexicon.entries import IGNORE, Entry, Lexicon
from interpretation.text.dictionary import is_listed, is_verb
from interpretation.text.folding import fold
from interpretation.text.inflection import Inflections, declined, is_infinitive
from interpretation.text.phrases import PhraseIndex, phrase_key
from interpretation.text.quantities.words import SPELLED
from interpretation.text.spelling import Speller

WORKS = ("elemento", "material", "estructural")
QUALITIES = ("estilo", "calidad", "urgencia", "acabado", "condicion", "ambiente")
NAMES = ("estancia", "objeto", "superficie", "trabajo", "pieza")
_CUES = ("cuantos", "comentario", "enlace", "verbo")
_PRECEDENCE = (IGNORE, *WORKS, *QUALITIES, *NAMES, *_CUES)
"""The kinds that are looked for all through a text. A phrase that is of several is read as the first."""

_AGREEING = frozenset({"nuevo", "viejo", "posesivo", "indefinido", "otro", "con", "nombre"})
"""The small words that take gender and number."""

_ROLES = {"ambos": "pronombre"}

NOUNS = frozenset({IGNORE, *WORKS, *QUALITIES, *NAMES, "palabra", "ajeno", "nombre"})
DETERMINERS = frozenset({"definido", "indefinido", "posesivo", "demostrativo", "otro"})

Reading = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Sense:
    """What a phrase means."""

    role: str
    """Its kind or, for the small words of `enlace`, its value."""
    value: str
    entry: Entry
    also: Mapping[str, Entry]
    """What it means in other kinds: "negro" is a tap finish, and a colour."""
    verbal: bool
    """Whether it names a work by its verb, as "pintar" does."""
    delicate: bool
    """Whether a match deserves a second look."""


def _sense(words: tuple[str, ...], entries: list[Entry]) -> Sense:
    main = entries[0]
    verbal = main.kind in WORKS and is_infinitive(words[0]) and is_verb(words[0])
    delicate = main.kind in WORKS or main.kind == "estilo" or main.value == "haber"
    role = _ROLES.get(main.value, main.value) if main.kind == "enlace" else main.kind
    return Sense(role, main.value, main, {entry.kind: entry for entry in entries}, verbal, delicate)


def _by_head(entries: Iterable[Entry]) -> dict[str, PhraseIndex[Entry]]:
    grouped = defaultdict(list)
    for entry in entries:
        for head in entry.value.partition(" > ")[0].split():
            grouped[head].append((entry.phrase, entry))
    return {head: PhraseIndex(phrases) for head, phrases in grouped.items()}


class Vocabulary:
    def __init__(self, lexicon: Lexicon) -> None:
        of: dict[str, list[Entry]] = defaultdict(list)
        for entry in lexicon.entries:
            of[entry.kind].append(entry)
        phrases: dict[tuple[str, ...], list[Entry]] = defaultdict(list)
        for kind in _PRECEDENCE:
            for entry in of[kind]:
                if key := phrase_key(entry.phrase):
                    phrases[key].append(entry)
        self.senses = PhraseIndex((entries[0].phrase, _sense(key, entries)) for key, entries in phrases.items())
        self.traits = _by_head(of["rasgo"])
        self.actions = _by_head(of["accion"])
        self.contexts = defaultdict(lambda: PhraseIndex[Entry](()), _by_head(of["contexto"]))
        self._index_words(phrases, of)
        self.openings = {reading: self.opening(reading) for reading in self.inflections.known.values()}

        self.presumed = {entry.phrase: entry.value for entry in of["supuesto"]}
        self.fixtures = {
            entry.phrase: entry.value.partition(".")[2] for entry in of["clase"] if entry.value.startswith("fijo.")
        }
        self.usual_surfaces = {entry.phrase: entry.value for entry in of["superficie_usual"]}
        self.laid_as = {(e.value.partition(".")[0], e.phrase): e.value.partition(".")[2] for e in of["destino"]}
        self.listed_materials = frozenset(material for _, material in self.laid_as)
        self.days = {fold(entry.phrase): int(entry.value) for entry in of["dias"]}
        self.classes: dict[str, set[str]] = defaultdict(set)
        for entry in of["clase"]:
            self.classes[entry.value].add(entry.phrase)
        groups = [members for name, members in self.classes.items() if name.startswith("rival.")]
        self.rivals = {one: sorted(group - {one}) for group in groups for one in group}
        self.includes = self._keyed("incluye.")
        self.parts = self._keyed("parte.")

    def _keyed(self, prefix: str) -> dict[str, set[str]]:
        return {name.removeprefix(prefix): members for name, members in self.classes.items() if name.startswith(prefix)}

    def _index_words(self, phrases: dict[tuple[str, ...], list[Entry]], of: dict[str, list[Entry]]) -> None:
        words = {word for key in phrases for word in key}
        words |= {word for kind in ("rasgo", "accion", "contexto") for e in of[kind] for word in phrase_key(e.phrase)}
        nouns = {word for key, entries in phrases.items() if entries[0].kind not in _CUES for word in key}
        fixed = {
            key[0]
            for key, (entry, *_) in phrases.items()
            if entry.kind == "verbo" or (entry.kind == "enlace" and len(key) == 1 and entry.value not in _AGREEING)
        }
        irregular = [(fold(entry.phrase), entry.value) for entry in of["forma"]]
        forms = {form for form, _ in irregular}
        self.inflections = Inflections(words, irregular, invariable=(fixed - nouns) | forms)
        plurals = {form for word in nouns for form in declined(word) if is_listed(form)}
        self.speller = Speller(words | plurals | forms | SPELLED)

    def opening(self, reading: Reading) -> tuple[Sense | None, frozenset[str]]:
        """What a word means alone, and the words that can follow it in a phrase."""
        if not self.senses.may_begin(reading):
            return _OPENS_NOTHING
        alone = self.senses.longest_among([reading], 0)
        return alone.meanings[0] if alone else None, self.senses.second_words(reading)


_OPENS_NOTHING: tuple[None, frozenset[str]] = (None, frozenset())
