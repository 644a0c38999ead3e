"""Whether a predicate speaks of the noun after it, of one before it, or of both."""

from voice.preferences.reading.reference import ATTRIBUTES, JUDGED, THINGS, antecedent, predicate_at
from voice.preferences.reading.units import CHANGE, COPULAS, HAVE, KEEP, REFUSE, REMOVE, WANT, Noun, Predicate, Unit


def attach(units: list[Unit], at: int, predicate: Predicate) -> tuple[Noun | None, bool]:
    """The noun that it governs, and whether it also looks back."""
    target = predicate.object
    if target is None:
        # In "lo que hay que cambiar son las ventanas" it waits for what comes after the copula.
        copula = predicate_at(units, at + 1) if "giro" in predicate.breaks else None
        return None, not (copula and copula.cue in COPULAS and not copula.links)
    if target.term.verbal or ("sin" in predicate.links and not predicate.pronoun):
        return target, False
    if _only_looks_back(units, at, predicate, target):
        return None, True
    if target.role == "estilo":
        return target, False  # "Lo quiero moderno" speaks of the room.
    if target.prep or (target.role in ATTRIBUTES and not target.det):
        return target, _complement_spares_topic(predicate)
    if predicate.pronoun and not predicate.neuter:
        # The pronoun is the object, unless it only announces one: "no la quiero, la isla".
        announced = target.definite and not antecedent(units, at, predicate.pronoun)
        return target if announced else None, not announced
    return target, target.role not in THINGS and _already_has(predicate)


def _already_has(predicate: Predicate) -> bool:
    """ "Despensa ya hay una muy hermosa"."""
    adjacent = predicate.topic is not None and predicate.breaks <= {"coma"}
    return adjacent and predicate.act is HAVE and "ya" in predicate.links


def _complement_spares_topic(predicate: Predicate) -> bool:
    """ "La isla la quiero grande" still wants the island; "no la quiero grande" does not refuse it."""
    if predicate.act is REFUSE and predicate.negated and not (predicate.comment and predicate.cue != "no"):
        return False
    if predicate.pronoun or _already_has(predicate):
        return True
    if predicate.topic and predicate.act is HAVE and not (predicate.topic.det or predicate.breaks):
        return predicate.topic.role == "elemento"  # "Suelo radiante hay en toda la casa."
    return predicate.topic is not None and (predicate.act is WANT or predicate.comment or predicate.negated)


def _only_looks_back(units: list[Unit], at: int, predicate: Predicate, target: Noun) -> bool:
    """Speech leaves a predicate between two nouns, with no pause to say whose it is."""
    topic = predicate.topic
    if predicate.cue == "no" and "giro" in predicate.breaks and target.definite:
        return True  # "Así que no, la distribución se queda."
    if predicate.cue == "propio" or (predicate.comment and predicate.neuter and predicate.act is KEEP):
        return bool(predicate.pronoun or predicate.topic)
    if predicate.comment and predicate.cue == "rechazo" and target.det == "indefinido":
        return True
    before = predicate_at(units, at - 1)
    if (
        before
        and before.about
        and predicate.reflexive
        and predicate.breaks <= {"y", "que"}
        and predicate.act in (KEEP, REFUSE)
    ):
        return not target.prep  # "La despensa está hecha y se mantiene, encimera de madera."
    if topic is None or topic.role not in JUDGED:
        return predicate.cue == "hecho" and target.role == "superficie" and not target.det
    placed = target.prep == "en" or (target.prep and predicate.cue != "no")
    if predicate.negated and placed and target.role not in JUDGED and not topic.act and not predicate.aside:
        return True  # "Isla no quiero en la cocina."
    if predicate.pronoun or predicate.breaks:
        return False
    if _is_subject(predicate, topic):
        return True
    if predicate.cue == "no":
        return _no_is_an_answer(topic, target)
    if predicate.comment:
        return not (topic.governed and target.role in JUDGED and predicate.cue in ("quitar", "seguro", "afirmacion"))
    return (
        predicate.negated
        and not (topic.act or topic.fresh or topic.prep == "con")
        and _is_fronted(units, at, topic, target)
    )


def _is_subject(predicate: Predicate, topic: Noun) -> bool:
    """In "la mampara se aprovecha" and "el bidé sobra" the verb has its noun already."""
    free = topic.definite and not (topic.governed or topic.fresh) and topic.prep in ("", "de")
    return (
        free
        and not predicate.comment
        and predicate.finite
        and predicate.act in (KEEP, REFUSE, REMOVE)
        and (predicate.reflexive or (predicate.cue == "perder" and predicate.term.word.endswith(("a", "an"))))
    )


def _no_is_an_answer(topic: Noun, target: Noun) -> bool:
    """ "Isla no península" answers; "no muy grande", "no correderas" and "no en la encimera" qualify."""
    if "grado" in target.links or target.adjectival or (target.prep == "en" and target.role == "superficie"):
        return False
    return target.role != "palabra" or bool(target.det) or not (topic.governed or topic.det or target.prep)


def _is_fronted(units: list[Unit], at: int, topic: Noun, target: Noun) -> bool:
    """Whether the topic is the negated verb's real object: "bañera no quiero un plato de ducha"."""
    if target.role not in THINGS:
        return topic.role == "elemento" and not topic.det and target.role != "calidad" and target.term.word[-1:] != "s"
    after = predicate_at(units, at + 2)
    answered = after is not None and after.cue == "afirmacion" and not after.links
    return topic.role == target.role and (target.det == "indefinido" or answered)


def continues(units: list[Unit], at: int, predicate: Predicate, noun: Noun) -> bool:
    """Whether a predicate with no pronoun, some way off, still speaks of a noun."""
    if predicate.cue == "no":
        relative = predicate_at(units, at - 1)
        ends_it = relative is not None and "que" in relative.breaks and bool(units[at + 1].breaks)
        return ends_it or not predicate.links.isdisjoint(("coma", "punto", "giro", "relleno"))
    if predicate.comment or predicate.act in (KEEP, CHANGE, REMOVE):
        return True
    before = predicate_at(units, at - 1)
    near = (before is None or before.about is noun) and noun.sentence == predicate.sentence
    return near and predicate.negated and not predicate.aside and "giro" not in predicate.breaks
