"""The quality, the urgency and the budget that an answer gives, whether or not they were asked for."""

from collections.abc import Mapping
from datetime import date
from itertools import pairwise
from typing import Any

from interpretation.renovation.brief import Brief
from voice.script.blocks import AMENDING, OPEN, Topic
from voice.script.cues import Cue, Hint, Utterance, stray_words
from voice.script.hearing.mentions import LEAST_EUROS, SLOTS, SlotValue, meant, mentions
from voice.script.job import CallJob

Named = Mapping[Topic, list[SlotValue]]


def named_in(answer: Utterance, topic: Topic, said: Brief, today: date) -> Named:
    named = {slot: mentions(answer, slot, today, asked=_is_spoken_of(slot, topic, answer, said)) for slot in SLOTS}
    # In "lacar las puertas, que son seis" the six are no thousands, even if the question is of money.
    counts = [each.quantity.source for each in said.actuaciones if each.quantity and each.quantity.value < LEAST_EUROS]
    sums = [each for each in named[Topic.TARGET] if not any(each.overlaps(count.start, count.end) for count in counts)]
    return named | {Topic.TARGET: sums}


def slots_of(
    answer: Utterance, topic: Topic, said: Brief, named: Named, job: CallJob, *, insists: bool
) -> dict[Topic, Any]:
    """A passing remark fills a slot that is empty, and does not overturn one that was answered."""
    prefs, missing = job.prefs, job.prefs.campos_faltantes
    known = {
        Topic.CALIDAD: prefs.calidad_global,
        Topic.URGENCIA: prefs.urgencia,
        Topic.TARGET: prefs.presupuesto_target,
    }
    read = {Topic.CALIDAD: said.calidad, Topic.URGENCIA: said.urgencia, Topic.TARGET: said.target}
    is_short = not (said.actuaciones or said.materials or any(room.calidad for room in said.rooms))
    is_about_calidad = _names_calidad(answer) or len(named[Topic.CALIDAD]) > 1
    overrules = Cue.NO in answer.cues or Hint.SETTLING in answer.hints
    slots: dict[Topic, Any] = {}
    for slot, found in named.items():
        stated = read.get(slot)
        short = meant(answer, slot, found, None if slot in missing else known.get(slot))
        is_dated = slot is Topic.URGENCIA and (insists or slot in missing) and _dated(answer, found)
        regrades = slot is Topic.CALIDAD and short and is_about_calidad and (insists or overrules)
        if slot is topic is Topic.TARGET and stated and _may_be_a_rivals(answer, found):
            slots[slot] = stated.value
        elif slot is topic:
            slots[slot] = stated.value if short is None and stated and (len(found) < 2 or not insists) else short
        elif is_dated or regrades:
            slots[slot] = short
        elif slot is Topic.CALIDAD and not (slot in missing or is_short or is_about_calidad):
            continue  # "Mejor un azulejo básico" corrects the tiles.
        elif stated and (insists or slot in missing or slot is Topic.TARGET):
            slots[slot] = stated.value
        elif insists and is_short:
            slots[slot] = short
    return {slot: value for slot, value in slots.items() if value is not None}


def _may_be_a_rivals(answer: Utterance, sums: list[SlotValue]) -> bool:
    """Of two sums in a story, one may be another firm's quote. "Quinientos, seiscientos" is a range."""
    is_a_story = any(len(answer.text[one.end : other.start].strip(" ,.…")) > 1 for one, other in pairwise(sums))
    return is_a_story and not (Cue.CORRECTION in answer.cues or Hint.SETTLING in answer.hints)


def _is_spoken_of(slot: Topic, topic: Topic, answer: Utterance, said: Brief) -> bool:
    """ "Perdona, mejor media" goes back to the calidad, unless it could be the urgencia or a material's."""
    if slot is topic:
        return True
    recalls = Cue.CORRECTION in answer.cues and any(slot in name.meanings for name in answer.names)
    if slot is Topic.CALIDAD and (_names_calidad(answer) or (recalls and not (said.materials and topic in OPEN))):
        return True
    is_brief = stray_words(answer.pieces) <= 2
    goes_back = (topic in AMENDING and is_brief) or (Cue.CORRECTION in answer.cues and topic not in OPEN)
    is_short = not (said.actuaciones or said.materials or said.m2 or said.target) and topic is not Topic.URGENCIA
    return slot is Topic.CALIDAD and goes_back and is_short


def _names_calidad(answer: Utterance) -> bool:
    return any(token.text in ("calidad", "calidades", "gama", "acabados") for token in answer.tokens)


def _dated(answer: Utterance, named: list[SlotValue]) -> bool:
    """Whether the urgency is given by a date, which the reader cannot have weighed."""
    return any(not any(each.overlaps(name.source.start, name.source.end) for name in answer.names) for each in named)
