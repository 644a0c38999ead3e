"""Reading a stored quote as a budget or as an offer."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

from django.utils import timezone

from plano.budget.result import BudgetResult
from plano.budget.tax import TaxRule
from plano.budget.wire import tax_rule_from_wire
from plano.firms.models import Firm
from plano.firms.schedule import parse_schedule
from plano.web.forms import readable_phone
from voice.quotes.models import Concepto, Quote
from voice.quotes.offer import Offer, Party


def budget_of(quote: Quote, conceptos: Iterable[Concepto] | None = None) -> BudgetResult:
    rows = quote.conceptos.all() if conceptos is None else conceptos
    return BudgetResult(
        lines=tuple(concepto.partida for concepto in rows if not concepto.removed),
        tax_rule=tax_rule_from_wire(quote.tax_rule) if quote.tax_rule else TaxRule("impuesto", None),
        tax_conditions=frozenset(quote.tax_conditions),
        discount_percent=Decimal(quote.discount_percent),
        rough=quote.rough,
        materiales_render=tuple(quote.materiales_render),
        avisos=tuple(quote.avisos),
    )


def blank_quote(firm: Firm, **fields: object) -> Quote:
    """Unsaved, with the firm's usual terms."""
    terms = {name: getattr(firm, name) for name in ("validity_days", "payment_schedule", "guarantee")}
    return Quote(firm=firm, **terms | fields)


def draft_offer(quote: Quote, budget: BudgetResult, client: Party, site: str = "") -> Offer:
    firm, today = quote.firm, timezone.localdate()
    lines = tuple(replace(line, words=()) for line in budget.lines)
    return Offer(
        firm=Party(firm.name, firm.nif, firm.address, readable_phone(firm.phone), firm.email),
        client=client,
        title=quote.heading,
        budget=replace(budget, lines=lines, avisos=()),
        issued_on=today,
        valid_until=today + timedelta(days=quote.validity_days),
        site=site,
        starts_on=quote.starts_on,
        ends_on=quote.ends_on,
        schedule=parse_schedule(quote.payment_schedule),
        guarantee=quote.guarantee,
        notes=quote.notes,
        off_premises=quote.off_premises,
        show_line_prices=quote.show_line_prices,
        color=firm.color,
        incomplete=quote.pricing == Quote.Pricing.INCOMPLETE,
    )


def logo_of(firm: Firm) -> bytes | None:
    if not firm.logo:
        return None
    with firm.logo.storage.open(str(firm.logo.name)) as logo:
        return logo.read()
