from voice.leads.models import Lead
from voice.quotes.budgets import budget_of


def instant_range(lead: Lead) -> tuple[int, int] | None:
    """The only price that a customer sees before the firm's review, and only if the firm has turned it on."""
    if not (lead.firm.instant_range and lead.quote.priced_at and lead.quote.total > 0):
        return None
    low, high = budget_of(lead.quote).rango
    return round(low, -4), round(high, -4)
