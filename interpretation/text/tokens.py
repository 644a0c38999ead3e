"""Tokens: folded pieces of a text that remember where they stand in the untouched original."""

import re
from typing import NamedTuple

from interpretation.text.folding import fold

WORD, NUMBER, MARK = "word", "number", "mark"

_TOKEN = re.compile(
    r"(?P<number>[0-9]+(?:[.,'’´][0-9]+)*)"
    r"|(?P<word>[^\W\d_½¼¾](?:[^\W\d_½¼¾]|[\u0300-\u036f\u00ad])*)"
    r"|(?P<mark>\S|\n)"
)


class Token(NamedTuple):
    text: str
    kind: str
    start: int
    end: int


def tokenize(text: str) -> list[Token]:
    """Digits part from letters ("25mil", "120m2"), and a line break is a mark."""
    return [Token(fold(found[0]), found.lastgroup or MARK, *found.span()) for found in _TOKEN.finditer(text)]
