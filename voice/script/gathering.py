"""What an answer changes in a dialogue, whoever asked the question."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from plano.budget.limits import MAX_TEXT
from plano.budget.wire import Json, optional_number
from voice.preferences.changes import Change
from voice.script import recital, replies
from voice.script.agenda import PATIENCE
from voice.script.blocks import OPEN, Topic
from voice.script.cues import Cue, Hint, Utterance
from voice.script.hearing import Heard
from voice.script.job import CallJob, resizing
from voice.script.state import Dialogue

_CLOSING = (Topic.SUMMARY, Topic.CORRECTION)
_WHAT_IS_WRONG = {Topic.CONFIRMATION: Topic.AMENDMENT, Topic.SUMMARY: Topic.CORRECTION}


def gather(dialogue: Dialogue, job: CallJob, answer: Utterance, heard: Heard) -> tuple[Dialogue, str]:
    """The dialogue with the answer taken in, and what the agent says to it before the next question."""
    text = job.setting.raw.taste_text
    fits = len(text) + len(answer.text) < MAX_TEXT
    keeps = heard.describes and fits
    changes = [_cited(change, len(text) + bool(text) if keeps else None) for change in heard.changes]
    after = job.after(changes)
    known = _slots_of(job)
    news = {topic: value for topic, value in heard.slots.items() if value != known[topic]}
    noted, dropped = recital.difference(job, after)
    sizes = {place: job.sizes.get(place) for place, m2 in after.sizes.items() if m2 and m2 != job.sizes.get(place)}
    has_news = bool(news or noted or dropped or sizes)

    if changes or keeps:
        dialogue = _changed(replace(dialogue, tastes=(*dialogue.tastes, *[answer.text] * keeps)), job, changes)
    dialogue = replace(dialogue, slots=dialogue.slots | {topic.value: _wire(value) for topic, value in news.items()})
    asked = dialogue.question
    if dialogue.reading_back:
        dialogue, remark = _check_number(dialogue, after, heard, bool(sizes), news)
    elif asked in _WHAT_IS_WRONG:
        dialogue, remark = _confirm(dialogue, after, heard, has_news)
    elif asked in _WHAT_IS_WRONG.values():
        dialogue, remark = _amend(dialogue, after, answer, heard, has_news)
    else:
        dialogue, remark = _spend_patience(dialogue, heard, has_news, bool(sizes))
    if remark == replies.NOT_UNDERSTOOD and answer.is_question:
        remark = replies.CANNOT_ANSWER
    elif remark == replies.NOT_UNDERSTOOD and Cue.OTHER in answer.cues and answer.cues & {Cue.NO, Cue.AGAINST}:
        remark = replies.WAY_OUT  # It may have been a withdrawal in words that we do not know.

    if asked in _CLOSING:
        return dialogue, replies.CHANGED if has_news else remark
    unchecked = {Topic.M2.value: {place: optional_number(m2) for place, m2 in sizes.items()}} if sizes else {}
    unchecked |= {Topic.TARGET.value: known[Topic.TARGET]} if Topic.TARGET in news else {}
    dialogue = replace(dialogue, unchecked=dialogue.unchecked | unchecked)
    if heard.describes and not fits:
        return dialogue, replies.NO_MORE_ROOM
    # A job that is named says it better than "con obra estructural".
    said = {topic: value for topic, value in news.items() if topic is not Topic.ESTRUCTURAL or not (noted or dropped)}
    return dialogue, replies.acknowledge(said, noted, dropped) or remark or (replies.NOTED if keeps else "")


def _slots_of(job: CallJob) -> Json:
    prefs = job.prefs
    slots = {
        Topic.CALIDAD: prefs.calidad_global,
        Topic.ESTRUCTURAL: prefs.estructural,
        Topic.URGENCIA: prefs.urgencia,
        Topic.TARGET: prefs.presupuesto_target,
    }
    return {topic: None if topic in prefs.campos_faltantes else value for topic, value in slots.items()}


def _wire(value: object) -> object:
    return str(value) if isinstance(value, str) else value


def _cited(change: Change, offset: int | None) -> Change:
    """The change, citing its words where they will stand in the description, or none if they are not kept."""
    source = change.source
    if source is None or offset is None:
        return replace(change, source=None)
    return replace(change, source=replace(source, start=source.start + offset, end=source.end + offset))


def _changed(dialogue: Dialogue, job: CallJob, changes: Iterable[Change]) -> Dialogue:
    """The form's own fields follow the job, for whoever reads no more than those."""
    changes = list(changes)
    before, after = job.as_answers(), job.after(changes).as_answers()
    moved = {name: value for name, value in after.items() if value != before[name]}
    if moved.keys() - {"extension"}:
        raw = job.setting.raw.to_wire()
        moved |= {name: value for name, value in after.items() if name != "extension" and value != raw[name]}
    wires = (change.to_wire() for change in changes)
    return replace(dialogue, changes=(*(dialogue.changes or ()), *wires), slots=dialogue.slots | moved)


