from django.dispatch import Signal
from django_scopes import scope
from django_tasks import task

from voice.leads.models import Lead
from voice.leads.orchestrator import try_pricing

lead_arrived = Signal()
"""Sent with `lead`, inside its firm's scope. It may be sent twice for one lead."""


@task()
def finish_lead(lead_id: int) -> None:
    """Prices a lead whose request did not live to do it, and announces it. Safe to repeat."""
    lead = Lead._base_manager.select_related("firm", "quote").filter(pk=lead_id).first()
    if lead is None:
        return
    with scope(firm=lead.firm):
        if not lead.quote.priced_at:
            try_pricing(lead, once=True)
        lead_arrived.send(Lead, lead=lead)
