"""Reads what a customer wishes for. docs/reading.md follows a text through these steps."""

from interpretation.lexicon.entries import Lexicon
from plano.budget.vocabulary import TipoReforma
from voice.preferences.reading import figures, qualities
from voice.preferences.reading.compounds import join_compounds
from voice.preferences.reading.elements import APPLIANCES, read_elements, read_structural
from voice.preferences.reading.extent import read_only, read_without
from voice.preferences.reading.leftovers import read_unknown, read_unpriced
from voice.preferences.reading.materials import lay_materials, settle_materials
from voice.preferences.reading.rooms import assign_rooms
from voice.preferences.reading.scope import resolve_scopes
from voice.preferences.reading.syntax import parse
from voice.preferences.reading.terms import Passage
from voice.preferences.reading.units import Noun
from voice.preferences.reading.vocabulary import Vocabulary
from voice.preferences.wishes import Wishes

__all__ = ["read_wishes"]


def read_wishes(text: str, tipo: TipoReforma, lexicon: Lexicon) -> Wishes:
    passage = Passage(text, lexicon.derive(Vocabulary))
    join_compounds(passage, tipo)
    units = parse(passage)
    resolve_scopes(passage, units)
    nouns = [unit for unit in units if isinstance(unit, Noun)]
    assign_rooms(nouns)
    laid = lay_materials(passage, nouns)
    elements, structural = read_elements(passage, units), read_structural(passage, nouns)
    unpriced = read_unpriced(passage, nouns, any(wish.value == APPLIANCES for wish in elements))
    return Wishes(
        elements=elements,
        materials=settle_materials(passage, laid),
        finishes=qualities.read_finishes(passage, nouns, laid),
        conditions=qualities.read_conditions(passage, nouns),
        styles=qualities.read_styles(passage, nouns),
        moods=qualities.read_moods(passage, nouns, laid),
        structural=structural,
        only=read_only(passage, units, laid, elements + structural),
        without=read_without(passage, nouns, laid),
        calidad=qualities.read_calidad(passage, nouns),
        urgencia=qualities.read_urgencia(passage, nouns, figures.read_deadline(passage)),
        target=figures.read_target(passage, nouns),
        m2=figures.read_area(passage, units),
        unpriced=unpriced,
        unknown=read_unknown(passage, nouns),
    )
