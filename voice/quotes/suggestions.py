"""What a few typed words may mean for a new line: one typed before, a job, a work or an item."""

from dataclasses import dataclass, replace
from decimal import Decimal

from django.db.models import QuerySet

from plano.budget.money import cents
from plano.budget.prices import PriceBook, Rate, Recipe, Work
from plano.budget.result import BLANK, Partida
from plano.budget.vocabulary import Capitulo, Categoria, Origen, Unidad
from plano.catalog.models import CatalogItem
from plano.lib.search import matching, search_text, text_matcher
from voice.preferences.materials import stems
from voice.quotes.models import Concepto, Quote
from voice.quotes.pricing import Toolkit
from voice.quotes.recipe_search import SMALL_WORDS, find_recipes

OF_EACH_KIND = 5
_REPEATS = 40
"""How many typed lines are read to find a few that differ."""


@dataclass(frozen=True)
class Suggestions:
    typed: list[Concepto]
    jobs: list[Recipe]
    works: list[Partida]
    items: list[tuple[CatalogItem, Partida]]

    def __bool__(self) -> bool:
        return bool(self.typed or self.jobs or self.works or self.items)


class Sources:
    """A firm's prices as one quote would have them: in its quality and zone, and as it has kept them."""

    def __init__(self, quote: Quote) -> None:
        self.quote, self.toolkit = quote, Toolkit.for_quote(quote)
        self.book: PriceBook = self.toolkit.book
        self.calidad = quote.preferences.calidad_global
        self.zone_factor = self.book.zone_factors.get(quote.raw.provincia or "", Decimal(1))

    def suggest(self, query: str) -> Suggestions:
        words = " ".join(stems(word for word in search_text(query[:200]).split() if word not in SMALL_WORDS))
        if not words:
            return Suggestions([], [], [], [])
        matches = text_matcher(words)
        works = [w for (_, calidad), w in self.book.works.items() if calidad is self.calidad and matches(w.label)]
        items = matching(CatalogItem.objects.filter(active=True), words)[:OF_EACH_KIND]
        return Suggestions(
            typed=_distinct(matching(typed_lines(), words)),
            jobs=[job for job in find_recipes(query, self.toolkit.lexicon, self.book) if not job.whole][:OF_EACH_KIND],
            works=[self.of_work(work) for work in sorted(works, key=lambda work: len(work.label))[:OF_EACH_KIND]],
            items=[(item, self.of_item(item)) for item in items],
        )

    def of_work(self, work: Work) -> Partida:
        rate = work.item.rate if work.item and work.item.fitted else work.rate
        return self._priced(
            replace(BLANK, key=work.key, label=work.label, capitulo=work.capitulo, unidad=work.unidad), rate
        )

    def of_item(self, item: CatalogItem) -> Partida:
        is_surface = item.categoria in (Categoria.SUELO, Categoria.PARED)
        capitulo = Capitulo.REVESTIMIENTOS if is_surface else Capitulo.EQUIPAMIENTO
        line = replace(BLANK, label=item.nombre, capitulo=capitulo, unidad=Unidad(item.unidad))
        return self._priced(line, self.book.items.get(item.codigo, item).rate)

    def _priced(self, line: Partida, rate: Rate) -> Partida:
        price, share = cents(rate.precio * self.zone_factor), rate.material_share
        return replace(line, precio_unitario=price, material_share=share, rate=rate, zone_factor=self.zone_factor)


def typed_lines() -> QuerySet[Concepto]:
    """The newest first. They are read from their quotes, and so are forgotten when a client is erased."""
    return Concepto.objects.filter(typed_at__isnull=False, removed=False).order_by("-typed_at")


def as_new_line(typed: Concepto) -> Partida:
    """What it says and costs, without what belongs to its own site."""
    line = typed.partida
    apartado = line.apartado if line.apartado and not line.apartado.codigo else None
    names = "label", "capitulo", "unidad", "precio_unitario", "material_share", "texto", "allowance"
    return replace(BLANK, apartado=apartado, **{name: getattr(line, name) for name in names})


def earlier_prices(concepto: Concepto) -> list[Concepto]:
    """Other lines of the same words and unit, that someone priced otherwise."""
    line = concepto.partida
    alike = typed_lines().filter(search_text=search_text(line.label)).exclude(pk=concepto.pk)
    return [
        row
        for row in _distinct(alike)
        if row.partida.unidad == line.unidad and row.partida.precio_unitario != line.precio_unitario
    ]


def _distinct(rows: QuerySet[Concepto]) -> list[Concepto]:
    latest: dict[tuple[object, ...], Concepto] = {}
    for row in rows[:_REPEATS]:
        line = row.partida
        is_still_typed = line.origen is Origen.MANUAL or row.edits.keys() & {"label", "precioUnitario"}
        if is_still_typed and not line.por_valorar:
            latest.setdefault((line.label.lower(), line.unidad, line.precio_unitario), row)
    return list(latest.values())[:OF_EACH_KIND]