def _tried(dialogue: Dialogue, *, settled: bool = False) -> Dialogue:
    key = dialogue.asked.key
    spent = dialogue.tries.get(key, 0) + 1
    return _with_tries(dialogue, key, max(spent, PATIENCE) if settled else spent)


def _with_tries(dialogue: Dialogue, key: str, spent: int) -> Dialogue:
    return replace(dialogue, tries={**dialogue.tries, str(key): spent})


def _check_number(
    dialogue: Dialogue, job: CallJob, heard: Heard, resized: bool, news: Collection[Topic]
) -> tuple[Dialogue, str]:
    topic, waiting = dialogue.question, dict(dialogue.unchecked)
    before = waiting.pop(topic)
    checked = replace(dialogue, unchecked=waiting)
    if resized if topic is Topic.M2 else topic in news:
        return checked, ""
    if heard.yes is False and news:
        return dialogue, ""  # The no may be to something else, so the figure is read back again.
    if heard.yes is False or heard.declines:
        if topic is Topic.M2:
            checked = _changed(checked, job, resizing(dict.fromkeys(before)))
        else:
            checked = replace(checked, slots=checked.slots | {topic.value: None})
        # The customer does have a number to give, so the question is put again however often it has been.
        return _with_tries(checked, topic, PATIENCE if heard.declines else PATIENCE - 1), replies.APOLOGY
    if heard.yes or heard.slots or heard.changes or heard.describes:
        return checked, ""
    return dialogue, replies.NOT_UNDERSTOOD


def _confirm(dialogue: Dialogue, job: CallJob, heard: Heard, has_news: bool) -> tuple[Dialogue, str]:
    """A job that changes as it is read back is read back again."""
    topic, is_first = dialogue.question, dialogue.question is Topic.CONFIRMATION
    if has_news and not is_first:
        return _with_tries(dialogue, topic, 0), ""
    if heard.yes is False and not has_news:
        return _with_tries(_tried(dialogue, settled=is_first), _WHAT_IS_WRONG[topic], 0), replies.APOLOGY
    if heard.yes and is_first and job.prefs.assumed:
        dialogue = _changed(replace(dialogue, slots=dialogue.slots | {"extension": job.prefs.extension.value}), job, [])
    if heard.yes or (is_first and (has_news or heard.changes or heard.describes or heard.declines or heard.restates)):
        return _tried(dialogue, settled=True), ""
    return _tried(dialogue), replies.NOT_UNDERSTOOD


def _amend(dialogue: Dialogue, job: CallJob, answer: Utterance, heard: Heard, has_news: bool) -> tuple[Dialogue, str]:
    """To name the same room again, or "los metros", leaves only its size to be wrong."""
    settled = _tried(dialogue, settled=True)
    if has_news:
        return settled, ""
    if Hint.SIZE in answer.hints or (heard.restates and dialogue.question is Topic.AMENDMENT):
        return _with_tries(_changed(settled, job, resizing(dict.fromkeys(job.sites))), Topic.M2, 0), ""
    if heard.yes or heard.declines or heard.describes or Cue.OTHER not in answer.cues:
        return settled, ""
    return _tried(dialogue), replies.NOT_UNDERSTOOD


def _spend_patience(dialogue: Dialogue, heard: Heard, has_news: bool, resized: bool) -> tuple[Dialogue, str]:
    topic = dialogue.question
    if (topic in OPEN and heard.describes) or (topic in (Topic.QUANTITY, Topic.BATHROOMS) and heard.gives_figure):
        return _tried(dialogue, settled=True), ""
    if topic in heard.slots or (topic is Topic.M2 and resized):
        return _tried(dialogue), ""
    may_refuse = topic in OPEN or topic is Topic.TARGET
    if heard.declines or (may_refuse and heard.yes is False and not has_news):
        return _tried(dialogue, settled=True), replies.NEVER_MIND
    if has_news:
        return dialogue, ""
    if heard.describes:
        return _tried(dialogue), ""
    return _tried(dialogue), replies.GO_ON if may_refuse and heard.yes else replies.NOT_UNDERSTOOD
