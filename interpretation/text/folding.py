"""Folding: the spelling under which two ways of typing a word are the same word."""

import unicodedata


class _FoldedCharacters(dict[int, str]):
    def __missing__(self, code: int) -> str:
        decomposed = unicodedata.normalize("NFKD", chr(code)).casefold()
        folded = self[code] = "".join(char for char in decomposed if unicodedata.category(char) not in ("Mn", "Cf"))
        return folded


_FOLDED = _FoldedCharacters()


def fold(text: str) -> str:
    """Lower case with no accents. The length may change, so offsets come from tokens, never from this."""
    return text.lower() if text.isascii() else text.translate(_FOLDED)
