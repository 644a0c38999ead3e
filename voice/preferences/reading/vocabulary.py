"""The lexicon, compiled into the indexes that the reader looks words up in."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from interpretation.lexicon.entries import IGNORE, Entry, Lexicon
from interpretation.text.dictionary import is_listed
from interpretation.text.folding import fold
from interpretation.text.inflection import Inflections, declined, is_infinitive
from interpretation.text.phrases import PhraseIndex, phrase_key
from interpretation.text.quantities.words import SPELLED
from interpretation.text.spelling import Speller

WORKS = ("elemento", "material", "estructural")
QUALITIES = ("estilo", "calidad", "urgencia", "acabado", "condicion", "ambiente")
NAMES = ("estancia", "objeto", "superficie", "trabajo", "pieza")
_CUES = ("comentario", "enlace", "verbo")
PRECEDENCE = (IGNORE, *WORKS, *QUALITIES, *NAMES, *_CUES)
"""The kinds that are looked for all through a text. A phrase that is of several is read as the first."""


@dataclass(frozen=True, slots=True)
class Sense:
    """What a phrase means."""

    role: str
    """Its kind or, for the small words of `enlace`, its value."""
    entry: Entry
    also: Mapping[str, Entry]
    """What it means in other kinds: "negro" is a tap finish, and a colour."""
    verbal: bool
    """Whether it names a work by its verb, as "pintar" does."""


def _sense(words: tuple[str, ...], entries: list[Entry]) -> Sense:
    main = min(entries, key=lambda entry: PRECEDENCE.index(entry.kind))
    verbal = main.kind in WORKS and is_infinitive(words[0]) and main.phrase.split()[0][-2:].isascii()
    role = main.value if main.kind == "enlace" else main.kind
    return Sense(role, main, {entry.kind: entry for entry in entries}, verbal and words[0] not in _NOUNS_IN_R)


_NOUNS_IN_R = {"vater", "water"}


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
        for kind in PRECEDENCE:
            for entry in of[kind]:
                if key := phrase_key(entry.phrase):
                    phrases[key].append(entry)
        self.senses = PhraseIndex((entries[0].phrase, _sense(key, entries)) for key, entries in phrases.items())
        self.traits = _by_head(of["rasgo"])
        self.actions = _by_head(of["accion"])
        self.contexts = _by_head(of["contexto"])

        words = {word for key in phrases for word in key}
        words |= {word for kind in ("rasgo", "accion", "contexto") for e in of[kind] for word in phrase_key(e.phrase)}
        irregular = [(fold(entry.phrase), entry.value) for entry in of["forma"]]
        verb_forms = {key[0] for key, entries in phrases.items() if entries[0].kind == "verbo"}
        nouns = {word for key, entries in phrases.items() if entries[0].kind not in _CUES for word in key}
        verb_forms |= {fold(entry.phrase) for entry in of["enlace"] if entry.value == "palabra"}
        self.inflections = Inflections(words, irregular, (verb_forms - nouns) | {form for form, _ in irregular})
        self.speller = Speller(
            SPELLED
            | words
            | {form for word in nouns for form in declined(word) if is_listed(form)}
            | {f for f, _ in irregular}
        )

        self.presumed = {entry.phrase: entry.value for entry in of["supuesto"]}
        self.usual_surfaces = {entry.phrase: entry.value for entry in of["superficie_usual"]}
        self.laid_as = {(e.value.partition(".")[0], e.phrase): e.value.partition(".")[2] for e in of["destino"]}
        self.listed_materials = frozenset(material for _, material in self.laid_as)
        self.classes: dict[str, set[str]] = defaultdict(set)
        for entry in of["clase"]:
            self.classes[entry.value].add(entry.phrase)
        rivals = [members for name, members in self.classes.items() if name.startswith("rival.")]
        self.rivals = {one: sorted(group - {one}) for group in rivals for one in group}
        self.includes = {
            name.partition(".")[2]: members for name, members in self.classes.items() if name.startswith("incluye.")
        }
        self.days = {fold(e.phrase): int(e.value[5:]) for e in of["contexto"] if e.value.startswith("dias.")}
