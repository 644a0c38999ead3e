"""The money in a firm's words: the price of a job, of a thing with no recipe, and moves of a quote's prices."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count as counting_from
from itertools import takewhile

from interpretation.renovation import heads
from interpretation.renovation.brief import Actuacion, Genre, Manner, Move, Price, PricedThing, PriceMove, Stance
from interpretation.renovation.leftovers import parts_clauses
from interpretation.renovation.links import said_of
from interpretation.renovation.phrases import head_of
from interpretation.renovation.reading import MOVES, PRICES, Measure, Reading
from interpretation.renovation.terms import STOP
from interpretation.renovation.vocabulary import JOB, MATERIAL
from interpretation.text.evidence import TextSource
from interpretation.text.quantities import AREA, LENGTH, PERCENT
from plano.budget.money import cents
from plano.budget.vocabulary import Unidad

_UNITS = {AREA: Unidad.M2, LENGTH: Unidad.ML}
_BEFORE_A_RATE, _AFTER_A_RATE = ("a", "x", "×", "*"), ("/", "cada", "el", "la", "ud", "unidad")
_PRICEABLE = (JOB, MATERIAL, "pieza", "superficie")
_STRAY_WORDS = 10


def price_among(reading: Reading, measures: Sequence[Measure]) -> Price | None:
    """The price among these figures: a unit's before a row's amount, else the one most surely said of the job."""
    prices = [measure for measure in measures if measure.kind in PRICES and measure.figure.unit != PERCENT]
    if not (prices and reading.passage.genre.sets_prices):
        return None
    said = max(prices, key=lambda measure: (measure.kind == heads.PRICE, _sureness(reading, measure)))
    source = reading.stated(said).source
    words = [token.text for token in reading.passage.tokens[max(said.figure.first - 1, 0) : said.figure.stop + 1]]
    bare = words[0] not in _BEFORE_A_RATE and words[-1] not in _AFTER_A_RATE
    return Price(cents(said.figure.value * 100), source, said.kind == heads.LUMP, _is_taxed(reading, said), bare)


def _sureness(reading: Reading, measure: Measure) -> float:
    return max(reading.links.get(measure.at, {}).values(), default=0)


def stray_prices(reading: Reading, used: Iterable[Price | None]) -> Iterator[TextSource]:
    """The words of each price in a note that nothing took, since it stands for something that was not understood."""
    taken, terms = {price.source for price in used if price}, reading.passage.terms
    for measure in reading.measures if reading.passage.genre is Genre.NOTE else ():
        if measure.kind == heads.PRICE and reading.stated(measure).source not in taken:
            before = range(measure.at - 1, max(measure.at - _STRAY_WORDS, -1), -1)
            own = list(takewhile(lambda at: terms[at].role != STOP and not _is_a_price(reading, at), before))
            run = range(own[-1] if own else measure.at, measure.at + 1)
            if not any(at in other for other in reading.unpriced for at in run):
                yield reading.cite(run, "red:por_valorar")


def _is_a_price(reading: Reading, at: int) -> bool:
    return bool(reading.passage.terms[at].figure) and reading.prediction.best("figure", at) in PRICES


def priced_things(reading: Reading) -> dict[range, PricedThing]:
    if not (reading.unpriced and reading.passage.genre.sets_prices):
        return {}
    found, measures = {}, reading.measures_by_job()
    for run in reading.unpriced:
        own = measures.get(head_of(reading.passage.terms, run), [])
        if price := price_among(reading, own):
            count = next((measure for measure in own if measure.kind == heads.QUANTITY), None)
            words, opening = run, reading.passage.terms[run.start].figure
            if count is None and opening and len(run) > 1:
                words, count = run[1:], Measure(run.start, heads.QUANTITY, opening)
            unidad = _UNITS.get(count.figure.unit or "", Unidad.UD) if count else Unidad.UD
            price = replace(price, lump=True) if price.bare and words is not run else price
            found[run] = PricedThing(
                reading.cite(words, "red:concepto"), price, count and reading.stated(count), unidad
            )
    return found


def read_price_moves(reading: Reading, actuaciones: Sequence[Actuacion]) -> Iterator[PriceMove]:
    """The rises, cuts, discounts and totals in a text. A move of something that is no job is left to a person."""
    by_key = {job.key: job for job in actuaciones}
    jobs = {mention.at: by_key[mention.key] for mention in reading.mentions if mention.key in by_key}
    for measure in reading.measures if reading.passage.genre.sets_prices else ():
        if measure.kind not in MOVES or measure.figure.value <= 0:
            continue
        things = _moved_by(reading, measure, jobs)
        for job in dict.fromkeys(jobs.get(at) for at in things) or [None]:
            yield PriceMove(
                Move(measure.kind),
                measure.figure.value,
                reading.stated(measure).source,
                percent=measure.figure.unit == PERCENT,
                taxed=_is_taxed(reading, measure),
                on_top=reading.prediction.best("manner", measure.at) == Manner.MORE,
                job=job,
                partial=bool(things),
            )


def _moved_by(reading: Reading, measure: Measure, jobs: Mapping[int, Actuacion]) -> list[int]:
    """The terms that name what a move is of. To move every price when one thing was meant is the dearer mistake.

    Those of another clause count only if it asks for nothing itself, as in "la pintura, súbela un 10 %".
    """
    passage, at = reading.passage, measure.at

    def goes_on(other: int) -> bool:
        return 0 <= other < len(passage.terms) and not parts_clauses(passage, passage.terms[other])

    clause = [other for step in (-1, 1) for other in takewhile(goes_on, counting_from(at + step, step))]
    if any(passage.cues[passage.terms[other].first] == "enlace.todo" for other in clause):
        return []
    bare = {other for other, job in jobs.items() if job.stance is Stance.WANTED and not (job.price or job.quantity)}
    reached = {*clause, *(() if measure.kind == Move.TOTAL else bare)}
    named = [other for other in clause if passage.terms[other].role in _PRICEABLE]
    linked = [other for other in said_of(reading.links, at) if other in reached]
    return linked or sorted(named, key=lambda other: abs(other - at))[:1]


def _is_taxed(reading: Reading, measure: Measure) -> bool:
    return reading.prediction.best("taxed", measure.at) == heads.YES
