"""From a text to its brief."""

from interpretation.lexicon.entries import Lexicon
from interpretation.renovation import heads, tastes
from interpretation.renovation.actuaciones import read_actuaciones
from interpretation.renovation.brief import Brief, Genre, Move, Stated
from interpretation.renovation.extent import read_extent
from interpretation.renovation.features import term_features
from interpretation.renovation.leftovers import telling_clauses, torn_phrases, unknown_words
from interpretation.renovation.network import Network, trained_network
from interpretation.renovation.phrases import with_its_count
from interpretation.renovation.prices import priced_things, read_price_moves, stray_prices
from interpretation.renovation.reading import Reading
from interpretation.renovation.rooms import declared_area, general_height, read_rooms
from interpretation.renovation.terms import Passage
from interpretation.renovation.vocabulary import Vocabulary
from plano.budget.vocabulary import TipoReforma

LEAST_TARGET = 50


def read_brief(
    text: str, tipo: TipoReforma, lexicon: Lexicon, network: Network | None = None, genre: Genre = Genre.REQUEST
) -> Brief:
    passage = Passage(text, lexicon.derive(Vocabulary), genre)
    if not (terms := passage.terms):
        return Brief()
    prediction = (network or trained_network()).predict(terms, term_features(passage, tipo))
    reading = Reading.of(passage, tipo, prediction)
    materials, calidades = tastes.read_materials(reading), tastes.read_calidades(reading)
    priced = priced_things(reading)
    unpriced = [with_its_count(terms, run) for run in reading.unpriced if run not in priced]
    extent = read_extent(reading, read_actuaciones(reading), unpriced=bool(reading.unpriced))
    if not extent.whole:
        unpriced = sorted([*unpriced, *torn_phrases(reading, reading.unpriced)], key=lambda run: run.start)
    strays = stray_prices(reading, [job.price for job in extent.actuaciones] + [t.price for t in priced.values()])
    return Brief(
        whole=extent.whole,
        assumed=extent.assumed,
        actuaciones=extent.actuaciones,
        rooms=read_rooms(reading, calidades),
        materials=materials,
        finishes=tastes.read_finishes(reading),
        conditions=tastes.read_plain(reading, "condicion"),
        styles=tastes.read_plain(reading, "estilo"),
        moods=tastes.read_plain(reading, "ambiente", taken=materials),
        calidad=calidades.get(None),
        urgencia=tastes.read_urgencia(reading),
        target=_target(reading),
        m2=declared_area(reading),
        height=general_height(reading),
        unpriced=(*(reading.cite(run, "red:por_valorar") for run in unpriced), *strays),
        priced=tuple(priced.values()),
        price_moves=tuple(read_price_moves(reading, extent.actuaciones)) if genre.is_later else (),
        dropped=tuple(reading.cite(run, "red:quitar") for run in reading.dropped),
        clauses=tuple(telling_clauses(passage)) if genre.is_later else (),
        unknown=unknown_words(reading, unpriced),
    )


def _target(reading: Reading) -> Stated[int] | None:
    """A customer who names a total cannot set it, so it is what they hope to pay."""
    kinds = (heads.TARGET,) if reading.passage.genre.sets_prices else (heads.TARGET, Move.TOTAL)
    for measure in reversed(reading.measures):
        if measure.kind in kinds and measure.figure.value >= LEAST_TARGET:
            return Stated(int(measure.figure.value * 100), reading.stated(measure).source)
    return None
