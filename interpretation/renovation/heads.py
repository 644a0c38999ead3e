"""The questions that the network answers about each term, and the classes of each answer."""

from interpretation.renovation.brief import Manner, Move
from plano.budget.vocabulary import Categoria, Parte

NONE = ""
NAMED = "*"
"""The job that the lexicon gives the term. It is how a firm's own recipe is read with no training."""
WANTED, DOUBTED, DISCARDED, KEPT, SUPPLIED = "wanted", "doubted", "discarded", "kept", "supplied"
SEVERAL = "varios"
QUANTITY, LENGTH, SIZE, AREA, COUNT, HEIGHT, TARGET = "cantidad", "largo", "talla", "m2", "n", "alto", "tope"
PRICE, LUMP = "precio", "importe"
YES = "yes"

HEADS: dict[str, tuple[str, ...]] = {
    "act": (WANTED, DOUBTED, DISCARDED, KEPT, SUPPLIED),
    "part": (NONE, SEVERAL, *Parte),
    "taste": (NONE, WANTED, DOUBTED, DISCARDED),
    "figure": (NONE, QUANTITY, LENGTH, SIZE, AREA, COUNT, HEIGHT, TARGET, PRICE, LUMP, *Move),
    "unpriced": (NONE, YES, DISCARDED),
    "manner": (NONE, *Manner),
    "taxed": (NONE, YES),
    **dict.fromkeys(Categoria, (NONE, YES)),
}
"""Besides "job", whose classes are `NONE`, `NAMED` and the keys that the weights were trained on."""


def with_jobs(keys: list[str]) -> dict[str, tuple[str, ...]]:
    return {"job": (NONE, NAMED, *keys)} | HEADS
