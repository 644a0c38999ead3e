"""Short answers to the closed questions: "la básica", "quince", "en marzo" mean nothing without their question."""

import re
from collections.abc import Callable, Iterator
from datetime import date
from functools import cache
from typing import Any, NamedTuple

from interpretation.renovation.terms import LONGEST_DAYS
from interpretation.text.folding import fold
from interpretation.text.phrases import PhraseIndex, phrase_key
from interpretation.text.spelling import Speller
from plano.budget.limits import MAX_CENTS
from plano.budget.money import cents
from plano.budget.vocabulary import Calidad, Urgencia
from voice.script.blocks import Topic
from voice.script.cues import Cue, Hint, Piece, Utterance, spelled_out, vocabulary
from voice.script.hearing.figures import sizes_in

LEAST_EUROS = 100
"""Nobody renovates for less: asked for a budget, "unos quince" means thousands, and is read back as such."""
DENIAL_REACH = 3
DAYS_OF_A_MONTH = 30
_NO_DENIAL = re.compile(r"\b(?:hasta|antes del?|no solo(?: en)?) (?:(?:el|la|los|las) )?$")
"""In "no antes de otoño" the no is to an earlier date, and "no solo el salón" keeps the room."""
_STARTING = ("empez", "empiec", "comenz", "arranc", "fecha", "hacerl")
_VALUES: dict[Topic, Callable[[str], Any]] = {
    Topic.CALIDAD: Calidad,
    Topic.ESTRUCTURAL: lambda key: key == "si",
    Topic.URGENCIA: Urgencia,
}
SLOTS = (*_VALUES, Topic.TARGET)


class SlotValue(NamedTuple):
    start: int
    end: int
    value: Any

    def overlaps(self, start: int, end: int) -> bool:
        return self.start < end and start < self.end


def mentions(answer: Utterance, topic: Topic, today: date, *, asked: bool) -> list[SlotValue]:
    """The slots' values in an answer, in order. With no question, only the lexicon's phrases and sums count."""
    if topic is Topic.TARGET:
        return list(_amounts(answer, asked))
    named = (name for name in answer.names if topic in name.meanings and topic is not Topic.ESTRUCTURAL)
    found = [SlotValue(*(n.source.start, n.source.end), _VALUES[topic](n.meanings[topic].value)) for n in named]
    if asked:
        found += _options(answer, topic)
    if topic is Topic.URGENCIA:
        found = [*_dates(answer, today, asked=asked), *found]
    kept: list[SlotValue] = []
    for mention in sorted(found, key=lambda mention: mention.start - mention.end):
        if not any(longer.overlaps(mention.start, mention.end) for longer in kept):
            kept.append(mention)
    return sorted(kept, key=lambda mention: mention.start)


def _to_the_point(answer: Utterance, topic: Topic, named: list[SlotValue]) -> list[SlotValue]:
    """A value beats one in its reason, one said by itself beats one in a story, and any beats an everyday word."""

    def is_bare(mention: SlotValue) -> bool:
        clause = answer.clause_at(mention.start)
        return all(piece.cue is not Cue.OTHER or is_within(answer, piece, named) for piece in clause)

    def is_weak(mention: SlotValue) -> bool:
        return fold(answer.text[mention.start : mention.end]) in map(fold, vocabulary("options")["weak"].get(topic, ()))

    kept = [each for each in named if answer.follows(Hint.SETTLING, each.start)][-1:]
    kept = kept or [each for each in named if not answer.explains_at(each.start)] or named
    if not (answer.cues & {Cue.CORRECTION, Cue.NO} or Hint.SETTLING in answer.hints or "pero" in fold(answer.text)):
        kept = [each for each in kept if is_bare(each) and (each is kept[0] or not is_weak(each))] or kept
    return [each for each in kept if not is_weak(each)] or kept


def meant(answer: Utterance, topic: Topic, named: list[SlotValue], known: Any) -> Any:
    """The value that is meant: of two, the later; of two qualities, None unless the later corrects the first."""
    # "Lo de sin prisa cámbialo" recalls the value that is to go.
    news = [mention for mention in named if mention.value != known] if Cue.CORRECTION in answer.cues else []
    told = named if topic is Topic.TARGET else _to_the_point(answer, topic, news or named)
    values = [mention.value for mention in told if not is_denied(answer, mention, named)]
    if not values and len(named) == 1 and topic is Topic.TARGET and named[0].value != known:
        return named[0].value  # "No más de quince" denies nothing.
    if not values and topic is Topic.URGENCIA and {mention.value for mention in told} == {Urgencia.ALTA}:
        return Urgencia.BAJA
    if not values and {mention.value for mention in told} == {Calidad.BASICA, Calidad.PREMIUM}:
        return Calidad.MEDIA  # "Ni lo más barato ni de lujo."
    does_without = any(fold(answer.text[: mention.start]).endswith("sin ") for mention in named)
    if not values and known is None and does_without and {mention.value for mention in named} == {Calidad.PREMIUM}:
        return Calidad.MEDIA  # "Sin lujos."
    if Cue.NO in answer.cues:
        values = [value for value in values if value != known] or values
    settles = answer.cues & {Cue.CORRECTION, Cue.NO} or Hint.SETTLING in answer.hints
    if values and (len(set(values)) == 1 or topic is not Topic.CALIDAD or settles):
        return values[-1]
    return None


