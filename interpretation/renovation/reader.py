"""From a text to its brief."""

from interpretation.lexicon.entries import Lexicon
from interpretation.renovation import heads, tastes
from interpretation.renovation.actuaciones import read_actuaciones
from interpretation.renovation.brief import Brief, Stated
from interpretation.renovation.extent import read_extent
from interpretation.renovation.features import term_features
from interpretation.renovation.leftovers import torn_phrases, unknown_words, unpriced_phrases
from interpretation.renovation.network import Network, trained_network
from interpretation.renovation.reading import Reading
from interpretation.renovation.rooms import declared_area, general_height, read_rooms
from interpretation.renovation.terms import Passage
from interpretation.renovation.vocabulary import Vocabulary
from plano.budget.vocabulary import TipoReforma

LEAST_TARGET = 50


def read_brief(text: str, tipo: TipoReforma, lexicon: Lexicon, network: Network | None = None) -> Brief:
    passage = Passage(text, lexicon.derive(Vocabulary))
    if not (terms := passage.terms):
        return Brief()
    prediction = (network or trained_network()).predict(terms, term_features(passage, tipo))
    reading = Reading.of(passage, tipo, prediction)
    materials, calidades = tastes.read_materials(reading), tastes.read_calidades(reading)
    unpriced = unpriced_phrases(reading)
    extent = read_extent(reading, read_actuaciones(reading), unpriced=bool(unpriced))
    if not extent.whole:
        unpriced = sorted([*unpriced, *torn_phrases(reading, unpriced)], key=lambda run: run.start)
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
        unpriced=tuple(passage.cite(terms[run[0]], terms[run[-1]], "red:por_valorar") for run in unpriced),
        unknown=unknown_words(reading, unpriced),
    )


def _target(reading: Reading) -> Stated[int] | None:
    for measure in reversed(reading.measures):
        if measure.kind == heads.TARGET and measure.figure.value >= LEAST_TARGET:
            return Stated(int(measure.figure.value * 100), reading.stated(measure).source)
    return None
