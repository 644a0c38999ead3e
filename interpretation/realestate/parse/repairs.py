"""Mends tokens before they are read: figures that a portal parted, and words that the lexicon knows otherwise."""

import re
from bisect import bisect_left, bisect_right
from itertools import pairwise

from interpretation.realestate.parse.vocabulary import Vocabulary
from interpretation.text.folding import fold
from interpretation.text.tokens import NUMBER, WORD, Token

LONGEST_FIGURE = 12

_PARTED_FIGURE = re.compile(r"[0-9][.,] [0-9]")
# Each match ends at the cut. Three letters must come before a capital, which spares "iPhone" and "McAllen".
_RUN_TOGETHER = re.compile(
    r"(?<=[a-záéíóúñ]{3})(?=[A-ZÁÉÍÓÚ][^\W\d])"
    r"|(?<=[A-Z]{2})(?=[A-Z][a-záéíóú]{3})"
    r"|(?:(?<=[mM])|(?<=mts))2(?=[1-9] [rRhHbB])"
)
_METRES = ("m", "m2", "mts", "mts2", "metros")


def with_figures_joined(text: str, tokens: list[Token]) -> list[Token]:
    """The tokens with the figures mended that a portal parted after a dot or comma: "3. 5 baños", "$65, 000"."""
    if not _PARTED_FIGURE.search(text):
        return tokens
    joined: list[Token] = []
    for token, following in zip(tokens, [*tokens[1:], tokens[-1]], strict=True):
        if token.kind == NUMBER and len(joined) > 1 and _is_the_rest(joined[-3:], token, following.text):
            whole, mark = joined[-2:]
            joined[-2:] = [Token(whole.text + mark.text + token.text, NUMBER, whole.start, token.end)]
        else:
            joined.append(token)
    return joined


def _is_the_rest(earlier: list[Token], token: Token, following: str) -> bool:
    whole, mark = earlier[-2:]
    if whole.kind != NUMBER or whole.end + 2 != token.start or len(whole.text) > LONGEST_FIGURE:
        return False
    if mark.text == ".":
        return (token.text == "5" and following.startswith("ban")) or (len(token.text) < 3 and following in _METRES)
    if mark.text != "," or len(token.text.partition(".")[0]) != 3:
        return False
    is_an_open_amount = earlier[0].text == "$" and not whole.text.endswith("000") and following not in _METRES
    return token.text[0] == "0" or is_an_open_amount


def with_lines_parted(text: str, tokens: list[Token]) -> list[Token]:
    """The tokens with the words parted that a copy ran together: "comedorBaño completo", "90 m23 recámaras"."""
    if not _RUN_TOGETHER.search(text):
        return tokens
    cuts = [found.end() for found in _RUN_TOGETHER.finditer(text)]
    parted = []
    for token in tokens:
        inside = cuts[bisect_right(cuts, token.start) : bisect_left(cuts, token.end)]
        edges = pairwise([token.start, *inside, token.end])
        parted += [Token(fold(text[start:end]), token.kind, start, end) for start, end in edges] if inside else [token]
    return parted


def respelled(tokens: list[Token], vocabulary: Vocabulary) -> list[Token]:
    known = vocabulary.words
    strange = [at for at, token in enumerate(tokens) if token.text not in known and token.kind == WORD]
    if not strange:
        return tokens
    plain = list(tokens)
    for at in strange:
        word, kind, start, end = tokens[at]
        plain[at] = Token(vocabulary.plain_form(word), kind, start, end)
    return vocabulary.speller.mend(plain)
