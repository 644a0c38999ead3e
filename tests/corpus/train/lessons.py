"""The labelled texts, as what the network is shown and what it should answer."""

import re
from pathlib import Path
from typing import NamedTuple

from interpretation.lexicon.entries import Domain
from interpretation.lexicon.starter import starter_lexicon
from plano.budget.vocabulary import TipoReforma
from tests.corpus.score import load
from tests.corpus.train.drills import drills
from voice.preferences.reading import read_wishes
from voice.preferences.reading.weighing.clues import Scene
from voice.preferences.reading.weighing.network import SURFACES, Odds

CORPUS = Path(__file__).parents[1]
TUNED = sorted((CORPUS / "reformas").glob("*.jsonl"))
"""The rules were mended on these, so only their words teach anything."""
UNSEEN = sorted((CORPUS / "reformas" / "training").glob("*.jsonl"))
"""No rule on what is wanted was written from these, so they show how often the rules err."""
OTHER_TOPICS = CORPUS / "other-topics.txt"

LEXICON = starter_lexicon(Domain.REFORMA)
PUNCTUATION = re.compile(r"[,.;:¿?¡!()](?!\d)")
UNKNOWN = -1


class Example(NamedTuple):
    scene: Scene
    answers: list[Odds]
    """For each candidate: 1, 0 or UNKNOWN in place of each of the odds."""


class Lesson(NamedTuple):
    written: Example
    spoken: Example
    """The same without its punctuation."""
    tuned: bool


def answer_on(passage, candidate, candidates, expect):
    key, blank = candidate.key, Odds(*[UNKNOWN] * len(Odds._fields))
    if candidate.kind == "estilo":
        return blank._replace(asked=key in expect.get("estilos", ()))
    if candidate.kind == "estructural":
        # The label is one for the whole text, so it does not say which of several works is wanted.
        others = {other.key for other in candidates if other.kind == "estructural"} - {key}
        wanted = expect.get("estructural", False)
        return blank if wanted is None or (wanted and others) else blank._replace(asked=wanted)
    if candidate.kind == "material":
        laid_as, chosen = passage.vocabulary.laid_as, expect.get("materiales", {})
        wanted = {surface: chosen.get(surface) == laid_as.get((surface, key), key) for surface in SURFACES}
        return blank._replace(asked=any(wanted.values()), **wanted)
    if key in expect.get("elementos", ()) or key in expect.get("opcionales", ()):
        return blank._replace(asked=True, doubted=key not in expect.get("elementos", ()))
    return blank._replace(asked=False, refused=key in expect.get("descartados", ()))


def example_of(text, tipo, expect):
    """None for a text that names nothing."""
    shown = []

    def record(passage, units, candidates):
        answers = [answer_on(passage, candidate, candidates, expect) for candidate in candidates]
        shown.append(Example(Scene.of(passage, units, candidates), answers))
        return {}

    read_wishes(text, TipoReforma(tipo), LEXICON, judge=record)
    return shown[0] if shown else None


def labels_of(case):
    """Where the form says that there is structural work, the labels do not say whether the text does."""
    return case["expect"] | ({"estructural": None} if case["raw"].get("estructural") else {})


def lessons_in(files):
    cases = [
        (case["raw"]["tasteText"], case["raw"]["tipoReforma"], labels_of(case), file in TUNED)
        for file in files
        for case in load(file)
    ]
    cases += [(text, tipo, {}, False) for text in OTHER_TOPICS.read_text("utf-8").splitlines() for tipo in TipoReforma]
    for text, tipo, expect, tuned in cases:
        if written := example_of(text, tipo, expect):
            bare = PUNCTUATION.sub(" ", text)
            yield Lesson(written, (bare != text and example_of(bare, tipo, expect)) or written, tuned)
    # Without its punctuation, a drill may no longer mean the same.
    for drill in drills(list(TipoReforma)):
        if written := example_of(*drill):
            yield Lesson(written, written, tuned=False)
