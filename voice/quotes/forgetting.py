"""Taking words out of a quote without moving a cent of it."""

from dataclasses import replace

from interpretation.text.evidence import TextSource
from plano.budget.result import Words
from plano.budget.wire import partida_to_wire
from plano.lib.search import search_text
from voice.preferences.apply import UNPRICED
from voice.preferences.changes import Change
from voice.preferences.shapes import AbstractedPreferences, RawCallData
from voice.preferences.wire import preferences_from_wire, preferences_to_wire
from voice.quotes.models import Quote
from voice.quotes.naming import job_of


def forget_words(quote: Quote, raw: RawCallData) -> None:
    """Inside `editing`. Leaves the words of `raw`'s text, and those of the changes that a person confirmed."""
    if quote.raw_data == raw.to_wire():
        return
    confirmed = [change.source for change in map(Change.from_wire, quote.changes) if change.source]

    def stays(words: TextSource | Words) -> bool:
        is_confirmed = any((words.start, words.matched) == (each.start, each.matched) for each in confirmed)
        return is_confirmed or raw.taste_text[words.start : words.end] == words.matched

    def wordless(prefs: AbstractedPreferences) -> AbstractedPreferences:
        return replace(
            prefs,
            actuaciones=tuple(replace(job, words=tuple(filter(stays, job.words))) for job in prefs.actuaciones),
            por_valorar=tuple(each for each in prefs.por_valorar if all(map(stays, prefs.sources("porValorar", each)))),
            evidencias=tuple(proof for proof in prefs.evidencias if stays(proof.source)),
            presupuesto_target=raw.presupuesto_target,
            urgencia=raw.urgencia,
            resumen="",
        )

    prefs = wordless(quote.preferences)
    gone = set(quote.preferences.por_valorar) - set(prefs.por_valorar)
    quote.raw_data, quote.preferences_data = raw.to_wire(), preferences_to_wire(prefs)
    quote.detected = quote.detected and preferences_to_wire(wordless(preferences_from_wire(quote.detected)))
    quote.changes = [each for each in quote.changes if each["param"] != "porValorar" or each["value"] not in gone]
    quote.avisos = [aviso for aviso in quote.avisos if aviso not in {f"{UNPRICED} «{words}»." for words in gone}]
    quote.job = job_of(prefs, raw, quote.title)
    rows = list(quote.conceptos.all())
    for row in rows:
        line = row.as_priced
        row.computed["palabras"] = partida_to_wire(replace(line, words=tuple(filter(stays, line.words))))["palabras"]
        if row.computed.get("valora") in gone:
            row.computed["valora"], row.search_text = None, search_text(str(row))
    quote.conceptos.bulk_update(rows, ["computed", "search_text"])
