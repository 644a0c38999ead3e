"""Reading a stored quote as a budget or as an offer."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal
from operator import attrgetter

from django.utils import timezone
from stdnum import iban

from plano.budget.money import from_json_number
from plano.budget.result import BudgetResult, Partida
from plano.budget.tax import TaxRule
from plano.budget.vocabulary import Origen
from plano.budget.wire import tax_rule_from_wire
from plano.catalog.book import price_book
from plano.catalog.wording import WorkWording, wording_of
from plano.firms.models import Firm
from plano.firms.schedule import parse_schedule
from plano.web.forms import readable_phone
from voice.quotes.models import Quote
from voice.quotes.offer import Offer, Party
from voice.quotes.stored_line import StoredLine
from voice.quotes.summary import left_out, room_sizes, summary_of


def budget_of(quote: Quote, conceptos: Iterable[StoredLine] | None = None) -> BudgetResult:
    return budget_with(quote, quote.conceptos.all() if conceptos is None else conceptos, attrgetter("partida"))


def budget_with(
    quote: Quote, conceptos: Iterable[StoredLine], partida_of: Callable[[StoredLine], Partida]
) -> BudgetResult:
    """For a caller that has some of the lines' partidas at hand."""
    rows = [row for row in conceptos if not row.removed]
    return BudgetResult(
        lines=tuple(map(partida_of, rows)),
        tax_rule=tax_rule_of(quote),
        tax_conditions=frozenset(quote.tax_conditions),
        discount_percent=Decimal(quote.discount_percent),
        rough=quote.rough,
        materiales_render=tuple(quote.materiales_render),
        avisos=tuple(quote.avisos),
        unit_costs={
            row.key: cost for row in rows if (cost := row.edits.get("coste", row.computed["coste"])) is not None
        },
    )


def tax_rule_of(quote: Quote) -> TaxRule:
    """A rate that the firm set is for one tax: it lapses if the site moves to where another applies."""
    rule, own = tax_rule_from_wire(quote.tax_rule) if quote.tax_rule else TaxRule("impuesto", None), quote.own_tax
    if own and own["nombre"] == rule.nombre:
        return TaxRule(rule.nombre, from_json_number(own["tipo"]), reason=own["motivo"])
    return rule


def blank_quote(firm: Firm, **fields: object) -> Quote:
    """Unsaved, with the firm's usual terms."""
    terms = {name: getattr(firm, name) for name in ("validity_days", "payment_schedule", "guarantee", "excluded")}
    return Quote(firm=firm, **terms | fields)


def draft_offer(quote: Quote, budget: BudgetResult, client: Party, site: str = "") -> Offer:
    firm, today, prefs = quote.firm, timezone.localdate(), quote.preferences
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
        wording=_wording(quote, budget),
        summary=quote.summary or summary_of(prefs, budget),
        excluded=(
            *(left_out(prefs, budget, price_book(firm)) if prefs.exclusions else ()),
            *filter(None, map(str.strip, quote.excluded.splitlines())),
        ),
        clauses=firm.clauses,
        iban=iban.format(firm.iban),
        show_measurements=quote.show_measurements,
        room_sizes=tuple(room_sizes(prefs)) if quote.show_measurements else (),
    )


def _wording(quote: Quote, budget: BudgetResult) -> dict[str, WorkWording]:
    """A label that a person has typed goes out as it is."""
    typed = set(quote.conceptos.filter(edits__has_key="label").values_list("key", flat=True)) if quote.pk else set()
    lines = (line for line in budget.lines if line.origen is not Origen.MANUAL and line.key not in typed)
    return {line.key: wording_of(line) for line in lines}


def logo_of(firm: Firm) -> bytes | None:
    if not firm.logo:
        return None
    with firm.logo.storage.open(str(firm.logo.name)) as logo:
        return logo.read()
