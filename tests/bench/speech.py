"""Our recogniser against stock faster-whisper, and whole spoken calls."""

import io
import os
import random
import re
import statistics
import time
from dataclasses import replace
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from interpretation.text.quantities import read_quantities
from interpretation.text.tokens import MARK, tokenize
from plano.budget.vocabulary import TipoReforma
from tests.call.conftest import start_speech_process
from tests.call.spoken import ANSWERS, HELD_OUT, VOICES, clip
from tests.script.talk import NOW, agent_for
from voice.call import hotwords
from voice.call.speech import client
from voice.preferences.shapes import RawCallData
from voice.script.blocks import OPEN, Topic
from voice.script.state import Estado

CALLS, RESAMPLES = 48, 2000
LISTENING = (Path(hotwords.__file__).parent / "static/call/listening.js").read_text("utf-8")
PAUSE_SECONDS, END_SECONDS = (
    int(ms) / 1000 for ms in re.search(r"SHORT_ANSWER = { pauseMs: (\d+), endMs: (\d+)", LISTENING).groups()
)
SLOTS = ("m2Suelo", "calidad", "estructural", "urgencia", "presupuestoTarget")
AGENT = agent_for(RawCallData(TipoReforma.COCINA))


def words(text):
    """Folded, with no punctuation, and "doce" the same as "12"."""
    tokens = tokenize(text)
    parts = [None if token.kind == MARK else token.text for token in tokens]
    for quantity in read_quantities(text, tokens, "es-ES"):
        blanks = [None] * (quantity.stop - quantity.first - 1)
        parts[quantity.first : quantity.stop] = [f"{quantity.value.normalize():f}", *blanks]
    return [part for part in parts if part]


def hotwords_for(question):
    return hotwords.for_turn(replace(AGENT.start(NOW), question=Topic(question)), AGENT.lexicon)


def noisy_recordings():
    from faster_whisper import decode_audio

    from tests.call.spoken.containers import encode
    from tests.call.spoken.room import in_a_room

    television = decode_audio(io.BytesIO(clip(max(ANSWERS["tasteText"], key=len))))
    voices = (decode_audio(io.BytesIO(clip(text, voice))) for _, text, voice in HELD_OUT)
    return [encode(in_a_room(voice, television, seed), "wav") for seed, voice in enumerate(voices)]


def interval(gaps, lengths):
    """Of the difference between two error rates, at 95%, by resampling the answers."""
    rng, answers = random.Random(1), list(zip(gaps, lengths, strict=True))
    samples = (rng.choices(answers, k=len(answers)) for _ in range(RESAMPLES))
    cuts = statistics.quantiles([sum(gap for gap, _ in each) / sum(n for _, n in each) for each in samples], n=40)
    return f"{100 * cuts[0]:+.1f} to {100 * cuts[-1]:+.1f} points"


def compare_with_stock():
    from faster_whisper import WhisperModel

    from voice.call.speech.recogniser import Recogniser

    stock = WhisperModel(str(client.model_folder()), compute_type="int8", cpu_threads=1)
    readers = {
        "stock": lambda file, _: "".join(part.text for part in stock.transcribe(io.BytesIO(file), "es")[0]),
        "ours": Recogniser(client.model_folder(), threads=1).transcribe,
    }
    times, errors = {name: [] for name in readers}, {name: [] for name in readers}
    for (question, text, _), recording in zip(HELD_OUT, noisy_recordings(), strict=True):
        for name, read in readers.items():
            start = time.process_time()
            heard = read(recording, hotwords_for(question))
            times[name].append(time.process_time() - start)
            errors[name].append(Levenshtein.distance(words(text), words(heard)))
    lengths = [len(words(text)) for _, text, _ in HELD_OUT]
    print(f"{len(HELD_OUT)} held-out answers of {sum(lengths)} words in a noisy room; one thread, the same int8 model")
    for name in readers:
        ratio, rate = sum(times[name]) / sum(times["ours"]), sum(errors[name]) / sum(lengths)
        print(
            f"  {name:6} {statistics.mean(times[name]):.2f} CPU s an answer ({ratio:.1f}x ours)  word errors {rate:.1%}"
        )
    gaps = [ours - theirs for ours, theirs in zip(errors["ours"], errors["stock"], strict=True)]
    print(f"  ours less stock's, at 95%: {interval(gaps, lengths)}")


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@cache
def transcribed(text, voice, expected, pid):
    """With the speech process's processor time, which on an idle core is the wait."""
    start = cpu_seconds(pid)
    return client.transcribe(clip(text, voice), expected), cpu_seconds(pid) - start


