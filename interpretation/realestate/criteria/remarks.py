"""With a search active, words that name a criterion and ask for none: they pick out a result, or tell a plan."""

from itertools import takewhile

from interpretation.realestate.parse.corrections import is_corrected
from interpretation.realestate.parse.nouns import NOUNS
from interpretation.realestate.parse.places import KNOWN
from interpretation.realestate.parse.terms import BREAKS, Mood, Parse, Term, tags
from interpretation.text.inflection import is_infinitive
from plano.api.json_values import Json

REACH = 8

_ASKING = tags("want seek correction change raise lower drop cheaper larger")
_OWN_PRONOUNS = ("rla", "rlo", "rlas", "rlos")


def set_remarks_aside(parse: Parse, active: Json) -> None:
    for term in parse.terms:
        if "for" in term.before.tags and is_infinitive(term.word) and not term.has(NOUNS | {"operationType"}):
            _set_the_purpose_aside(term)
        if _points_at_a_result(term) or _opens_a_plan(term, parse, active):
            for each in (term, *term.following(REACH)):
                if each is not term and _ends_the_remark(each, term):
                    break
                if each.mood is Mood.WANTED:
                    each.mood, each.governor = Mood.ASIDE, term


def _set_the_purpose_aside(verb: Term) -> None:
    """Sets aside the types and unknown places in a purpose: "para hacer unos depas", "para dar clases en línea"."""
    for term in takewhile(lambda each: not each.has(_ASKING | tags("and with")), verb.following(REACH)):
        if term.mood is Mood.WANTED and (term.has(NOUNS) or ("located" in term.tags and term.rank < KNOWN)):
            term.mood, term.governor = Mood.ASIDE, verb


def _points_at_a_result(word: Term) -> bool:
    """Whether a word opens a remark on one result: "me gustó el de la terraza", "¿tiene balcón?"."""
    is_singled_out = word.word in ("el", "la") and word.after.word in ("de", "del")
    is_asked_about = word.word in ("ese", "esa", "este") and word.after.word in ("tiene", "acepta", "incluye")
    if word.word == "¿" or (word.word == "y" and word.before.word == "¿"):
        return word.after.word in ("tiene", "acepta", "aceptan", "incluye", "cuenta con")
    if not (is_singled_out or is_asked_about):
        return False
    return not any(term.has(_ASKING) for term in (*word.preceding(REACH), *word.following(REACH)))


def _opens_a_plan(verb: Term, parse: Parse, active: Json) -> bool:
    """Whether a verb tells what will be done with the property: "para rentarla", "para invertir", building on land."""
    if "propertyType" not in active or is_corrected(verb):
        return False
    if verb.word == "construir":
        return active["propertyType"] == "land"
    if "for" not in verb.before.tags:
        return False
    has_a_pronoun = parse.typed(verb).lower().endswith(_OWN_PRONOUNS) or verb.before.before.before.word in ("lo", "la")
    is_let_out = verb.word == "airbnb" or ("lets" in verb.tags and has_a_pronoun)
    return (is_let_out and active.get("operationType") != "rent") or verb.word == "invertir"


def _ends_the_remark(term: Term, opening: Term) -> bool:
    return term.has(BREAKS | _ASKING | tags("and")) or (term.bound is not None and "definite" not in opening.tags)
