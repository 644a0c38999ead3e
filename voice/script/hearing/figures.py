"""Figures that do not say what they measure: "doce" and "son cuatro, no tres" are told by the question or the job."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from interpretation.text.evidence import TextSource
from interpretation.text.figures import read_figures
from interpretation.text.folding import fold
from interpretation.text.quantities import AREA
from plano.budget.limits import MAX_COUNT, MAX_M2, MAX_QUANTITY, MIN_M2
from plano.budget.money import json_number, two_places
from plano.budget.vocabulary import Unidad
from plano.budget.wire import Json
from voice.preferences.shapes import Actuacion
from voice.script.cues import Cue, Hint, Utterance, stray_words

LEAST_PRICE = 1000
"""A figure this large is money, with or without its currency."""
LONGEST_WALL = 7
MOST_POINTED = 3
_EXPLAINS = re.compile(r", que\b|\b(?:porque|contando|incluyendo|aunque)\b")
_STATING = frozenset({"son", "eran", "seran", "serian", "sean", "cuenta", "pon", "ponga"})
_THE_ONE_OF = re.compile(r"(?:^|, |\by )(el|la) del?\b")
"""In "dos en los dormitorios y la del salón", the third."""
_ARTICLES = frozenset({"un", "una", "uno"})


class LooseFigure(NamedTuple):
    start: int
    end: int
    value: Decimal
    """The area of "3 por 4", and the middle of a range."""
    top: Decimal
    unit: str | None
    is_money: bool
    stands_alone: bool
    """Whether the figure has no unit, and counts no noun."""


def figures_in(answer: Utterance) -> list[LooseFigure]:
    others = {piece.first for piece in answer.pieces if piece.cue is Cue.OTHER}
    figures = []
    for found in read_figures(answer.text, answer.tokens):
        start, end = answer.tokens[found.first].start, answer.tokens[found.stop - 1].end
        is_money = not found.unit and (found.money or found.value >= LEAST_PRICE)
        alone = not found.unit and (found.stop not in others or found.value >= MAX_COUNT)
        top = found.middle if found.unit == AREA else found.value
        figures.append(LooseFigure(start, end, found.middle, top, found.unit, is_money, alone))
    return figures


def sizes_in(answer: Utterance) -> list[LooseFigure]:
    """Its figures, less those that point at things: "cinco uno y cuatro el otro", "entre los dos"."""

    def points(figure: LooseFigure) -> bool:
        said, lead_in = fold(answer.text[figure.start : figure.end]), fold(answer.text[: figure.start]).split()[-1:]
        return not figure.unit and (
            said in _ARTICLES or (lead_in in (["los"], ["las"]) and figure.value <= MOST_POINTED)
        )

    return [figure for figure in figures_in(answer) if not points(figure)]


def counts_in(answer: Utterance) -> list[LooseFigure]:
    """An answer's counts, "una" among them, which anywhere but in the answer to "¿cuántas?" is an article."""
    figures = figures_in(answer)
    ones = [
        LooseFigure(token.start, token.end, Decimal(1), Decimal(1), None, False, True)
        for at, token in enumerate(answer.tokens)
        if token.text in _ARTICLES and not any(each.start <= token.start < each.end for each in figures)
        if token.text == "uno"
        or not any(piece.first == at + 1 and piece.cue is Cue.OTHER for piece in answer.pieces)
        or any(name.source.start == answer.tokens[at + 1].start for name in answer.names)
    ]
    ones += [
        LooseFigure(*found.span(1), Decimal(1), Decimal(1), None, False, True)
        for found in _THE_ONE_OF.finditer(fold(answer.text))
    ]
    return sorted(figure for figure in (*figures, *ones) if not (figure.unit or figure.is_money))


def last_word(answer: Utterance, figures: Sequence[LooseFigure], old: Decimal | None = None) -> LooseFigure | None:
    """The figure that is not taken back: "quince, no doce", "no son doce, son quince", "tres, bueno, cuatro"."""
    if settled := [figure for figure in figures if answer.follows(Hint.SETTLING, figure.start)]:
        return settled[-1]
    new = [figure for figure in figures if figure.value != old] or list(figures)
    if len(new) > 1 and answer.text[: new[-1].start].lower().rstrip().endswith((" no", " no de", " no son")):
        return new[-2]
    return new[-1] if new else None


