"""From a text to its terms: words joined into places, sizes and amounts, each under the scope that governs it."""

from interpretation.lexicon.entries import Lexicon
from interpretation.realestate.parse import addresses, amounts, corrections, places, positions, ranges, scopes, sizes
from interpretation.realestate.parse.lexer import lex
from interpretation.realestate.parse.terms import Parse, tags
from interpretation.realestate.parse.vocabulary import Vocabulary

# Each step, with the tags that give it something to do. Places go first, since the words inside a name are not
# criteria; scopes last, since they govern whole phrases.
_STEPS = (
    (places.mark_places, places.TRIGGERS),
    (positions.mark_floors, tags("ordinal")),
    (ranges.order_ranges, tags("number")),
    (amounts.mark_differences, tags("over under")),
    (sizes.mark_figures, tags("number")),
    (sizes.mark_implied_counts, sizes.COUNT_LABELS),
    (addresses.mark_addresses, addresses.TRIGGERS),
    (positions.mark_positions, positions.TRIGGERS),
    (amounts.mark_amounts, amounts.FIGURES),
    (amounts.mark_moves_with_no_figure, tags("more fewer")),
    (scopes.mark_the_weather, tags("weather")),
    (corrections.mark_corrections, corrections.TRIGGERS),
    (scopes.mark_scopes, scopes.CUES),
    (scopes.set_the_story_aside, scopes.REQUESTS),
)


def parse_text(text: str, lexicon: Lexicon) -> Parse:
    parse = lex(text, lexicon.derive(Vocabulary))
    for step, triggers in _STEPS:
        if not triggers.isdisjoint(parse.tags):
            step(parse)
            if parse.has_joins:
                parse.sweep()
    return parse
