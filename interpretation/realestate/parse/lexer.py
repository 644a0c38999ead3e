"""The first cut: each stretch of the text is a lexicon phrase, a quantity, a pause or an unknown word."""

import re

from interpretation.realestate.parse.terms import EDGE, Parse, Term, tags
from interpretation.realestate.parse.vocabulary import Sense, Vocabulary
from interpretation.text.clauses import PAUSES, Pause
from interpretation.text.phrases import Match, PhraseIndex
from interpretation.text.quantities import Quantity, read_quantities
from interpretation.text.tokens import MARK, NUMBER, WORD, Token, tokenize

_UNKNOWN, _NUMBER, _ORDINAL, _PAUSE, _STOP = map(tags, ("unknown", "number", "ordinal", "pause", "stop"))
LONGEST_FIGURE = 12

_PARTED_FIGURE = re.compile(r"[0-9][.,] [0-9]")
_METRES = tags("m m2 mts mts2 metros")
_BEFORE_A_PLACE = tags("in around place_label")


def lex(text: str, vocabulary: Vocabulary) -> Parse:
    typed = tokenize(text)
    if _PARTED_FIGURE.search(text):
        typed = _with_parted_figures_joined(typed)
    tokens = _respelled(typed, vocabulary)
    words = [token.text for token in tokens]
    quantities = {quantity.first: quantity for quantity in read_quantities(text, tokens, "es-MX")}
    terms: list[Term] = []
    at, last, before_last = 0, EDGE, EDGE
    while at < len(tokens):
        expects_place = last.has(_BEFORE_A_PLACE) or ("definite" in last.tags and before_last.has(_BEFORE_A_PLACE))
        index = vocabulary.after_a_preposition if expects_place else vocabulary.anywhere
        match = _phrase_at(index, words, at, quantities)
        token, quantity = tokens[at], quantities.get(at)
        if quantity and (match is None or match.stop <= quantity.stop):
            term, at = _quantity_term(quantity, match, index, words), quantity.stop
        elif match:
            word, names, entries = match.meanings[0]
            term, at = Term(word, names, entries, token.start, tokens[match.stop - 1].end), match.stop
        else:
            term, at = _bare_term(token), at + 1
        if not (term.word == "." and "abbreviation" in last.tags):
            terms.append(term)
            last, before_last = term, last
    if tokens is not typed:
        _flag_respelled(terms, set(tokens).difference(typed))
    return Parse(text, terms)


def _with_parted_figures_joined(tokens: list[Token]) -> list[Token]:
    """Portals put a space after every dot and comma, which makes "3. 5 baños", "131. 22 m2" and "$65, 000"."""
    joined: list[Token] = []
    for token, following in zip(tokens, [*tokens[1:], tokens[-1]], strict=True):
        if token.kind == NUMBER and len(joined) > 1 and _is_the_rest(joined, token, following.text):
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
    is_an_amount = len(earlier) > 2 and earlier[-3].text == "$" and following not in _METRES
    is_a_group = mark.text == "," and len(token.text.partition(".")[0]) == 3
    return is_a_group and (
        token.text[0] == "0"
        or (is_an_amount and len(whole.text.partition(",")[0]) < 4 and not whole.text.endswith(",000"))
    )


def _respelled(tokens: list[Token], vocabulary: Vocabulary) -> list[Token]:
    known = vocabulary.words
    if all(token.text in known or token.kind != WORD for token in tokens):
        return tokens
    plain = [
        token if token.text in known or token.kind != WORD else token._replace(text=vocabulary.plain_form(token.text))
        for token in tokens
    ]
    return vocabulary.speller.mend(plain)


def _flag_respelled(terms: list[Term], changed: set[Token]) -> None:
    starts = {token.start for token in changed}
    for term in terms:
        if term.start in starts:
            term.is_respelled = True


def _phrase_at(
    index: PhraseIndex[Sense], words: list[str], at: int, quantities: dict[int, Quantity]
) -> Match[Sense] | None:
    """The longest phrase that does not cut a quantity in two."""
    match = index.longest_at(words, at)
    while match and match.stop > at + 1:
        stop = match.stop
        cut = next((first for first in range(at + 1, stop) if first in quantities and quantities[first].stop > stop), 0)
        if not cut:
            break
        shorter = index.longest_at(words[at:cut], 0)
        match = shorter and Match(at, at + shorter.stop, shorter.meanings)
    return match


def _quantity_term(quantity: Quantity, match: Match[Sense] | None, index: PhraseIndex[Sense], words: list[str]) -> Term:
    term = Term(words[quantity.first], _ORDINAL if quantity.ordinal else _NUMBER, {}, quantity.start, quantity.end)
    term.quantity = quantity
    if quantity.noun is not None:
        match = index.longest_at(words, quantity.noun)
    elif match and match.stop < quantity.stop:
        match = None
    if match:  # "el cuarto" and "2 baños y medio" are a number and a word at once
        term.tags |= match.meanings[0].tags
        term.entries = match.meanings[0].entries
    return term


def _bare_term(token: Token) -> Term:
    """Listings use emoji and every other sign as bullets, so any mark is at least a pause."""
    names = _UNKNOWN if token.kind != MARK else _STOP if PAUSES.get(token.text) is Pause.STOP else _PAUSE
    return Term(token.text, names, {}, token.start, token.end)
