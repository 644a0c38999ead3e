"""«Preferencias detectadas» ready to show, in the panel and in the admin."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from plano.budget.money import euros, figure
from plano.budget.prices import PriceBook
from plano.budget.vocabulary import TipoReforma
from voice.preferences.limit_names import limit_name
from voice.preferences.revision import UNRESOLVED
from voice.preferences.shapes import REQUIRED_FIELDS, AbstractedPreferences, Evidencia, Limit
from voice.preferences.supplies import supply_of

_TONES = {"descartados": "refused", "porValorar": "unsure"}


@dataclass(frozen=True)
class Detection:
    campo: str
    valor: object
    label: str
    note: str = ""
    tone: str = ""


@dataclass(frozen=True)
class Piece:
    text: str
    tone: str | None = None
    """None for plain text; otherwise highlighted, with this class."""


def _tone(proof: Evidencia, prefs: AbstractedPreferences) -> str:
    left_out = proof.campo == "alcance" and any(limit.obra == proof.valor for limit in prefs.without)
    return "refused" if left_out else _TONES.get(proof.campo, "")


def highlighted(text: str, prefs: AbstractedPreferences) -> list[Piece]:
    """The whole text, cut where its evidence starts and ends. Evidence from other texts is left out."""
    spans = [p for p in prefs.evidencias if text[p.source.start : p.source.end] == p.source.matched]
    cuts = sorted({0, len(text), *(edge for proof in spans for edge in (proof.source.start, proof.source.end))})
    pieces: list[Piece] = []
    for start, end in pairwise(cuts):
        tones = [_tone(p, prefs) for p in spans if p.source.start <= start and end <= p.source.end]
        tone = min(tones, default=None)
        if pieces and pieces[-1].tone == tone:
            pieces[-1] = Piece(pieces[-1].text + text[start:end], tone)
        else:
            pieces.append(Piece(text[start:end], tone))
    return pieces


def detections(prefs: AbstractedPreferences, book: PriceBook) -> dict[str, list[Detection]]:
    """By heading; a heading with nothing under it is left out."""

    def said(campo: str, valor: object) -> str:
        return next((source.matched for source in prefs.sources(campo, valor)), str(valor).replace("_", " "))

    def named(key: str, campo: str) -> str:
        return book.extras[key].label if key in book.extras else said(campo, key).capitalize()

    def limits(chosen: Iterable[Limit]) -> list[Detection]:
        return [
            Detection("alcance", limit.obra, limit_name(limit.obra) or named(limit.obra, "alcance"), _room(limit.room))
            for limit in chosen
        ]

    groups = {
        "Elementos": [
            Detection(
                "elementos",
                e.key,
                f"{e.cantidad} × {e.label}" if e.cantidad > 1 else e.label,
                "opcional" if e.opcional else "",
                "success",
            )
            for e in prefs.elementos
        ],
        "Materiales": [
            Detection(
                "materialSelections",
                m.codigo,
                book.items[m.codigo].nombre if m.codigo in book.items else m.codigo,
                _room(m.room),
                "success",
            )
            for m in prefs.materials
        ],
        "Obra estructural": [
            Detection("obrasEstructurales", obra.value, obra.label, tone="success")
            for obra in prefs.obras_estructurales
        ],
        "Ajustes": list({a.key: Detection("ajustes", a.key, a.label, a.motivo) for a in prefs.ajustes}.values()),
        "Estilo": [Detection("estiloRender", s, said("estiloRender", s).capitalize()) for s in prefs.estilo_render],
        "Solo se hace": limits(prefs.only),
        "Queda fuera": limits(limit for limit in prefs.without if not supply_of(limit.obra)),
        "Material que pone el cliente": limits(limit for limit in prefs.without if supply_of(limit.obra)),
        "Datos dichos": [_slot(proof, prefs) for proof in prefs.evidencias if proof.campo in _SLOTS],
        "Descartados": [Detection("descartados", k, named(k, "descartados"), tone="error") for k in prefs.descartados],
        "Por valorar": [Detection("porValorar", words, f"«{words}»", tone="info") for words in prefs.por_valorar],
    }
    return {heading: found for heading, found in groups.items() if found}


_SLOTS = ("calidadGlobal", "urgencia", "presupuestoTarget", "m2Suelo")


def _slot(proof: Evidencia, prefs: AbstractedPreferences) -> Detection:
    labels = {
        "calidadGlobal": f"Calidad {prefs.calidad_global.label.lower()}",
        "urgencia": prefs.urgencia.label if prefs.urgencia else "",
        "presupuestoTarget": f"Hasta {euros(prefs.presupuesto_target or 0)}",
        "m2Suelo": f"{figure(prefs.m2_suelo or 0)} m²",
    }
    return Detection(proof.campo, proof.valor, labels[proof.campo])


def _room(room: TipoReforma | None) -> str:
    return room.label.lower() if room else ""


def missing_labels(prefs: AbstractedPreferences) -> list[str]:
    return [
        REQUIRED_FIELDS.get(name) or f"Importe del ajuste «{name.removeprefix(UNRESOLVED)}»"
        for name in prefs.campos_faltantes
    ]


def detected_context(text: str, prefs: AbstractedPreferences, book: PriceBook) -> dict[str, object]:
    """What `leads/detected.html` shows."""
    return {
        "prefs": prefs,
        "pieces": highlighted(text, prefs),
        "detections": detections(prefs, book),
        "missing": missing_labels(prefs),
    }
