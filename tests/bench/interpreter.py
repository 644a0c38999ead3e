"""The interpreter beside the peer, and how its cost grows with the text and with the lexicon."""

import json
from itertools import product
from pathlib import Path

from interpretation.contract import MAX_TEXT_LENGTH, validate_runtime_interpretation
from interpretation.lexicon.entries import Domain, Entry, Lexicon
from interpretation.lexicon.starter import starter_lexicon
from interpretation.realestate.interpreter import DeterministicInterpreter
from tests.bench import _peer
from tests.bench._timing import best_times
from tests.corpus.score import load

CORPUS = Path(__file__).parents[1] / "corpus" / "inmuebles" / "base.jsonl"
REPEATED = {
    "a search": "depa en renta en la Narvarte, 2 recs, máx 18 mil, sin alberca. ",
    "figures": "1 2 3 ",
    "number words": "dos mil y ",
    "ranges": "2 o ",
    "labels": "recámaras 3 baños 2 ",
    "negations": "no sin ni ",
    "alternatives": "casa o depa o ",
    "names": "en San Xul de ",
    "unknown words": "qwrtzx plmkjh ",
    "requests": "guarda la búsqueda y ",
    "floors": "planta alta: recámara con baño, ",
    "one word": "a",
    "marks": "¿(",
}
interpret = DeterministicInterpreter().interpret


def reading(inputs, lexicon):
    def job():
        for given in inputs:
            interpret(given, lexicon)

    job()
    return job


def against_the_peer(inputs, lexicon):
    def answering():
        for given in inputs:
            result = interpret(given, lexicon)
            validate_runtime_interpretation(result, given, lexicon_version=lexicon.version)
            json.dumps(result)

    with _peer.peer_reading([given["text"] for given in inputs]) as peer_job:
        peer, alone, whole = best_times(peer_job, reading(inputs, lexicon), answering, rounds=15)
    for name, seconds in ((_peer.NAME, peer), ("interpreting", alone), ("with validation and JSON", whole)):
        print(f"{name:28}{seconds / len(inputs) * 1e6:6.0f} µs a text {peer / seconds:5.2f} times the peer's speed")


def with_ten_times_the_text(lexicon):
    for name, piece in REPEATED.items():
        short = piece * (MAX_TEXT_LENGTH // 10 // len(piece))
        short_input, long_input = (
            {"text": text, "locale": "es-MX", "context": {"surface": "wall"}} for text in (short, short * 10)
        )
        ten_short, one_long = best_times(
            reading([short_input] * 10, lexicon), reading([long_input], lexicon), rounds=25
        )
        print(f"ten times the text, {name:16}{10 * one_long / ten_short:5.1f} times the cost")


def with_ten_times_the_lexicon(inputs, lexicon):
    """The added entries start with the words of the real ones, so that they crowd the same index."""
    endings = ["".join(letters) for letters in product("bdg", "aeu")]
    added = [Entry(entry.kind, entry.value, entry.phrase + "r" + end) for entry in lexicon.entries for end in endings]
    larger = Lexicon.of([*lexicon.entries, *added])
    usual, enlarged = best_times(reading(inputs, lexicon), reading(inputs, larger), rounds=15)
    print(f"{len(larger.entries)} entries against {len(lexicon.entries)}: {enlarged / usual:.2f} times the cost")


def main():
    lexicon = starter_lexicon(Domain.INMUEBLE)
    inputs = [case["input"] for case in load(CORPUS)]
    against_the_peer(inputs, lexicon)
    with_ten_times_the_text(lexicon)
    with_ten_times_the_lexicon(inputs, lexicon)
