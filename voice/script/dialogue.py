"""The script as a conversation: a state machine that takes an answer and the time, and gives the next state."""

import re
from dataclasses import dataclass, replace
from datetime import datetime

from rapidfuzz import fuzz
from rapidfuzz.utils import default_process

from interpretation.lexicon.entries import Lexicon
from interpretation.renovation import read_brief
from interpretation.renovation.brief import Stance
from plano.budget.vocabulary import Extension
from voice.preferences.shapes import RawCallData
from voice.script import replies
from voice.script.blocks import Script, Topic
from voice.script.consent import Verdict, judge_consent, still_consents
from voice.script.cues import Cue, Utterance, vocabulary
from voice.script.gathering import PATIENCE, gather
from voice.script.hearing import NUMBERS, hear
from voice.script.state import Decision, Dialogue, Estado
from voice.script.transcript import Turn

MAX_ANSWER = 2_000
MAX_TURNS = 80
SHORTEST_ECHO = 30
ECHO_LIKENESS = 90


@dataclass(frozen=True, slots=True)
class Agent:
    script: Script
    form: RawCallData
    """What the customer had told us before this call. The agent does not ask for it again."""
    lexicon: Lexicon

    def start(self, now: datetime) -> Dialogue:
        return Dialogue(started=now, preamble=self.script.preamble, saying=self.script.preamble)

    def answer(self, dialogue: Dialogue, text: str, now: datetime) -> Dialogue:
        """An empty text is a turn in which nothing was heard."""
        if dialogue.estado is not Estado.ACTIVE:
            return dialogue
        answer = Utterance.of(text.strip())
        dialogue = replace(dialogue, turn=dialogue.turn + 1)
        if answer.is_silence or _is_echo(answer.text, dialogue.saying):
            dialogue = self._ask(dialogue, replies.NOT_HEARD)
        elif dialogue.question is Topic.CONSENT:
            dialogue = self._take_consent(dialogue, answer, now)
        else:
            dialogue = self._take_answer(dialogue, answer, now)
        if now >= dialogue.deadline or dialogue.turn >= MAX_TURNS:
            return hang_up(dialogue, replies.OUT_OF_TIME)
        return _with_last_line(dialogue)

    def _take_consent(self, dialogue: Dialogue, answer: Utterance, now: datetime) -> Dialogue:
        verdict = judge_consent(answer)
        if verdict is Verdict.NO:
            return revoke(dialogue, answer.text, now)
        # From someone who may have asked us to stop, "vale" may mean "vale, para".
        if verdict is Verdict.UNCLEAR or (dialogue.consented and Cue.ACCEPT not in answer.cues):
            wants_preamble = answer.asks_to_repeat and not dialogue.consented
            return replace(dialogue, saying=dialogue.preamble if wants_preamble else replies.ASK_CONSENT)
        if dialogue.consented:
            return self._move_on(_record(dialogue, answer), replies.RESUMING)
        opening = (Turn("agente", dialogue.preamble),)
        granted = replace(dialogue, decision=Decision(True, answer.text, now), transcript=opening)
        return self._move_on(_record(granted, answer), self.script.lines[Topic.GREETING])

    def _take_answer(self, dialogue: Dialogue, answer: Utterance, now: datetime) -> Dialogue:
        heard = hear(answer, dialogue.question, dialogue.known(self.form), self.lexicon, now.date())
        verdict = still_consents(answer, is_reply=dialogue.question in heard.slots)
        if verdict is Verdict.NO:
            return revoke(dialogue, answer.text, now)
        dialogue = _record(dialogue, answer)
        if verdict is Verdict.UNCLEAR:
            return replace(dialogue, question=Topic.CONSENT, reading_back=False, saying=replies.ASK_CONSENT)
        if answer.asks_to_repeat and not (heard.slots or heard.yes):
            return self._ask(dialogue, "")
        if Cue.HANG_UP in answer.cues:
            return hang_up(gather(dialogue, self.form, answer, heard)[0] if heard.slots or heard.wishes else dialogue)
        return self._move_on(*gather(dialogue, self.form, answer, heard))

    def _move_on(self, dialogue: Dialogue, remark: str) -> Dialogue:
        question = self._next_question(dialogue)
        if remark == replies.GO_ON:
            return replace(dialogue, saying=remark) if question is dialogue.question else self._move_on(dialogue, "")
        if question is None:
            farewell = f"{remark} {self.script.lines[Topic.FAREWELL]}".strip()
            return replace(dialogue, estado=Estado.COMPLETED, saying=farewell)
        return self._ask(replace(dialogue, question=question, reading_back=question in dialogue.unconfirmed), remark)

    def _next_question(self, dialogue: Dialogue) -> Topic | None:
        known, tries = dialogue.known(self.form), dialogue.tries
        agenda = [topic for topic in NUMBERS if topic in dialogue.unconfirmed]
        if tries.get(Topic.TIPO, PATIENCE) < PATIENCE:
            agenda.append(Topic.TIPO)
        unasked = [topic for topic in self.script.lines if tries.get(topic, 0) < PATIENCE]
        moot = {Topic.CONSENT, Topic.GREETING, Topic.FAREWELL, *self._moot_follow_ups(dialogue)}
        agenda += [topic for topic in unasked if topic not in moot and known.get(topic) is None]
        # RF-C-15: one directed question for each required field that is still missing.
        agenda += [topic for topic in replies.DIRECTED if known[topic] is None and tries.get(topic) == PATIENCE]
        return agenda[0] if agenda else None

    def _moot_follow_ups(self, dialogue: Dialogue) -> list[Topic]:
        raw = dialogue.raw(self.form)
        brief = read_brief(raw.taste_text, raw.tipo_reforma, self.lexicon)
        has_materials = any(taste.stance is not Stance.DISCARDED for taste in brief.materials)
        jobs = [job for job in brief.actuaciones if job.stance is not Stance.DISCARDED]
        ordinary = vocabulary("options")["jobs"]["ordinary"]
        partial = (
            raw.extension is Extension.PARCIAL if raw.extension else bool(jobs) and not (brief.whole or brief.assumed)
        )
        answered = {Topic.MATERIALS: has_materials, Topic.STAR: any(job.key not in ordinary for job in jobs)}
        return [topic for topic, said in answered.items() if said or partial]

    def _ask(self, dialogue: Dialogue, remark: str) -> Dialogue:
        topic = dialogue.question
        if dialogue.reading_back:
            line = replies.read_back(topic, dialogue.unconfirmed[topic])
        elif topic in replies.DIRECTED and dialogue.tries.get(topic) == PATIENCE:
            line = replies.DIRECTED[topic]
        else:
            line = (self.script.lines | {Topic.TIPO: replies.ASK_TIPO, Topic.CONSENT: replies.ASK_CONSENT})[topic]
        return replace(dialogue, saying=f"{remark} {line}".strip())


