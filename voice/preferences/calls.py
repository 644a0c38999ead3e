"""A lead that has had a call: the form is read as ever, and the changes that the customer confirmed are replayed."""

from dataclasses import replace

from voice.preferences.changes import Change, amended
from voice.preferences.follow_ups import read_follow_up
from voice.preferences.revision import completed
from voice.preferences.shapes import AbstractedPreferences, RawCallData, Setting

Prefs = AbstractedPreferences


def form_of(raw: RawCallData) -> RawCallData:
    """What an extractor is given. The slots that say nothing of rooms or jobs are the latest."""
    if raw.llamada is None:
        return raw
    slots = {name: getattr(raw, name) for name in ("calidad", "urgencia", "presupuesto_target", "provincia")}
    return replace(raw.llamada.form, **slots)


def after_the_call(prefs: Prefs, setting: Setting) -> Prefs:
    """`prefs` are those of `form_of` the setting's answers."""
    raw = setting.raw
    if raw.llamada is None:
        return prefs
    prefs = amended(prefs, map(Change.from_wire, raw.llamada.changes), setting)
    return completed(replace(prefs, m2_suelo=raw.m2_suelo, assumed=prefs.assumed and not raw.extension), setting)


def unknown_words_of_the_call(prefs: Prefs, setting: Setting) -> list[str]:
    raw = setting.raw
    said = raw.taste_text[len(form_of(raw).taste_text) :]
    return [source.matched for source in read_follow_up(said, prefs, setting).unknown] if said else []
