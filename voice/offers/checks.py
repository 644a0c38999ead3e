"""What stops an offer from being sent, and what its document would lack."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache

from plano.budget.result import BudgetResult
from plano.catalog.models import AjusteRule, CatalogItem, UnitPrice
from plano.catalog.starter_book import starter_book
from voice.quotes.models import Concepto
from voice.quotes.offer import Offer


def faults_of(offer: Offer) -> list[str]:
    budget = offer.budget
    if all(line.opcional for line in budget.lines):
        return ["El presupuesto no tiene ningún concepto que cobrar."]
    faults = []
    if budget.tax_rule.rate is None:
        faults.append(f"Falta el tipo de {budget.tax_rule.nombre}: ponlo en Precios, Ajustes e impuestos, y recalcula.")
    if budget.total <= 0:
        faults.append("El total tiene que ser mayor que cero.")
    return faults


def gaps_of(offer: Offer, site_address: str, unpriced: Sequence[str]) -> dict[str, list[str]]:
    """What an offer lacks, by where each is filled in: `firm`, `client`, `terms` or `budget`."""
    facts: dict[str, dict[str, object]] = {
        "firm": {"tu NIF": offer.firm.nif, "tu domicilio": offer.firm.address, "tu teléfono": offer.firm.phone},
        "client": {"el NIF del cliente": offer.client.nif, "la dirección de la obra": site_address},
        "terms": {"la fecha de inicio": offer.starts_on, "la fecha de fin": offer.ends_on},
    }
    gaps = {place: [name for name, value in known.items() if not value] for place, known in facts.items()}
    free = [line.label for line in offer.budget.partidas if not line.importe and not line.aporta_cliente]
    gaps["budget"] = [f"«{words}»" for words in (*unpriced, *free)]
    return {place: missing for place, missing in gaps.items() if missing}


def flagged_lines(conceptos: Iterable[Concepto]) -> list[Concepto]:
    return [row for row in conceptos if row.warning and not row.removed]


def at_starter_prices(budget: BudgetResult, conceptos: Iterable[Concepto]) -> list[str]:
    """The lines priced at what Plano ships, which nobody in the firm has made their own."""
    typed = {row.key for row in conceptos if "precioUnitario" in row.edits}
    # A blanket rise moves a starter price and leaves it one.
    raised = {
        row.ref
        for model in (CatalogItem, UnitPrice, AjusteRule)
        for row in model.objects.filter(orientativo=True, version__gt=1)
    }
    labels = (
        line.label
        for line in budget.partidas
        if (rate := line.rate)
        and line.key not in typed
        and (rate.ref in raised or (rate.version == 1 and _starter_prices().get(rate.ref) == rate.precio))
    )
    return list(dict.fromkeys(labels))


@cache
def _starter_prices() -> dict[str, int]:
    book = starter_book()
    rates = [item.rate for item in book.items.values()] + [work.rate for work in book.works.values()]
    rates += [ajuste.rate for ajuste in book.ajustes.values()]
    rates += [rate for recipe in book.recipes.values() for rate in recipe.rates.values()]
    return {rate.ref: rate.precio for rate in rates}


def unclaimed_tax_saving(budget: BudgetResult) -> int:
    """What the client would save if the firm confirmed the conditions of the reduced rate."""
    return budget.total - replace(budget, tax_conditions=frozenset(budget.tax_rule.conditions)).total
