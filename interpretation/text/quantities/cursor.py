"""A tokenized text that can be looked into past either end."""

from collections.abc import Sequence

from interpretation.text.tokens import NUMBER, WORD, Token

_PADDING = [Token("", "", -1, -1)] * 6


class Cursor:
    __slots__ = ("decimal_mark", "locale", "text", "tokens", "with_prices", "words")

    def __init__(self, text: str, tokens: Sequence[Token], locale: str, with_prices: bool = False) -> None:
        self.text = text
        self.locale = locale
        self.with_prices = with_prices
        self.decimal_mark = "." if locale == "es-MX" else ","
        # The padding also answers for the places before the first token, which index from the end.
        self.tokens = [*tokens, *_PADDING]
        self.words = [token.text for token in self.tokens]

    def typed(self, at: int) -> str:
        token = self.tokens[at]
        return self.text[token.start : token.end]

    def is_word(self, at: int) -> bool:
        return self.tokens[at].kind == WORD

    def is_figure(self, at: int) -> bool:
        return self.tokens[at].kind == NUMBER

    def is_glued(self, at: int) -> bool:
        """Whether no space parts the token from the one before it."""
        return self.tokens[at].start == self.tokens[at - 1].end
