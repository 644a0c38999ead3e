"""Every value that an answer names for a slot, before anyone decides which of them the customer means."""

from collections.abc import Callable, Iterator
from datetime import date
from decimal import Decimal
from functools import cache
from typing import Any, NamedTuple

from interpretation.renovation.brief import Brief, Stated
from interpretation.renovation.terms import LONGEST_DAYS
from interpretation.text.phrases import PhraseIndex, phrase_key
from interpretation.text.quantities import AREA, BY, LENGTH, RANGE, Quantity, read_quantities
from interpretation.text.spelling import Speller
from plano.budget.limits import MAX_CENTS, MAX_M2, MIN_M2
from plano.budget.money import cents, two_places
from plano.budget.vocabulary import Calidad, TipoReforma, Urgencia
from voice.script.blocks import Topic
from voice.script.cues import Utterance, vocabulary

LEAST_EUROS = 100
"""Nobody renovates for less: asked for a budget, "unos quince" means thousands, and is read back as such."""
_VALUES: dict[Topic, Callable[[str], Any]] = {
    Topic.TIPO: TipoReforma,
    Topic.CALIDAD: Calidad,
    Topic.ESTRUCTURAL: lambda key: key == "si",
    Topic.URGENCIA: Urgencia,
}


class Mention(NamedTuple):
    start: int
    end: int
    topic: Topic
    value: Any

    def overlaps(self, start: int, end: int) -> bool:
        return self.start < end and start < self.end


def stated(brief: Brief) -> list[Mention]:
    """The slots that the extractor itself reads in these words."""
    slots: dict[Topic, Stated[Any] | None] = {Topic.CALIDAD: brief.calidad, Topic.URGENCIA: brief.urgencia}
    slots |= {Topic.M2: brief.m2, Topic.TARGET: brief.target}
    return [Mention(slot.source.start, slot.source.end, topic, slot.value) for topic, slot in slots.items() if slot]


def short_answers(answer: Utterance, asked: frozenset[Topic], today: date) -> list[Mention]:
    """The values that make sense as a reply: "la básica", "doce", "en marzo"."""
    quantities = [found for found in read_quantities(answer.text, answer.tokens, "es-ES") if not found.ordinal]
    mentions = list(_dates(answer, quantities, today)) if Topic.URGENCIA in asked else []
    for mention in (*_numbers(quantities, asked), *_options(answer, asked)):
        if not any(earlier.overlaps(mention.start, mention.end) for earlier in mentions):
            mentions.append(mention)
    return sorted(mentions, key=lambda mention: mention.start)


@cache
def _option_index(asked: frozenset[Topic]) -> tuple[PhraseIndex[tuple[Topic, Any]], Speller]:
    options = [
        (phrase, (topic, values(value)))
        for topic, values in _VALUES.items()
        for reach, table in vocabulary("options")[topic].items()
        if reach == "anywhere" or topic in asked
        for value, phrases in table.items()
        for phrase in phrases
    ]
    return PhraseIndex(options), Speller(word for phrase, _ in options for word in phrase_key(phrase))


def _options(answer: Utterance, asked: frozenset[Topic]) -> Iterator[Mention]:
    index, speller = _option_index(asked)
    tokens = speller.mend(answer.tokens)
    for match in index.find([token.text for token in tokens]):
        yield Mention(tokens[match.first].start, tokens[match.stop - 1].end, *match.meanings[0])


def _numbers(quantities: list[Quantity], asked: frozenset[Topic]) -> Iterator[Mention]:
    for at, quantity in enumerate(quantities):
        if at + 1 < len(quantities) and quantities[at + 1].link:
            continue
        first = quantities[at - 1] if quantity.link else quantity
        value = quantity.value
        is_bare = not (quantity.unit or quantity.currency) and quantity.scale == 1
        if quantity.link == BY or quantity.unit in (AREA, LENGTH) or (is_bare and Topic.M2 in asked):
            area = {BY: first.value * value, RANGE: (first.value + value) / 2}.get(quantity.link or "", value)
            if MIN_M2 <= area <= MAX_M2:
                yield Mention(first.start, quantity.end, Topic.M2, two_places(area))
        elif not quantity.unit and (Topic.TARGET in asked or not is_bare):
            euros = value * 1000 if is_bare and value < LEAST_EUROS else value
            if LEAST_EUROS <= euros <= MAX_CENTS // 100:
                yield Mention(first.start, quantity.end, Topic.TARGET, cents(euros * 100))


def _dates(answer: Utterance, quantities: list[Quantity], today: date) -> Iterator[Mention]:
    calendar, tokens = vocabulary("calendar"), answer.tokens
    for quantity in quantities:
        for unit in tokens[quantity.noun or quantity.stop :][:1]:
            if days := calendar["days"].get(unit.text):
                yield Mention(
                    quantity.start, max(unit.end, quantity.end), Topic.URGENCIA, _haste(quantity.value * days)
                )
    for token in tokens:
        if token.text in calendar["months"]:
            months_away = (calendar["months"].index(token.text) + 1 - today.month) % 12
            yield Mention(token.start, token.end, Topic.URGENCIA, _haste(months_away * calendar["days"]["mes"]))


def _haste(days: Decimal | int) -> Urgencia:
    return next((urgencia for urgencia, longest in LONGEST_DAYS.items() if days <= longest), Urgencia.BAJA)