def reply_to(dialogue, truth, rng):
    """A customer who says again, in other words where there are any, what the agent did not get."""
    topic = dialogue.question
    if dialogue.reading_back:
        topic, meaning = Topic.CONFIRMATION, dialogue.answers().get(topic) == on_the_wire(topic, truth[topic])
    elif topic is Topic.SUMMARY:
        topic, meaning = Topic.CONFIRMATION, True
    elif topic in (Topic.MATERIALS, Topic.STAR, Topic.QUANTITY, Topic.CORRECTION, Topic.AMENDMENT):
        topic, meaning = "nada", False
    else:
        meaning = truth.get(topic, True)
    choices = [text for text, means in ANSWERS.get(topic, {}).items() if means == meaning]
    return rng.choice(choices or ["Pues no lo he pensado."])


def on_the_wire(slot, value):
    return value * 100 if slot == "presupuestoTarget" else value


def spoken_call(rng, voice, waits, pid):
    truth = {topic: rng.choice(list(ANSWERS[topic].values())) for topic in (*SLOTS, "tasteText")}
    dialogue = AGENT.start(NOW)
    while dialogue.estado is Estado.ACTIVE:
        is_closed = dialogue.question not in OPEN
        expected = hotwords.for_turn(dialogue, AGENT.lexicon)
        heard, seconds = transcribed(reply_to(dialogue, truth, rng), voice, expected, pid)
        start = time.process_time()
        dialogue = AGENT.answer(dialogue, heard, NOW)
        waits += [max(END_SECONDS, PAUSE_SECONDS + seconds) + time.process_time() - start] if is_closed else []
    return truth, dialogue


def spoken_calls(pid):
    rng, waits = random.Random(1), []
    calls = [spoken_call(rng, VOICES[at % len(VOICES)], waits, pid) for at in range(CALLS)]
    right = sum(call.answers().get(slot) == on_the_wire(slot, truth[slot]) for truth, call in calls for slot in SLOTS)
    found = asked = 0
    for truth, call in calls:
        prefs = AGENT.job(call).prefs
        read = {job.key for job in prefs.actuaciones} | {*prefs.estilo_render}
        read |= {choice.codigo.split(".")[1] for choice in prefs.materials}
        found, asked = found + len(read.intersection(truth["tasteText"])), asked + len(truth["tasteText"])
    turns = statistics.mean(call.turn for _, call in calls)
    print(f"{CALLS} calls in {len(VOICES)} synthetic voices, {turns:.1f} turns each")
    print(f"  slots right after read-back: {right} of {CALLS * len(SLOTS)}; wishes found: {found} of {asked}")
    print(f"  last word to reply, closed questions, without HTTP: median {statistics.median(waits):.2f} s")

    for meant in (True, False):
        texts = [text for text, is_yes in ANSWERS["consentimiento"].items() if is_yes is meant]
        heard = [transcribed(text, voice, "", pid)[0] for text in texts for voice in VOICES]
        taken = [text for text in heard if AGENT.answer(AGENT.start(NOW), text, NOW).consented]
        print(
            f"  {'yeses' if meant else 'other answers'} taken as consent: {len(taken)} of {len(heard)}",
            *([] if meant else taken),
        )


def main():
    if not (find_spec("faster_whisper") and Path("/proc/self/stat").exists()):
        print("Skipped: it needs Linux, and `make voice`.")
        return
    client.PATIENCE_SECONDS = 3600  # Only processor time counts, however busy the machine is.
    with start_speech_process() as process:
        try:
            spoken_calls(process.pid)
            peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]
            print(f"  peak memory of the speech process: {int(peak) // 1024} MB")
        finally:
            process.terminate()
    compare_with_stock()
