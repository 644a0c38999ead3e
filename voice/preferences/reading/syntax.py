"""Groups terms into nouns, each with its determiner and preposition, and predicates."""

from collections.abc import Callable

from voice.preferences.reading.homographs import BEFORE_NOUN
from voice.preferences.reading.predicates import (
    ARTICLES,
    is_nonfinite,
    is_object_pronoun,
    leads_to_verb,
    read_predicate,
)
from voice.preferences.reading.terms import END, Passage, Term, term_at
from voice.preferences.reading.units import BREAKS, HAVE, Noun, Predicate, Unit
from voice.preferences.reading.vocabulary import DETERMINERS, NOUNS, QUALITIES

MOST_COUNTED = 60
_PREPOSITIONS = frozenset({"de", "en", "a", "lugar", "con", "por", "sustituye", "salvo", "imita", "como"})
_CONTRACTIONS = {"del": "de", "al": "a"}
_DEPENDENT = frozenset({"de", "en", "a", "lugar", "imita", "como"})
"""The prepositions that hang a noun on the one before."""
_DECISIVE = frozenset({"imita", "sustituye", "salvo", "sin", "por"})
"""Those that a second preposition does not override, as in "menos de" and "color de"."""
_ADJECTIVES = frozenset({*QUALITIES, "material", "palabra"})
_DEFINITE = frozenset({"definido", "posesivo", "demostrativo"})
_NONE: frozenset[str] = frozenset()
_AGES = ("nuevo", "viejo")


def parse(passage: Passage) -> list[Unit]:
    """The units of a text. The last is a blank noun, which holds whatever links the text ends in."""
    parser, terms = _Parser(passage), passage.terms
    at, size = 0, len(terms)
    while at < size:
        term = terms[at]
        if term.role == "relleno":
            parser.links.add("relleno")
            at += 1
        else:
            at = _STEPS.get(term.role, _Parser.link)(parser, term, at) or at + 1
    parser.link(END, size)
    parser.units.append(Noun(len(parser.units), END, "fin", parser.links, parser.breaks, parser.sentence))
    return parser.units


