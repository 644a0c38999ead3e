"""The script as a conversation: a state machine that takes an answer and the time, and gives the next state."""

import re
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from rapidfuzz import fuzz
from rapidfuzz.utils import default_process

from interpretation.lexicon.entries import Lexicon
from plano.budget.prices import PriceBook
from voice.preferences.calls import after_the_call, form_of
from voice.preferences.extractor import DeterministicExtractor
from voice.preferences.shapes import RawCallData, Setting
from voice.script import replies
from voice.script.agenda import agenda, line_for
from voice.script.blocks import Script, Topic
from voice.script.consent import ConsentVerdict, forbids_calls, judge_consent, still_consents, withdraws
from voice.script.cues import Cue, Utterance
from voice.script.gathering import gather
from voice.script.hearing import hear
from voice.script.job import CallJob
from voice.script.noise import without_noise
from voice.script.state import Decision, Dialogue, Estado
from voice.script.transcript import Turn

MAX_ANSWER = 2_000
MAX_TURNS = 80
LAST_MINUTE = timedelta(minutes=1)
SHORTEST_ECHO = 30
ECHO_LIKENESS = 90


@dataclass(frozen=True, slots=True)
class Agent:
    script: Script
    form: RawCallData
    """What the customer had told us before this call. The agent does not ask for it again."""
    lexicon: Lexicon
    book: PriceBook

    def start(self, now: datetime, *, follows: bool = False) -> Dialogue:
        return Dialogue(started=now, preamble=self.script.preamble, saying=self.script.preamble, follows=follows)

    def job(self, dialogue: Dialogue) -> CallJob:
        """Read by the built-in extractor, whichever prices the lead: a turn cannot wait for a remote one."""
        setting = Setting(dialogue.raw(self.form), self.lexicon, self.book)
        prefs = DeterministicExtractor(self.lexicon).extract(form_of(setting.raw), self.book)
        return CallJob(after_the_call(prefs, setting), setting)

    def listen(self, text: str) -> Utterance:
        return Utterance.of(without_noise(text).strip(), self.lexicon)

    def answer(self, dialogue: Dialogue, text: str, now: datetime) -> Dialogue:
        """An empty text is a turn in which nothing was heard."""
        if dialogue.estado is not Estado.ACTIVE:
            return dialogue
        answer = self.listen(text)
        dialogue = replace(dialogue, turn=dialogue.turn + 1)
        if answer.is_silence or _is_echo(answer.text, dialogue.saying):
            dialogue = self._ask(dialogue, self.job(dialogue), replies.NOT_HEARD)
        elif dialogue.question is Topic.CONSENT:
            dialogue = self._take_consent(dialogue, answer, now)
        else:
            dialogue = self._take_answer(dialogue, answer, now)
        if now >= dialogue.deadline or dialogue.turn >= MAX_TURNS:
            return hang_up(dialogue, replies.OUT_OF_TIME)
        if dialogue.deadline - now <= LAST_MINUTE:
            dialogue = self._hurry(dialogue)
        return _with_last_line(dialogue)

    def _hurry(self, dialogue: Dialogue) -> Dialogue:
        """What is left of the time goes to reading the job back."""
        if dialogue.estado is not Estado.ACTIVE or dialogue.hurried or dialogue.question is Topic.CONSENT:
            return dialogue
        return self._move_on(replace(dialogue, hurried=True, unchecked={}), replies.LAST_MINUTE)

    def _take_consent(self, dialogue: Dialogue, answer: Utterance, now: datetime) -> Dialogue:
        verdict = judge_consent(answer)
        if verdict is ConsentVerdict.NO:
            return refuse(dialogue, answer, now)
        # From someone who may have asked us to stop, "vale" may mean "vale, para".
        if verdict is ConsentVerdict.UNCLEAR or (dialogue.consented and Cue.ACCEPT not in answer.cues):
            wants_preamble = answer.asks_to_repeat and not dialogue.consented
            return replace(dialogue, saying=dialogue.preamble if wants_preamble else replies.ASK_CONSENT)
        if dialogue.consented:
            return self._move_on(_record(dialogue, answer), replies.RESUMING)
        opening = (Turn("agente", dialogue.preamble),)
        granted = replace(dialogue, decision=Decision(True, answer.text, now), transcript=opening)
        return self._move_on(_record(granted, answer), self.script.lines[Topic.GREETING])

    def _take_answer(self, dialogue: Dialogue, answer: Utterance, now: datetime) -> Dialogue:
        job = self.job(dialogue)
        heard = hear(answer, dialogue.asked, job, now.date())
        # Unasked, an urgencia does not count: "para ya" may be an order to stop.
        answers = not heard.slots.keys().isdisjoint({dialogue.question, Topic.CALIDAD, Topic.TARGET})
        verdict = still_consents(answer, is_reply=answers or heard.gives_figure)
        if verdict is ConsentVerdict.NO:
            return refuse(dialogue, answer, now)
        dialogue = _record(dialogue, answer)
        if verdict is ConsentVerdict.UNCLEAR:
            return replace(dialogue, question=Topic.CONSENT, about=(), reading_back=False, saying=replies.ASK_CONSENT)
        if not (heard.slots or heard.changes or heard.yes) and (answer.asks_to_repeat or Cue.WAIT in answer.cues):
            return self._ask(dialogue, job, replies.WAITING if Cue.WAIT in answer.cues else "")
        gathered, remark = gather(dialogue, job, answer, heard)
        if Cue.HANG_UP in answer.cues and not (dialogue.question is Topic.SUMMARY and heard.yes):
            return hang_up(gathered if heard.slots or heard.changes else dialogue)
        return self._move_on(gathered, remark)

    def _move_on(self, dialogue: Dialogue, remark: str) -> Dialogue:
        job = self.job(dialogue)
        question = next(agenda(dialogue, job, self.script), None)
        if remark == replies.GO_ON and question == dialogue.asked:
            return replace(dialogue, saying=remark)
        remark = "" if remark == replies.GO_ON else remark
        if question is None:
            farewell = f"{remark} {self.script.lines[Topic.FAREWELL]}".strip()
            return replace(dialogue, estado=Estado.COMPLETED, saying=farewell)
        topic, about = question
        # The job as it is read back says it all.
        remark = "" if topic is Topic.SUMMARY and remark.startswith(("Apunto", "Quito")) else remark
        return self._ask(
            replace(dialogue, question=topic, about=about, reading_back=topic in dialogue.unchecked), job, remark
        )

    def _ask(self, dialogue: Dialogue, job: CallJob, remark: str) -> Dialogue:
        return replace(dialogue, saying=f"{remark} {line_for(dialogue, job, self.script)}".strip())


