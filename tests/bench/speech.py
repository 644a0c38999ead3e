"""Our recogniser against stock faster-whisper, and whole spoken calls."""

import io
import random
import statistics
import time
from dataclasses import replace
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from rapidfuzz.distance import Levenshtein
from voice.preferences.reading import read_wishes
from voice.preferences.wishes import Stance

from interpretation.text.quantities import read_quantities
from interpretation.text.tokens import MARK, tokenize
from plano.budget.vocabulary import TipoReforma
from tests.call.conftest import start_speech_process
from tests.call.spoken import ANSWERS, VOICES, clip
from tests.script.talk import NOW, agent_for
from voice.call import hotwords
from voice.call.speech import client
from voice.preferences.shapes import RawCallData
from voice.script.blocks import Topic
from voice.script.hearing import OPEN
from voice.script.state import Estado

CALLS, COMPARED = 48, 24
PAUSE_SECONDS, END_SECONDS = 0.2, 0.8  # SHORT_ANSWER in listening.js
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


def error_rate(pairs):
    return sum(Levenshtein.distance(words(said), words(heard)) for said, heard in pairs) / sum(
        len(words(said)) for said, _ in pairs
    )


def hotwords_for(text):
    topic = next(topic for topic, texts in ANSWERS.items() if text in texts)
    question = Topic.STAR if topic == "nada" else Topic(topic)
    return hotwords.for_turn(replace(AGENT.start(NOW), question=question), AGENT.lexicon)


def compare_with_stock():
    from faster_whisper import WhisperModel

    from voice.call.speech.recogniser import Recogniser

    ours = Recogniser(client.model_folder(), threads=1)
    stock = WhisperModel(str(client.model_folder()), compute_type="int8", cpu_threads=1)

    def stock_reader(**options):
        return lambda file, _: "".join(part.text for part in stock.transcribe(io.BytesIO(file), "es", **options)[0])

    readers = {
        "stock": stock_reader(),
        "stock, greedy": stock_reader(beam_size=1),
        "ours": lambda file, _: ours.transcribe(file),
        "ours, hotwords": ours.transcribe,
    }
    short = [text for topic in ANSWERS if topic != "tasteText" for text in ANSWERS[topic]]
    sample = [(text, VOICES[at % len(VOICES)]) for at, text in enumerate(random.Random(1).sample(short, COMPARED))]
    times, pairs = {name: [] for name in readers}, {name: [] for name in readers}
    for text, voice in sample:
        for name, read in readers.items():
            start = time.process_time()
            pairs[name].append((text, read(clip(text, voice), hotwords_for(text))))
            times[name].append(time.process_time() - start)
    print(f"{COMPARED} short synthetic answers, one thread, the same int8 model; a call uses the last row")
    for name in readers:
        median = statistics.median(times[name])
        ratio = median / statistics.median(times["ours"])
        print(f"  {name:14} {median:.2f} CPU s ({ratio:.1f}x ours)  word error rate {error_rate(pairs[name]):.1%}")


@cache
def transcribed(text, voice, expected):
    start = time.perf_counter()
    return client.transcribe(clip(text, voice), expected), time.perf_counter() - start


def reply_to(dialogue, truth, rng):
    """A customer who says again, in other words where there are any, what the agent did not get."""
    topic = dialogue.question
    if dialogue.reading_back:
        topic, meaning = Topic.CONFIRMATION, dialogue.answers()[topic] == on_the_wire(topic, truth[topic])
    elif topic in (Topic.MATERIALS, Topic.STAR):
        topic, meaning = "nada", False
    else:
        meaning = truth.get(topic, True)
    choices = [text for text, means in ANSWERS.get(topic, {}).items() if means == meaning]
    return rng.choice(choices or ["Pues no lo he pensado."])


def on_the_wire(slot, value):
    return value * 100 if slot == "presupuestoTarget" else value


def spoken_call(rng, voice, waits):
    truth = {topic: rng.choice(list(ANSWERS[topic].values())) for topic in (*SLOTS, "tasteText")}
    dialogue = AGENT.start(NOW)
    while dialogue.estado is Estado.ACTIVE:
        is_closed = dialogue.question not in OPEN
        heard, seconds = transcribed(reply_to(dialogue, truth, rng), voice, hotwords.for_turn(dialogue, AGENT.lexicon))
        start = time.perf_counter()
        dialogue = AGENT.answer(dialogue, heard, NOW)
        waits += [max(END_SECONDS, PAUSE_SECONDS + seconds) + time.perf_counter() - start] if is_closed else []
    return truth, dialogue


def spoken_calls():
    rng, waits = random.Random(1), []
    calls = [spoken_call(rng, VOICES[at % len(VOICES)], waits) for at in range(CALLS)]
    right = sum(call.answers().get(slot) == on_the_wire(slot, truth[slot]) for truth, call in calls for slot in SLOTS)
    found = asked = 0
    for truth, call in calls:
        wishes = read_wishes(call.raw(AGENT.form).taste_text, TipoReforma.COCINA, AGENT.lexicon)
        read = {
            wish.value for wish in wishes.elements + wishes.materials + wishes.styles if wish.stance is Stance.WANTED
        }
        found, asked = found + len(read.intersection(truth["tasteText"])), asked + len(truth["tasteText"])
    turns = statistics.mean(call.turn for _, call in calls)
    print(f"{CALLS} calls in {len(VOICES)} synthetic voices, {turns:.1f} turns each")
    print(f"  slots right after read-back: {right} of {CALLS * len(SLOTS)}; wishes found: {found} of {asked}")
    print(f"  last word to reply, closed questions, without HTTP: median {statistics.median(waits):.2f} s")

    for meant in (True, False):
        texts = [text for text, is_yes in ANSWERS["consentimiento"].items() if is_yes is meant]
        heard = [transcribed(text, voice, "")[0] for text in texts for voice in VOICES]
        taken = [text for text in heard if AGENT.answer(AGENT.start(NOW), text, NOW).consented]
        print(
            f"  {'yeses' if meant else 'other answers'} taken as consent: {len(taken)} of {len(heard)}",
            *([] if meant else taken),
        )


def main():
    if not find_spec("faster_whisper"):
        print("Skipped: run `make voice` first.")
        return
    with start_speech_process() as process:
        try:
            spoken_calls()
            status = Path(f"/proc/{process.pid}/status")
            peak = [line for line in status.read_text().splitlines() if "VmHWM" in line] if status.exists() else []
            print(
                "  peak memory of the speech process:", f"{int(peak[0].split()[1]) // 1024} MB" if peak else "unknown"
            )
        finally:
            process.terminate()
    compare_with_stock()