def is_within(answer: Utterance, piece: Piece, named: list[SlotValue]) -> bool:
    return any(mention.overlaps(*answer.span(piece)) for mention in named)


def is_denied(answer: Utterance, mention: SlotValue, named: list[SlotValue]) -> bool:
    """Whether a no comes shortly before a value ("no tan barato"), or ends its clause ("premium no, media")."""
    if mention.value is False or _NO_DENIAL.search(fold(answer.text[: mention.start])):
        return False
    for clause in answer.clauses():
        inside = [at for at, piece in enumerate(clause) if is_within(answer, piece, [mention])]
        if inside:
            before = [piece for piece in clause[: inside[0]] if piece.cue is not Cue.GLUE][-DENIAL_REACH:]
            after = [piece.cue for piece in clause[inside[-1] + 1 :] if piece.cue is not Cue.GLUE]
            denials = (p for p in reversed(before) if _denies(answer, p) or is_within(answer, p, named))
            nearest = next(denials, None)
            return after == [Cue.NO] or (nearest is not None and not is_within(answer, nearest, named))
    return False


def _denies(answer: Utterance, piece: Piece) -> bool:
    return piece.cue is Cue.NO or answer.tokens[piece.first].text in ("sin", "ni")


@cache
def _option_index(topic: Topic) -> tuple[PhraseIndex[Any], Speller]:
    options = [
        (phrase, _VALUES[topic](key))
        for key, listed in vocabulary("options")[topic].items()
        for phrase in spelled_out(listed)
    ]
    return PhraseIndex(options), Speller(word for phrase, _ in options for word in phrase_key(phrase))


def _options(answer: Utterance, topic: Topic) -> Iterator[SlotValue]:
    index, speller = _option_index(topic)
    tokens = speller.mend(answer.tokens)
    for match in index.find([token.text for token in tokens]):
        yield SlotValue(tokens[match.first].start, tokens[match.stop - 1].end, match.meanings[0])


def _amounts(answer: Utterance, asked: bool) -> Iterator[SlotValue]:
    """In "trece mil entre los dos", two is no sum."""
    figures = [figure for figure in sizes_in(answer) if figure.is_money or (asked and figure.stands_alone)]
    sums = [figure for figure in figures if figure.is_money or figure.top >= LEAST_EUROS]
    # "Siete mil, como mucho ocho."
    more = [each for each in figures if sums and sums[-1].end < each.start and 1 < each.top * 1000 / sums[-1].top <= 2]
    for figure in [*sums, *more] or figures:
        euros = figure.top * 1000 if not figure.is_money and figure.top < LEAST_EUROS else figure.top
        if LEAST_EUROS <= euros <= MAX_CENTS // 100:
            yield SlotValue(figure.start, figure.end, cents(euros * 100))


@cache
def _calendar() -> PhraseIndex[int | None]:
    options = vocabulary("options")
    months = {name: at for at, name in enumerate(options["months"], 1)}
    seasons = {phrase: month for template, month in options["seasons"].items() for phrase in spelled_out([template])}
    return PhraseIndex((months | seasons | dict.fromkeys(spelled_out(options["pressing"]))).items())


def _dates(answer: Utterance, today: date, *, asked: bool) -> Iterator[SlotValue]:
    """The reader has no clock. Unasked, "en verano da el sol" is no date, and "empezar en abril" is."""
    words = [token.text for token in answer.tokens]
    starts = any(word.startswith(_STARTING) for word in words)
    found = _calendar().find(words)
    # "Por abril, pasados los carnavales": the month is the date, and the feast its reason.
    told = [each for each in found if not answer.explains_at(answer.tokens[each.first].start)]
    for match in [each for each in told if words[each.first] in vocabulary("options")["months"]] or found:
        month, lead_in = match.meanings[0], words[max(match.first - 2, 0) : match.first]
        if asked or month is None or starts or "para" in lead_in:
            days = ((month or today.month) - today.month) % 12 * DAYS_OF_A_MONTH
            haste = next(urgencia for urgencia, longest in LONGEST_DAYS.items() if days <= longest)
            yield SlotValue(answer.tokens[match.first].start, answer.tokens[match.stop - 1].end, haste)
