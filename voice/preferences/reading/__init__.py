"""Reads what a customer wishes for. docs/reading.md follows a text through these steps."""

from collections import defaultdict

from interpretation.lexicon.entries import Lexicon
from plano.budget.vocabulary import TipoReforma
from voice.preferences.reading import qualities
from voice.preferences.reading.areas import area_of_job, read_areas
from voice.preferences.reading.challenges import withhold_challenged
from voice.preferences.reading.compounds import join_compounds
from voice.preferences.reading.deadline import read_deadline
from voice.preferences.reading.elements import APPLIANCES, read_elements, read_structural
from voice.preferences.reading.extent import read_only, read_without, read_works
from voice.preferences.reading.homographs import tell_apart
from voice.preferences.reading.leftovers import read_unknown, read_unpriced
from voice.preferences.reading.materials import lay_materials, read_materials
from voice.preferences.reading.mentions import is_a_part
from voice.preferences.reading.rooms import assign_rooms
from voice.preferences.reading.scope import resolve_scopes
from voice.preferences.reading.syntax import parse
from voice.preferences.reading.target import read_target
from voice.preferences.reading.terms import Passage
from voice.preferences.reading.units import Noun
from voice.preferences.reading.vocabulary import Vocabulary
from voice.preferences.reading.weighing import Judge, trained_judge
from voice.preferences.reading.weighing.candidates import material_candidates, wish_candidates
from voice.preferences.reading.weighing.overruling import Opinion
from voice.preferences.wishes import Wishes

__all__ = ["read_wishes"]


def read_wishes(text: str, tipo: TipoReforma, lexicon: Lexicon, judge: Judge = trained_judge) -> Wishes:
    passage = Passage(text, lexicon.derive(Vocabulary), tipo)
    join_compounds(passage, tipo)
    tell_apart(passage)
    units = parse(passage)
    resolve_scopes(passage, units)

    # A text has few sorts of noun, so each reader below is handed its own and skipped where there are none.
    nouns = [unit for unit in units if isinstance(unit, Noun)]
    of: dict[str, list[Noun]] = defaultdict(list)
    for noun in nouns:
        of[noun.role].append(noun)
    withhold_challenged(units, of["elemento"] + of["estructural"] + of["pieza"])
    if "estancia" in of:
        assign_rooms(nouns)
    laid = lay_materials(passage, nouns) if "material" in of else []
    things = _in_order(of["elemento"], of["pieza"], of["objeto"])
    fixtures = [noun for noun in things if not is_a_part(passage.vocabulary, units, noun)]
    elements = read_elements(passage, units, fixtures)
    styles = qualities.read_styles(passage, of["estilo"]) if "estilo" in of else ()
    walls = _in_order(of["estructural"], of["pieza"])
    structural = read_structural(passage, walls) if walls else ()

    candidates = [
        *wish_candidates(passage, "elemento", fixtures, elements),
        *wish_candidates(passage, "estilo", of["estilo"], styles),
        *wish_candidates(passage, "estructural", of["estructural"], structural),
        *material_candidates(of["material"], laid),
    ]
    opinion = Opinion(passage, units, judge(passage, units, candidates) if candidates else {})
    elements, styles = opinion.on_wishes("elemento", elements), opinion.on_wishes("estilo", styles)
    structural, laid = opinion.on_wishes("estructural", structural), opinion.on_materials(laid)

    colours = _in_order(of["ambiente"], of["material"])
    unpriced = read_unpriced(passage, nouns, APPLIANCES in [wish.value for wish in elements])
    areas = read_areas(passage, units, tipo) if passage.figures else []
    return Wishes(
        elements=elements,
        materials=read_materials(passage, laid) if laid else (),
        finishes=qualities.read_finishes(passage, nouns, laid) if "acabado" in of else (),
        conditions=qualities.read_conditions(passage, of["condicion"]) if "condicion" in of else (),
        styles=styles,
        moods=qualities.read_moods(passage, colours, laid) if colours else (),
        structural=structural,
        only=read_only(passage, units, laid, elements + structural),
        without=read_without(passage, nouns, laid, elements),
        works=read_works(passage, of["superficie"] + of["trabajo"], laid),
        calidad=qualities.read_calidad(passage, of["calidad"]),
        urgencia=qualities.read_urgencia(passage, of["urgencia"], read_deadline(passage, of["palabra"])),
        target=read_target(passage, of["cifra"]) if passage.figures else None,
        m2=area_of_job(areas, tipo) if areas else None,
        areas=tuple([area for area in areas if area.room]),
        unpriced=(*unpriced, *opinion.torn),
        unknown=read_unknown(passage, of["palabra"], brief=len(nouns) <= 3),
    )


def _in_order(first: list[Noun], *others: list[Noun]) -> list[Noun]:
    return sorted(sum(others, first), key=lambda noun: noun.at) if any(others) else first
