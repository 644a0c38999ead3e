"""Reads a chain of verbs, and works out which act it is."""

from interpretation.text.dictionary import without_pronouns
from interpretation.text.inflection import is_infinitive
from voice.preferences.reading.terms import Passage, Term, term_at
from voice.preferences.reading.units import (
    CHANGE,
    COPULAS,
    CORRECT,
    DOUBT,
    FAULT,
    HAVE,
    KEEP,
    MENTION,
    REFUSE,
    REMOVE,
    WANT,
    Act,
    Predicate,
)

ARTICLES = frozenset({"la", "los", "las"})
"""The articles that are pronouns too."""

_ACTS: dict[str, tuple[Act | None, Act | None]] = {
    # For each value of `verbo` and `comentario`: as said, and denied.
    **dict.fromkeys(("querer", "poner", "hacer", "lograr"), (WANT, REFUSE)),
    **dict.fromkeys(("rechazo", "nada"), (REFUSE, REFUSE)),
    **dict.fromkeys(("oferta", "uso", "mando"), (MENTION, MENTION)),
    **dict.fromkeys(("duda", "acaso", "reserva", "condicion", "depende"), (DOUBT, DOUBT)),
    **dict.fromkeys(("correccion", "preferencia", "mejor"), (CORRECT, CORRECT)),
    "ir": (WANT, REFUSE),
    "inicio": (WANT, MENTION),
    "dejar": (KEEP, REMOVE),
    "pasado": (WANT, MENTION),
    "antojo": (WANT, REFUSE),
    "afirmacion": (WANT, REFUSE),
    "eco": (WANT, REFUSE),
    "seguro": (WANT, DOUBT),
    "cambiar": (CHANGE, KEEP),
    "quitar": (REMOVE, KEEP),
    "perder": (REFUSE, WANT),
    "faltar": (WANT, WANT),
    "conservar": (KEEP, FAULT),
    "reparar": (KEEP, KEEP),
    "propio": (KEEP, None),
    "tener": (HAVE, MENTION),
    "hecho": (HAVE, FAULT),
    "defecto": (FAULT, HAVE),
}
_ASIDES = frozenset(cue for cue, (act, _) in _ACTS.items() if act in (DOUBT, CORRECT)) | {
    "nada",
    "afirmacion",
    "eco",
}
"""Comments that stand outside any chain."""
_EMPTY = frozenset({"auxiliar", "ser", "estar", "era", "haber", "ir"})
_TAKES_CLAUSE = _EMPTY | {"querer", "pasado", "inicio", "oferta"}
_TAKES_VERB = _TAKES_CLAUSE | {"faltar", "perder", "rechazo", "conservar", "dejar", "otro"}
_NEGATORS = frozenset({"no", "tampoco", "ni", "sin"})


def act_for(cue: str, *, negated: bool) -> Act | None:
    return _ACTS.get(cue, (None, None))[negated]


def is_object_pronoun(terms: list[Term], at: int) -> bool:
    """The "las" of "las queremos", and not of "las tapas", though that spells a verb too."""
    if terms[at].word not in ARTICLES or not leads_to_verb(terms, at + 1):
        return False
    verb = terms[at + 1]
    return terms[at].word == "la" or not verb.word.endswith(("as", "es")) or verb.value in ("poner", "querer", "dejar")


def leads_to_verb(terms: list[Term], at: int) -> bool:
    """Whether only pronouns and a negation stand between here and a verb."""
    for term in terms[at : at + 4]:
        if term.role in ("verbo", "comentario"):
            return term.value not in _ASIDES
        if term.role not in ("no", "reflexivo", "clitico") and (term.word not in ARTICLES or term.role != "definido"):
            return False
    return False


def is_nonfinite(term: Term) -> bool:
    verb = term.word if is_infinitive(term.word) else without_pronouns(term.word)[0]
    return is_infinitive(verb) or verb.endswith("ndo")


def is_subjunctive(verb: Term) -> bool:
    infinitive = verb.sense.entry.phrase if verb.sense else ""
    endings = ("e", "en", "eis", "emos") if infinitive.endswith("ar") else ("a", "an", "ais", "amos")
    return is_infinitive(infinitive) and verb.word.endswith(endings)


