from voice.leads.models import Lead
from voice.quotes.budgets import budget_of
from voice.quotes.models import Quote


def instant_range(lead: Lead) -> tuple[int, int] | None:
    """The only price that a customer sees before the firm's review, and only if the firm has turned it on."""
    quote = lead.quote
    if not (lead.firm.instant_range and quote.priced_at and quote.total > 0):
        return None
    # It would be the price of a part of the job, or of another job.
    if quote.pricing != Quote.Pricing.COMPLETE or quote.preferences.assumed:
        return None
    low, high = budget_of(quote).rango
    return round(low, -4), round(high, -4)
