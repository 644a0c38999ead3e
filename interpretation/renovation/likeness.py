"""Whether two lexicons read a text alike, told without running the network."""

from interpretation.lexicon.entries import Lexicon
from interpretation.renovation.terms import spoken_tokens
from interpretation.renovation.vocabulary import Vocabulary
from interpretation.text.phrases import PhraseIndex

_SPENT_ON_THE_PASSAGE = frozenset({"names", "cues", "inflections", "speller", "_plurals"})


class Likeness:
    """A text can read differently only if one of its words is respelled or inflected otherwise, or if it has the
    phrase of an entry that only one lexicon holds."""

    def __init__(self, one: Lexicon, other: Lexicon) -> None:
        self._one, self._other = one.derive(Vocabulary), other.derive(Vocabulary)
        self._same_tables = _tables(self._one) == _tables(self._other)
        self._unshared = PhraseIndex((entry.phrase, entry) for entry in set(one.entries) ^ set(other.entries))

    def holds_for(self, text: str) -> bool:
        """Whether both surely give this text the same brief, in any genre. False means only that they may not."""
        one, other, typed = self._one, self._other, spoken_tokens(text)
        if not self._same_tables or (tokens := one.speller.mend(typed)) != other.speller.mend(typed):
            return False
        words = [token.text for token in tokens]
        readings = one.inflections.readings(words)
        return readings == other.inflections.readings(words) and not any(
            self._unshared.longest_among(readings, at) for at in range(len(words))
        )


def _tables(vocabulary: Vocabulary) -> dict[str, object]:
    """What the reader still looks up once the text is in terms."""
    return {name: table for name, table in vars(vocabulary).items() if name not in _SPENT_ON_THE_PASSAGE}
