"""Whether two lexicons read a text alike, told without running the network."""

from interpretation.lexicon.entries import Lexicon
from interpretation.renovation.terms import Passage
from interpretation.renovation.vocabulary import Vocabulary

_SPENT_ON_THE_PASSAGE = frozenset({"names", "cues", "inflections", "speller"})


def read_alike(text: str, one: Lexicon, other: Lexicon) -> bool:
    """Whether two lexicons surely give this text the same brief. False means only that they may not."""
    first, second = one.derive(Vocabulary), other.derive(Vocabulary)
    return _tables(first) == _tables(second) and _found(Passage(text, first)) == _found(Passage(text, second))


def _tables(vocabulary: Vocabulary) -> dict[str, object]:
    """What the reader still looks up once the text is in terms."""
    return {name: table for name, table in vars(vocabulary).items() if name not in _SPENT_ON_THE_PASSAGE}


def _found(passage: Passage) -> tuple[object, ...]:
    terms = [(term.role, term.stop, term.value, term.meanings, term.figure) for term in passage.terms]
    return passage.tokens, passage.readings, passage.cues, terms
