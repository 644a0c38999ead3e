"""An answer as the cues that steer a conversation: yes, no, "say that again", "stop recording"."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from interpretation.lexicon.alternation import expand
from interpretation.lexicon.entries import IGNORE, Lexicon
from interpretation.renovation.terms import Passage
from interpretation.renovation.vocabulary import JOB, Meanings, Vocabulary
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
    WAIT = auto()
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
    HEIGHT = auto()
    TOTAL = auto()
    SPARING = auto()
    MENTIONING = auto()
    SAME = auto()
    ORDINARY = auto()
    SETTLING = auto()


class Piece(NamedTuple):
    """The tokens from `first` up to `stop`."""

    cue: Cue
    first: int
    stop: int


class Name(NamedTuple):
    """Something that the lexicon knows: a job, a room, a material, a deadline."""

    source: TextSource
    meanings: Meanings


def stray_words(pieces: Iterable[Piece]) -> int:
    """How many of them are no cue: the words that tell something else."""
    return sum(piece.cue is Cue.OTHER for piece in pieces)


def telling(pieces: Iterable[Piece]) -> list[Piece]:
    return [piece for piece in pieces if piece.cue not in (Cue.GLUE, Cue.FILLER)]


@cache
def vocabulary(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "data" / f"{name}.toml").read_text("utf-8"))


def spelled_out(templates: Iterable[str]) -> list[str]:
    return [phrase for template in templates for phrase in expand(template)]


def phrases_of(name: str) -> dict[str, list[str]]:
    return {key: spelled_out(templates) for key, templates in vocabulary(name).items()}


@cache
def _index() -> PhraseIndex[Cue]:
    return PhraseIndex((phrase, Cue(cue)) for cue, phrases in phrases_of("cues").items() for phrase in phrases)


@cache
def _hints() -> PhraseIndex[Hint]:
    return PhraseIndex((phrase, Hint(hint)) for hint, phrases in phrases_of("hints").items() for phrase in phrases)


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
        hinting = _hints().find(words)
        hints = frozenset(hint for match in hinting for hint in match.meanings)
        passage = Passage(text, lexicon.derive(Vocabulary))
        terms = (term for term in passage.terms if term.meanings and term.role != IGNORE)
        names = [Name(passage.cite(term, term, "llamada"), term.meanings) for term in terms]
        utterance = cls(text, tokens, pieces, hints, names)
        onlys = (tokens[match.first].start for match in hinting if Hint.ONLY in match.meanings)
        # "Quitar el bidé, que solo estorba" narrows nothing.
        return replace(utterance, hints=hints - {Hint.ONLY}) if all(map(utterance.explains_at, onlys)) else utterance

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
            return stray_words(self.pieces) <= 1
        rest = self.cues - {Cue.GLUE}
        return rest <= {Cue.INTERROGATIVE, Cue.CORRECTION} and (bool(rest) or self.is_question)

    @property
    def denies(self) -> bool:
        """Whether it holds a no that is not merely part of a reason."""
        return any(piece.cue is Cue.NO and not self.explains_at(self.span(piece)[0]) for piece in self.pieces)

    def span(self, piece: Piece) -> tuple[int, int]:
        return self.tokens[piece.first].start, self.tokens[piece.stop - 1].end

    def words(self, piece: Piece) -> str:
        return self.text[slice(*self.span(piece))]

    def cite(self, start: int, end: int, rule: str) -> TextSource:
        return TextSource.cite(self.text, start, end, rule)

    def names_in(self, pieces: Iterable[Piece]) -> list[Name]:
        spans = [self.span(piece) for piece in pieces]
        return [name for name in self.names if any(a < name.source.end and name.source.start < b for a, b in spans)]

    def names_a_job_at(self, offset: int) -> bool:
        return any(JOB in name.meanings for name in self.names_in(self.clause_at(offset)))

    def clause_at(self, offset: int) -> list[Piece]:
        clauses = self.clauses()
        return next((clause for clause in clauses if self.span(clause[-1])[1] > offset), clauses[-1])

    def words_in(self, clause: list[Piece]) -> list[str]:
        return [token.text for token in self.tokens[clause[0].first : clause[-1].stop]]

    def hints_in(self, clause: list[Piece]) -> set[Hint]:
        return {hint for match in _hints().find(self.words_in(clause)) for hint in match.meanings}

    def follows(self, hint: Hint, offset: int) -> bool:
        """Whether such a hint ends just before that offset."""
        words = [token.text for token in self.tokens if token.end <= offset]
        return any(match.stop == len(words) and hint in match.meanings for match in _hints().find(words))

    def lead_in(self, offset: int) -> list[str]:
        """The words of a clause up to that offset."""
        clause = self.clause_at(offset)
        return [token.text for token in self.tokens[clause[0].first : clause[-1].stop] if token.end <= offset]

    def explains_at(self, offset: int) -> bool:
        """Whether those words give the reason for what came before: "ya, que llevamos un año parados"."""
        lead_in = self.lead_in(offset)
        return "porque" in lead_in or (self.clause_at(offset)[0].first > 0 and lead_in[:1] in (["que"], ["q"]))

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
