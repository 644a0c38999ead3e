from django_scopes import scope
from django_tasks import task

from voice.leads.models import Lead
from voice.leads.orchestrator import try_pricing


@task()
def finish_lead(lead_id: int) -> None:
    """Prices a lead whose request did not live to do it. Safe to repeat."""
    lead = Lead._base_manager.select_related("firm", "quote").filter(pk=lead_id).first()
    if lead and not lead.quote.priced_at:
        with scope(firm=lead.firm):
            try_pricing(lead, once=True)
