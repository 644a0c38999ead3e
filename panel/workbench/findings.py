"""What either reader makes of a text, as one list that a person can read and two readings can be compared by."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from interpretation.lexicon.entries import Lexicon
from interpretation.lexicon.meanings import Meanings
from interpretation.portal import services
from interpretation.portal.tryout.labels import LABELS, value_label
from interpretation.text.evidence import TextSource
from plano.budget.money import euros, figure
from plano.budget.vocabulary import TipoReforma
from voice.preferences.limit_names import limit_name
from voice.preferences.reading import read_wishes
from voice.preferences.supplies import supply_of
from voice.preferences.wishes import Stance, Wish, Wishes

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


def renovation_findings(text: str, tipo: TipoReforma, lexicon: Lexicon, meanings: Meanings) -> list[Finding]:
    wishes = read_wishes(text, tipo, lexicon)
    named = {
        "elemento": wishes.elements,
        "material": wishes.materials,
        "acabado": wishes.finishes,
        "condicion": wishes.conditions,
        "estilo": wishes.styles,
        "ambiente": wishes.moods,
        "estructural": wishes.structural,
    }
    found = [
        _wish(meanings.title(kind), meanings.name(kind, wish.value), wish) for kind in named for wish in named[kind]
    ]
    for heading, limits in ("Solo", wishes.only), ("Sin tocar", wishes.without):
        for wish in limits:
            name = limit_name(wish.value) or meanings.name("elemento", wish.value)
            found.append(_wish("Material del cliente" if supply_of(wish.value) else heading, name, wish))
    found += _stated(wishes)
    for heading, sources in ("Por valorar", wishes.unpriced), (UNKNOWN, wishes.unknown):
        found += [Finding(heading, source.matched, source=source, tone="unsure") for source in sources]
    return _in_text_order(found)


def _wish(heading: str, name: str, wish: Wish) -> Finding:
    stance, tone = _STANCES[wish.stance]
    count = f"× {wish.count}" if wish.count and wish.count > 1 else ""
    places = [place.label.lower() for place in (wish.surface, wish.room) if place]
    return Finding(heading, name, ", ".join(filter(None, [stance, count, *places])), wish.source, tone)


def _stated(wishes: Wishes) -> Iterator[Finding]:
    if wishes.calidad:
        yield Finding("Calidad", wishes.calidad.value.label, source=wishes.calidad.source)
    if wishes.urgencia:
        yield Finding("Urgencia", wishes.urgencia.value.label, source=wishes.urgencia.source)
    if wishes.target:
        yield Finding("Quiere gastar", euros(wishes.target.value), source=wishes.target.source)
    if wishes.m2:
        yield Finding("Superficie", f"{figure(wishes.m2.value)} m²", source=wishes.m2.source)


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
