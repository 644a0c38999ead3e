"""What one answer means, given the question that it answers and what is already known."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from interpretation.lexicon.entries import Lexicon
from plano.budget.vocabulary import TipoReforma
from voice.preferences.reading import read_wishes
from voice.preferences.wishes import Stance, Wishes
from voice.script.blocks import Topic
from voice.script.cues import Cue, Piece, Utterance, vocabulary
from voice.script.mentions import Mention, short_answers, stated

OPEN = frozenset({Topic.TASTE, Topic.MATERIALS, Topic.STAR})
NUMBERS = (Topic.M2, Topic.TARGET)
_ROOM = frozenset({Topic.TIPO, Topic.M2})
_AFFIRMATIVE = {Cue.YES, Cue.AGREE}
_NOT_A_WISH = {Cue.NO, Cue.CORRECTION, Cue.INTERROGATIVE}

Slots = Mapping[Topic, Any]


@dataclass(frozen=True, slots=True)
class Heard:
    slots: Slots
    """Values to take: for what was asked, for what was unknown, and corrections."""
    yes: bool | None
    wishes: bool
    """Whether the lexicon finds something to build in it."""
    taste: str
    """The words, if they belong in the text that the extractor reads."""
    declines: bool
    """"No sé": the question was understood, and has no answer."""


def hear(answer: Utterance, question: Topic, known: Slots, lexicon: Lexicon, today: date) -> Heard:
    asked = _ROOM if question in (Topic.CONFIRMATION, Topic.TIPO) else frozenset({question})
    wishes = read_wishes(answer.text, known[Topic.TIPO], lexicon)
    firm, short = stated(wishes), short_answers(answer, asked, today)
    words, wishes = _in_full(answer, question, wishes, known[Topic.TIPO], lexicon)
    has_wishes = _has_wishes(wishes)
    rest = [piece for piece in answer.pieces if not _is_within(answer, piece, firm + short)]
    is_plain = not has_wishes and all(piece.cue is not Cue.OTHER for piece in rest)
    yes = _yes_or_no(answer, rest)

    slots = {}
    for topic, value in _meant(answer, firm, short, asked, known, is_plain).items():
        # An explicit slot beats a passing remark, as it does in the extractor.
        if topic in asked or known.get(topic) is None or is_plain or Cue.CORRECTION in answer.cues:
            slots[topic] = value
    if Topic.TIPO in slots and not (Topic.TIPO in asked and not yes) and not (is_plain and yes is False):
        del slots[Topic.TIPO]

    if wishes.structural:
        slots[Topic.ESTRUCTURAL] = any(wish.stance is not Stance.DISCARDED for wish in wishes.structural)
        if not (slots[Topic.ESTRUCTURAL] or question is Topic.ESTRUCTURAL or Cue.CORRECTION in answer.cues):
            del slots[Topic.ESTRUCTURAL]
    corrects = Cue.CORRECTION in answer.cues and any(known.get(topic) is not None for topic in slots)
    if question is Topic.ESTRUCTURAL and yes is not None and not corrects:
        slots[Topic.ESTRUCTURAL] = yes or slots.get(Topic.ESTRUCTURAL, False)

    describes = question in OPEN and not is_plain and not _only_asks(answer)
    declines = any(piece.cue is Cue.DONT_KNOW for piece in rest)
    return Heard(slots, yes, has_wishes, words if has_wishes or describes else "", declines)


def _in_full(
    answer: Utterance, question: Topic, wishes: Wishes, tipo: TipoReforma, lexicon: Lexicon
) -> tuple[str, Wishes]:
    """The extractor never sees the question, so what is taken from it goes in brackets: "sí, [tirar] el muro"."""
    opening = next((piece for piece in answer.pieces if piece.cue in (Cue.GLUE, Cue.OTHER)), None)
    if opening and not _has_wishes(wishes) and not answer.cues & _NOT_A_WISH:
        at = answer.tokens[opening.first].start
        for understood in vocabulary("options")["understood"].get(question, ()):
            words = f"{answer.text[:at]}[{understood}] {answer.text[at:]}"
            fuller = read_wishes(words, tipo, lexicon)
            if fuller.structural or fuller.materials:
                return words, fuller
    return answer.text, wishes


def _has_wishes(wishes: Wishes) -> bool:
    things = wishes.elements + wishes.materials + wishes.finishes + wishes.styles + wishes.moods
    return bool(things or wishes.structural or wishes.conditions or wishes.only or wishes.without)


def _only_asks(answer: Utterance) -> bool:
    return answer.text.lstrip().startswith("¿") and answer.text.rstrip().endswith("?")


def _is_within(answer: Utterance, piece: Piece, mentions: list[Mention]) -> bool:
    start, end = answer.tokens[piece.first].start, answer.tokens[piece.stop - 1].end
    return any(mention.overlaps(start, end) for mention in mentions)


def _yes_or_no(answer: Utterance, pieces: list[Piece]) -> bool | None:
    """The yes or no that opens the answer, or the one that follows a correction."""
    verdict, is_open = None, True
    for piece, following in zip(pieces, [*pieces[1:], None], strict=False):
        token = answer.tokens[piece.first]
        is_an_if = answer.text[token.start : token.end].lower() == "si" and following and following.cue is Cue.OTHER
        if is_open and (piece.cue is Cue.NO or (piece.cue in _AFFIRMATIVE and not is_an_if)):
            verdict, is_open = piece.cue is not Cue.NO, False
        elif piece.cue is Cue.CORRECTION:
            is_open = True
            if "no" in (token.text for token in answer.tokens[piece.first : piece.stop]):
                verdict = False
        elif piece.cue is Cue.OTHER:
            is_open = False
    return verdict


def _meant(
    answer: Utterance, firm: list[Mention], short: list[Mention], asked: frozenset[Topic], known: Slots, is_plain: bool
) -> dict[Topic, Any]:
    """Among other words, a short answer counts only for what was asked: "un tabique de 3 metros" is no area."""
    if answer.is_question and Cue.INTERROGATIVE in {clause[0].cue for clause in answer.clauses()}:
        return {}
    meant = {mention.topic: mention.value for mention in firm}
    for topic in {mention.topic for mention in short if is_plain or mention.topic in asked}:
        others = [mention for mention in firm if mention.topic is not topic]
        named = [m for m in short if m.topic is topic and not any(o.overlaps(m.start, m.end) for o in others)]
        values = _standing(answer, named, known.get(topic))
        if values and (len(set(values)) == 1 or topic in NUMBERS or answer.cues & {Cue.CORRECTION, Cue.NO}):
            meant[topic] = values[-1]
        elif len(set(values)) > 1:
            meant.pop(topic, None)
    return meant


def _standing(answer: Utterance, named: list[Mention], known: Any) -> list[Any]:
    """The values that the answer does not take back, in order."""
    values = [mention.value for mention in named if not _is_denied(answer, mention, named)]
    if not values and len(named) == 1 and named[0].topic in NUMBERS and named[0].value != known:
        return [named[0].value]  # "No son quince" is how "no, son quince" is heard.
    news = [value for value in values if value != known]
    return news if news and Cue.NO in answer.cues else values


def _is_denied(answer: Utterance, mention: Mention, named: list[Mention]) -> bool:
    """By a no just before it ("no muy barato"), or one that ends its clause ("premium no, media")."""
    for clause in answer.clauses():
        cues = [
            None
            if _is_within(answer, piece, [mention])
            else Cue.OTHER
            if _is_within(answer, piece, named)
            else piece.cue
            for piece in clause
            if piece.cue not in (Cue.GLUE, Cue.FILLER) or _is_within(answer, piece, [mention])
        ]
        if None in cues:
            before, after = cues[: cues.index(None)], [cue for cue in cues[cues.index(None) :] if cue]
            return before[-1:] == [Cue.NO] or after == [Cue.NO]
    return False
