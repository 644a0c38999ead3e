"""A result laid out for the eye: each value as a chip, tied to the words that it was read from."""

from dataclasses import dataclass
from itertools import pairwise

from interpretation.portal.tryout.labels import LABELS, value_label
from plano.api.json_values import Json

TONES = 6
_ORIGINS = {"context": "del contexto", "control": "elegido con un control"}
_VERBS = {"set": "", "clear": "Quitar ", "remove": "Quitar de "}


@dataclass(frozen=True)
class Chip:
    name: str
    value: str
    origin: str
    tone: str
    span: tuple[int, int] | None

    @property
    def tie(self) -> str:
        """What a chip shares with its highlighted words."""
        return "{}-{}".format(*self.span) if self.span else ""


@dataclass(frozen=True)
class Segment:
    text: str
    tone: str
    ties: str


@dataclass(frozen=True)
class Highlights:
    values: list[Chip]
    left_out: list[Chip]
    segments: list[Segment]


def highlights_of(result: Json) -> Highlights:
    claims = [{"op": "set", "param": name, **entry} for name, entry in result["params"].items()]
    claims += result.get("changes", [])
    spans = sorted({_span(claim["source"]) for claim in claims if claim["source"]["kind"] == "text"})
    tones = {span: f"tone-{index % TONES}" for index, span in enumerate(spans)}
    values = sorted((_value_chip(claim, tones) for claim in claims), key=lambda chip: (not chip.span, chip.span))
    # The words that raise a question are unparsed only until it is answered.
    awaits_an_answer = bool(result.get("missing") or result.get("intentOptions"))
    left_out = [
        Chip(LABELS["reasons"][each["reason"]], each["matched"], "", "left-out", _span(each))
        for each in result.get("unparsed", ())
        if not (awaits_an_answer and each["reason"] == "UNSUPPORTED_FIELD")
    ]
    doubts = [Chip("", "", "", "doubt", _span(each)) for each in result.get("ambiguities", ())]
    return Highlights(values, left_out, _segments(result["input"]["text"], values + left_out + doubts))


def _span(fragment: Json) -> tuple[int, int]:
    return int(fragment["span"]["start"]), int(fragment["span"]["end"])


def _value_chip(claim: Json, tones: dict[tuple[int, int], str]) -> Chip:
    source, name = claim["source"], LABELS["params"][claim["param"]]
    title = f"{_VERBS[claim['op']]}{name.lower()}".capitalize()
    value = value_label(claim["param"], claim["value"]) if "value" in claim else ""
    if source["kind"] != "text":
        return Chip(title, value, _ORIGINS[source["kind"]], "given", None)
    return Chip(title, value, f"«{source['matched']}»", tones[_span(source)], _span(source))


def _segments(text: str, chips: list[Chip]) -> list[Segment]:
    """The whole text, cut wherever a span starts or ends. Where spans overlap, the narrowest gives the colour."""
    cited = sorted(((chip.span, chip) for chip in chips if chip.span), key=lambda each: each[0][1] - each[0][0])
    cuts = sorted({0, len(text), *(edge for span, _ in cited for edge in span)})
    segments = []
    for start, end in pairwise(cuts):
        over = [chip for span, chip in cited if span[0] <= start < span[1]]
        ties = " ".join(dict.fromkeys(chip.tie for chip in over))
        segments.append(Segment(text[start:end], over[0].tone if over else "", ties))
    return segments
