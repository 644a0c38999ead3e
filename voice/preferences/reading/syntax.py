"""Groups terms into nouns, each with its determiner and preposition, and predicates."""

from voice.preferences.reading.predicates import ARTICLES, is_nonfinite, leads_to_verb, read_predicate
from voice.preferences.reading.terms import Passage, Term
from voice.preferences.reading.units import BREAKS, Act, Noun, Predicate, Unit
from voice.preferences.reading.vocabulary import NAMES, QUALITIES, WORKS

MOST_COUNTED = 60
_NOUNS = frozenset({*WORKS, *QUALITIES, *NAMES, "palabra", "ignorar", "ajeno", "nombre"})
_DETERMINERS = frozenset({"definido", "indefinido", "posesivo", "demostrativo", "otro"})
_BEFORE_NOUN = _NOUNS | _DETERMINERS | {"cifra", "como", "imita", "viejo", "grado"}
_PREPOSITIONS = frozenset({"de", "en", "a", "lugar", "con", "por", "sustituye", "salvo", "imita", "como"})
_DEPENDENT = frozenset({"de", "en", "a", "lugar", "imita", "como"})
_ADJECTIVES = frozenset({*QUALITIES, "material", "palabra"})
_ALIASES = {"es_que": "causa", "para_que": "causa", "tambien": "giro"}
_END = Term("fin", "", 0, 0, "")