def hang_up(dialogue: Dialogue, farewell: str = replies.HUNG_UP) -> Dialogue:
    """What was gathered stands, unless consent was never given or is in doubt."""
    if dialogue.estado is Estado.ACTIVE and dialogue.question is Topic.CONSENT:
        return _emptied(dialogue, None, withdrawn=False)
    if dialogue.estado is Estado.ACTIVE:
        dialogue = replace(dialogue, estado=Estado.PARTIAL, saying=farewell)
    return _with_last_line(dialogue)


def refuse(dialogue: Dialogue, answer: Utterance, now: datetime) -> Dialogue:
    """To turn a new call down ("ahora no puedo") leaves the earlier ones alone. A withdrawal does not."""
    turns_down = not dialogue.consented and not (withdraws(answer) and answer.cues - {Cue.NO, Cue.ACCEPT, Cue.GLUE})
    closed = _emptied(dialogue, Decision(False, answer.text, now), withdrawn=not turns_down)
    return replace(closed, saying=f"{replies.NO_MORE_CALLS} {closed.saying}") if forbids_calls(answer) else closed


def revoke(dialogue: Dialogue, answer: str, now: datetime) -> Dialogue:
    """Withdraws consent at any point, even after the call has finished."""
    return _emptied(dialogue, Decision(False, answer, now), withdrawn=True)


def _emptied(dialogue: Dialogue, decision: Decision | None, *, withdrawn: bool) -> Dialogue:
    farewell = replies.DECLINED_AGAIN if dialogue.follows and not withdrawn else replies.REVOKED
    closed = Dialogue(dialogue.started, dialogue.preamble, farewell, Estado.REVOKED)
    return replace(closed, turn=dialogue.turn, decision=decision, withdrawn=withdrawn)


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
