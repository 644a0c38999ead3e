"""What either reader makes of a text, as one list that a person can read and two readings can be compared by."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from interpretation.lexicon.entries import Lexicon
from interpretation.lexicon.meanings import ELEMENT, Meanings
from interpretation.portal import services
from interpretation.portal.tryout.labels import LABELS, value_label
from interpretation.renovation.brief import Actuacion, Brief, Stance, Taste
from interpretation.text.evidence import TextSource
from plano.budget.money import euros, figure
from voice.preferences.briefs import brief_of
from voice.preferences.shapes import RawCallData

UNKNOWN = "Palabra desconocida"
_FIRST_TURN = {"surface": "conversation", "conversationId": "prueba"}
_STANCES = {Stance.WANTED: ("", ""), Stance.DOUBTED: ("en duda", "unsure"), Stance.DISCARDED: ("descartado", "refused")}


@dataclass(frozen=True)
class Finding:
    """Two are the same if they say the same, whichever words and entry they came from."""

    heading: str
    name: str
    note: str = ""
    source: TextSource | None = field(default=None, compare=False)
    tone: str = field(default="", compare=False)

    @property
    def unknown(self) -> bool:
        return self.heading == UNKNOWN


def renovation_findings(raw: RawCallData, lexicon: Lexicon, meanings: Meanings) -> list[Finding]:
    brief = brief_of(raw, lexicon)
    tastes = {
        "material": brief.materials,
        "acabado": brief.finishes,
        "condicion": brief.conditions,
        "estilo": brief.styles,
        "ambiente": brief.moods,
    }
    found = [_job(job, meanings) for job in brief.actuaciones]
    found += [_taste(kind, taste, meanings) for kind in tastes for taste in tastes[kind]]
    found += _stated(brief)
    found += [Finding("Con precio propio", thing.source.matched, source=thing.source) for thing in brief.priced]
    for heading, sources in ("Por valorar", brief.unpriced), (UNKNOWN, brief.unknown):
        found += [Finding(heading, source.matched, source=source, tone="unsure") for source in sources]
    return _in_text_order(found)


def _job(job: Actuacion, meanings: Meanings) -> Finding:
    stance, tone = _STANCES[job.stance]
    notes = [
        stance,
        f"× {figure(job.quantity.value)}" if job.quantity and job.quantity.value != 1 else "",
        job.part.label.lower() if job.part else "",
        "material del cliente" if job.supplied else "",
        *(place.tipo.label.lower() for place in job.places),
    ]
    return Finding(meanings.title(ELEMENT), meanings.name(ELEMENT, job.key), _listed(notes), job.source, tone)


def _taste(kind: str, taste: Taste, meanings: Meanings) -> Finding:
    stance, tone = _STANCES[taste.stance]
    places = [place.label.lower() for place in (taste.surface, *(place.tipo for place in taste.places)) if place]
    return Finding(
        meanings.title(kind), meanings.name(kind, taste.value), _listed([stance, *places]), taste.source, tone
    )


def _listed(notes: list[str]) -> str:
    return ", ".join(filter(None, notes))


def _stated(brief: Brief) -> Iterator[Finding]:
    if brief.calidad:
        yield Finding("Calidad", brief.calidad.value.label, source=brief.calidad.source)
    if brief.urgencia:
        yield Finding("Urgencia", brief.urgencia.value.label, source=brief.urgencia.source)
    if brief.target:
        yield Finding("Quiere gastar", euros(brief.target.value), source=brief.target.source)
    if brief.m2:
        yield Finding("Superficie", f"{figure(brief.m2.value)} m²", source=brief.m2.source)


def property_findings(text: str) -> list[Finding]:
    result = services.interpret({"text": text, "locale": "es-MX", "context": _FIRST_TURN})
    found = [Finding("Petición", LABELS["intents"][result["intent"]])] if result["intent"] else []
    for param, read in result["params"].items():
        source = TextSource.from_wire(read["source"]) if read["source"]["kind"] == "text" else None
        found.append(Finding(LABELS["params"][param], value_label(param, read["value"]), source=source))
    for doubt in result.get("ambiguities", ()):
        options = " o ".join(value_label(option["param"], option["value"]) for option in doubt["options"])
        found.append(Finding("Duda", options, source=TextSource.from_wire(doubt | {"rule": ""}), tone="unsure"))
    for left in result.get("unparsed", ()):
        heading = UNKNOWN if left["reason"] == "UNKNOWN_TERM" else LABELS["reasons"][left["reason"]]
        found.append(Finding(heading, left["matched"], source=TextSource.from_wire(left | {"rule": ""}), tone="unsure"))
    return _in_text_order(found)


def _in_text_order(found: list[Finding]) -> list[Finding]:
    return sorted(found, key=lambda finding: finding.source.start if finding.source else -1)