def hang_up(dialogue: Dialogue, farewell: str = replies.HUNG_UP) -> Dialogue:
    """What was gathered stands, unless consent was never given or is in doubt."""
    if dialogue.estado is Estado.ACTIVE and dialogue.question is Topic.CONSENT:
        return _emptied(dialogue, None)
    if dialogue.estado is Estado.ACTIVE:
        dialogue = replace(dialogue, estado=Estado.PARTIAL, saying=farewell)
    return _with_last_line(dialogue)


def revoke(dialogue: Dialogue, answer: str, now: datetime) -> Dialogue:
    """At any point, a finished call included."""
    return _emptied(dialogue, Decision(False, answer, now))


def _emptied(dialogue: Dialogue, decision: Decision | None) -> Dialogue:
    closed = Dialogue(dialogue.started, dialogue.preamble, replies.REVOKED, Estado.REVOKED)
    return replace(closed, turn=dialogue.turn, decision=decision)


def _record(dialogue: Dialogue, answer: Utterance) -> Dialogue:
    return replace(dialogue, transcript=(*_with_last_line(dialogue).transcript, Turn("cliente", answer.text)))


def _with_last_line(dialogue: Dialogue) -> Dialogue:
    line = Turn("agente", dialogue.saying)
    if not dialogue.consented or dialogue.transcript[-1] == line:
        return dialogue
    return replace(dialogue, transcript=(*dialogue.transcript, line))


def _is_echo(text: str, line: str) -> bool:
    """Our last sentence or more, from the loudspeaker. A customer who borrows a few of our words is no echo."""
    if len(text) < SHORTEST_ECHO:
        return False
    likeness = fuzz.ratio(text, line[-len(text) :], processor=default_process)
    return likeness >= ECHO_LIKENESS and len(text) >= len(re.split(r"(?<=[.?]) ", line)[-1]) * ECHO_LIKENESS / 100
