"""What to make of a predicate that is no act: a form of "ser", or a verb that the lexicon does not know."""

from voice.preferences.reading.reference import (
    ATTRIBUTES,
    JUDGED,
    antecedent,
    listed_with,
    object_of,
    predicate_at,
    topic_of,
)
from voice.preferences.reading.terms import Passage
from voice.preferences.reading.units import BREAKS, Act, Noun, Predicate, Unit

_ASIDE = frozenset({"que", "causa", "en", "sin", "de", "a"})


def describe(passage: Passage, units: list[Unit], at: int, predicate: Predicate) -> None:
    topic, target = topic_of(units, at), object_of(units, at)
    if topic and topic.role in JUDGED and predicate.cue and predicate.links.isdisjoint(_ASIDE):
        _comment_on(units, at, predicate, topic)
    elif predicate.negated and predicate.pronoun and predicate.links.isdisjoint(("que", "causa")) and not target:
        noun = antecedent(units, at, predicate.pronoun)
        if noun and (noun.act is None or "pero" in predicate.links):
            noun.act = Act.MENTION
    if target is None or target.act:
        return
    if predicate.cue == "ser":
        target.act = _is_said_to_be(passage, units, at, predicate, topic, target)
    elif predicate.negated and not target.prep and not predicate.pronoun and target.role in ("elemento", "pieza"):
        target.act = Act.MENTION
    elif predicate.negated:
        return
    elif predicate.past and not predicate.pronoun:
        target.act = Act.HAVE
    elif not predicate.pronoun and (predicate.cue == "otro" or target.prep):
        target.obscure = True


def _comment_on(units: list[Unit], at: int, predicate: Predicate, topic: Noun) -> None:
    """Charging what was refused is the worst mistake, so a remark that is not understood withholds the wish."""
    if topic.governed or topic.fresh or topic.doubted or topic.prep in ("con", "sin") or not predicate.finite:
        return
    if predicate.term.first < topic.term.stop:
        # Inside a thing's own name: "el váter es suspendido" describes it, "el calor sale del suelo" defines it.
        topic.act = Act.HAVE if predicate.cue == "ser" and topic.definite else topic.act
        return
    paused = not BREAKS.isdisjoint(predicate.links)
    for noun in (topic, *listed_with(units, at, topic, commas=False)):
        if noun.role == "superficie":
            continue
        if predicate.negated and (not paused or predicate.pronoun or noun.definite):
            noun.act = Act.MENTION if predicate.cue == "ser" else Act.REFUSE
        elif predicate.past or ("ya" in predicate.links and noun.definite and not paused):
            noun.act = Act.HAVE if noun.definite or predicate.pronoun else noun.act
        elif (not paused or predicate.pronoun) and not (
            predicate.cue == "ser" and (target := object_of(units, at)) and target.prep
        ):
            noun.obscure = True


def _is_said_to_be(
    passage: Passage, units: list[Unit], at: int, predicate: Predicate, topic: Noun | None, target: Noun
) -> Act | None:
    """ "El suelo es laminado" and "es un baño con bañera" tell what is there."""
    if predicate.negated:
        return Act.REFUSE
    if not predicate.finite:
        return None
    if topic and topic.role in ("superficie", "estancia", "proforma") and target.role in ATTRIBUTES:
        return Act.HAVE
    if target.role == "elemento" and (predicate.neuter or (topic and topic.role == "estancia")) and not target.prep:
        return Act.MENTION  # "Mi casa es una caldera."
    if (
        target.role in ("estilo", "calidad")
        and topic
        and topic.role == "palabra"
        and topic.definite
        and not topic.prep
        and not passage.says("abstracto", topic.term.first, topic.term.stop)
    ):
        return Act.HAVE  # "La finca es clásica."
    before = predicate_at(units, at - 1)
    if predicate.past and target.role == "elemento" and not (topic and topic.role == "palabra" and topic.det):
        return Act.MENTION
    if (
        before
        and before.act in (Act.WANT, Act.CHANGE, Act.KEEP, Act.REFUSE, Act.REMOVE)
        and not predicate.links
        and (before.act is Act.WANT or not before.about)
    ):
        return before.act  # "Lo único que se queda es la caldera."
    if (
        target.role == "elemento"
        and not (target.det or target.count or target.links)
        and predicate.term.word.startswith("est")
        and target.term.word.rstrip("s").endswith(("ado", "ada"))
    ):
        return Act.HAVE  # "Ya está insonorizado."
    return Act.HAVE if target.role == "estancia" or "ahora" in predicate.links else None
