"""What an answer changes in a dialogue, whoever asked the question."""

from dataclasses import replace

from plano.budget.limits import MAX_TEXT
from voice.preferences.shapes import RawCallData
from voice.script import replies
from voice.script.blocks import Topic
from voice.script.cues import Cue, Utterance
from voice.script.hearing import NUMBERS, OPEN, Heard
from voice.script.state import Dialogue

PATIENCE = 3
"""How often a question is put before the call moves on. A required one is put once more at the close."""


def gather(dialogue: Dialogue, form: RawCallData, answer: Utterance, heard: Heard) -> tuple[Dialogue, str]:
    """The dialogue with the answer taken in, and what the agent says to it before the next question."""
    known = dialogue.known(form)
    news = {topic: value for topic, value in heard.slots.items() if value != known[topic]}
    if dialogue.reading_back:
        dialogue, remark = _check_number(dialogue, heard)
    elif dialogue.question is Topic.CONFIRMATION:
        dialogue, remark = _confirm_room(dialogue, heard, bool(news))
    else:
        dialogue, remark = _spend_patience(dialogue, heard, bool(news))
    if remark == replies.NOT_UNDERSTOOD and answer.is_question:
        remark = replies.CANNOT_ANSWER
    elif remark == replies.NOT_UNDERSTOOD and Cue.OTHER in answer.cues and answer.cues & {Cue.NO, Cue.AGAINST}:
        remark = replies.WAY_OUT  # It may have been a withdrawal in words that we do not know.

    words = {topic: value for topic, value in news.items() if topic not in NUMBERS}
    numbers = {topic: value for topic, value in news.items() if topic in NUMBERS}
    dialogue = replace(dialogue, slots={**dialogue.slots, **words}, unconfirmed={**dialogue.unconfirmed, **numbers})
    if Topic.TIPO in news and Topic.M2 not in heard.slots and known[Topic.M2] is not None:
        dialogue = replace(dialogue, slots={**dialogue.slots, Topic.M2: None})  # That was another room's area.
    if heard.taste and len(dialogue.raw(form).taste_text) + len(heard.taste) >= MAX_TEXT:
        return dialogue, replies.NO_MORE_ROOM
    if heard.taste:
        dialogue = replace(dialogue, tastes=(*dialogue.tastes, heard.taste))
    return dialogue, replies.acknowledge(words) if words else remark or (replies.NOTED if heard.taste else "")


def _tried(dialogue: Dialogue, *, settled: bool = False) -> Dialogue:
    spent = dialogue.tries.get(dialogue.question, 0) + 1
    return replace(dialogue, tries={**dialogue.tries, dialogue.question: max(spent, PATIENCE) if settled else spent})


def _check_number(dialogue: Dialogue, heard: Heard) -> tuple[Dialogue, str]:
    topic, waiting = dialogue.question, dict(dialogue.unconfirmed)
    number = waiting.pop(topic)
    if heard.slots.get(topic, number) != number:
        return dialogue, ""
    if heard.yes is False or heard.declines:
        # The customer does have a number to give, so the question is put again however often it has been.
        tries = {**dialogue.tries, topic: PATIENCE if heard.declines else PATIENCE - 1}
        return replace(dialogue, unconfirmed=waiting, tries=tries), replies.APOLOGY
    if heard.yes or heard.slots or heard.taste:
        return replace(dialogue, unconfirmed=waiting, slots={**dialogue.slots, topic: number}), ""
    return dialogue, replies.NOT_UNDERSTOOD


def _confirm_room(dialogue: Dialogue, heard: Heard, has_news: bool) -> tuple[Dialogue, str]:
    if heard.yes is False and not has_news:
        denied = replace(dialogue, slots={**dialogue.slots, Topic.M2: None}, tries={Topic.TIPO: 0})
        return _tried(denied, settled=True), replies.APOLOGY
    if heard.yes or heard.slots or heard.taste or heard.declines:
        return _tried(dialogue, settled=True), ""
    return _tried(dialogue), replies.NOT_UNDERSTOOD


def _spend_patience(dialogue: Dialogue, heard: Heard, has_news: bool) -> tuple[Dialogue, str]:
    topic = dialogue.question
    if topic in OPEN and heard.taste:
        return _tried(dialogue, settled=True), ""
    if topic in heard.slots:
        return _tried(dialogue, settled=topic is Topic.TIPO), ""
    if has_news or (heard.taste and not heard.declines):
        return dialogue, ""
    may_refuse = topic in OPEN or topic is Topic.TARGET
    if heard.declines or (may_refuse and heard.yes is False):
        return _tried(dialogue, settled=True), replies.NEVER_MIND
    return _tried(dialogue), replies.GO_ON if may_refuse and heard.yes else replies.NOT_UNDERSTOOD
