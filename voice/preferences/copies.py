"""The preferences of a quote that is a copy of another."""

from dataclasses import replace

from voice.preferences.edits import add_job, exclude, set_size
from voice.preferences.revision import at_quality, still_priced
from voice.preferences.shapes import AbstractedPreferences, Setting

Prefs = AbstractedPreferences


def for_another_client(prefs: Prefs) -> Prefs:
    """A copy of the preferences without the first client's words or target budget."""
    jobs = tuple(replace(job, words=()) for job in prefs.actuaciones)
    prefs = replace(prefs, own_lines=tuple(replace(line, words=()) for line in prefs.own_lines))
    return replace(
        prefs, actuaciones=jobs, evidencias=(), por_valorar=(), presupuesto_target=None, assumed=False, resumen=""
    )


def inherited(copied: Prefs, own: Prefs, setting: Setting) -> Prefs:
    """The copied choices, under whatever the copy's own answers and text say."""
    prefs = at_quality(still_priced(copied, setting.book), own.calidad_global, setting)
    if own.m2_suelo != copied.m2_suelo:
        prefs = set_size(prefs, own.m2_suelo)
    jobs = [job for job in own.actuaciones if job.words]
    brought = {room for job in jobs for room in job.rooms} - {room.id for room in prefs.rooms}
    prefs = replace(prefs, rooms=(*prefs.rooms, *(room for room in own.rooms if room.id in brought)))
    for exclusion in own.exclusions:
        prefs = exclude(prefs, exclusion, setting)
    prefs = replace(prefs, actuaciones=tuple(job for job in prefs.actuaciones if job.key not in own.descartados))
    for job in jobs:
        prefs = add_job(prefs, job, setting)
    surfaces = {*own.material_selections, *(refused.split(".")[0] for refused in own.refused_materials)}
    return replace(
        prefs,
        materials=own.materials + tuple(each for each in prefs.materials if each.categoria not in surfaces),
        own_lines=prefs.own_lines + own.own_lines,
        estilo_render=tuple(dict.fromkeys(own.estilo_render + prefs.estilo_render)),
        ajustes=tuple(dict.fromkeys(own.ajustes + prefs.ajustes)),
        descartados=tuple(dict.fromkeys(own.descartados + prefs.descartados)),
        refused_materials=tuple(dict.fromkeys(own.refused_materials + prefs.refused_materials)),
        por_valorar=tuple(words for words in own.por_valorar if own.sources("porValorar", words)) + prefs.por_valorar,
        urgencia=own.urgencia,
        presupuesto_target=own.presupuesto_target,
        evidencias=own.evidencias,
    )
