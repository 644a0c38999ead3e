import pytest

from interpretation.text.clauses import negated, split_clauses
from interpretation.text.phrases import phrase_key


def test_pauses_and_openers_part_clauses():
    words = phrase_key("Con isla, sin bidé pero con ducha.")
    assert [" ".join(words[at] for at in clause) for clause in split_clauses(words, {"pero"})] == [
        "con isla",
        "sin bide",
        "pero con ducha",
    ]


@pytest.mark.parametrize(
    ("text", "denied"),
    [("sin alberca con jardín", {"alberca"}), ("alberca no, jardín", {"alberca"}), ("casa con jardín", set())],
)
def test_a_negator_reaches_only_its_own_words(text, denied):
    words = phrase_key(text)
    places = [at for clause in split_clauses(words) for at in negated(words, clause, {"sin", "no"}, {"con"})]
    assert {words[at] for at in places} == denied
