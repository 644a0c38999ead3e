"""A text as terms: the lexicon's phrases, figures, pauses, and the words left over."""

from dataclasses import dataclass

from interpretation.text.clauses import PAUSES, Pause
from interpretation.text.dictionary import can_be_verb, is_listed, is_verb, without_pronouns
from interpretation.text.evidence import TextSource
from interpretation.text.phrases import Match
from interpretation.text.quantities import Quantity, read_quantities
from interpretation.text.tokens import MARK, Token, tokenize
from plano.budget.vocabulary import TipoReforma
from voice.preferences.reading.vocabulary import WORKS, Sense, Vocabulary

_SILENT_MARKS = frozenset("\"'«»“”‘’´`[]\ufe0f") | {""}
_NAMEABLE = frozenset({"elemento", "material", "estilo"})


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
    """The entries that decided it, where it is a compound."""
    figure: Quantity | None = None

    @property
    def verbal(self) -> bool:
        return self.sense is not None and self.sense.verbal

    @property
    def phrase(self) -> str:
        return self.sense.entry.phrase if self.sense else ""


END = Term("punto", "", 0, 0, "")


def term_at(terms: list[Term], at: int) -> Term:
    return terms[at] if at < len(terms) else END


def _unhyphenated(text: str) -> list[Token]:
    """A hyphen between letters ("walk-in", "salón-comedor") is no pause."""
    tokens = tokenize(text)
    if "-" not in text:
        return tokens
    return [
        t
        for t in tokens
        if not (t.text == "-" and text[t.start - 1 : t.start].isalpha() and text[t.end : t.end + 1].isalpha())
    ]


