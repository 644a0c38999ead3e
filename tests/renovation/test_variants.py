"""A variant of a lexicon builds on its base's indexes, and must read as if it had been indexed whole."""

from random import Random

import pytest

from interpretation.lexicon.entries import Domain, Entry, Lexicon
from interpretation.lexicon.starter import starter_lexicon
from interpretation.renovation.likeness import Likeness
from interpretation.renovation.terms import Passage
from interpretation.renovation.vocabulary import Vocabulary
from tests.stress.rig import corpus

STARTER = starter_lexicon(Domain.REFORMA)
TEXTS = [case["raw"]["tasteText"] for case in corpus("reformas")[:40]]


def misspelt(phrase, random):
    at = random.randrange(len(phrase))
    return random.choice([phrase[:at] + phrase[at + 1 :], phrase.replace("b", "v"), phrase + "s", phrase + "ito"])


def found(text, lexicon):
    passage = Passage(text, lexicon.derive(Vocabulary))
    terms = [(term.role, term.stop, term.value, term.meanings, term.figure) for term in passage.terms]
    return passage.tokens, passage.readings, passage.cues, terms


@pytest.mark.parametrize("seed", range(3))
def test_a_variant_reads_as_the_same_entries_indexed_whole(seed):
    random = Random(seed)
    kinds = {"elemento", "material", "pieza", "forma", "verbo", "enlace"}
    removed = random.sample([entry for entry in STARTER.entries if entry.kind in kinds], 150)
    added = [Entry(each.kind, each.value, misspelt(each.phrase, random) or "zumbela") for each in removed[:80]]
    variant = STARTER.edited(added[:40], removed[:70]).edited(added[40:], removed[70:])
    whole = Lexicon.of({*STARTER.entries} - {*removed} | {*added})
    assert (variant.base, variant.entries) == (STARTER, whole.entries)
    assert variant.derive(Vocabulary).inflections.known == whole.derive(Vocabulary).inflections.known

    likeness, spared = Likeness(STARTER, variant), 0
    for text in [*TEXTS, *(misspelt(entry.phrase, random) for entry in [*added, *removed] * 2)]:
        assert found(text, variant) == found(text, whole), text
        if likeness.holds_for(text):
            spared += 1
            assert found(text, variant) == found(text, STARTER), text
    assert spared
