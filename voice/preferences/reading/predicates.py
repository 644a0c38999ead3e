"""Reads a chain of verbs, and works out which act it is."""

from interpretation.text.dictionary import without_pronouns
from interpretation.text.inflection import is_infinitive
from voice.preferences.reading.terms import Passage, Term
from voice.preferences.reading.units import Act, Predicate

ARTICLES = frozenset({"la", "los", "las"})
_NEGATORS = frozenset({"no", "tampoco", "ni", "sin"})
_MODALS = frozenset({"querer", "auxiliar", "pasado", "oferta", "faltar", "ser", "perder", "rechazo", "conservar"})
_ACTS: dict[str, tuple[Act | None, Act | None]] = {
    # As said, and denied.
    "querer": (Act.WANT, Act.REFUSE),
    "poner": (Act.WANT, Act.REFUSE),
    "lograr": (Act.WANT, Act.REFUSE),
    "pasado": (Act.WANT, Act.MENTION),
    "seguro": (Act.WANT, Act.DOUBT),
    "cambiar": (Act.CHANGE, Act.KEEP),
    "quitar": (Act.REMOVE, Act.KEEP),
    "perder": (Act.REFUSE, Act.WANT),
    "faltar": (Act.WANT, Act.WANT),
    "rechazo": (Act.REFUSE, Act.REFUSE),
    "nada": (Act.REFUSE, Act.REFUSE),
    "conservar": (Act.KEEP, Act.FAULT),
    "tener": (Act.HAVE, Act.MENTION),
    "hecho": (Act.HAVE, Act.FAULT),
    "defecto": (Act.FAULT, Act.HAVE),
    "oferta": (Act.MENTION, Act.MENTION),
    "uso": (Act.MENTION, Act.MENTION),
    "duda": (Act.DOUBT, Act.DOUBT),
    "acaso": (Act.DOUBT, Act.DOUBT),
    "reserva": (Act.DOUBT, Act.DOUBT),
    "correccion": (Act.CORRECT, Act.CORRECT),
    "preferencia": (Act.CORRECT, Act.CORRECT),
}
_ASIDES = frozenset({"duda", "acaso", "reserva", "correccion", "preferencia", "nada"})


def _role(terms: list[Term], at: int) -> str:
    return terms[at].role if at < len(terms) else "punto"


def leads_to_verb(terms: list[Term], at: int) -> bool:
    """Whether only pronouns and a negation stand between here and a verb."""
    for term in terms[at : at + 4]:
        if term.role in ("verbo", "comentario"):
            return term.value not in _ASIDES
        if term.role not in ("no", "reflexivo", "clitico") and term.word not in ARTICLES:
            return False
    return False


def _is_nonfinite(term: Term) -> bool:
    verb = term.word if is_infinitive(term.word) else without_pronouns(term.word)[0]
    return is_infinitive(verb) or verb.endswith("ndo")


def read_predicate(passage: Passage, at: int, predicate: Predicate) -> int:
    """Fills in the predicate that begins at a term, and returns where it ends."""
    terms = passage.terms
    verbs: list[Term] = []
    impersonal = False
    while at < len(terms):
        term = terms[at]
        if term.role in ("verbo", "comentario"):
            if term.value in _ASIDES and term is not predicate.term:
                break
            verbs.append(term)
            predicate.pronoun = passage.attached_pronoun(term.first) or predicate.pronoun
            at, more = (
                _next_in_chain(terms, at + 1) if term.role == "verbo" and term.value in _MODALS else (at + 1, False)
            )
            if not more:
                break
            continue
        if term.role in _NEGATORS and (term is predicate.term or not predicate.negated or verbs or term.role == "ni"):
            predicate.negated = True
        elif term.role in ("clitico", "pronombre") or (term.word in ARTICLES and leads_to_verb(terms, at + 1)):
            predicate.pronoun = term.word
        elif term.role == "reflexivo":
            impersonal = True
        elif not (term.role in ("relleno", "no") and leads_to_verb(terms, at + 1)):
            break
        at += 1
    if verbs:
        _decide(passage, predicate, verbs, at)
    elif predicate.negated and not impersonal and predicate.pronoun not in ("lo", *ARTICLES):
        predicate.cue, predicate.act, predicate.comment = "no", Act.REFUSE, True
    return at


def _next_in_chain(terms: list[Term], at: int) -> tuple[int, bool]:
    """After a verb that can take another: where that one begins, if it does."""
    ahead = at
    while ahead < at + 3 and (_role(terms, ahead) in ("relleno", "grado") or _word(terms, ahead) in _INSIDE_CHAIN):
        ahead += 1
    role = _role(terms, ahead)
    if role in ("que", "de", "a", "ni") and leads_to_verb(terms, ahead + 1):
        return ahead + 1, True
    if role == "verbo" and (_is_nonfinite(terms[ahead]) or terms[ahead].word in ("es", "son", "seria")):
        return ahead, True
    if role == "comentario" and terms[ahead].value in ("quitar", "conservar", "defecto") and ahead == at:
        return ahead, True
    return at, False


_INSIDE_CHAIN = frozenset({"nada", "mucho", "tambien"})


def _word(terms: list[Term], at: int) -> str:
    return terms[at].word if at < len(terms) and terms[at].stop == terms[at].first + 1 else ""


def _decide(passage: Passage, predicate: Predicate, verbs: list[Term], stop: int) -> None:
    telling = [verb for verb in verbs if verb.value not in ("auxiliar", "ser")] or verbs
    main, outer = telling[-1], telling[0]
    predicate.cue, predicate.comment = main.value, main.role == "comentario"
    negated = predicate.negated
    if outer is not main:
        if outer.value == "oferta":
            predicate.cue = "oferta"
        elif outer.value in ("rechazo", "perder") and main.value != "uso":
            negated = not negated
        elif main.value == "tener":
            predicate.cue = "poner"
    elif main.value in ("poner", "cambiar", "quitar") and len(verbs) == 1 and _is_past(passage, main, stop):
        predicate.cue = "tener"
    if predicate.cue == "auxiliar" and main.word in ("va", "van", "ira", "iran", "iria", "veo", "vemos", "pienso"):
        predicate.cue = "querer"
    predicate.act = _ACTS.get(predicate.cue, (None, None))[negated]


def _is_past(passage: Passage, verb: Term, stop: int) -> bool:
    if verb.word.endswith("mos"):
        # "Cambiamos" is both tenses: only a date tells.
        for term in passage.terms[stop : stop + 5]:
            if term.role == "antes" or (term.word == "hace" and term.role == "verbo"):
                return True
            if term.role in ("punto", "coma", "y", "que", "causa"):
                break
        return verb.first > 1 and "ya" in (passage.tokens[verb.first - 1].text, passage.tokens[verb.first - 2].text)
    typed = passage.typed(verb.first)
    return verb.word.endswith(("aron", "ieron")) or (typed.endswith(("é", "ó", "í")) and not typed.endswith("aré"))
