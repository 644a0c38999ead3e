"""The figures of an answer that measure or count jobs."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from interpretation.renovation import brief as said
from interpretation.renovation.brief import Brief, Stance, Stated
from interpretation.renovation.vocabulary import JOB, MATERIAL, ROOM
from interpretation.text.evidence import TextSource
from interpretation.text.folding import fold
from interpretation.text.inflection import is_infinitive
from plano.budget.vocabulary import Medida, Unidad
from voice.preferences.changes import JOBS, SET, Change
from voice.preferences.shapes import Actuacion
from voice.script.cues import Cue, Hint, Utterance
from voice.script.hearing.figures import (
    LooseFigure,
    counts_in,
    figures_in,
    is_the_point,
    quantity_for,
    sizes_in,
    untaken,
)
from voice.script.hearing.naming import is_guessed, nouns_of, stems
from voice.script.hearing.relevance import RULE, SURFACE
from voice.script.hearing.sizes import without_sizes
from voice.script.job import CallJob

_ONE_MORE = re.compile(r"[^.]* y ((?:el|la)(?= del? )|otr[oa](?= en )).*")
_THE_ONE = re.compile(r"\b(?:el|la) del? |\b(?:otr|un)[oa] en\b")


def quantity_asked(
    answer: Utterance, each: Actuacion, brief: Brief, taken: list[TextSource]
) -> tuple[Brief, list[Change]]:
    figures = untaken(counts_in(answer) if each.unidad is Unidad.UD else figures_in(answer), taken)
    if not (changes := set_quantity(each, answer, figures)):
        return brief, []
    others = tuple(other for other in brief.actuaciones if other.key != each.key)
    return replace(without_sizes(brief), actuaciones=others), changes


def count_by_name(
    answer: Utterance, figures: list[LooseFigure], brief: Brief, job: CallJob, amends: bool
) -> list[Change]:
    """The count of a job that the reader did not give it: "son seis puertas", "son seis, falta la de la cocina"."""
    read = {each.key for each in brief.actuaciones if each.quantity}
    works = [each for each in job.works if each.unidad is Unidad.UD and each.key not in read]
    for figure in (each for each in figures if not each.unit):
        noun = next((token.text for token in answer.tokens if token.start >= figure.end), "")
        named = [each for each in works if stems(noun) & nouns_of(each)]
        is_bare = amends and figure.stands_alone and len(figures) == 1 and Hint.SIZE not in answer.hints
        is_bare = is_bare and is_the_point(answer, figure)
        if len(named) == 1 or (is_bare and not job.wholes and len(works) == len(job.works) == 1):
            return set_quantity((named or works)[0], answer, [figure])
    return []


def quantity_anew(answer: Utterance, brief: Brief, job: CallJob) -> list[Change]:
    """A correction that names one job of a known quantity gives it anew: "Velux, con una vale"."""
    told = stems(answer.text)
    named = [each for each in job.works if told & nouns_of(each) or any(e.key == each.key for e in brief.actuaciones)]
    is_read = any(
        each.quantity or each.stance is not Stance.WANTED or not job.holds(each.key) for each in brief.actuaciones
    )
    if len(named) != 1 or not named[0].quantity or is_read or brief.rooms or brief.m2:
        return []
    names = [name.source for name in answer.names] + ([brief.target.source] if brief.target else [])
    figures = counts_in(answer) if named[0].unidad is Unidad.UD else figures_in(answer)
    return set_quantity(named[0], answer, [each for each in untaken(figures, names) if not each.is_money])


def job_measured(figure: LooseFigure, answer: Utterance, brief: Brief, job: CallJob, amends: bool) -> Actuacion | None:
    """The only job that goes by the figure's unit, where the figure is not rather the size of its room."""
    counted = {each.key for each in brief.actuaciones if each.quantity}
    fitting = [
        each for each in job.works if (each.unidad is Unidad.UD) is (not figure.unit) and each.key not in counted
    ]
    if amends and not job.wholes and len(job.works) == 1 and job.works[0].quantity and not (counted or figure.unit):
        fitting = job.works  # "Son cuatro y medio" corrects the only quantity that there is.
    if answer.names_a_job_at(figure.start):
        spoken_of = {each.key for each in brief.actuaciones}
        fitting = [each for each in fitting if each.key in spoken_of or not spoken_of]
    if Hint.SIZE in answer.hints and not figure.unit:
        return None  # "Me he colado con los metros: son seis."
    if len(fitting) > 1 and not job.wholes:
        before = [token.text for token in answer.tokens if token.end <= figure.start]
        after = [token.text for token in answer.tokens if token.start >= figure.end][:2]
        nearest = [*(after if after[:1] == ["de"] else ()), *reversed(before)]
        named = ([each for each in fitting if stems(word) & stems(each.label)] for word in nearest)
        fitting = next(filter(None, named), fitting)
    if job.wholes or len(fitting) > 1:
        fitting = [each for each in fitting if each.quantity and amends and not (job.wholes and figure.unit)]
    if len(fitting) != 1:
        return None
    recipe = job.setting.book.recipes[fitting[0].key]
    is_a_floor = recipe.medida is Medida.SUELO or (brief.m2 and (job.unsized() or Hint.MEASURES in answer.hints))
    # "Sesenta metros de parqué" measures the work, though the home is larger.
    of = [name for name in answer.names if answer.text[figure.end : name.source.start].strip() == "de"]
    is_its_surface = any(name.meanings.keys() & {MATERIAL, SURFACE} and ROOM not in name.meanings for name in of)
    is_a_part = Hint.ONLY in answer.hints and not job.unsized() and recipe.medida is not Medida.SUELO
    measures_it = is_its_surface or is_a_part or (recipe.question and not is_a_floor)
    return fitting[0] if fitting[0].quantity or measures_it else None


