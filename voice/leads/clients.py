from plano.lib.search import text_matcher
from voice.leads.models import Lead
from voice.leads.search import leads_matching

DETAILS = "name", "phone", "email", "nif", "address", "provincia"
MOST_CLIENTS, _NEWEST = 6, 200


def find_clients(query: str) -> list[dict[str, str]]:
    """Earlier leads' details, the newest first and each once. What they asked for does not count as a match."""
    if not query:
        return []
    matches = text_matcher(query)
    rows = dict.fromkeys(leads_matching(Lead.objects.all(), query).values_list(*DETAILS)[:_NEWEST])
    return [dict(zip(DETAILS, row, strict=True)) for row in rows if matches(" ".join(row))][:MOST_CLIENTS]
