"""Extract, compute and apply for a corpus text, and what a large catalog adds to a quote."""

import json
import statistics
import time
from pathlib import Path

from django.core.management import call_command
from django_scopes import scope

from interpretation.lexicon.store import load_starter_entries
from plano.budget.vocabulary import CATEGORY_UNITS
from plano.catalog.book import prices_changed
from plano.catalog.models import CatalogItem
from plano.firms.models import Firm
from tests.bench._timing import best_times
from voice.preferences.apply import budget_for
from voice.preferences.extractor import DeterministicExtractor
from voice.preferences.merge import Job
from voice.preferences.shapes import RawCallData
from voice.quotes.pricing import Toolkit

CORPUS = Path(__file__).parents[1] / "corpus" / "reformas" / "base.jsonl"
LARGE = 50_000


def grow_catalog(firm):
    """Variations on the starter items, so that every one is a candidate for some material."""
    with scope(firm=firm):
        starter = list(CatalogItem.objects.all())
        models = (starter[number % len(starter)] for number in range(LARGE - len(starter)))
        CatalogItem.objects.bulk_create(
            CatalogItem(
                firm=firm,
                codigo=f"P-{number}",
                nombre=f"{model.nombre}, serie {number}",
                categoria=model.categoria,
                calidad=model.calidad,
                unidad=CATEGORY_UNITS[model.categoria],
                precio=model.precio + number % 500,
                material_share=100,
            )
            for number, model in enumerate(models)
        )
    prices_changed(firm.pk)


def main():
    call_command("migrate", verbosity=0)
    load_starter_entries()
    small, large = (Firm.objects.create(name=slug, slug=slug) for slug in ("small", "large"))
    grow_catalog(large)
    raws = [RawCallData.from_wire(json.loads(line)["raw"]) for line in CORPUS.read_text("utf-8").splitlines()]
    toolkit = Toolkit.of(small)

    def pipeline(raw):
        prefs = DeterministicExtractor(toolkit.lexicon).extract(raw, toolkit.book)
        return budget_for(prefs, Job(prefs.estancias(raw)), toolkit.lexicon, toolkit.book).total

    times = sorted(best_times(*(lambda raw=raw: pipeline(raw) for raw in raws), rounds=5))
    print(
        f"extract, compute and apply, {len(raws)} texts: mean {statistics.mean(times) * 1e3:.2f} ms, "
        f"median {statistics.median(times) * 1e3:.2f} ms, slowest {times[-1] * 1e3:.2f} ms"
    )

    def quotes(firm):
        """As a request makes one: the caches are checked against the database, and the guard runs."""
        return lambda: [Toolkit.of(firm).quote(raw)[1].total for raw in raws]

    start = time.perf_counter()
    quotes(large)()
    first = time.perf_counter() - start
    starter, grown = best_times(quotes(small), quotes(large), rounds=5)
    print(f"a whole quote with the starter catalog: {starter / len(raws) * 1e3:.2f} ms")
    print(f"with {LARGE:,} items: {grown / starter:.2f} times that, after {first - grown:.1f} s to index them once")
