"""A text as terms: the lexicon's phrases, figures, pauses, and the words left over."""

from dataclasses import dataclass

from interpretation.text.clauses import PAUSES, Pause
from interpretation.text.dictionary import can_be_verb, is_listed, is_verb, without_pronouns
from interpretation.text.evidence import TextSource
from interpretation.text.phrases import Match
from interpretation.text.quantities import Quantity, read_quantities
from interpretation.text.tokens import MARK, Token, tokenize
from voice.preferences.reading.vocabulary import WORKS, Sense, Vocabulary

_NAMEABLE = frozenset({"elemento", "material", "estilo"})
_QUOTES = frozenset("\"'«»“”‘’´`\ufe0f") | {""}


@dataclass(slots=True)
class Term:
    """The tokens from `first` up to `stop`."""

    role: str
    value: str
    first: int
    stop: int
    word: str
    """Its first word, folded."""
    sense: Sense | None = None
    rule: str = ""
    """The entry that decided it, where that is not its sense's."""
    figure: Quantity | None = None

    @property
    def verbal(self) -> bool:
        return self.sense is not None and self.sense.verbal


def _unhyphenated(text: str) -> list[Token]:
    """A hyphen between letters ("walk-in", "salón-comedor") is no pause."""
    tokens = tokenize(text)
    if "-" not in text:
        return tokens
    return [
        t
        for t in tokens
        if t.text != "-" or not text[max(t.start - 1, 0) : t.end + 1].replace("-", "", 1).isalpha() or t.start == 0
    ]


def _unlisted(word: str, at: int, before: Term | None, last_letter: str) -> Term:
    if word.endswith("mente"):
        return Term("relleno", word, at, at + 1, word)
    determined = before is not None and before.role in ("indefinido", "definido", "del", "al") and before.word != "la"
    adjective = before is not None and before.role in ("material", "superficie") and word.endswith(("o", "a", "as"))
    conjugated = last_letter in "óéí" or (before is not None and before.role in ("reflexivo", "no", "tampoco"))
    if (conjugated and can_be_verb(word)) or (not (determined or adjective) and is_verb(word)):
        return Term("verbo", "otro", at, at + 1, word)
    return Term("palabra", word, at, at + 1, word)


class Passage:
    """A text and its terms, with the look-ups that need both."""

    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self.text = text
        self.vocabulary = vocabulary
        self.tokens = vocabulary.speller.mend(_unhyphenated(text))
        known, derived = vocabulary.inflections.known, vocabulary.inflections.derived
        self.readings = [known.get(token.text) or derived(token.text) for token in self.tokens]
        self.figures = [figure for figure in read_quantities(text, self.tokens, "es-ES") if not figure.ordinal]
        self.terms = self._scan()

    def _scan(self) -> list[Term]:
        tokens, readings, longest = self.tokens, self.readings, self.vocabulary.senses.longest_among
        figures = {figure.first: figure for figure in self.figures}
        terms: list[Term] = []
        at = 0
        while at < len(tokens):
            word, kind, _, _ = tokens[at]
            match, figure = longest(readings, at), figures.get(at)
            if match and match.stop > at + 1:
                match = self._yielding(match)
            if figure and not (match and match.stop >= figure.stop):
                term = Term("cifra", "", at, figure.stop, word, figure=figure)
            elif match and not self._is_homograph(at, sense := match.meanings[0]):
                if sense.verbal:
                    terms.append(Term("verbo", "poner", at, at + 1, word))
                term = Term(sense.role, sense.entry.value, at, match.stop, word, sense)
            elif word == "*" and self._is_erratum(at):
                term = Term("comentario", "preferencia", at, at + 1, word)
            elif kind == MARK:
                term = Term(self._pause(at), word, at, at + 1, word)
            else:
                term = _unlisted(word, at, terms[-1] if terms else None, self.text[tokens[at].end - 1])
            if term.role in _NAMEABLE and self._is_proper_name(term, terms):
                term.role = "ignorar"
            if term.value == "haber":
                self._read_participle(term.stop)
            terms.append(term)
            at = term.stop
        return terms

    def _read_participle(self, at: int) -> None:
        """After "hemos", "quitado" is a form of "quitar"; anywhere else it is an adjective."""
        word = self.tokens[at].text if at < len(self.tokens) else ""
        if word.endswith(("ado", "ido")):
            self.readings[at] += (word[:-3] + "ar",) if word.endswith("ado") else (word[:-3] + "er", word[:-3] + "ir")

    def _is_proper_name(self, term: Term, before: list[Term]) -> bool:
        """ "La calle Chimenea"."""
        if not self.text[self.tokens[term.first].start].isupper():
            return False
        lead = [earlier.role for earlier in before[-3:] if earlier.role not in ("de", "del", "definido")]
        return lead[-1:] == ["nombre"] and self.text[self.tokens[term.first].end - 1].islower()

    def _yielding(self, match: Match[Sense]) -> Match[Sense] | None:
        """A turn of phrase gives way to a thing whose name begins in its last word: "al aire" "acondicionado"."""
        senses, last = self.vocabulary.senses, match.stop - 1
        if match.meanings[0].role in WORKS:
            return match
        thing = senses.longest_among(self.readings, last)
        if thing and thing.stop > match.stop and thing.meanings[0].role in WORKS:
            shorter = senses.longest_among(self.readings[match.first : last], 0)
            return shorter and Match(match.first, match.first + shorter.stop, shorter.meanings)
        return match

    def _is_erratum(self, at: int) -> bool:
        """A lone asterisk on a word corrects the word before, as people do in chats."""
        near = self.text[max(self.tokens[at].start - 200, 0) : self.tokens[at].end + 200]
        return at > 0 and near.count("*") == 1

    def _pause(self, at: int) -> str:
        _, _, start, end = token = self.tokens[at]
        if token.text in _QUOTES:
            return "relleno"
        trailing_off = ".." in self.text[max(start - 1, 0) : end + 1]
        return "punto" if PAUSES.get(token.text) is Pause.STOP and not trailing_off else "coma"

    def _is_homograph(self, at: int, sense: Sense) -> bool:
        """Folding makes "campana" of "campaña"."""
        return sense.role == "elemento" and "ñ" in self.typed(at) and "ñ" not in sense.entry.phrase.lower()

    def typed(self, at: int) -> str:
        """A token with its accents, which alone tell "sí" from "si" and "cambió" from "cambio"."""
        _, _, start, end = self.tokens[at]
        return self.text[start:end].lower()

    def attached_pronoun(self, at: int) -> str:
        """The "la" of "quitarla" and of "quítamela"."""
        word = self.tokens[at].text
        if word in self.vocabulary.inflections.known or is_listed(word):
            return ""
        _, article, rest = without_pronouns(word)[1].partition("l")
        return article + rest

    def says(self, context: str, first: int, stop: int) -> int | None:
        """Where the last phrase of a `contexto` ends, among those that begin in these tokens."""
        index = self.vocabulary.contexts.get(context)
        for at in reversed(range(max(first, 0), min(stop, len(self.tokens)))):
            if index and (match := index.longest_among(self.readings, at)):
                return match.stop
        return None

    def cite(self, first: int, stop: int, rule: str) -> TextSource:
        return TextSource.cite(self.text, self.tokens[first].start, self.tokens[stop - 1].end, rule)

    def source(self, term: Term) -> TextSource:
        return self.cite(term.first, term.stop, term.rule or (term.sense.entry.rule if term.sense else term.role))