def total_of(answer: Utterance, counts: Sequence[LooseFigure]) -> Decimal | None:
    """Counts that are listed add up, unless one of them is already the sum or corrects another."""
    for at, (one, other) in enumerate(pairwise(counts)):
        if _EXPLAINS.search(fold(answer.text[one.end : other.start])) and Cue.CORRECTION not in answer.cues:
            counts = counts[: at + 1]
            break
    values = [figure.top for figure in counts]
    if len(values) < 2:
        return values[0] if values else None
    last = answer.clause_at(counts[-1].start)
    is_a_list = "y" in answer.text[max(counts[-2].end, answer.span(last[0])[0]) : counts[-1].start].split()
    if sum(values) in (2 * values[0], 2 * values[-1]) and (len(values) > 2 or not is_a_list):
        return max(values)
    if (
        _closes_alone(answer, counts[-1])
        and not is_a_list
        and values[-1] > (max if len(values) > 2 else sum)(values[:-1])
    ):
        return values[-1]
    if not is_a_list and (answer.cues & {Cue.CORRECTION, Cue.NO} or Hint.TOTAL in answer.hints):
        return (last_word(answer, counts) or counts[-1]).top
    return sum(values, Decimal(0)) if is_a_list or values[0] <= sum(values[1:]) else values[0]


def _closes_alone(answer: Utterance, figure: LooseFigure) -> bool:
    return stray_words(answer.clause_at(figure.start)) == 1


def is_the_point(answer: Utterance, figure: LooseFigure) -> bool:
    """ "No, son cinco" is all about its figure, and "llamadme a partir de las cinco" is not."""
    before = (piece for piece in answer.clause_at(figure.start) if answer.span(piece)[1] <= figure.start)
    lead_in = answer.lead_in(figure.start)
    is_stated = not _STATING.isdisjoint(lead_in[-1:])
    return is_stated or (not stray_words(before) and lead_in[-2:] != ["a", "las"])


def quantity_for(job: Actuacion, answer: Utterance, figures: Sequence[LooseFigure]) -> Json | None:
    """The fields of the job that these figures set."""
    if job.unidad is Unidad.UD:
        count = total_of(answer, [figure for figure in figures if not figure.unit])
        return {"cantidad": int(count)} if count and count % 1 == 0 and count <= MAX_COUNT else None
    figures = [figure for figure in figures if figure.unit] or [figure for figure in figures if not figure.is_money]
    corrects = bool(answer.cues & {Cue.CORRECTION, Cue.NO}) or Hint.TOTAL in answer.hints
    # "Doce por cada lado, veinticuatro."
    corrects |= len(figures) > 1 and _closes_alone(answer, figures[-1]) and figures[-1].value > figures[0].value
    figure = last_word(answer, figures, job.quantity) if corrects else next(iter(figures), None)
    if figure is None or not 0 < figure.value <= MAX_QUANTITY:
        return None
    # People give a wall by its length.
    short = job.structural and figure.value <= LONGEST_WALL
    if job.unidad is Unidad.M2 and figure.unit != AREA and (short or Hint.LENGTH in answer.hints):
        return {"cantidad": None, "largo": json_number(two_places(figure.value))}
    return {"cantidad": json_number(two_places(figure.value))}


def is_an_area(figure: LooseFigure) -> bool:
    return not figure.is_money and MIN_M2 <= figure.value <= MAX_M2


def untaken(figures: Sequence[LooseFigure], taken: Sequence[TextSource]) -> list[LooseFigure]:
    return [each for each in figures if not any(each.start < words.end and words.start < each.end for words in taken)]


def tells_which(answer: Utterance, figure: LooseFigure) -> bool:
    """In "el de tres metros" the figure picks a room out."""
    return answer.lead_in(figure.start)[-2:] in (["el", "de"], ["la", "de"])