def set_quantity(each: Actuacion, answer: Utterance, figures: Sequence[LooseFigure]) -> list[Change]:
    if not (fields := quantity_for(each, answer, figures)):
        return []
    source = answer.cite(figures[0].start, figures[-1].end, RULE)
    return [Change(SET, JOBS, {"id": each.id, **fields}, source)]


def with_its_own_figure(each: said.Actuacion, answer: Utterance, job: CallJob) -> said.Actuacion:
    """A figure of an earlier sentence is of the work in hand, and a count beside a job's name is its own."""
    opening, recipe = answer.text.rfind(". ", 0, each.source.start), job.setting.book.recipes.get(each.key)
    if each.quantity and each.quantity.source.start < opening:
        own = [figure for figure in figures_in(answer) if opening < figure.start < each.quantity.source.end]
        each = replace(each, quantity=_stated(own[0], answer) if len(own) == 1 else None)
    if each.quantity and (mended := _after_a_correction(each.quantity.source, answer)):
        each = replace(each, quantity=_stated(mended, answer))
    if each.quantity and recipe and recipe.unidad is Unidad.UD and (listed := _with_the_one_of(each.quantity, answer)):
        each = replace(each, quantity=listed)
    if each.quantity:
        suffices = job.holds(each.key) and answer.lead_in(each.source.start)[:1] == ["con"] and not answer.denies
        return replace(each, stance=Stance.WANTED) if suffices else each  # "Con dos splits sobra."
    is_counted = recipe and not recipe.whole and recipe.unidad is Unidad.UD
    # Of a leak, "cuatro tejas" counts no leaks.
    if each.stance is not Stance.WANTED or not is_counted or (job.holds(each.key) and is_guessed(each)):
        return each
    is_a_verb = is_infinitive(fold(each.source.matched))
    for figure in sizes_in(answer):
        is_beside = figure.end + 1 == each.source.start or (is_a_verb and each.source.end + 1 == figure.start)
        if is_beside and not (figure.unit or figure.is_money or figure.stands_alone):
            return replace(each, quantity=_stated(figure, answer), counted=True, metric=False, several=False)
    return each


def _with_the_one_of(count: Stated[Decimal], answer: Utterance) -> Stated[Decimal] | None:
    """The sum of "dos en los dormitorios y la del salón", where the reader has counted the two."""
    rest = answer.text[count.source.end :]
    if not (found := _ONE_MORE.fullmatch(fold(rest))) or len(_THE_ONE.findall(fold(rest))) > 1:
        return None
    end = count.source.end + found.end(1)
    if any(JOB in name.meanings and name.source.start < end <= name.source.end for name in answer.names):
        return None  # "Y la de entrada" is another job.
    return Stated(count.value + 1, answer.cite(count.source.start, end, RULE))


def _after_a_correction(added_up: TextSource, answer: Utterance) -> LooseFigure | None:
    """The last figure of "catorce, espera... quince", which the reader may take for a list."""
    within = [figure for figure in figures_in(answer) if added_up.start <= figure.start < added_up.end]
    corrections = (answer.span(piece)[0] for piece in answer.pieces if piece.cue is Cue.CORRECTION)
    return within[-1] if len(within) == 2 and any(within[0].end <= at < within[1].start for at in corrections) else None


def _stated(figure: LooseFigure, answer: Utterance) -> Stated[Decimal]:
    return Stated(figure.value, answer.cite(figure.start, figure.end, RULE))
