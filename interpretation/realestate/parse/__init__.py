"""From a text to its terms: words joined into places, sizes and amounts, each under the scope that governs it."""

from interpretation.lexicon.entries import Lexicon
from interpretation.realestate.parse.amounts import mark_amounts
from interpretation.realestate.parse.lexer import lex
from interpretation.realestate.parse.places import mark_places
from interpretation.realestate.parse.positions import mark_floors, mark_positions
from interpretation.realestate.parse.scopes import mark_scopes
from interpretation.realestate.parse.sizes import mark_sizes
from interpretation.realestate.parse.terms import Parse
from interpretation.realestate.parse.vocabulary import Vocabulary


def parse_text(text: str, lexicon: Lexicon) -> Parse:
    parse = lex(text, lexicon.derive(Vocabulary))
    # Places go first, since the words inside a name are not criteria; scopes last, since they govern whole phrases.
    for mark in (mark_places, mark_floors, mark_sizes, mark_positions, mark_amounts, mark_scopes):
        mark(parse)
    return parse
