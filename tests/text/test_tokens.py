import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from interpretation.text.folding import fold
from interpretation.text.tokens import tokenize


def test_a_combining_accent_stays_inside_its_word():
    text = unicodedata.normalize("NFD", "suelo de MÁRMOL")
    assert tokenize(text)[-1] == ("marmol", "word", 9, 16)


def test_offsets_count_code_points():
    assert ("casa", "word", 3, 7) in tokenize("🏡🔑 casa con alberca")


@given(st.text())
def test_every_token_is_the_folded_text_of_its_span(text):
    assert all(token.text == fold(text[token.start : token.end]) for token in tokenize(text))