def read_predicate(passage: Passage, at: int, predicate: Predicate) -> int:
    """Fills in the predicate that begins at a term, and returns where it ends."""
    terms = passage.terms
    verbs: list[Term] = []
    start, more = at, True
    while more and at < len(terms):
        term = terms[at]
        if term.role in ("verbo", "comentario") and (at == start or term.value not in _ASIDES):
            if predicate.negated and not verbs and passage.attached_pronoun(term.first) and not is_nonfinite(term):
                break  # "No, quítala": an order with its pronoun attached is never the one negated.
            verbs.append(term)
            predicate.pronoun = passage.attached_pronoun(term.first) or predicate.pronoun
            following = _next_in_chain(terms, at)
            at, more = following or at + 1, following is not None
        elif more := _take_particle(terms, at, predicate):
            at += 1
            more = term.word != "se" or passage.typed(term.first) != "sé"
    if verbs:
        if term_at(terms, at).role == "pronombre" and not predicate.pronoun and not leads_to_verb(terms, at + 1):
            predicate.pronoun, at = _pronoun(terms[at]), at + 1
        _decide(passage, predicate, verbs, at)
    elif (
        predicate.negated
        and at == start + 2
        and terms[at - 1].word == "se"
        and term_at(terms, at).role in ("punto", "coma", "giro", "relleno")
    ):
        predicate.cue, predicate.act, predicate.comment = "titubeo", DOUBT, True
    elif predicate.negated and terms[at - 1].role not in ("reflexivo", "clitico", "definido"):
        predicate.cue, predicate.act, predicate.comment = "no", REFUSE, True
    return at


def _pronoun(term: Term) -> str:
    return "ambos" if term.value == "ambos" else term.word if term.stop == term.first + 1 else "eso"


def _take_particle(terms: list[Term], at: int, predicate: Predicate) -> bool:
    term = terms[at]
    if term.role in _NEGATORS:
        predicate.negated = True
    elif term.role in ("clitico", "pronombre"):
        predicate.pronoun = _pronoun(term)
    elif term.role == "definido" and term.word in ARTICLES and leads_to_verb(terms, at + 1):
        predicate.pronoun = term.word
    elif term.role == "ya" and predicate.pronoun:
        predicate.links.add("ya")
    elif term.role == "reflexivo":
        predicate.reflexive = True
    else:
        return (
            term.role in ("relleno", "ya")
            and term.stop == term.first + 1
            and (terms[at - 1].role != "no" or term.role == "ya" or term.word in ARTICLES)
            and leads_to_verb(terms, at + 1)
        )
    return True


def _next_in_chain(terms: list[Term], at: int) -> int | None:
    """Where the verb that this one governs begins, with its pronouns, if there is one."""
    cue, ahead = terms[at].value, at + 1
    if terms[at].role == "comentario":
        # "No es necesario cambiarlas."
        denies = cue == "rechazo" and terms[at].word == "no" and term_at(terms, ahead).role == "verbo"
        return ahead if denies and is_nonfinite(terms[ahead]) else None
    while ahead < at + 4 and (term_at(terms, ahead).role in ("relleno", "grado", "ya") or _is_emphasis(terms, ahead)):
        ahead += 1
    term, beyond = term_at(terms, ahead), term_at(terms, ahead + 1)
    if term.role in ("de", "a") and beyond.role == "verbo" and is_nonfinite(beyond):
        return ahead + 1
    if cue not in _TAKES_VERB:
        return None
    if term.role == "verbo":
        follows = (
            cue in ("haber", "inicio") or is_nonfinite(term) or (term.value in ("ser", "era") and cue in _TAKES_CLAUSE)
        )
        return ahead if follows else None
    if term.role == "comentario":
        follows = cue == "haber" or (term.value in ("quitar", "conservar", "defecto") and cue != "otro")
        return ahead if follows and ahead == at + 1 else None
    clause = cue in _TAKES_CLAUSE and term.role in ("que", "es_que") and beyond.value not in (*COPULAS, "tener")
    denial = term.role == "ni" and beyond.value != "otro"
    return ahead + 1 if (clause or denial) and leads_to_verb(terms, ahead + 1) else None


