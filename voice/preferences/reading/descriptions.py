"""What to make of a predicate that is no act: a form of "ser", or a verb that the lexicon does not know."""

from voice.preferences.reading.reference import ATTRIBUTES, JUDGED, antecedent, listed_with, predicate_at
from voice.preferences.reading.terms import Passage
from voice.preferences.reading.units import (
    CHANGE,
    COPULAS,
    HAVE,
    KEEP,
    MENTION,
    REFUSE,
    REMOVE,
    WANT,
    Act,
    Noun,
    Predicate,
    Unit,
)

_SUBORDINATE = frozenset({"que", "causa", "en", "sin", "de", "a"})


def describe(passage: Passage, units: list[Unit], at: int, predicate: Predicate) -> None:
    topic, target = predicate.topic, predicate.object
    if topic and topic.role in JUDGED and predicate.cue and _SUBORDINATE.isdisjoint(predicate.links):
        _comment_on(units, at, predicate, topic)
    elif predicate.negated and predicate.pronoun and not (predicate.aside or target):
        noun = antecedent(units, at, predicate.pronoun)
        if noun and noun.role == "elemento" and (noun.act is None or "pero" in predicate.breaks):
            noun.act = MENTION
    if target is None or target.act:
        return
    if predicate.cue in COPULAS:
        target.act = REFUSE if predicate.negated else _said_to_be(passage, units, at, predicate, target)
    elif not predicate.pronoun:
        _object_of_unknown(predicate, target)


def _object_of_unknown(predicate: Predicate, target: Noun) -> None:
    if predicate.negated:
        target.act = MENTION if target.role in ("elemento", "pieza") and not target.prep else None
    elif predicate.past:
        target.act = HAVE
    elif predicate.cue == "otro" or target.prep:
        target.obscure = True


def _comment_on(units: list[Unit], at: int, predicate: Predicate, topic: Noun) -> None:
    """Charging what was refused is the worst mistake, so a remark that is not understood withholds the wish."""
    if topic.governed or topic.fresh or topic.doubted or topic.prep in ("con", "sin") or not predicate.finite:
        return
    copula, paused = predicate.cue in COPULAS, bool(predicate.breaks)
    if predicate.term.first < topic.term.stop:
        # Inside a thing's own name: "el váter es suspendido" describes it, "el calor sale del suelo" defines it.
        topic.act = HAVE if copula and topic.definite else topic.act
        return
    says_where = copula and predicate.object is not None and bool(predicate.object.prep)
    for noun in (topic, *listed_with(units, at, topic, commas=False)):
        if noun.role == "superficie":
            continue
        if predicate.negated and (not paused or predicate.pronoun or noun.definite):
            noun.act = MENTION if copula else REFUSE
        elif predicate.past or ("ya" in predicate.links and noun.definite and not paused):
            noun.act = HAVE if noun.definite or predicate.pronoun else noun.act
        elif (predicate.pronoun or not paused) and not says_where:
            noun.obscure = True


def _said_to_be(passage: Passage, units: list[Unit], at: int, copula: Predicate, target: Noun) -> Act | None:
    """ "El suelo es laminado" and "es un baño con bañera" tell what is there."""
    topic, before = copula.topic, predicate_at(units, at - 1)
    if not copula.finite:
        return None
    if topic and topic.role in ("superficie", "estancia", "proforma") and target.role in ATTRIBUTES:
        return HAVE
    if topic and target.role in ("estilo", "calidad") and _is_concrete(passage, topic):
        return HAVE  # "La finca es clásica."
    if target.role in ("elemento", "objeto", "pieza") and (act := _said_to_be_an_element(copula, target)):
        return act
    if (
        before
        and not (before.comment and before.act is REFUSE)
        and not copula.links
        and (before.act is WANT or (before.act in (CHANGE, KEEP, REFUSE, REMOVE) and not before.about))
    ):
        return before.act  # "Lo único que se queda es la caldera."
    return HAVE if (target.role == "estancia" and "giro" not in copula.breaks) or "ahora" in copula.links else None


def _is_concrete(passage: Passage, noun: Noun) -> bool:
    return noun.role == "palabra" and noun.definite and not noun.prep and not passage.is_abstract(noun.term)


def _said_to_be_an_element(copula: Predicate, element: Noun) -> Act | None:
    topic = copula.topic
    if (copula.neuter or (topic and topic.role == "estancia" and not topic.prep)) and not element.prep:
        return MENTION  # "Mi casa es una caldera."
    if element.role == "pieza" and element.det == "indefinido" and topic and topic.det == "posesivo":
        return MENTION  # "Mi marido es un armario."
    if copula.past and element.det and not (topic and topic.role == "palabra" and topic.det):
        return MENTION
    participle = element.term.word.rstrip("s").endswith(("ado", "ada")) and not (element.det or element.links)
    return HAVE if participle and copula.cue == "estar" else None  # "Ya está insonorizado."
