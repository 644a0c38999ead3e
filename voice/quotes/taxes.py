"""A stored quote's tax over time: when its rate flips, and when the rule that it keeps is no longer today's."""

from dataclasses import dataclass, replace
from decimal import Decimal

from plano.budget.money import from_json_number, json_number
from plano.budget.result import BudgetResult
from plano.budget.tax import Impuesto, TaxRule, rate_change, territory_of
from plano.budget.wire import Json
from plano.catalog.book import price_book
from voice.quotes.budgets import budget_of
from voice.quotes.models import Quote, QuoteEvent


def applied_rate(quote: Quote) -> Json | None:
    """The quote's tax rate so far; None while there is nothing to tax, since a first rate is no change."""
    if not quote.total:
        return None
    return quote.tax_applied or _stored(budget_of(quote).impuesto)


def note_rate(quote: Quote, before: Json | None, now: Impuesto, event: QuoteEvent) -> None:
    """Records the tax rate after an edit. A flip is told in the history and on the quote's page."""
    quote.tax_applied = _stored(now)
    if not (before and quote.total):
        return
    if change := rate_change(replace(now, nombre=before["nombre"], tipo=from_json_number(before["tipo"])), now):
        quote.tax_notice = f"{change} Causa: {event.action[:1].lower()}{event.action[1:].rstrip('.')}."
        event.action = f"{event.action}. {change}"


def acknowledge_rate(quote: Quote) -> str:
    """Gives the notice that it takes off. One that a later edit has left stays."""
    Quote.objects.filter(pk=quote.pk, tax_notice=quote.tax_notice).update(tax_notice="")
    return quote.tax_notice


def _stored(impuesto: Impuesto) -> Json:
    return {"nombre": impuesto.nombre, "tipo": json_number(impuesto.tipo)}


def own_tax(nombre: str, rate: Decimal | None, reason: str) -> Json | None:
    return None if rate is None else {"nombre": nombre, "tipo": json_number(rate), "motivo": reason}


def todays_rule(quote: Quote) -> TaxRule:
    return price_book(quote.firm).taxes[territory_of(quote.raw.provincia)]


@dataclass(frozen=True, slots=True)
class NewerRule:
    differences: list[str]
    budget: BudgetResult
    """Under it. New conditions count as confirmed, since they can only be confirmed once it is applied."""
    asks_to_confirm: bool


def newer_rule(quote: Quote, budget: BudgetResult) -> NewerRule | None:
    """Today's tax rule, if it asks for other conditions or could give this quote another rate."""
    kept, today = budget.tax_rule, todays_rule(quote)
    if not quote.tax_rule or kept.reason or kept == today or not budget.charged:
        return None
    as_kept, as_today = (
        replace(budget, tax_rule=rule, tax_conditions=frozenset(rule.conditions)) for rule in (kept, today)
    )
    has_other_rates = replace(kept, conditions=(), margin=None) != replace(today, conditions=(), margin=None)
    flips = not has_other_rates and as_kept.impuesto.tipo != as_today.impuesto.tipo
    differences = {
        "sus tipos o su tope son otros": has_other_rates,
        "las condiciones del tipo reducido son otras": kept.conditions != today.conditions,
        "ahora cuenta lo que te cuestan los materiales, y no su precio de venta": flips and kept.margin is None,
        "el coste de los materiales se estima con otro margen": flips and kept.margin is not None,
    }
    found = [text for text, holds in differences.items() if holds]
    return NewerRule(found, as_today, not budget.tax_conditions.issuperset(today.conditions)) if found else None