class Passage:
    """A text and its terms, with the look-ups that need both."""

    def __init__(self, text: str, vocabulary: Vocabulary, tipo: TipoReforma = TipoReforma.INTEGRAL) -> None:
        self.text = text
        self.tipo = tipo
        self.vocabulary = vocabulary
        self.tokens = vocabulary.speller.mend(_unhyphenated(text))
        known, derived = vocabulary.inflections.known.get, vocabulary.inflections.derived
        self.readings = [known(token[0]) or derived(token[0]) for token in self.tokens]
        """For each token, the lexicon's words that it may be."""
        self.figures = [figure for figure in read_quantities(text, self.tokens, "es-ES") if not figure.ordinal]
        self.terms: list[Term] = []
        self._scan()

    def _scan(self) -> None:
        """Most words begin no phrase that the next word continues, and need no walk through the index."""
        terms, readings, openings = self.terms, self.readings, self.vocabulary.openings
        figures = {figure.first: figure for figure in self.figures}
        at, last = 0, len(readings) - 1
        while at <= last:
            reading, stop = readings[at], at + 1
            sense, seconds = openings.get(reading) or self.vocabulary.opening(reading)
            if at < last and not seconds.isdisjoint(readings[stop]) and (match := self._longest(at)):
                sense, stop = match.meanings[0], match.stop
            if at in figures and (sense is None or stop < figures[at].stop):
                term = Term("cifra", "", at, figures[at].stop, reading[0], figure=figures[at])
            elif sense is None:
                term = self._unlisted(at)
            else:
                term = Term(sense.role, sense.value, at, stop, reading[0], sense)
                if sense.delicate:
                    self._review(term)
            terms.append(term)
            at = term.stop

    def _longest(self, at: int) -> Match[Sense] | None:
        """A turn of phrase gives way to a thing whose name begins in its last word: "al aire" "acondicionado"."""
        senses = self.vocabulary.senses
        match = senses.longest_among(self.readings, at)
        if match is None or match.stop == at + 1 or match.meanings[0].role in WORKS:
            return match
        if match.meanings[0].entry.phrase.startswith("si ") and self.typed(at) != "si":
            return None
        if not self._may_open(match.stop - 1):
            return match
        thing = senses.longest_among(self.readings, match.stop - 1)
        if not (
            thing
            and thing.stop > match.stop
            and (
                thing.meanings[0].role in WORKS
                or (match.meanings[0].role == "giro" and thing.meanings[0].role == "comentario")
            )
        ):
            return match
        shorter = senses.longest_among(self.readings[at : match.stop - 1], 0)
        return shorter and Match(at, at + shorter.stop, shorter.meanings)

    def _may_open(self, at: int) -> bool:
        _, seconds = self.vocabulary.openings.get(self.readings[at]) or self.vocabulary.opening(self.readings[at])
        return at + 1 < len(self.readings) and not seconds.isdisjoint(self.readings[at + 1])

    def _review(self, term: Term) -> None:
        if term.value == "haber":
            self._read_participle(term.stop)
        elif term.role in _NAMEABLE and self._is_another_word(term):
            term.role, term.sense = "ignorar", None
        elif term.verbal:
            self.terms.append(Term("verbo", "poner", term.first, term.first + 1, term.word))

    def _read_participle(self, at: int) -> None:
        """After "hemos", "quitado" is a form of "quitar"; anywhere else it is an adjective."""
        word = self.tokens[at].text if at < len(self.tokens) else ""
        if word.endswith(("ado", "ido")):
            self.readings[at] += (word[:-3] + "ar",) if word.endswith("ado") else (word[:-3] + "er", word[:-3] + "ir")

    def _is_another_word(self, term: Term) -> bool:
        """Folding makes "campana" of "campaña", and a common noun of "la calle Chimenea"."""
        _, _, start, end = self.tokens[term.first]
        typed = self.text[start:end]
        if typed.istitle():
            lead = [earlier.role for earlier in self.terms[-3:] if earlier.role not in ("de", "del", "definido")]
            if lead[-1:] == ["nombre"]:
                return True
        typed = typed.lower()
        return term.stop == term.first + 1 and "ñ" in typed and "ñ" not in term.phrase.lower() and is_listed(term.word)

    def _unlisted(self, at: int) -> Term:
        word, kind, _, end = self.tokens[at]
        if kind == MARK:
            return self._mark(at)
        if word.endswith("mente"):
            return Term("relleno", word, at, at + 1, word)
        before = self.terms[-1] if self.terms else END
        if before.role in ("reflexivo", "no", "tampoco") or self.text[end - 1] in "óéí":
            verb = can_be_verb(word) or is_verb(word)
        elif before.role in ("indefinido", "definido", "del", "al"):
            after_thing = (
                len(self.terms) > 1 and self.terms[-2].role == "elemento" and before.word in ("la", "las", "los")
            )
            verb = can_be_verb(word) if after_thing else before.word == "la" and is_verb(word)
        else:
            verb = not (before.role in ("material", "superficie") and word.endswith(("o", "a", "as"))) and is_verb(word)
        return Term("verbo", "otro", at, at + 1, word) if verb else Term("palabra", word, at, at + 1, word)

    def _mark(self, at: int) -> Term:
        mark, _, start, end = self.tokens[at]
        if mark == "*" and at and self.text[max(start - 200, 0) : end + 200].count("*") == 1:
            return Term("comentario", "preferencia", at, at + 1, mark)  # A chat's way to correct the word before.
        stop = PAUSES.get(mark) is Pause.STOP and ".." not in self.text[max(start - 1, 0) : end + 1]
        return Term("punto" if stop else "relleno" if mark in _SILENT_MARKS else "coma", mark, at, at + 1, mark)

    def typed(self, at: int) -> str:
        """A token with its accents, which alone tell "sí" from "si" and "cambió" from "cambio"."""
        _, _, start, end = self.tokens[at]
        return self.text[start:end].lower()

    def attached_pronoun(self, at: int) -> str:
        """The "la" of "quitarla" and of "quítamela"."""
        word = self.tokens[at].text
        if "l" not in word[-3:-1] or is_listed(word):
            return ""
        _, article, rest = without_pronouns(word)[1].partition("l")
        return "" if rest.startswith("e") else article + rest

    def says(self, context: str, first: int, stop: int) -> int | None:
        """Where the last phrase of a `contexto` ends, among those that begin in these tokens."""
        match = self.vocabulary.contexts[context].last_among(self.readings, first, stop)
        return match.stop if match else None

    def is_abstract(self, term: Term) -> bool:
        """Whether an unknown noun is one such as "idea" or "toque", which names no object."""
        return self.says("abstracto", term.first, term.first + 1) is not None

    def cite(self, first: int, stop: int, rule: str) -> TextSource:
        return TextSource.cite(self.text, self.tokens[first].start, self.tokens[stop - 1].end, rule)

    def source(self, term: Term, note: str = "") -> TextSource:
        rule = term.rule or (term.sense.entry.rule if term.sense else term.role)
        return self.cite(term.first, term.stop, rule + note)
