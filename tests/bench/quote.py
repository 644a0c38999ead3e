"""Extract, compute and apply against the first release, and what many recipes or a large catalog add to a quote."""

import json
import time
from dataclasses import replace
from pathlib import Path

from django.core.management import call_command
from django_scopes import scope

from interpretation.lexicon.entries import Entry, Lexicon
from interpretation.lexicon.store import load_starter_entries
from plano.budget.vocabulary import CATEGORY_UNITS, Extension
from plano.catalog.book import prices_changed
from plano.catalog.models import CatalogItem
from plano.firms.models import Firm
from tests.bench._released import released_quoting
from tests.bench._timing import best_times
from voice.preferences.apply import budget_for
from voice.preferences.extractor import DeterministicExtractor
from voice.preferences.merge import Terms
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


def quoting(raws, lexicon, book):
    extractor = DeterministicExtractor(lexicon)
    return lambda: [budget_for(extractor.extract(raw, book), Terms(), lexicon, book).total for raw in raws]


def against_the_release(raws, lexicon, book):
    whole = [replace(raw, extension=Extension.COMPLETA) for raw in raws]
    with released_quoting(CORPUS) as released:
        before, now, as_whole = best_times(released, quoting(raws, lexicon, book), quoting(whole, lexicon, book))
    print(f"extract, compute and apply, {len(raws)} texts: {now / len(raws) * 1e3:.2f} ms each")
    print(f"  {now / before:.2f} times the released commit's time (target at most 1)")
    print(f"  {as_whole / before:.2f} times with each priced as a whole renovation, as the release priced them")


def as_the_recipes_grow(raws, lexicon, book):
    """Each added recipe has a phrase, which begins as a starter one does."""
    starter = [recipe for recipe in book.recipes.values() if not recipe.whole]
    added = [replace(starter[n % len(starter)], key=f"propio_{n}") for n in range(9 * len(book.recipes))]
    phrases = (Entry("elemento", recipe.key, f"{recipe.label.split()[0]} serie {recipe.key}") for recipe in added)
    large = replace(book, recipes={**book.recipes, **{recipe.key: recipe for recipe in added}})
    usual, grown = best_times(
        quoting(raws, lexicon, book), quoting(raws, Lexicon.of([*lexicon.entries, *phrases]), large)
    )
    print(f"ten times the recipes ({len(large.recipes):,}): {grown / usual:.2f} times (target at most 1.3)")


def main():
    call_command("migrate", verbosity=0)
    load_starter_entries()
    small, large = (Firm.objects.create(name=slug, slug=slug) for slug in ("small", "large"))
    grow_catalog(large)
    raws = [RawCallData.from_wire(json.loads(line)["raw"]) for line in CORPUS.read_text("utf-8").splitlines()]
    toolkit = Toolkit.of(small)

    against_the_release(raws, toolkit.lexicon, toolkit.book)
    as_the_recipes_grow(raws, toolkit.lexicon, toolkit.book)

    def quotes(firm):
        """As a request makes one: the caches are checked against the database, and the guard runs."""
        return lambda: [Toolkit.of(firm).quote(raw)[1].total for raw in raws]

    start = time.perf_counter()
    quotes(large)()
    first = time.perf_counter() - start
    starter, grown = best_times(quotes(small), quotes(large), rounds=5)
    print(f"a whole quote with the starter catalog: {starter / len(raws) * 1e3:.2f} ms")
    print(f"with {LARGE:,} items: {grown / starter:.2f} times that, after {first - grown:.1f} s to index them once")
