"""The first cut: each stretch of the text is a lexicon phrase, a quantity, a pause or an unknown word."""

from interpretation.realestate.parse.repairs import respelled, with_figures_joined, with_lines_parted
from interpretation.realestate.parse.terms import EDGE, Parse, Term, tags
from interpretation.realestate.parse.vocabulary import Sense, Vocabulary
from interpretation.text.pauses import PAUSES, Pause
from interpretation.text.phrases import Match, PhraseIndex
from interpretation.text.quantities import Quantity, read_quantities
from interpretation.text.tokens import MARK, Token, tokenize

SHORTEST_PASTE = 20
"""In tokens."""

_UNKNOWN, _NUMBER, _ORDINAL, _PAUSE, _STOP = map(tags, ("unknown", "number", "ordinal", "pause", "stop"))
_STOPS = frozenset(mark for mark, pause in PAUSES.items() if pause is Pause.STOP)
_BEFORE_A_PLACE = tags("in around place_label nearby")


def lex(text: str, vocabulary: Vocabulary) -> Parse:
    typed = tokenize(text)
    if len(typed) >= SHORTEST_PASTE:
        typed = with_lines_parted(text, typed)
    if ". " in text or ", " in text:
        typed = with_figures_joined(text, typed)
    tokens, words = typed, [token.text for token in typed]
    if not vocabulary.words.issuperset([word for word in words if word.isalpha()]):
        tokens = respelled(typed, vocabulary)
        words = [token.text for token in tokens]
    terms = _terms(tokens, words, read_quantities(text, tokens, "es-MX"), vocabulary)
    if tokens is not typed and tokens != typed:
        changed = {token.start for token in set(tokens).difference(typed)}
        for term in terms:
            term.is_respelled = term.start in changed
    return Parse(text, terms, vocabulary.amenities_by_word)


def _terms(tokens: list[Token], words: list[str], found: list[Quantity], vocabulary: Vocabulary) -> list[Term]:
    quantities = {quantity.first: quantity for quantity in found} if found else {}
    terms: list[Term] = []
    stop, last = 0, EDGE
    for at, token in enumerate(tokens):
        word = token.text
        if at < stop or (word == "." and "abbreviation" in last.tags and token.start == last.end):
            continue
        index = vocabulary.after_a_preposition if _expects_a_place(last) else vocabulary.anywhere
        term, stop = _longest_term(index, tokens, words, at, quantities)
        term.before = last
        terms.append(last := term)
    return terms


def _expects_a_place(last: Term) -> bool:
    return not _BEFORE_A_PLACE.isdisjoint((last.before if "definite" in last.tags else last).tags)


def _longest_term(
    index: PhraseIndex[Sense], tokens: list[Token], words: list[str], at: int, quantities: dict[int, Quantity]
) -> tuple[Term, int]:
    match, quantity = index.longest_at(words, at), quantities.get(at)
    if quantity and (match is None or match.stop <= quantity.stop):
        return _quantity_term(quantity, match, index, words), quantity.stop
    while match and match.stop > at + 1 and (cut := _quantity_cut_by(match, quantities)):
        shorter = index.longest_at(words[at:cut], 0)
        match = shorter and Match(at, at + shorter.stop, shorter.meanings)
    if match is None:
        return _bare_term(tokens[at]), at + 1
    sense = match.meanings[0]
    return Term(sense.word, sense.tags, sense.entries, tokens[at].start, tokens[match.stop - 1].end), match.stop


def _quantity_cut_by(match: Match[Sense], quantities: dict[int, Quantity]) -> int | None:
    """Where a quantity starts that the phrase would cut in two, as "hasta un" would "un millón"."""
    for at in range(match.first + 1, match.stop):
        if at in quantities and quantities[at].stop > match.stop:
            return at
    return None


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
    names = _UNKNOWN if token.kind != MARK else _STOP if token.text in _STOPS else _PAUSE
    return Term(token.text, names, {}, token.start, token.end)
