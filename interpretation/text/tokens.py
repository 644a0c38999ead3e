"""Tokens: folded pieces of a text that remember where they stand in the untouched original."""

import re
from typing import NamedTuple

from interpretation.text.folding import fold

WORD, NUMBER, MARK = "word", "number", "mark"

_TOKEN = re.compile(
    r"(?P<number>[0-9]+(?:[.,'’´][0-9]+)*)"
    r"|(?P<word>[^\W\d_½¼¾]+(?:[\u0300-\u036f\u00ad][^\W\d_½¼¾]*)*)"
    r"|(?P<mark>\S|\n)"
)
_ACCENTS = tuple(zip("áéíóúüñ", "aeiouun", strict=True))
_UNUSUAL = re.compile(r"[^\x00-\x7fáéíóúüñÁÉÍÓÚÜÑ¿¡€«»“”’]")


class Token(NamedTuple):
    text: str
    kind: str
    start: int
    end: int


def tokenize(text: str) -> list[Token]:
    """Digits part from letters ("25mil", "120m2"), and a line break is a mark."""
    if _UNUSUAL.search(text):
        return [Token(fold(found[0]), found.lastgroup or MARK, *found.span()) for found in _TOKEN.finditer(text)]
    # Everyday Spanish folds letter for letter, so the text is folded once, and Token's own constructor is spared.
    folded, new = text.lower(), tuple.__new__
    if not folded.isascii():
        for accented, plain in _ACCENTS:
            folded = folded.replace(accented, plain)
    return [new(Token, (found[0], found.lastgroup, found.start(), found.end())) for found in _TOKEN.finditer(folded)]
