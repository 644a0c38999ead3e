"""What there is left to ask, in order, and in which words."""

from collections.abc import Iterator, Mapping

from plano.budget.prose import listed
from plano.budget.result import SITE, Partida
from plano.budget.rooms import OUTDOOR
from voice.preferences.extractor import is_a_stand_in
from voice.script import recital, replies, wording
from voice.script.blocks import IS_IT_RIGHT, Script, Topic, taste_question
from voice.script.job import HOME, CallJob
from voice.script.state import Dialogue, Question

PATIENCE = 3
"""How often a question is put before the call moves on. A required one is put once more at the close."""
MOST_SIZES = 3
LEAST_SHARE = 0.02
"""A job that is less of the budget than this is not worth a question."""
FOLLOW_UPS = (Topic.QUANTITY, Topic.BATHROOMS, Topic.MATERIALS, Topic.STAR)
LEAST_MATERIALS = 30
"""In percent. Where no line has this much of materials, as in a repair, there are no finishes to choose."""


def agenda(dialogue: Dialogue, job: CallJob, script: Script) -> Iterator[Question]:
    tries = dialogue.tries
    yield from (Question(Topic(topic)) for topic in dialogue.unchecked)
    # These are opened by a no, and not by the script.
    yield from (
        Question(topic) for topic in (Topic.AMENDMENT, Topic.CORRECTION) if tries.get(topic, PATIENCE) < PATIENCE
    )
    if not dialogue.hurried:
        yield from _questions(tries, job, script)
    if tries.get(Topic.SUMMARY, 0) < PATIENCE:
        yield Question(Topic.SUMMARY)


def _questions(tries: Mapping[str, int], job: CallJob, script: Script) -> Iterator[Question]:
    unknown = list(_unknown(job, script))
    scripted = [Question(Topic.CONFIRMATION), *unknown, Question(Topic.TASTE)]
    yield from (question for question in scripted if tries.get(question.key, 0) < PATIENCE)
    room = script.config.follow_ups - sum(key.partition(".")[0] in FOLLOW_UPS for key in tries)
    for question in _follow_ups(job, closing=Topic.SUMMARY in tries):
        if (question.key in tries or room > 0) and tries.get(question.key, 0) < PATIENCE:
            room -= question.key not in tries
            yield question
    # RF-C-15: one directed question for each required field that is still missing.
    yield from (each for each in unknown if each.topic in replies.DIRECTED and tries.get(each.key) == PATIENCE)


def _unknown(job: CallJob, script: Script) -> Iterator[Question]:
    prefs, missing = job.prefs, job.prefs.campos_faltantes
    if not prefs.actuaciones and all(is_a_stand_in(words, prefs) for words in prefs.por_valorar):
        yield Question(Topic.WORKS)
    if unsized := job.unsized():
        yield Question(Topic.M2, tuple(unsized[:MOST_SIZES]))
    matters = {
        Topic.CALIDAD: lambda: any(line.material_share >= LEAST_MATERIALS for line in _work_lines(job)),
        Topic.ESTRUCTURAL: lambda: _is_renovated_indoors(job),
        Topic.URGENCIA: lambda: True,
        Topic.TARGET: lambda: script.config.asks_target,
    }
    yield from (Question(topic) for topic, does in matters.items() if topic in missing and does())


def _work_lines(job: CallJob) -> list[Partida]:
    return [line for line in job.budget.lines if line.actuacion != SITE]


def _is_renovated_indoors(job: CallJob) -> bool:
    return any(room.id in job.prefs.whole_rooms and room.tipo not in OUTDOOR for room in job.prefs.rooms)


def _follow_ups(job: CallJob, *, closing: bool) -> Iterator[Question]:
    """The follow-ups, by how far each moves the price: the bathrooms, then the dearest guess, then the finishes."""
    prefs = job.prefs
    counted = any(proof.campo == "estancias.cuantas" for proof in prefs.evidencias)
    if HOME in job.places(prefs.whole_rooms) and not counted:
        yield Question(Topic.BATHROOMS)
    for each, cents in job.unmeasured():
        if cents >= LEAST_SHARE * job.budget.subtotal:
            yield Question(Topic.QUANTITY, (each.id,))
    if closing or not _is_renovated_indoors(job):
        return
    if not prefs.materials:
        yield Question(Topic.MATERIALS)
    if not any(each.importe for each in job.works):
        yield Question(Topic.STAR)


def line_for(dialogue: Dialogue, job: CallJob, script: Script) -> str:
    topic, about = dialogue.asked
    if dialogue.reading_back:
        return f"He entendido {_heard(dialogue, job)}. {IS_IT_RIGHT}"
    if topic in replies.DIRECTED and dialogue.tries.get(topic) == PATIENCE:
        return replies.DIRECTED[topic].format(_places(job, about))
    if topic is Topic.M2 and about:
        return f"¿Cuántos metros cuadrados {'tienen' if about[1:] else 'tiene'} {_places(job, about)}, más o menos?"
    if topic is Topic.QUANTITY and (each := job.prefs.job(about[0])):
        return job.setting.book.recipes[each.key].question
    if topic is Topic.TASTE:
        return taste_question(script.config, whole=bool(job.wholes))
    if topic in (Topic.CONFIRMATION, Topic.SUMMARY):
        return recital.confirmation(job) if topic is Topic.CONFIRMATION else recital.summary(job)
    return (script.lines | replies.QUESTIONS).get(topic, "")


def _places(job: CallJob, places: tuple[str, ...]) -> str:
    return listed([recital.say_place(job, place) for place in places])


def _heard(dialogue: Dialogue, job: CallJob) -> str:
    if dialogue.question is Topic.TARGET:
        return wording.say_money(job.prefs.presupuesto_target or 0)
    sizes = {place: m2 for place in dialogue.unchecked[Topic.M2] if (m2 := job.sizes.get(place))}
    if len(job.sites) == len(sizes) == 1:
        return wording.say_area(*sizes.values())
    return listed([f"{wording.say_area(m2)} en {recital.say_place(job, place)}" for place, m2 in sizes.items()])
