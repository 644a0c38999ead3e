"""Extracting preferences: against the peer, as the text grows, and as the lexicon grows."""

import json
import random
from pathlib import Path

from interpretation.lexicon.entries import Domain, Entry, Lexicon
from interpretation.lexicon.starter import starter_lexicon
from interpretation.renovation import read_brief
from plano.budget.vocabulary import TipoReforma
from plano.catalog.starter_book import starter_book
from tests.bench import _peer
from tests.bench._timing import best_times
from voice.preferences.extractor import DeterministicExtractor
from voice.preferences.shapes import RawCallData
from voice.quotes.pricing import Toolkit

CORPUS = Path(__file__).parents[1] / "corpus" / "reformas" / "base.jsonl"
LEXICON = starter_lexicon(Domain.REFORMA)
REPEATED = [
    "isla ",
    "no ",
    "suelo de madera y ",
    "de mármol ",
    "quiero poner ",
    "no sé si una isla o ",
    "solo pintar y nada más, ",
    "en el salón dos ventanas, no, tres ",
    "la pared la queremos tirar pero ",
    "tengo 6000 euros y 12 m2 en 3 semanas ",
    "un toldo, ",
    "manpara porselanico xqzzy ",
    "a",
    "1",
    "*-.",
]


def against_the_peer(raws):
    book = starter_book()
    extractor, toolkit = DeterministicExtractor(LEXICON), Toolkit(LEXICON, book)

    def extract():
        return [extractor.extract(raw, book) for raw in raws]

    def quote():
        return [toolkit.quote(raw) for raw in raws]

    with _peer.peer_reading([raw.taste_text for raw in raws]) as peer_job:
        peer, extracting, quoting = (time * 1e6 / len(raws) for time in best_times(peer_job, extract, quote, rounds=15))
    print(f"Extracting a corpus text: {extracting:.0f} µs")
    print(f"  {_peer.NAME}: {peer:.0f} µs, {peer / extracting:.1f} times as long (target 2)")
    print(f"  extract, check, compute and apply: {quoting:.0f} µs")


def quoting(texts):
    toolkit = Toolkit(LEXICON, starter_book())
    return lambda: [toolkit.quote(RawCallData(TipoReforma.INTEGRAL, taste_text=text))[1].total for text in texts]


def reading(texts, lexicon=LEXICON):
    return lambda: [read_brief(text, TipoReforma.INTEGRAL, lexicon) for text in texts]


def as_the_text_grows(texts):
    samples = {"corpus prose": " ".join(texts)[:500]} | {repr(piece): (piece * 1000)[:500] for piece in REPEATED}
    ratios = {}
    for name, text in samples.items():
        short, long = best_times(quoting([text] * 10), quoting([text * 10]))
        ratios[name] = 10 * long / short
    worst = max(ratios, key=ratios.get)
    print(f"Ten times the text: {ratios['corpus prose']:.1f} times the cost for prose (target at most 12)")
    print(f"  worst of {len(ratios)} kinds of text: {ratios[worst]:.1f}, for {worst}")


def as_the_lexicon_grows(texts):
    """The added phrases begin with words that the texts use, so that look-ups really enter them."""
    chance = random.Random(1)
    words = sorted({word for text in texts for word in text.lower().split() if word.isalpha()})
    added = (
        Entry("elemento", f"extra_{n}", f"{chance.choice(words)} {''.join(chance.choices('aeioubcdlmnprst', k=8))}")
        for n in range(9 * len(LEXICON.entries))
    )
    large = Lexicon.of([*LEXICON.entries, *added])
    usual, grown = best_times(reading(texts), reading(texts, large), rounds=15)
    print(f"Ten times the lexicon ({len(large.entries):,} entries): {grown / usual:.2f} times (target at most 1.3)")


def main():
    raws = [RawCallData.from_wire(json.loads(line)["raw"]) for line in CORPUS.read_text("utf-8").splitlines()]
    texts = [raw.taste_text for raw in raws]
    against_the_peer(raws)
    as_the_text_grows(texts)
    as_the_lexicon_grows(texts)
