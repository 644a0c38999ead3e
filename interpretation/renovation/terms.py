"""A text as terms: each name that the lexicon knows, each figure, and every other token by itself."""

from dataclasses import dataclass, field
from decimal import Decimal

from interpretation.lexicon.entries import Entry
from interpretation.renovation.brief import Genre
from interpretation.renovation.vocabulary import Meanings, Vocabulary
from interpretation.text.dictionary import is_listed
from interpretation.text.evidence import TextSource
from interpretation.text.figures import Figure, read_figures
from interpretation.text.pauses import PAUSES, Pause
from interpretation.text.tokens import MARK, Token, tokenize
from plano.budget.vocabulary import Urgencia

WORD, FIGURE, STOP, COMMA = "palabra", "cifra", "punto", "coma"
"""The roles of the terms that are no name; a name's role is its kind."""
LONGEST_DAYS = {Urgencia.ALTA: 31, Urgencia.MEDIA: 200, Urgencia.BAJA: 800}
ONE = frozenset({"un", "una", "uno", "otro", "otra"})
"""Words that the network may take for a count of one."""

_SILENT_MARKS = frozenset("\"'«»“”‘’´`[]\ufe0f") | {""}
_HALF = Decimal("0.5")


@dataclass(slots=True, eq=False)
class Term:
    """The tokens from `first` up to `stop`."""

    role: str
    first: int
    stop: int
    word: str
    """The term's first word, folded."""
    value: str = ""
    meanings: Meanings = field(default_factory=dict)
    figure: Figure | None = None


class Passage:
    def __init__(self, text: str, vocabulary: Vocabulary, genre: Genre = Genre.REQUEST) -> None:
        self.text, self.vocabulary, self.genre = text, vocabulary, genre
        self.tokens = vocabulary.speller.mend(spoken_tokens(text))
        self.readings = vocabulary.inflections.readings([token.text for token in self.tokens])
        """For each token, the lexicon's words that it may be."""
        self.cues = self._cues()
        """For each token, the class of the cue that it is part of."""
        self.terms = self._terms()

    def _cues(self) -> list[str]:
        cues: list[str] = []
        while len(cues) < len(self.readings):
            match = self.vocabulary.cues.longest_among(self.readings, len(cues))
            cues += [match.meanings[0]] * (match.stop - match.first) if match else [""]
        return cues

    def _terms(self) -> list[Term]:
        found = read_figures(self.text, self.tokens, with_prices=self.genre is not Genre.REQUEST)
        figures = {figure.first: figure for figure in found}
        terms: list[Term] = []
        at = 0
        while at < len(self.tokens):
            term, figure = self._name(at), figures.get(at)
            if figure and (term is None or term.stop < figure.stop):
                term = Term(FIGURE, at, figure.stop, self.tokens[at].text, figure=figure)
            term = term or self._word(at)
            if term.figure or term.word in self.vocabulary.days:
                term = self._deadline(term) or term
            terms.append(term)
            at = term.stop
        return terms

    def _name(self, at: int) -> Term | None:
        match = self.vocabulary.names.longest_among(self.readings, at)
        if match is None:
            return None
        meanings, word = match.meanings[0], self.tokens[at].text
        entry = next(iter(meanings.values()))
        # Folding makes "campana" of "campaña".
        if match.stop == at + 1 and "ñ" in self.typed(at).lower() and "ñ" not in entry.phrase and is_listed(word):
            return None
        if entry.kind == "cuantos":
            return Term(FIGURE, at, match.stop, word, figure=Figure(Decimal(entry.value), at, match.stop))
        return Term(entry.kind, at, match.stop, word, entry.value, meanings)

    def _word(self, at: int) -> Term:
        word, kind, start, end = self.tokens[at]
        if kind != MARK:
            return Term(WORD, at, at + 1, word, figure=Figure(Decimal(1), at, at + 1) if word in ONE else None)
        ends_sentence = PAUSES.get(word) is Pause.STOP and ".." not in self.text[max(start - 1, 0) : end + 1]
        return Term(STOP if ends_sentence else COMMA, at, at + 1, word)

    def _deadline(self, term: Term) -> Term | None:
        """A length of time, as the urgency that it would state: "tres semanas", "mes y medio", "un mes o dos"."""
        figure = term.figure
        unit = (figure.noun or figure.stop) if figure else term.first
        days = self.vocabulary.days.get(self.tokens[unit].text) if unit < len(self.tokens) else None
        # In "dos días de peón a 140" they are what is priced.
        if self.genre is Genre.NOTE and [token.text for token in self.tokens[unit + 1 : unit + 2]] in (["de"], ["a"]):
            return None
        if days is None:
            return None
        how_many, stop = figure.value if figure else Decimal(1), max(unit + 1, term.stop)
        following = [token.text for token in self.tokens[stop : stop + 2]]
        if following in (["y", "medio"], ["o", "dos"]):
            how_many, stop = how_many + _HALF, stop + 2
        elif figure is None:
            return None
        for urgencia, longest in LONGEST_DAYS.items():
            if days * how_many <= longest:
                meanings = {"urgencia": Entry("urgencia", urgencia.value, "plazo")}
                return Term("urgencia", term.first, stop, "plazo", urgencia.value, meanings)
        return None

    def typed(self, at: int) -> str:
        """A token with its case and accents, which alone tell "sí" from "si" and "cambió" from "cambio"."""
        _, _, start, end = self.tokens[at]
        return self.text[start:end]

    def cite(self, first: Term, last: Term, rule: str) -> TextSource:
        return TextSource.cite(self.text, self.tokens[first.first].start, self.tokens[last.stop - 1].end, rule)

    def source(self, term: Term, kind: str) -> TextSource:
        """A name, with the entry of that kind that read it."""
        return self.cite(term, term, term.meanings[kind].rule)


def spoken_tokens(text: str) -> list[Token]:
    """A text's tokens, less quotation marks and any hyphen between letters ("salón-comedor"), which is no pause."""
    return [
        token
        for token in tokenize(text)
        if token.kind != MARK
        or not (
            token.text in _SILENT_MARKS
            or (token.text == "-" and _is_letter(text, token.start - 1) and _is_letter(text, token.end))
        )
    ]


def _is_letter(text: str, at: int) -> bool:
    return text[at : at + 1].isalpha()
