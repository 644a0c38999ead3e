from typing import Any

from django import template

from plano.budget.result import BudgetResult
from voice.leads.models import Lead
from voice.quotes.taxes import newer_rule

register = template.Library()


@register.inclusion_tag("panel/leads/tax_notices.html")
def tax_notices(lead: Lead, budget: BudgetResult) -> dict[str, Any]:
    """The context of a lead's notices about tax. A job that is won or lost is not told of a newer rule."""
    is_open = lead.status not in (Lead.Status.WON, Lead.Status.LOST)
    return {"lead": lead, "budget": budget, "newer": newer_rule(lead.quote, budget) if is_open else None}
