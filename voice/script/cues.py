"""An answer as the cues that steer a conversation: yes, no, "say that again", "stop recording"."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from interpretation.lexicon.entries import IGNORE, Lexicon
from interpretation.renovation.terms import Passage
from interpretation.renovation.vocabulary import Meanings, Vocabulary
from interpretation.text.evidence import TextSource
from interpretation.text.pauses import PAUSES
from interpretation.text.phrases import PhraseIndex
from interpretation.text.tokens import Token, tokenize

QUOTES = frozenset("«»\"'“”‘’")


class Cue(StrEnum):
    """data/cues.toml lists and explains all but the last two."""

    YES = auto()
    ACCEPT = auto()
    GO_ON = auto()
    PROMPT = auto()
    AGREE = auto()
    DONE = auto()
    INDIFFERENT = auto()
    NO = auto()
    DONT_KNOW = auto()
    REPEAT = auto()
    INTERROGATIVE = auto()
    CORRECTION = auto()
    HANG_UP = auto()
    WITHDRAW = auto()
    NO_CALLS = auto()
    RECORDING = auto()
    DATA = auto()
    ERASE = auto()
    KEEP = auto()
    AGAINST = auto()
    EVERYTHING = auto()
    REGRET = auto()
    UNEASE = auto()
    OF_THE_CALL = auto()
    STOP = auto()
    MACHINE = auto()
    FILLER = auto()
    GLUE = auto()
    PAUSE = auto()
    OTHER = auto()


class Hint(StrEnum):
    """data/hints.toml explains them."""

    ADDING = auto()
    ASKING = auto()
    WHOLE = auto()
    PARTIAL = auto()
    ONLY = auto()
    DROPPING = auto()
    BUILDING = auto()
    INSTEAD = auto()
    MEASURES = auto()
    MOVING = auto()
    EACH = auto()
    MORE = auto()
    SIZE = auto()
    LENGTH = auto()
    TOTAL = auto()
    SPARING = auto()
    MENTIONING = auto()


class Piece(NamedTuple):
    """The tokens from `first` up to `stop`."""

    cue: Cue
    first: int
    stop: int


class Name(NamedTuple):
    """Something that the lexicon knows: a job, a room, a material, a deadline."""

    source: TextSource
    meanings: Meanings


@cache
def vocabulary(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "data" / f"{name}.toml").read_text("utf-8"))


@cache
def _index() -> PhraseIndex[Cue]:
    return PhraseIndex((phrase, Cue(cue)) for cue, phrases in vocabulary("cues").items() for phrase in phrases)


@cache
def _hints() -> PhraseIndex[Hint]:
    return PhraseIndex((phrase, Hint(hint)) for hint, phrases in vocabulary("hints").items() for phrase in phrases)


@dataclass(frozen=True, slots=True)
class Utterance:
    text: str
    tokens: list[Token]
    pieces: list[Piece]
    """Every token is in exactly one."""
    hints: frozenset[Hint]
    names: list[Name]

    @classmethod
    def of(cls, text: str, lexicon: Lexicon) -> "Utterance":
        tokens = [token for token in tokenize(text) if token.text not in QUOTES]
        words, pieces, at = [token.text for token in tokens], [], 0
        while at < len(words):
            if match := _index().longest_at(words, at):
                pieces.append(Piece(match.meanings[0], at, match.stop))
            else:
                pieces.append(Piece(Cue.PAUSE if words[at] in PAUSES else Cue.OTHER, at, at + 1))
            at = pieces[-1].stop
        hints = frozenset(hint for match in _hints().find(words) for hint in match.meanings)
        passage = Passage(text, lexicon.derive(Vocabulary))
        terms = (term for term in passage.terms if term.meanings and term.role != IGNORE)
        names = [Name(passage.cite(term, term, "llamada"), term.meanings) for term in terms]
        return cls(text, tokens, pieces, hints, names)

    @property
    def cues(self) -> set[Cue]:
        """The answer's cues, without the pauses and the fillers."""
        return {piece.cue for piece in self.pieces} - {Cue.PAUSE, Cue.FILLER}

    @property
    def is_question(self) -> bool:
        return "?" in self.text or "¿" in self.text

    @property
    def is_silence(self) -> bool:
        return not any(char.isalnum() for char in self.text)

    @property
    def asks_to_repeat(self) -> bool:
        """ "¿Cómo?", "¿eh?", "perdona", "no te he entendido"."""
        if Cue.REPEAT in self.cues:
            return sum(piece.cue is Cue.OTHER for piece in self.pieces) <= 1
        rest = self.cues - {Cue.GLUE}
        return rest <= {Cue.INTERROGATIVE, Cue.CORRECTION} and (bool(rest) or self.is_question)

    def span(self, piece: Piece) -> tuple[int, int]:
        return self.tokens[piece.first].start, self.tokens[piece.stop - 1].end

    def words(self, piece: Piece) -> str:
        return self.text[slice(*self.span(piece))]

    def names_in(self, pieces: Iterable[Piece]) -> list[Name]:
        spans = [self.span(piece) for piece in pieces]
        return [name for name in self.names if any(a < name.source.end and name.source.start < b for a, b in spans)]

    def clause_at(self, offset: int) -> list[Piece]:
        clauses = self.clauses()
        return next((clause for clause in clauses if self.span(clause[-1])[1] > offset), clauses[-1])

    def hints_in(self, clause: list[Piece]) -> set[Hint]:
        words = [token.text for token in self.tokens[clause[0].first : clause[-1].stop]]
        return {hint for match in _hints().find(words) for hint in match.meanings}

    def together(self, one: TextSource, other: TextSource) -> bool:
        """Whether the two are said in one breath."""
        between = self.text[min(one.end, other.end) : max(one.start, other.start)]
        return ". " not in between and ", y " not in between

    def asks_at(self, offset: int) -> bool:
        """Whether that sentence ends in a question mark, with no other question opening first."""
        return next((mark for mark in self.text[offset:] if mark in ".!¿?"), "") == "?"

    def clauses(self) -> list[list[Piece]]:
        clauses: list[list[Piece]] = [[]]
        for piece in self.pieces:
            if piece.cue is Cue.PAUSE:
                clauses.append([])
            else:
                clauses[-1].append(piece)
        return [clause for clause in clauses if clause]
