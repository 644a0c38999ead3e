import pytest

from interpretation.text.spelling import Speller
from interpretation.text.tokens import tokenize

VOCABULARY = "mampara porcelanico cuarzo renta hornacina quiero lacado isla con encimera departamento campana vestidor"
SPELLER = Speller(VOCABULARY.split())


def mended(text):
    return [(token.text, text[token.start : token.end]) for token in SPELLER.mend(tokenize(text))]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("manpara", "mampara"),
        ("ornasina", "hornacina"),
        ("kiero", "quiero"),
        ("lacao", "lacado"),
        ("islaaaa", "isla"),
        ("encimrea", "encimera"),
        ("departameto", "departamento"),
        ("por selánico", "porcelanico"),
        ("mam para", "mampara"),
    ],
)
def test_a_misspelling_is_mended_and_keeps_its_span(typed, meant):
    assert mended(typed) == [(meant, typed)]


@pytest.mark.parametrize("word", ["cuarto", "venta", "vestido", "vestidos", "lacada", "ampara", "vestirlo", "islita"])
def test_a_spanish_word_is_never_turned_into_another(word):
    assert mended(word) == [(word, word)]


def test_words_typed_together_are_parted():
    assert mended("conisla") == [("con", "con"), ("isla", "isla")]