class _Parser:
    def __init__(self, passage: Passage) -> None:
        self.passage = passage
        self.terms = passage.terms
        self.units: list[Unit] = []
        self.sentence = 0
        self._begin_unit()

    def _begin_unit(self) -> None:
        self.links: set[str] = set()
        self._begin_phrase()

    def _begin_phrase(self) -> None:
        self.prep = self.det = self.article = self.age = ""
        self.count: int | None = None
        self.opening: int | None = None

    def parse(self) -> list[Unit]:
        at = 0
        while at < len(self.terms):
            term = self.terms[at]
            if term.role == "palabra" and self._is_prenominal(term, at):
                pass
            elif term.role in _NOUNS:
                self._noun(term, term.role)
            elif step := _STEPS.get(term.role):
                at = max(step(self, term, at) or 0, at + 1)
                continue
            else:
                self._link(term, at)
            at += 1
        self._close()
        self._noun(_END, "fin")
        return self.units[:-1] if "basta" not in self.units[-1].links else self.units

    def _is_prenominal(self, term: Term, at: int) -> bool:
        """ "Una preciosa isla": the determiner is the next word's."""
        if (
            self.prep
            or not (self.det or self.count)
            or self._next_role(at) not in ("elemento", "estancia", "superficie")
        ):
            return False
        return term.word.endswith("s") == self.terms[at + 1].word.endswith("s")

    def _next_role(self, at: int) -> str:
        return self.terms[at + 1].role if at + 1 < len(self.terms) else "punto"

    def _last_noun(self) -> Noun | None:
        return self.units[-1] if self.units and isinstance(self.units[-1], Noun) else None

    def _close(self) -> None:
        if noun := self._last_noun():
            noun.root.closed = True

    def _link(self, term: Term, at: int) -> None:
        if (
            term.role == "para_que"
            and self.passage.typed(term.stop - 1) == "qué"
            and self._last_noun()
            and self.links <= {"coma", "punto", "relleno"}
        ):
            self._comment_as(term, "rechazo", Act.REFUSE)  # "Bidé, ¿para qué?"
            return
        if (
            term.role == "tambien"
            and self._last_noun()
            and self.links <= {"relleno", "coma"}
            and self._next_role(at) in ("punto", "coma", "y", "que", "giro", "solo", "pero")
        ):
            self._comment_as(term, "tambien", Act.WANT)
            return
        term.role = _ALIASES.get(term.role, term.role)
        if term.role == "todo":
            term.role = "relleno"
            self._begin_phrase()  # "En todo" is complete.
        self.sentence += term.role == "punto" and "punto" not in self.links
        self.links.add(term.role)
        if term.role in BREAKS:
            if term.role not in ("que", "causa"):
                self._close()
            self._begin_phrase()

    def _comment_as(self, term: Term, cue: str, act: Act) -> None:
        self.units.append(Predicate(term, self.links, self.sentence, cue=cue, act=act, comment=True))
        self._begin_unit()

    def _noun(self, term: Term, role: str) -> None:
        if (
            role == "pieza"
            and not (self.det or self.count)
            and term.value in self.passage.vocabulary.classes["adjetivo"]
        ):
            role = "palabra"
        noun = Noun(term, role, self.links, self.sentence, self.prep, self.det, self.article, self.count)
        noun.opening = term.first if self.opening is None else self.opening
        if self.age:
            noun.fresh, noun.old = self.age == "nuevo", self.age == "viejo"
        before = self._last_noun()
        noun.after_verb = before is None and bool(self.units)
        if before and BREAKS.isdisjoint(self.links):
            if self.prep in _DEPENDENT or (not self.prep and not self.det and role in _ADJECTIVES):
                noun.host, noun.root = before, before.root
                before.owned = self.prep == "de" and noun.definite and role in ("palabra", "ajeno", "nombre")
                noun.root.qualified = noun.root.qualified or (role != "estancia" and self.prep not in ("en", "lugar"))
            elif role not in ("palabra", "ignorar") or self.prep == "con":
                before.root.closed = True
        self.units.append(noun)
        self._begin_unit()

    def _predicate(self, term: Term, at: int) -> int:
        if self._is_nominal(term):
            self._noun(term, "palabra")
            return at + 1
        predicate = Predicate(term, self.links, self.sentence)
        stop = read_predicate(self.passage, at, predicate)
        if predicate.cue or predicate.negated:
            self.units.append(predicate)
            self._begin_unit()
        return stop

    def _is_nominal(self, term: Term) -> bool:
        """ "Un cambio", "de paso": after a determiner, or a preposition that takes no such form, a verb is a noun."""
        if term.role not in ("verbo", "comentario") or self.passage.attached_pronoun(term.first):
            return False
        if self.det or self.count:
            return self.article not in ("tu", "el") or self.passage.typed(self.opening or 0) not in ("tú", "él")
        return self.prep in ("de", "con", "imita") and term.stop == term.first + 1 and not is_nonfinite(term)

    def _comment(self, term: Term, at: int) -> int | None:
        if term.value == "mejor" and self.units and not self._last_noun() and not self.links:
            last = self.units[-1]
            if isinstance(last, Predicate) and last.cue in ("otro", "uso", "conservar", "dejar"):
                return None  # "Se limpia mejor" corrects nothing.
        if term.value == "nada" and self._next_role(at) in QUALITIES:
            self.prep = "salvo"  # "Nada rústico."
            self.links.add("ni")
            return None
        if term.value == "nada" and not (self._last_noun() and self.links <= {"coma", "relleno"}):
            return None
        return self._predicate(term, at)

    def _determiner(self, term: Term, at: int) -> int | None:
        following = self._next_role(at)
        if term.word in ARTICLES and not self.prep and leads_to_verb(self.terms, at + 1):
            # "Las tapas" and "los cambios" are nouns, though they spell verbs too.
            verb = self.terms[at + 1].word
            if term.word == "la" or not verb.endswith(("as", "es")) or verb.startswith(("qu", "pon", "dej", "inclu")):
                return self._predicate(term, at)
        if term.role == "demostrativo":
            if self.passage.typed(term.first) == "está":
                term.role, term.value = "verbo", "ser"
                return self._predicate(term, at)
            if following not in _BEFORE_NOUN:
                term.role = "pronombre"
                return self._predicate(term, at)
        self.det, self.article = self.det if term.role == "otro" and self.det else term.role, term.word
        self.opening = term.first
        if term.word in ("un", "una", "uno") and term.stop == term.first + 1:
            self.count = 1
        named_later = following == "nuevo" and self._next_role(at + 1) in _NOUNS
        stands_alone = following not in _BEFORE_NOUN and following != "relleno" and not named_later
        if term.role in ("indefinido", "otro") and (term.word == "uno" or stands_alone):
            self._noun(term, "proforma")
        return None

    def _previous_one(self, term: Term, at: int) -> None:
        self.det, self.article, self.age = "definido", term.word, "viejo"
        self._noun(term, "proforma")

    def _preposition(self, term: Term, at: int) -> None:
        role = {"del": "de", "al": "a", "mas_que": "sustituye"}.get(term.role, term.role)
        if term.role == "mas_que" and self.units and not self._last_noun() and BREAKS.isdisjoint(self.links):
            self.links.add(term.role)  # "No quiero más que una isla."
            return
        if role == "salvo" and self._next_role(at) in BREAKS | {"es_que"} and self._last_noun():
            self._comment_as(term, "no", Act.REFUSE)  # "Y vinoteca, menos."
            return
        # In "en color madera" and "con efecto piedra" the look decides, and in "menos de" the first word.
        if self.prep not in ("imita", "sustituye", "salvo", "sin", "por") or role in ("imita", "con"):
            self.prep = self.prep if role == "como" and self.prep == "con" else role
        self.links.add(role)
        if term.word != "pal" and self.passage.tokens[term.stop - 1].text not in ("del", "al"):
            self.det = self.det if role in ("como", "imita") else ""
        else:
            self.det, self.article = "definido", "el"

    def _without(self, term: Term, at: int) -> int | None:
        if leads_to_verb(self.terms, at + 1):
            self.links.add(term.role)
            return self._predicate(term, at)
        self.links.add(term.role)
        self._begin_phrase()
        self.prep = "sin"
        return None

    def _age(self, term: Term, at: int) -> None:
        before = self._last_noun()
        if term.word in ("que", "q") and not (
            before and before.root.definite and self._next_role(at) not in ("palabra", "indefinido", "cifra", "grado")
        ):
            self.links.add("que")  # "Un armario, que tengo mucha ropa."
            self.units.append(Predicate(term, self.links, self.sentence, cue="tener", act=Act.HAVE))
            self._begin_unit()
            return
        precedes = self._next_role(at) in _NOUNS and (self.det or self.prep or not BREAKS.isdisjoint(self.links))
        if before and not precedes and self.links <= {"ya", "coma", "relleno", "grado", "giro", "cifra"}:
            for noun in (before, before.root):
                noun.fresh, noun.old = term.role == "nuevo", term.role == "viejo"
        elif self._next_role(at) in _NOUNS:
            self.age = term.role
        elif term.role == "nuevo" and self.units and not self.prep:
            self.age = term.role
            self._noun(term, "proforma")

    def _figure(self, term: Term, at: int) -> None:
        figure = term.figure
        if (
            figure
            and not (figure.unit or figure.currency)
            and figure.value % 1 == 0
            and 0 < figure.value <= MOST_COUNTED
        ):
            self.count, self.opening = int(figure.value), term.first
            following = self.terms[at + 1] if at + 1 < len(self.terms) else _END
            if following.role == "de" and self.passage.tokens[term.stop - 1].text == "par":
                following.role = "relleno"
            elif following.role not in _NOUNS and following.role != "nuevo" and following.value != "otro":
                self._noun(term, "cuenta")
        else:
            self._noun(term, "cifra")

    def _si(self, term: Term, at: int) -> int | None:
        """A yes, a condition on room or money, or any other "if"."""
        stop = term.stop
        for ahead in self.terms[at + 1 : at + 7]:
            if ahead.role in ("punto", "coma", "y", "pero") or ahead.role in WORKS:
                break
            stop = ahead.stop
        yes = (
            self.passage.typed(term.first) != "si"
            or stop == term.stop
            or self._next_role(at) in ("que", "causa", "giro", "es_que", "tambien")
        )
        end = None if yes or "causa" in self.links else self.passage.says("limite", term.stop, stop)
        if not yes and end is None:
            if self._next_role(at) == "verbo" and self.terms[at + 1].word.startswith("qu"):
                return None
            self.links.add("si")
            return at + 2 if self._next_role(at) == "no" else None
        if end is not None:
            act, cue = Act.DOUBT, "duda"
            while at + 1 < len(self.terms) and self.terms[at + 1].first < end:
                at += 1
        else:
            act, cue = Act.WANT, "seguro"
        self._comment_as(term, cue, act)
        return at + 1


_STEPS = {
    **dict.fromkeys(("verbo", "no", "tampoco", "reflexivo", "clitico", "pronombre"), _Parser._predicate),
    **dict.fromkeys(_DETERMINERS, _Parser._determiner),
    **dict.fromkeys((*_PREPOSITIONS, "del", "al", "mas_que"), _Parser._preposition),
    **dict.fromkeys(("sin", "ni"), _Parser._without),
    **dict.fromkeys(("nuevo", "viejo"), _Parser._age),
    "comentario": _Parser._comment,
    "previo": _Parser._previous_one,
    "cifra": _Parser._figure,
    "si": _Parser._si,
}


def parse(passage: Passage) -> list[Unit]:
    return _Parser(passage).parse()