class _Parser:
    """Each step takes a term and its place, and returns where to go on if that is not the next term."""

    __slots__ = (
        "age",
        "article",
        "breaks",
        "count",
        "det",
        "last",
        "links",
        "opening",
        "passage",
        "prep",
        "sentence",
        "units",
    )

    def __init__(self, passage: Passage) -> None:
        self.passage = passage
        self.units: list[Unit] = []
        self.last: Noun | None = None
        """The last unit, if it is a noun."""
        self.links: set[str] = set()
        self.breaks = _NONE
        self.sentence = 0
        self._begin_phrase()

    def _begin_phrase(self) -> None:
        self.prep = self.det = self.article = self.age = ""
        self.count: int | None = None
        self.opening: int | None = None

    def _add(self, unit: Unit, noun: Noun | None) -> None:
        self.units.append(unit)
        self.last, self.links, self.breaks = noun, set(), _NONE
        self.prep = self.det = self.article = self.age = ""
        self.count = self.opening = None

    def _role_after(self, at: int) -> str:
        return term_at(self.passage.terms, at + 1).role

    def link(self, term: Term, at: int) -> None:
        role = "causa" if term.role == "es_que" else term.role
        if role == "punto" and role not in self.links:
            self.sentence += 1
        self.links.add(role)
        if role in BREAKS:
            self.breaks |= {role}
            if self.last and role != "que" and role != "causa":
                self.last.root.closed = True
            self._begin_phrase()

    def everywhere(self, term: Term, at: int) -> None:
        """ "En todo" is complete: its preposition is not the next noun's."""
        self.links.add("relleno")
        self._begin_phrase()

    def noun(self, term: Term, at: int, role: str = "") -> None:
        role, prep, before = role or term.role, self.prep, self.last
        noun = Noun(len(self.units), term, role, self.links, self.breaks, self.sentence)
        noun.prep = prep
        if self.det or self.count:
            noun.det, noun.article, noun.count, noun.opening = self.det, self.article, self.count, self.opening
            noun.definite = self.det in _DEFINITE
        elif role == "elemento":
            noun.definite = term.word in ARTICLES
            noun.adjectival = term.phrase in self.passage.vocabulary.classes["adjetivo"]
        if self.age:
            noun.fresh, noun.old = self.age == "nuevo", self.age == "viejo"
        if before is None:
            noun.after_verb = bool(self.units)
        elif not self.breaks:
            if before.role == "cifra" and prep == "en":
                before.root.closed = True  # "Mil euros para el suelo."
            elif prep in _DEPENDENT or (not prep and not self.det and role in _ADJECTIVES):
                noun.host, noun.root = before, before.root
                before.owned = prep == "de" and noun.definite and role in ("palabra", "ajeno", "nombre")
                if role == "material" or (role != "estancia" and prep != "en" and prep != "lugar"):
                    noun.root.qualified = True
            elif prep == "con" or role not in ("palabra", "ignorar"):
                before.root.closed = True
        self._add(noun, noun)

    def word(self, term: Term, at: int) -> None:
        """In "una preciosa isla" the determiner is the next word's."""
        if (self.det or self.count) and not self.prep and self._may_be_counted(term):
            after = term_at(self.passage.terms, at + 1)
            if after.role in ("elemento", "estancia", "superficie") and (after.word[-1] == "s") == (
                term.word[-1] == "s"
            ):
                return
        self.noun(term, at)

    def _may_be_counted(self, word: Term) -> bool:
        """What follows the figure in "32mCon isla" is no adjective of so many islands."""
        start = self.passage.tokens[word.first].start
        glued = self.passage.text[start - 1 : start].isdigit()
        return not glued and ((self.count or 1) == 1 or word.word.endswith("s"))

    def piece(self, term: Term, at: int) -> None:
        """ "Un empotrado" is a wardrobe, and "una pecera empotrada" is not."""
        adjective = (
            term.value in self.passage.vocabulary.classes["adjetivo"]
            and not (self.det or self.count)
            and self.last is not None
            and not self.breaks
        )
        self.noun(term, at, "palabra" if adjective else "pieza")

    def verb(self, term: Term, at: int) -> int | None:
        """ "Un cambio", "de paso": after a determiner, or a preposition that takes no such form, a verb is a noun."""
        conjugated = self.prep in ("de", "con", "imita") and term.stop == term.first + 1 and not is_nonfinite(term)
        if (self.det or self.count or conjugated) and not (term.sense and self.passage.attached_pronoun(term.first)):
            self.noun(term, at, "palabra")
            return None
        return self.predicate(term, at)

    def predicate(self, term: Term, at: int) -> int:
        predicate = Predicate(term, self.links, self.breaks, self.sentence)
        stop = read_predicate(self.passage, at, predicate)
        if predicate.cue or predicate.negated:
            predicate.heading = term_at(self.passage.terms, stop).value == ":" and (
                not self.units or "punto" in self.breaks
            )
            self._add(predicate, None)
        return max(stop, at + 1)

    def determiner(self, term: Term, at: int) -> int | None:
        if term.role == "definido":
            if not self.prep and is_object_pronoun(self.passage.terms, at):
                return self.predicate(term, at)
            self.det, self.article, self.opening = term.role, term.word, term.first
            return None
        self.det = self.det if term.role == "otro" and self.det else term.role
        self.article, self.opening = term.word, term.first
        if term.word in ("un", "una", "uno") and term.stop == term.first + 1:
            self.count = 1
        if term.role in ("indefinido", "otro") and (term.word == "uno" or not self._noun_follows(at)):
            self.noun(term, at, "proforma")
        return None

    def _noun_follows(self, at: int) -> bool:
        after = self._role_after(at)
        return after in BEFORE_NOUN or after == "relleno" or (after == "nuevo" and self._role_after(at + 1) in NOUNS)

    def previous_one(self, term: Term, at: int) -> None:
        """ "Las que hay"."""
        self.det, self.article, self.age = "definido", term.word, "viejo"
        self.noun(term, at, "proforma")

    def preposition(self, term: Term, at: int) -> None:
        role = _CONTRACTIONS.get(term.role, term.role)
        if role == "imita" or role == "con" or not (self.prep in _DECISIVE or (role == "como" and self.prep == "con")):
            self.prep = role
        self.links.add(role)
        if self.passage.tokens[term.stop - 1].text in _CONTRACTIONS:
            self.det, self.article = "definido", "el"
        elif role != "como" and role != "imita":
            self.det = ""

    def without(self, term: Term, at: int) -> int | None:
        self.links.add(term.role)
        self.breaks |= BREAKS & {term.role}
        if leads_to_verb(self.passage.terms, at + 1):
            return self.predicate(term, at)
        self._begin_phrase()
        self.prep = "sin"
        return None

    def relative(self, term: Term, at: int) -> None:
        """ "La bañera que tengo" is the old one; "un armario, que tengo mucha ropa" gives a reason."""
        if (
            self.last
            and self.last.root.definite
            and self._role_after(at) not in ("palabra", "indefinido", "cifra", "grado")
        ):
            self.last.root.old = True
        else:
            reason = Predicate(term, self.links | {"que"}, self.breaks | {"que"}, self.sentence)
            reason.cue, reason.act = "tener", HAVE
            self._add(reason, None)

    def aged(self, term: Term, at: int) -> None:
        before, noun_follows = self.last, self._role_after(at) in NOUNS
        precedes = noun_follows and (self.det or self.prep or self.breaks)
        if before and before.prep == "imita":
            return  # "Color oro viejo" and "imitación roble viejo" are looks.
        if before and not precedes and self.links <= {"ya", "coma", "relleno", "grado", "giro"}:
            # "Suelo de gres viejo" is an old floor; "suelo como el de antes" is not.
            for noun in (before, before.root) if before.role in _ADJECTIVES and before.prep != "como" else (before,):
                noun.fresh, noun.old = term.role == "nuevo", term.role == "viejo"
            if self.count and not noun_follows:  # "Radiadores, seis nuevos."
                before.root.count, self.count = before.root.count or self.count, None
        elif noun_follows:
            self.age = term.role
        elif term.role == "nuevo" and self.units and not self.prep:
            self.age = term.role
            self.noun(term, at, "proforma")

    def figure(self, term: Term, at: int) -> None:
        figure = term.figure
        if not figure or figure.unit or figure.currency or figure.value % 1 or not 0 < figure.value <= MOST_COUNTED:
            self.noun(term, at)
            return
        self.count, self.opening = int(figure.value), term.first
        after = term_at(self.passage.terms, at + 1)
        if after.role not in NOUNS and after.role != "nuevo" and after.value != "otro":
            self.noun(term, at, "cuenta")

    def couple(self, term: Term, at: int) -> None:
        """ "Un par de", whose value says how many."""
        self.count, self.opening = int(term.value), term.first


_STEPS: dict[str, Callable[[_Parser, Term, int], int | None]] = {
    **dict.fromkeys(NOUNS, _Parser.noun),
    **dict.fromkeys(("verbo", "comentario"), _Parser.verb),
    **dict.fromkeys(("no", "tampoco", "reflexivo", "clitico", "pronombre"), _Parser.predicate),
    **dict.fromkeys(DETERMINERS, _Parser.determiner),
    **dict.fromkeys((*_PREPOSITIONS, *_CONTRACTIONS), _Parser.preposition),
    **dict.fromkeys(("sin", "ni"), _Parser.without),
    **dict.fromkeys(_AGES, _Parser.aged),
    "palabra": _Parser.word,
    "pieza": _Parser.piece,
    "todo": _Parser.everywhere,
    "previo": _Parser.previous_one,
    "relativo": _Parser.relative,
    "cifra": _Parser.figure,
    "cuantos": _Parser.couple,
}
