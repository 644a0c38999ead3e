"""The words by which a customer points at the work in hand."""

import re

from interpretation.renovation import brief as said
from interpretation.text.dictionary import without_pronouns
from interpretation.text.folding import fold
from interpretation.text.inflection import is_infinitive
from voice.preferences.labels import is_action
from voice.preferences.shapes import Actuacion

STEM = 5
"""Words that begin with as many letters alike are one: "mueble" and "muebles"."""
SHORTEST_NOUN = 4
_EMPTY = frozenset({"para", "nuevo", "nueva", "insta", "metro", "cuadr"})
_TAKING_AWAY = frozenset({"Quitar", "Tirar", "Picar", "Levantar", "Retirar", "Vaciado", "Cambio"})
_OBJECT = re.compile(r"(?:me|se)?l[oa]s?")


def stems(text: str) -> set[str]:
    words = (word for word in re.findall(r"[^\W\d]+", fold(text)) if len(word) >= SHORTEST_NOUN)
    return {word.removesuffix("s")[:STEM] for word in words} - _EMPTY


def is_guessed(each: said.Actuacion) -> bool:
    """Whether the network chose the job, and no name in the lexicon did."""
    return each.source.rule.endswith(f"red:{each.key}")


def takes_its_thing_away(work: Actuacion) -> bool:
    return work.label.partition(" ")[0] in _TAKING_AWAY


def thing_of(work: Actuacion) -> str:
    """What a job fits or acts on, as its label has it: "Mampara", or "el gotelé" of "Quitar el gotelé"."""
    return work.label.partition(" ")[2] if is_action(work.label) or takes_its_thing_away(work) else work.label


def nouns_of(work: Actuacion) -> set[str]:
    """The stems of its thing, and of the lexicon's names that the customer has called it by."""
    called = (words.matched for words in work.words if words.rule.startswith(("elemento", "pieza")))
    return stems(" ".join([thing_of(work), *called]))


def verb_before_a_pronoun(word: str) -> str | None:
    """The infinitive of "lacarlas"."""
    verb, pronouns = without_pronouns(word)
    return verb if len(verb) >= SHORTEST_NOUN and is_infinitive(verb) and _OBJECT.fullmatch(pronouns) else None
