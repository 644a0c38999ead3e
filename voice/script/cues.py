"""An answer as the cues that steer a conversation: yes, no, "say that again", "stop recording"."""

import tomllib
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from interpretation.text.clauses import PAUSES
from interpretation.text.phrases import PhraseIndex
from interpretation.text.tokens import Token, tokenize

QUOTES = frozenset("«»\"'“”‘’")


class Cue(StrEnum):
    """data/cues.toml lists and explains all but the last two."""

    YES = auto()
    ACCEPT = auto()
    GO_ON = auto()
    AGREE = auto()
    INDIFFERENT = auto()
    NO = auto()
    DONT_KNOW = auto()
    REPEAT = auto()
    INTERROGATIVE = auto()
    CORRECTION = auto()
    HANG_UP = auto()
    WITHDRAW = auto()
    RECORDING = auto()
    AGAINST = auto()
    ERASE = auto()
    STOP = auto()
    FILLER = auto()
    GLUE = auto()
    PAUSE = auto()
    OTHER = auto()


class Piece(NamedTuple):
    """The tokens from `first` up to `stop`."""

    cue: Cue
    first: int
    stop: int


@cache
def vocabulary(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "data" / f"{name}.toml").read_text("utf-8"))


@cache
def _index() -> PhraseIndex[Cue]:
    return PhraseIndex((phrase, Cue(cue)) for cue, phrases in vocabulary("cues").items() for phrase in phrases)


@dataclass(frozen=True, slots=True)
class Utterance:
    text: str
    tokens: list[Token]
    pieces: list[Piece]
    """Every token is in exactly one."""

    @classmethod
    def of(cls, text: str) -> "Utterance":
        tokens = [token for token in tokenize(text) if token.text not in QUOTES]
        words, pieces, at = [token.text for token in tokens], [], 0
        while at < len(words):
            if match := _index().longest_at(words, at):
                pieces.append(Piece(match.meanings[0], at, match.stop))
            else:
                pieces.append(Piece(Cue.PAUSE if words[at] in PAUSES else Cue.OTHER, at, at + 1))
            at = pieces[-1].stop
        return cls(text, tokens, pieces)

    @property
    def cues(self) -> set[Cue]:
        """Without the pauses and the fillers."""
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

    def words(self, piece: Piece) -> str:
        return self.text[self.tokens[piece.first].start : self.tokens[piece.stop - 1].end]

    def clauses(self) -> list[list[Piece]]:
        clauses: list[list[Piece]] = [[]]
        for piece in self.pieces:
            if piece.cue is Cue.PAUSE:
                clauses.append([])
            else:
                clauses[-1].append(piece)
        return [clause for clause in clauses if clause]
