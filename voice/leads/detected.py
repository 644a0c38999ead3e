"""«Preferencias detectadas» ready to show, in the panel and in the admin."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from plano.budget.money import euros, figure
from plano.budget.prices import PriceBook
from plano.budget.rooms import job_name
from voice.preferences.changes import EXCLUSIONS, JOBS
from voice.preferences.revision import UNRESOLVED
from voice.preferences.shapes import REQUIRED_FIELDS, AbstractedPreferences, Evidencia
from voice.preferences.views import job_evidence

_TONES = {"descartados": "refused", "alcance": "refused", "porValorar": "unsure"}
_WITH_THE_JOBS = (JOBS, "porValorar")


@dataclass(frozen=True)
class Detection:
    campo: str
    valor: object
    label: str
    note: str = ""
    tone: str = ""
    words: str = ""
    """The words that the value was read from, where no evidence of that `campo` and `valor` has them."""


@dataclass(frozen=True)
class TextRun:
    text: str
    tone: str | None = None
    """None for plain text; otherwise highlighted, with this class."""


def highlighted(text: str, prefs: AbstractedPreferences) -> list[TextRun]:
    """The whole text, cut where its evidence starts and ends. Evidence from other texts is left out."""
    spans = [
        p for p in (*job_evidence(prefs), *prefs.evidencias) if text[p.source.start : p.source.end] == p.source.matched
    ]
    cuts = sorted({0, len(text), *(edge for proof in spans for edge in (proof.source.start, proof.source.end))})
    pieces: list[TextRun] = []
    for start, end in pairwise(cuts):
        tones = [_TONES.get(p.campo, "") for p in spans if p.source.start <= start and end <= p.source.end]
        tone = min(tones, default=None)
        if pieces and pieces[-1].tone == tone:
            pieces[-1] = TextRun(pieces[-1].text + text[start:end], tone)
        else:
            pieces.append(TextRun(text[start:end], tone))
    return pieces


def detections(prefs: AbstractedPreferences, book: PriceBook) -> dict[str, list[Detection]]:
    """What was detected, by heading. A heading with nothing under it is left out."""

    def said(campo: str, valor: object) -> str:
        return next((source.matched for source in prefs.sources(campo, valor)), str(valor).replace("_", " "))

    def named(key: str) -> str:
        return book.recipes[key].label if key in book.recipes else said("descartados", key).capitalize()

    def where(ids: Sequence[str]) -> str:
        return job_name([room for room in prefs.measured_rooms if room.id in ids]).lower()

    left_out = {each.key: each.rooms for each in prefs.exclusions}
    groups = {
        "Trabajos": [
            Detection(JOBS, job.id, job.label, where(job.rooms), "success", job.words[0].matched if job.words else "")
            for job in prefs.actuaciones
        ],
        "Materiales": [
            Detection(
                "materialSelections",
                m.codigo,
                book.items[m.codigo].nombre if m.codigo in book.items else m.codigo,
                where(m.rooms),
                "success",
            )
            for m in prefs.materials
        ],
        "Ajustes": list({a.key: Detection("ajustes", a.key, a.label, a.motivo) for a in prefs.ajustes}.values()),
        "Estilo": [Detection("estiloRender", s, said("estiloRender", s).capitalize()) for s in prefs.estilo_render],
        "Queda fuera": [
            Detection(EXCLUSIONS, key, named(key), where(rooms))
            for key, rooms in left_out.items()
            if key not in prefs.descartados
        ],
        "Datos dichos": [_slot(proof, prefs) for proof in prefs.evidencias if proof.campo in _SLOTS],
        "Descartados": [
            Detection("descartados", key, named(key), where(left_out.get(key, ())), "error")
            for key in prefs.descartados
        ],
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


def missing_labels(prefs: AbstractedPreferences) -> list[str]:
    """Whether walls move is worth asking only where a room is renovated whole."""
    return [
        REQUIRED_FIELDS.get(name) or f"Importe del ajuste «{name.removeprefix(UNRESOLVED)}»"
        for name in prefs.campos_faltantes
        if name != "estructural" or prefs.whole_rooms
    ]


def detected_context(text: str, prefs: AbstractedPreferences, book: PriceBook) -> dict[str, object]:
    """What `leads/detected.html` shows. `tastes` are the detections that its list of jobs does not have."""
    found = detections(prefs, book)
    return {
        "prefs": prefs,
        "pieces": highlighted(text, prefs),
        "detections": found,
        "tastes": {heading: each for heading, each in found.items() if each[0].campo not in _WITH_THE_JOBS},
        "missing": missing_labels(prefs),
    }
