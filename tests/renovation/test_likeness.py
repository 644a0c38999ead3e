import pytest

from interpretation.lexicon.entries import IGNORE, Domain, Entry, Lexicon
from interpretation.lexicon.starter import starter_lexicon
from interpretation.renovation import read_brief
from interpretation.renovation.likeness import Likeness
from plano.budget.vocabulary import TipoReforma
from tests.stress.rig import corpus

STARTER = starter_lexicon(Domain.REFORMA)
TEXTS = [case["raw"]["tasteText"] for case in corpus("reformas")[:60]] + ["Quiero un zorbolato", "un zorvolato grande"]


@pytest.mark.parametrize(
    "entries",
    [
        [*STARTER.entries, Entry("elemento", "isla_cocina", "zorbolato")],
        [*STARTER.entries, Entry(IGNORE, IGNORE, "isla")],
        [entry for entry in STARTER.entries if entry.value != "marmol"],
    ],
    ids=["taught", "ignored", "removed"],
)
def test_texts_that_read_alike_give_the_same_brief_and_are_most(entries):
    edited = Lexicon.of(entries)
    alike = list(filter(Likeness(STARTER, edited).holds_for, TEXTS))
    assert len(TEXTS) / 2 < len(alike) < len(TEXTS)
    for text in alike:
        assert read_brief(text, TipoReforma.COCINA, STARTER) == read_brief(text, TipoReforma.COCINA, edited)


def test_an_edit_to_a_table_that_is_consulted_later_spares_no_text():
    edited = Lexicon.of(entry for entry in STARTER.entries if entry.kind != "destino")
    assert not Likeness(STARTER, edited).holds_for("suelo de madera")
