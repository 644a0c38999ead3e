"""The money in a firm's words: the price of a job, of a thing with no recipe, and moves of a quote's prices."""

from collections.abc import Iterator, Sequence

from interpretation.renovation import heads
from interpretation.renovation.brief import Actuacion, Manner, Move, Price, PricedThing, PriceMove
from interpretation.renovation.links import said_of
from interpretation.renovation.phrases import head_of
from interpretation.renovation.reading import PRICES, Measure, Reading
from interpretation.text.quantities import AREA, LENGTH, PERCENT
from plano.budget.money import cents
from plano.budget.vocabulary import Unidad

_UNITS = {AREA: Unidad.M2, LENGTH: Unidad.ML}
_BEFORE_A_RATE, _AFTER_A_RATE = ("a", "x", "×", "*"), ("/", "cada", "el", "la", "ud", "unidad")
_MOVES = frozenset(Move)


def price_among(reading: Reading, measures: Sequence[Measure]) -> Price | None:
    """The last that is said, and of a unit's price and a row's amount, the unit's."""
    prices = [measure for measure in measures if measure.kind in PRICES and measure.figure.unit != PERCENT]
    if not (prices and reading.passage.genre.sets_prices):
        return None
    said = max(prices, key=lambda measure: (measure.kind == heads.PRICE, measure.at))
    source = reading.stated(said).source
    words = [token.text for token in reading.passage.tokens[max(said.figure.first - 1, 0) : said.figure.stop + 1]]
    bare = words[0] not in _BEFORE_A_RATE and words[-1] not in _AFTER_A_RATE
    return Price(cents(said.figure.value * 100), source, said.kind == heads.LUMP, _is_taxed(reading, said), bare)


def priced_things(reading: Reading) -> dict[range, PricedThing]:
    found, measures = {}, reading.measures_by_job()
    for run in reading.unpriced:
        own = measures.get(head_of(reading.passage.terms, run), [])
        if price := price_among(reading, own):
            count = next((measure for measure in own if measure.kind == heads.QUANTITY), None)
            unidad = _UNITS.get(count.figure.unit or "", Unidad.UD) if count else Unidad.UD
            found[run] = PricedThing(reading.cite(run, "red:concepto"), price, count and reading.stated(count), unidad)
    return found


def read_price_moves(reading: Reading, actuaciones: Sequence[Actuacion]) -> Iterator[PriceMove]:
    """One that is said of something other than a job is left to a person."""
    by_key = {job.key: job for job in actuaciones}
    jobs = {mention.at: by_key[mention.key] for mention in reading.mentions if mention.key in by_key}
    for measure in reading.measures if reading.passage.genre.sets_prices else ():
        things = said_of(reading.links, measure.at)
        if measure.kind in _MOVES and measure.figure.value > 0 and all(at in jobs for at in things):
            for job in dict.fromkeys(jobs[at] for at in things) or [None]:
                yield PriceMove(
                    Move(measure.kind),
                    measure.figure.value,
                    reading.stated(measure).source,
                    percent=measure.figure.unit == PERCENT,
                    taxed=_is_taxed(reading, measure),
                    on_top=reading.prediction.best("manner", measure.at) == Manner.MORE,
                    job=job,
                )


def _is_taxed(reading: Reading, measure: Measure) -> bool:
    return reading.prediction.best("taxed", measure.at) == heads.YES
