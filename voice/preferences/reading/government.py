"""What a predicate does to its object."""

from voice.preferences.reading.predicates import act_for
from voice.preferences.reading.reference import ATTRIBUTES, PLACES, THINGS
from voice.preferences.reading.units import CHANGE, KEEP, REMOVE, WANT, WISHES, Act, Noun, Predicate
from voice.preferences.reading.vocabulary import Vocabulary


def govern(vocabulary: Vocabulary, predicate: Predicate, act: Act, noun: Noun) -> None:
    if _is_out_of_reach(predicate, act, noun):
        return
    if _asks_for(vocabulary, predicate, act, noun):
        act = WANT
    elif predicate.negated and "mas_que" in noun.links:
        act = act_for(predicate.cue, negated=False) or act  # "No quiero más que una isla."
    noun.act, noun.governed, noun.judged_by = act, predicate.cue != "afirmacion", predicate
    if act in WISHES:
        noun.installed = predicate.cue == "poner"
        noun.wished_by = predicate
        noun.requested = _is_a_request(predicate)
    elif predicate.negated and "sin" in predicate.links:
        noun.links.add("sin")


def _is_out_of_reach(predicate: Predicate, act: Act, noun: Noun) -> bool:
    """A place is not an object, and a purpose has none in "sitio para picar, una campana"."""
    if (
        noun.prep == "salvo"
        or (noun.prep in PLACES and noun.definite)
        or (noun.prep == "por" and act in (CHANGE, REMOVE))
    ):
        return True
    new = noun.det == "indefinido"
    if predicate.cue == "oferta" and "en" in predicate.links:
        return True
    if predicate.cue == "uso":
        purpose = not (predicate.finite or predicate.negated)
        return noun.role not in ("elemento", "pieza", "objeto") or (new and (bool(noun.prep) or purpose))
    return new and act in (REMOVE, KEEP) and "en" in predicate.links


def _asks_for(vocabulary: Vocabulary, predicate: Predicate, act: Act, noun: Noun) -> bool:
    """Verbs that are no wish on their own, and objects that make them one."""
    if predicate.negated:
        return False
    if predicate.cue == "uso":  # "Quiero subir las persianas desde el móvil."
        return predicate.outer == "querer" and (bool(noun.term.rule) or noun.det == "indefinido")
    if predicate.cue == "reparar":  # "Arreglar el baño" is the job itself.
        return noun.role not in THINGS
    if predicate.cue == "dejar":  # "Dejar un hueco" and "dejar las paredes lisas" keep nothing.
        if not noun.definite:
            return bool(noun.det) or noun.role in ATTRIBUTES
        return bool(noun.term.rule) or noun.role == "estructural" or noun.term.phrase in vocabulary.classes["resultado"]
    return act is CHANGE and noun.prep == "a"


def _is_a_request(predicate: Predicate) -> bool:
    """ "Hacer un altillo" asks; "hace un calor" and "que tenga luz" do not."""
    if predicate.aside or predicate.pronoun or "en" in predicate.links:
        return False
    plain = predicate.outer == "querer" or predicate.cue in ("querer", "poner", "cambiar", "faltar")
    return plain or (predicate.cue == "hacer" and not predicate.finite)
