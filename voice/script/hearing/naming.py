"""The words by which a customer points at the work in hand."""

import re

from interpretation.renovation import brief as said
from interpretation.text.folding import fold
from voice.preferences.labels import is_action
from voice.preferences.shapes import Actuacion

STEM = 5
"""Words that begin with as many letters alike are one: "mueble" and "muebles"."""
SHORTEST_NOUN = 4
_EMPTY = frozenset({"para", "nuevo", "nueva", "insta", "metro", "cuadr"})
_TAKING_AWAY = frozenset({"Quitar", "Tirar", "Picar", "Levantar", "Retirar", "Vaciado", "Cambio"})
_WITH_A_PRONOUN = re.compile(r"(\w{2,}[aei]r)(?:me|se)?(l[oa]s?)")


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
    return found[1] if (found := _WITH_A_PRONOUN.fullmatch(word)) else None
