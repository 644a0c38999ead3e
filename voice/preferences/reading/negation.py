"""Negation that crosses from one unit to another."""

from voice.preferences.reading.predicates import act_for, is_subjunctive
from voice.preferences.reading.reference import THINGS, noun_at, predicate_at
from voice.preferences.reading.units import KEEP, WANT, Predicate, Unit


def set_negation(predicate: Predicate, *, negated: bool) -> None:
    predicate.negated, predicate.act = negated, act_for(predicate.cue, negated=negated)


def is_denied_from_above(units: list[Unit], at: int, predicate: Predicate) -> bool:
    """ "No veo preciso que pongáis isla"."""
    if predicate.links != {"que"} or predicate.cue not in ("poner", "hacer", "cambiar") or not predicate.verb:
        return False
    word = noun_at(units, at - 1)
    above = predicate_at(units, at - 2 if word and word.role == "palabra" and not word.det else at - 1)
    return above is not None and above.negated and not above.about and is_subjunctive(predicate.verb)


def mark_indispensable(units: list[Unit], at: int, denial: Predicate) -> None:
    """ "Sin aire no se puede estar" asks for it."""
    target = denial.object
    if denial.cue == "no" or denial.act is KEEP or (target and target.role in THINGS and not target.prep):
        return
    for back in range(at, max(at - 3, 0), -1):
        if units[back].breaks:
            return
        if (noun := noun_at(units, back - 1)) and "sin" in noun.links:
            noun.act = WANT