def _is_emphasis(terms: list[Term], at: int) -> bool:
    """ "No me gustaría nada", "quiero también"."""
    term = term_at(terms, at)
    return term.value in ("nada", "tambien") or (
        term.role == "indefinido"
        and term.stop == term.first + 1
        and term_at(terms, at + 1).role == "verbo"
        and is_nonfinite(terms[at + 1])
    )


def _decide(passage: Passage, predicate: Predicate, verbs: list[Term], stop: int) -> None:
    telling = [verb for verb in verbs if verb.value not in _EMPTY] or verbs[-1:]
    main, outer = telling[-1], telling[0]
    predicate.cue, predicate.comment, predicate.verb = main.value, main.role == "comentario", verbs[-1]
    predicate.outer, predicate.lead = outer.value, outer.word
    predicate.finite = not is_nonfinite(verbs[0])
    predicate.plural = any(token.text.endswith("n") for token in passage.tokens[verbs[0].first : verbs[0].stop][:2])
    predicate.past = _is_past(passage, verbs, stop)
    negated = predicate.negated
    if outer is main:
        if predicate.past and main.value in ("poner", "hacer", "cambiar", "quitar", "dejar"):
            predicate.cue = "tener"
    elif outer.value == "oferta" or (
        outer.value == "querer" and main.value == "otro" and predicate.pronoun and negated
    ):
        predicate.cue = outer.value
    elif any(verb.value in ("rechazo", "perder") for verb in telling[:-1]) and main.value != "uso":
        negated = not negated
    elif main.value == "tener":
        predicate.cue = "poner"
    if (
        predicate.cue in ("poner", "hacer", "cambiar")
        and not negated
        and _is_not_for_the_firm(passage, predicate, verbs, stop)
    ):
        predicate.cue = "propio"
    predicate.act = act_for(predicate.cue, negated=negated)


def _is_not_for_the_firm(passage: Passage, predicate: Predicate, verbs: list[Term], stop: int) -> bool:
    """Someone else does it ("la monto yo", "las pone un primo"), or it waits ("ya la cambiaré")."""
    verb = verbs[0]
    if verb.word.endswith(("are", "dre", "remos")) and passage.says("cumplido", verb.first - 2, verb.first):
        return True
    if not predicate.pronoun or predicate.neuter or not predicate.finite or predicate.outer == "querer":
        return False
    subject, beyond = term_at(passage.terms, stop), term_at(passage.terms, stop + 1)
    named = subject.role in ("posesivo", "indefinido", "definido") and beyond.role in ("palabra", "nombre")
    third_person = (
        verb.word.endswith(("a", "e")) and not is_subjunctive(verb) and not predicate.term.word.startswith("pon")
    )
    return (
        subject.role == "ajeno"
        or (named and third_person)
        or bool(passage.says("hablante", verbs[-1].stop, verbs[-1].stop + 1))
    )


def _is_past(passage: Passage, verbs: list[Term], stop: int) -> bool:
    verb = verbs[-1]
    if len(verbs) > 1:
        return verbs[0].value == "haber" and len(verbs) == 2
    if verb.value == "era":
        return True
    if verb.word.endswith(("amos", "imos")) and not passage.typed(verb.first).endswith(("íamos", "riamos")):
        # "Cambiamos" is both tenses: only a date or a "ya" tells.
        for term in passage.terms[stop : stop + 6]:
            if passage.says("pasado", term.first, term.first + 1):
                return True
            if term.role in ("punto", "coma", "y", "que", "causa", "es_que"):
                break
        return bool(
            passage.says("cumplido", verb.first - 2, verb.first)
            or (passage.tokens[verb.first - 1].text == "que" and passage.says("pasado", verb.first - 4, verb.first - 1))
        )
    typed = passage.typed(verb.first)
    return verb.word.endswith(("aron", "ieron")) or (
        typed.endswith(("é", "ó", "í")) and not typed.endswith(("aré", "dré"))
    )
