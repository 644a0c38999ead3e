"""From a call's data to preferences. Any extractor only proposes: `guard` checks what it says."""

from dataclasses import dataclass, replace
from typing import Any, Protocol

from interpretation.lexicon.entries import Lexicon
from interpretation.renovation.brief import Brief, Stance
from interpretation.text.evidence import TextSource
from plano.budget.prices import PriceBook
from plano.budget.recipes import cookbook
from plano.budget.vocabulary import Calidad, Extension, Medida, TipoReforma
from voice.preferences.briefs import area, read, with_slots, with_the_rest
from voice.preferences.declared import declared_layout
from voice.preferences.edits import in_layout, put_job, unpriced, with_unpriced
from voice.preferences.jobs import with_jobs
from voice.preferences.layout import HOME, Layout
from voice.preferences.revision import completed
from voice.preferences.rooms import renovate
from voice.preferences.shapes import AbstractedPreferences, Actuacion, RawCallData, Setting
from voice.preferences.views import PARTITION

Prefs = AbstractedPreferences
UNSPECIFIED = "Trabajos sin concretar"
WHOLE_TEXT = "texto"
MAX_QUOTED = 300


class PreferenceExtractor(Protocol):
    """The class that `PLANO_EXTRACTOR` names. It may answer with the wire form, as a language model would."""

    def __init__(self, lexicon: Lexicon) -> None: ...

    def extract(self, raw: RawCallData, catalog: PriceBook) -> AbstractedPreferences | dict[str, Any]: ...


@dataclass(frozen=True)
class DeterministicExtractor:
    lexicon: Lexicon

    def extract(self, raw: RawCallData, catalog: PriceBook) -> AbstractedPreferences:
        setting = Setting(raw, self.lexicon, catalog)
        return abstract(read(setting), setting)


def abstract(brief: Brief, setting: Setting) -> Prefs:
    """What the form and the text say between them, in terms of this firm's recipes and catalog."""
    raw, book = setting.raw, setting.book
    # Who ticks trades and names no renovation wants those trades.
    whole = raw.extension is Extension.COMPLETA if raw.extension else brief.whole and not raw.trabajos
    size = area(brief.m2)
    layout = declared_layout(raw, raw.m2_suelo or (size.value if size else None), brief, whole, book)
    brief = _under_the_form(brief, layout, setting)
    prefs = Prefs(
        calidad_global=raw.calidad or Calidad.MEDIA,
        rooms=tuple(layout.rooms),
        home_m2=layout.home_m2,
        assumed=brief.assumed and not (raw.extension or raw.trabajos),
        urgencia=raw.urgencia,
        presupuesto_target=raw.presupuesto_target,
        m2_suelo=raw.m2_suelo,
        unknown_words=tuple([source.matched for source in brief.unknown]),
    )
    prefs = with_slots(prefs, brief, setting)
    layout.rooms, layout.home_m2 = list(prefs.rooms), prefs.home_m2
    if whole:
        prefs = _renovated(prefs, brief, layout, setting)
    prefs = _with_the_forms_jobs(with_jobs(prefs, brief, layout, setting), layout, setting)
    prefs = with_the_rest(prefs, brief, layout, setting, later=False)
    return completed(
        prefs if prefs.actuaciones or prefs.por_valorar or prefs.own_lines else _all_unpriced(prefs, raw), setting
    )


def _under_the_form(brief: Brief, layout: Layout, setting: Setting) -> Brief:
    """An explicit slot beats the text. What is said of all that the form declares fills an empty one."""
    raw, first = setting.raw, layout.rooms[0]
    alone = len(layout.rooms) == 1
    declared = (said for said in brief.rooms if layout.at(said.place) == (layout.home if first.in_home else [first]))
    said = next(declared, None)
    m2 = brief.m2 or (said.m2 if said and raw.tipo_reforma is TipoReforma.OTRO else None)
    calidad, rooms = brief.calidad, brief.rooms
    if said and said.calidad and (said.place.tipo is HOME or (alone and len(rooms) == 1)):
        calidad, rooms = said.calidad, tuple(replace(r, calidad=None) if r is said else r for r in rooms)
    jobs = brief.actuaciones
    if raw.extension is Extension.PARCIAL and raw.tipo_reforma is not TipoReforma.OTRO:
        denied = cookbook(setting.book).whole_for(raw.tipo_reforma)
        jobs = tuple(
            each
            for each in jobs
            if not (denied and each.key == denied.key and each.stance is Stance.WANTED)
            or (each.places and not layout.ids_at(each.places))
        )
    return replace(
        brief,
        actuaciones=jobs,
        rooms=rooms,
        calidad=None if raw.calidad else calidad,
        urgencia=None if raw.urgencia else brief.urgencia,
        target=brief.target if raw.presupuesto_target is None else None,
        m2=None if raw.m2_suelo else m2,
    )


def _renovated(prefs: Prefs, brief: Brief, layout: Layout, setting: Setting) -> Prefs:
    """The declared rooms, and with them the others of their kind when the text speaks of "los baños"."""
    kinds = {room.tipo for room in layout.rooms}
    for each in brief.actuaciones:
        for place in each.places if each.stance is Stance.WANTED else ():
            if place.number is None and place.tipo in kinds:
                layout.reach(place)
    return renovate(in_layout(prefs, layout), layout.declared, setting, home=True)


def _with_the_forms_jobs(prefs: Prefs, layout: Layout, setting: Setting) -> Prefs:
    """The ticked trades that the text does not speak of, and a partition for the bare structural checkbox."""
    raw, book = setting.raw, setting.book
    for key in raw.trabajos:
        if key in prefs.descartados or any(
            job.key == key or key in book.recipes[job.key].replaces for job in prefs.actuaciones if not job.whole
        ):
            continue
        if recipe := book.on_offer(key):
            several = len(layout.declared) > 1 and recipe.medida is not Medida.UNIDAD and not recipe.whole
            prefs = put_job(prefs, Actuacion(key, several=several), (), layout, setting)
        else:
            prefs = with_unpriced(prefs, book.recipes[key].label if key in book.recipes else key)
    if raw.estructural and not any(book.recipes[job.key].structural and not job.opcional for job in prefs.actuaciones):
        partition = cookbook(book).called(PARTITION)
        if partition is None:
            return with_unpriced(prefs, "Obra estructural")
        prefs = put_job(prefs, Actuacion(partition.key), (), layout, setting)
    return prefs


def _all_unpriced(prefs: Prefs, raw: RawCallData) -> Prefs:
    """Nothing asked for vanishes, even where the reader finds no job in it."""
    text = raw.taste_text
    start = len(text) - len(text.lstrip())
    end = len(text[: start + MAX_QUOTED].rstrip())
    return unpriced(prefs, TextSource.cite(text, start, end, WHOLE_TEXT)) if end else with_unpriced(prefs, UNSPECIFIED)


def is_a_stand_in(words: str, prefs: Prefs) -> bool:
    """Whether what is por valorar is there only because no job was found."""
    return words == UNSPECIFIED or any(source.rule == WHOLE_TEXT for source in prefs.sources("porValorar", words))
