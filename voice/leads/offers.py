from dataclasses import replace

from plano.budget.provinces import PROVINCES
from plano.web.forms import readable_phone
from voice.leads.models import Lead
from voice.quotes.budgets import budget_of, draft_offer
from voice.quotes.offer import Offer, Party


def offer_for(lead: Lead) -> Offer:
    """The lead's quote as it stands, as an unnumbered draft."""
    client = Party(lead.name, lead.nif, phone=readable_phone(lead.phone), email=lead.email)
    site = ", ".join(filter(None, [lead.address, PROVINCES.get(lead.provincia)]))
    photos = lead.photos.filter(by_firm=True, in_offer=True).values_list("image", flat=True)
    return replace(draft_offer(lead.quote, budget_of(lead.quote), client, site), photos=tuple(photos))
