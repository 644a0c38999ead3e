"""Small words that are several things, told apart by their accent or their neighbours before parsing."""

from collections.abc import Callable

from voice.preferences.reading.predicates import is_nonfinite, leads_to_verb
from voice.preferences.reading.terms import END, Passage, Term, term_at
from voice.preferences.reading.vocabulary import DETERMINERS, NOUNS, QUALITIES, WORKS

BEFORE_NOUN = NOUNS | DETERMINERS | {"cifra", "como", "imita", "viejo", "grado"}
_CLAUSE_ENDS = frozenset({"punto", "coma", "y", "que", "giro", "pero", "causa", "es_que", "solo"})


def tell_apart(passage: Passage) -> None:
    for at, term in enumerate(passage.terms):
        if term.role in _RULES:
            _RULES[term.role](passage, at, term)


def _comment(term: Term, cue: str) -> None:
    term.role, term.value = "comentario", cue


def _before(terms: list[Term], at: int, past: tuple[str, ...] = ("relleno", "coma")) -> str:
    """The role of the term before, looking past a few hesitations."""
    return next((term.role for term in reversed(terms[max(at - 4, 0) : at]) if term.role not in past), "")


def _follows_noun(terms: list[Term], at: int, past: tuple[str, ...] = ("relleno", "coma")) -> bool:
    role = _before(terms, at, past)
    return role in NOUNS or role in ("nuevo", "viejo")


def _si(passage: Passage, at: int, term: Term) -> None:
    """A yes, a condition on room or money, or any other "if"."""
    terms, stop = passage.terms, term.stop
    for ahead in terms[at + 1 : at + 7]:
        if ahead.role in ("punto", "coma", "y", "pero") or ahead.role in WORKS:
            break
        stop = ahead.stop
    after = term_at(terms, at + 1)
    if passage.typed(term.first) != "si" or stop == term.stop or after.role in _CLAUSE_ENDS | {"tambien"}:
        _comment(term, "afirmacion")
        return
    of_the_firm = passage.says("destinatario", term.stop, term.stop + 1) or _before(terms, at) == "causa"
    if not of_the_firm and (end := passage.says("limite", term.stop, stop)):
        _comment(term, "condicion")
        for inside in terms[at + 1 : at + 7]:
            inside.role = "relleno" if inside.first < end else inside.role
    elif after.value == "querer":
        term.role = "relleno"
    elif after.role == "no":
        after.role = "relleno"


def _para_que(passage: Passage, at: int, term: Term) -> None:
    if passage.typed(term.stop - 1).endswith("é") and _follows_noun(passage.terms, at, ("relleno", "coma", "punto")):
        _comment(term, "rechazo")  # "Bidé, ¿para qué?"
    else:
        term.role = "causa"


def _tambien(passage: Passage, at: int, term: Term) -> None:
    if _follows_noun(passage.terms, at) and term_at(passage.terms, at + 1).role in _CLAUSE_ENDS:
        _comment(term, "eco")  # "Y la caldera, también."
    else:
        term.role = "giro"


def _salvo(passage: Passage, at: int, term: Term) -> None:
    if _follows_noun(passage.terms, at) and term_at(passage.terms, at + 1).role in _CLAUSE_ENDS:
        term.role = "tampoco"  # "Y vinoteca, menos."


def _mas_que(passage: Passage, at: int, term: Term) -> None:
    """ "Más que isla, península" sets one aside; "no quiero más que una isla" does not."""
    if _before(passage.terms, at, ("relleno",)) != "verbo":
        term.role = "sustituye"


def _aside(passage: Passage, at: int, term: Term) -> None:
    terms = passage.terms
    before, after = terms[at - 1] if at else END, term_at(terms, at + 1)
    if term.value == "rechazo":
        _refusal(terms, at, before, after)
    elif term.value == "mejor" and before.value in ("otro", "uso", "conservar", "dejar"):
        term.role = "relleno"  # "Se limpia mejor" corrects nothing.
    elif term.value == "nada" and after.role in QUALITIES:
        term.role = "ni"  # "Nada rústico."
    elif term.value == "nada" and not _follows_noun(terms, at) and before.value != "?":
        term.role = "relleno"


def _refusal(terms: list[Term], at: int, before: Term, after: Term) -> None:
    term = terms[at]
    if term.stop == term.first + 1 and (before.value in ("otro", "dejar", "uso") or after.role == "palabra"):
        term.role = "palabra"  # "Para ganar paso."
    elif after.role == "verbo" and is_nonfinite(after) and not _follows_noun(terms, at, ("relleno",)):
        term.role = "no"  # "Imposible meter un plato."
    elif term.word == "ni" and leads_to_verb(terms, at + 1) and not _follows_noun(terms, at):
        term.role = "no"  # "Ni loca me quedo sin bañera."


def _demonstrative(passage: Passage, at: int, term: Term) -> None:
    if passage.typed(term.first).endswith("á"):
        term.role, term.value = "verbo", "estar"
    elif term_at(passage.terms, at + 1).role not in BEFORE_NOUN:
        term.role = "pronombre"


def _personal(passage: Passage, at: int, term: Term) -> None:
    """ "Él" and "tú" determine nothing."""
    if len(term.word) == 2 and not passage.typed(term.first).isascii():
        term.role = "relleno"


_RULES: dict[str, Callable[[Passage, int, Term], None]] = {
    "si": _si,
    "para_que": _para_que,
    "tambien": _tambien,
    "salvo": _salvo,
    "mas_que": _mas_que,
    "comentario": _aside,
    "demostrativo": _demonstrative,
    "definido": _personal,
    "posesivo": _personal,
}
