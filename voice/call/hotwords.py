"""The words that speech recognition is told to expect."""

import tomllib
from pathlib import Path

from interpretation.lexicon.entries import Domain, Lexicon
from interpretation.lexicon.starter import starter_lexicon
from voice.script.blocks import OPEN, Topic
from voice.script.state import Dialogue

KINDS = ("superficie", "material", "elemento", "estilo", "acabado")
_TRADE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))["words"]

_YES_OR_NO = "Sí. No."
_ROOMS = "Cocina, baño, salón, dormitorio."
_EXPECTED = {
    Topic.CONFIRMATION: _YES_OR_NO,
    Topic.AMENDMENT: _ROOMS,
    Topic.M2: "Metros cuadrados.",
    Topic.CALIDAD: "Calidad básica, media, premium, gama alta.",
    Topic.ESTRUCTURAL: "Sí. No. Tabique, muro de carga.",
    Topic.URGENCIA: "Para ya, cuanto antes, en unos meses, sin prisa.",
    Topic.TARGET: "Presupuesto en euros.",
    Topic.QUANTITY: "¿Cuántos son?",
    Topic.BATHROOMS: "¿Cuántos baños tiene?",
    Topic.SUMMARY: _YES_OR_NO,
}


def trade_words(lexicon: Lexicon) -> list[str]:
    """What the firm taught, then the words of the trade."""
    starter = set(starter_lexicon(Domain.REFORMA).entries)
    entries = [entry for kind in KINDS for entry in lexicon.entries if entry.kind == kind]
    taught = [entry.phrase for entry in entries if entry not in starter]
    return list(dict.fromkeys(taught + _TRADE))


def for_description(lexicon: Lexicon) -> str:
    return f"Con {', '.join(lexicon.derive(trade_words))}."


def for_turn(dialogue: Dialogue, lexicon: Lexicon) -> str:
    """The hint for a turn. Consent gets none: Whisper writes its prompt back when unsure, and that is no yes."""
    if dialogue.reading_back:
        return _YES_OR_NO
    describes = dialogue.question in OPEN or dialogue.question is Topic.CORRECTION
    return for_description(lexicon) if describes else _EXPECTED.get(dialogue.question, "")
