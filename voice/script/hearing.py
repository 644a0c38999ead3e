"""What one answer means, given the question that it answers and what is already known."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from interpretation.lexicon.entries import Lexicon
from interpretation.renovation import read_brief
from interpretation.renovation.brief import Brief, Stance
from interpretation.renovation.terms import Passage
from interpretation.renovation.vocabulary import JOB, ROOM, Vocabulary
from interpretation.text.folding import fold
from plano.budget.vocabulary import TipoReforma
from voice.script.blocks import Topic
from voice.script.cues import Cue, Piece, Utterance, vocabulary
from voice.script.mentions import Mention, short_answers, stated

OPEN = frozenset({Topic.TASTE, Topic.MATERIALS, Topic.STAR})
NUMBERS = (Topic.M2, Topic.TARGET)
DENIAL_REACH = 3
_ROOM = frozenset({Topic.TIPO, Topic.M2})
_VERDICTS = {Cue.YES: True, Cue.AGREE: True, Cue.NO: False}
_LAST_WORD = {"si": True, "no": False}
_JOBS = vocabulary("options")["jobs"]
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
    """The question was understood, and has no answer: "no sé"."""


def hear(answer: Utterance, question: Topic, known: Slots, lexicon: Lexicon, today: date) -> Heard:
    asked = _ROOM if question in (Topic.CONFIRMATION, Topic.TIPO) else frozenset({question})
    brief = read_brief(answer.text, known[Topic.TIPO], lexicon)
    # "Perdona, mejor media" goes back to the calidad, unless it could be the urgencia or a taste.
    goes_back = Cue.CORRECTION in answer.cues and question is not Topic.URGENCIA and question not in OPEN
    firm, short = stated(brief), short_answers(answer, asked | {Topic.CALIDAD} if goes_back else asked, today)
    # A bare "quince" answers the question that was asked, whatever it might mean in a description.
    firm = [m for m in firm if m.topic not in NUMBERS or not _answers_another(m, short, asked)]
    words, brief = _in_full(answer, question, brief, known[Topic.TIPO], lexicon)
    has_wishes, structural = _has_wishes(brief), _structural(brief)
    # "Mejor un azulejo básico" corrects the tiles, and not the calidad.
    corrects = Cue.CORRECTION in answer.cues and (not has_wishes or bool(structural))
    rest = [piece for piece in answer.pieces if not _is_within(answer, piece, firm + short)]
    is_plain = not has_wishes and all(piece.cue is not Cue.OTHER for piece in rest)
    yes = _yes_or_no(answer, rest)

    meant = _meant(
        answer, firm, [m for m in short if is_plain or m.topic in asked or (corrects and m.topic not in _ROOM)], known
    )
    if decided := structural - {Stance.DOUBTED}:
        meant[Topic.ESTRUCTURAL] = Stance.WANTED in decided
    # An explicit slot beats a passing remark, and a passing remark turns `estructural` on, as in the extractor.
    slots = {
        topic: value
        for topic, value in meant.items()
        if topic in asked or is_plain or corrects or (value is not False and not known[topic])
    }
    # "No, es el baño" changes the room; "sí, y también el baño" adds a job, which the reformista should read.
    adds_room = slots.get(Topic.TIPO, known[Topic.TIPO]) != known[Topic.TIPO]
    if adds_room and (yes is True or not (Topic.TIPO in asked or (is_plain and (corrects or Cue.NO in answer.cues)))):
        slots = {topic: value for topic, value in slots.items() if topic not in _ROOM}
    is_detour = corrects and any(known[topic] is not None for topic in slots)
    if question is Topic.ESTRUCTURAL and not is_detour and (yes or (yes is False and _is_bare_no(answer, rest))):
        slots.setdefault(Topic.ESTRUCTURAL, yes)

    describes = question in OPEN and not is_plain and not _only_asks(answer)
    keeps_words = has_wishes or describes or (adds_room and yes is True and Topic.TIPO in asked)
    declines = any(piece.cue is Cue.DONT_KNOW for piece in rest)
    return Heard(slots, yes, has_wishes, words if keeps_words else "", declines)


def _answers_another(mention: Mention, short: list[Mention], asked: frozenset[Topic]) -> bool:
    others = (other for other in short if other.topic in asked and other.topic is not mention.topic)
    return any(other.overlaps(mention.start, mention.end) for other in others)


def _in_full(
    answer: Utterance, question: Topic, brief: Brief, tipo: TipoReforma, lexicon: Lexicon
) -> tuple[str, Brief]:
    """The extractor never sees the question, so what is taken from it goes in brackets: "sí, [tirar] el muro"."""
    opening = next((piece for piece in answer.pieces if piece.cue in (Cue.GLUE, Cue.OTHER)), None)
    if opening and not answer.cues & _NOT_A_WISH and _is_bare(answer, lexicon):
        at = answer.tokens[opening.first].start
        for understood in vocabulary("options")["understood"].get(question, ()):
            words = f"{answer.text[:at]}[{understood}] {answer.text[at:]}"
            fuller = read_brief(words, tipo, lexicon)
            if _structural(fuller) or fuller.materials:
                return words, fuller
    return answer.text, brief


def _is_bare(answer: Utterance, lexicon: Lexicon) -> bool:
    """With no verb, job or surface of its own, as "un muro de carga" and "pues mármol" are."""
    passage = Passage(answer.text, lexicon.derive(Vocabulary))
    terms = [term for term in passage.terms if term.role != ROOM]
    has_verb = any("verbo." in passage.cues[term.first] for term in terms)
    return not has_verb and all(term.meanings.keys().isdisjoint((JOB, "estructural", "superficie")) for term in terms)


def _has_wishes(brief: Brief) -> bool:
    """To name a room, or to say no to structural work, only answers a question."""
    tastes = brief.materials + brief.finishes + brief.styles + brief.moods + brief.conditions
    rooms = {room.source.start for room in brief.rooms}
    structural = _structural(brief) - {Stance.DISCARDED}
    others = (job for job in brief.actuaciones if job.key not in _JOBS["structural"])
    return bool(tastes or structural) or any(job.source.start not in rooms for job in others)


def _structural(brief: Brief) -> set[Stance]:
    return {job.stance for job in brief.actuaciones if job.key in _JOBS["structural"]}


def _only_asks(answer: Utterance) -> bool:
    return answer.text.startswith("¿") and answer.text.endswith("?")


def _is_within(answer: Utterance, piece: Piece, mentions: list[Mention]) -> bool:
    start, end = answer.tokens[piece.first].start, answer.tokens[piece.stop - 1].end
    return any(mention.overlaps(start, end) for mention in mentions)


def _yes_or_no(answer: Utterance, pieces: list[Piece]) -> bool | None:
    """The yes or no that opens the answer, or that follows a correction. "Sí, no" and "sí, no sé" are neither."""
    verdict, is_open = None, True
    alone = [clause[0] for clause in answer.clauses() if len(clause) == 1]
    for piece, following in zip(pieces, [*pieces[1:], None], strict=False):
        words = answer.words(piece)
        is_an_if = words.lower() == "si" and following is not None and following.cue is Cue.OTHER
        if piece.cue is Cue.CORRECTION:
            said = [_LAST_WORD[word] for word in fold(words).split() if word in _LAST_WORD]
            verdict, is_open = said[-1] if said else verdict, True
        elif is_open and piece.cue in _VERDICTS and not is_an_if:
            verdict, is_open = _VERDICTS[piece.cue], False
        elif piece in alone and (piece.cue is Cue.DONT_KNOW or _VERDICTS.get(piece.cue, verdict) != verdict):
            verdict = None
        elif piece.cue is Cue.OTHER:
            is_open = False
    return verdict


def _is_bare_no(answer: Utterance, rest: list[Piece]) -> bool:
    """A no that denies something else ("no me fío") does not answer the question."""
    denials = (clause for clause in answer.clauses() if any(piece.cue in (Cue.NO, Cue.CORRECTION) for piece in clause))
    return any(all(piece.cue is not Cue.OTHER or piece not in rest for piece in clause) for clause in denials)


def _meant(answer: Utterance, firm: list[Mention], short: list[Mention], known: Slots) -> dict[Topic, Any]:
    """Of two values for a slot, the later counts if it corrects the first, or will be read back; else neither."""
    # Speech writes "¿cuánto antes?" for "cuanto antes", which asks nothing.
    openings = [clause[0] for clause in answer.clauses() if not _is_within(answer, clause[0], firm + short)]
    if answer.is_question and any(piece.cue is Cue.INTERROGATIVE for piece in openings):
        return {}
    meant = {mention.topic: mention.value for mention in firm}
    for topic in dict.fromkeys(mention.topic for mention in short):
        others = [mention for mention in firm if mention.topic is not topic]
        named = [m for m in short if m.topic is topic and not any(o.overlaps(m.start, m.end) for o in others)]
        values = _standing(answer, named, known[topic])
        if values and (len(set(values)) == 1 or topic in NUMBERS or answer.cues & {Cue.CORRECTION, Cue.NO}):
            meant[topic] = values[-1]
        elif values:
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
    """By a no shortly before it ("no tan barato"), or by one that ends its clause ("premium no, media")."""
    if mention.value is False:
        return False
    for clause in answer.clauses():
        inside = [at for at, piece in enumerate(clause) if _is_within(answer, piece, [mention])]
        if inside:
            before = [piece for piece in clause[: inside[0]] if piece.cue is not Cue.GLUE][-DENIAL_REACH:]
            after = [piece.cue for piece in clause[inside[-1] + 1 :] if piece.cue is not Cue.GLUE]
            nearest = next((p for p in reversed(before) if p.cue is Cue.NO or _is_within(answer, p, named)), None)
            return after == [Cue.NO] or (nearest is not None and not _is_within(answer, nearest, named))
    return False
