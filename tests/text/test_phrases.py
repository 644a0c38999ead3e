"""Phrase matching."""

from interpretation.text.phrases import PhraseIndex


def test_an_overridden_index_leaves_the_first_as_it_was():
    index = PhraseIndex([("del valle", "place"), ("del valle norte", "north")])
    other = index.overridden([("del valle", "zone"), ("roma", "zone")])
    words = ["del", "valle", "roma", "del", "valle", "norte"]
    assert [match.meanings for match in other.find(words)] == [("zone",), ("zone",), ("north",)]
    assert [match.meanings for match in index.find(words)] == [("place",), ("north",)]
