"""Whether a predicate speaks of the noun after it, of one before it, or of both."""

from typing import NamedTuple

from voice.preferences.reading.reference import (
    ATTRIBUTES,
    JUDGED,
    THINGS,
    antecedent,
    object_of,
    predicate_at,
    topic_of,
)
from voice.preferences.reading.units import BREAKS, Act, Noun, Predicate, Unit


class Attachment(NamedTuple):
    object: Noun | None
    backward: bool


def attach(units: list[Unit], at: int, predicate: Predicate) -> Attachment:
    target, topic = object_of(units, at), topic_of(units, at)
    if "sin" in predicate.links and not predicate.pronoun and target:
        return Attachment(target, backward=False)
    cleft = predicate_at(units, at + 1)
    if cleft and cleft.cue == "ser" and not cleft.links and "giro" in predicate.links:
        return Attachment(None, backward=False)  # "Lo que hay que cambiar son las ventanas."
    if predicate.cue == "no" and "giro" in predicate.links and target and target.definite:
        target = None  # "Así que no, la distribución se queda."
    if target is None or (topic and _belongs_to_topic(units, at, predicate, topic, target)):
        return Attachment(None, backward=True)
    if target.term.sense and target.term.sense.verbal:
        return Attachment(target, backward=False)
    if target.prep or (target.role in ATTRIBUTES and not target.det):
        return Attachment(target, backward=_complement_spares_topic(predicate, topic))
    if predicate.pronoun and not predicate.neuter:
        # The pronoun is the object, unless it only announces one: "no la quiero, la isla".
        announced = target.definite and not antecedent(units, at, predicate.pronoun)
        return Attachment(target if announced else None, backward=not announced)
    return Attachment(target, backward=target.role not in THINGS and _already_has(predicate, topic))


def _already_has(predicate: Predicate, topic: Noun | None) -> bool:
    """ "Despensa ya hay una muy hermosa"."""
    adjacent = topic is not None and predicate.links & BREAKS <= {"coma"}
    return adjacent and predicate.act is Act.HAVE and "ya" in predicate.links


def _complement_spares_topic(predicate: Predicate, topic: Noun | None) -> bool:
    """ "La isla la quiero grande" still wants the island; "no la quiero grande" does not refuse it."""
    if predicate.act is Act.REFUSE and predicate.negated and not (predicate.comment and predicate.cue != "no"):
        return False
    if predicate.pronoun or _already_has(predicate, topic):
        return True
    return topic is not None and (predicate.act is Act.WANT or predicate.comment or predicate.negated)


def _belongs_to_topic(units: list[Unit], at: int, predicate: Predicate, topic: Noun, target: Noun) -> bool:
    """Between two nouns with no pause, as speech has them: whether the predicate belongs to the first."""
    if topic.role not in JUDGED:
        return False
    if (
        predicate.negated
        and (predicate.cue != "no" or target.prep == "en")
        and target.prep
        and target.role not in JUDGED
        and not topic.act
        and "que" not in predicate.links
    ):
        return True  # "Isla no quiero en la cocina."
    if predicate.pronoun or not predicate.links.isdisjoint(BREAKS):
        return False
    if predicate.cue == "no" and target.prep == "en" and target.role == "superficie":
        return False  # "Madera en el suelo, no en la encimera."
    if predicate.comment:
        if predicate.cue == "no" and ((target.role == "palabra" and not target.det) or "grado" in target.links):
            return not (topic.governed or topic.det or target.prep or "grado" in target.links)
        return not topic.governed or target.role not in JUDGED or predicate.cue not in ("quitar", "seguro")
    if topic.act or topic.fresh or topic.prep == "con" or not predicate.negated:
        return False
    if target.role not in THINGS:
        return topic.role == "elemento" and not topic.det and target.role != "calidad" and target.term.word[-1] != "s"
    after = predicate_at(units, at + 2)
    answered = after is not None and after.cue == "seguro" and not after.links
    return topic.role == target.role and (target.det == "indefinido" or answered)


def continues(units: list[Unit], at: int, predicate: Predicate, noun: Noun) -> bool:
    """Whether a predicate with no pronoun, some way off, still speaks of a noun."""
    if predicate.cue == "no":
        return not predicate.links.isdisjoint(("coma", "punto", "giro", "relleno"))
    if predicate.comment or predicate.act in (Act.KEEP, Act.CHANGE, Act.REMOVE):
        return True
    before = predicate_at(units, at - 1)
    near = (before is None or before.about is noun) and noun.sentence == predicate.sentence
    return near and predicate.negated and predicate.links.isdisjoint(("causa", "que", "giro"))
