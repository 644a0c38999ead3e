import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.dates import MONTHS_3

from panel.templatetags.panel import status_tone
from plano.budget.money import figure
from plano.budget.provinces import PROVINCES
from plano.budget.vocabulary import TipoReforma, Urgencia
from plano.firms.access import MemberRequest, member_required
from plano.templatetags.plano import round_euros
from plano.web.links import public_url
from plano.web.paging import page_of
from voice.leads.models import Lead
from voice.leads.search import leads_matching
from voice.offers.agreements import agreed_amounts
from voice.offers.models import SentVersion
from voice.quotes.models import Quote

FILTERS: dict[str, Callable[[str], Q]] = {
    "estado": lambda status: Q(status=status),
    # A quote with no rooms goes by its form.
    "tipo": lambda tipo: Q(quote__room_kinds__contains=f" {tipo} ") | Q(quote__room_kinds="", tipo_reforma=tipo),
    "urgencia": lambda urgencia: Q(urgencia=urgencia),
}
SHOWN = (
    *("pk", "name", "status", "created_at", "tipo_reforma", "quote__m2", "provincia", "urgencia", "taste_text"),
    *("call_answers", "pricing_failed", "quote__total", "quote__job", "quote__pricing"),
)
EXCERPT = 170
_QUOTE_NUMBER = re.compile(r"\D{0,20}(?P<year>20\d\d)[-/ ](?P<serial>\d{1,6})")


class LeadRow(NamedTuple):
    """A lead in the list, ready to print: models and template filters would take longer than the search itself."""

    url: str
    name: str
    job: str
    excerpt: str
    status: str
    tone: str
    urgent: bool
    total: str
    incomplete: bool
    received: str


@member_required
def leads(request: MemberRequest) -> HttpResponse:
    chosen = [only(request.GET[name]) for name, only in FILTERS.items() if request.GET.get(name, "").isalpha()]
    query = request.GET.get("q", "")
    rows = _found(Lead.objects.filter(*chosen), query).values_list(*SHOWN, named=True)
    page = page_of(rows, request)
    context = {
        "page": page,
        "rows": list(_shown(page.rows)),
        "filtered": bool(chosen or query),
        "statuses": Lead.Status.choices,
        "tipos": TipoReforma.choices(),
        "urgencias": Urgencia.choices(),
        "form_url": public_url("funnel:form", request.firm.slug),
    }
    return render(request, "panel/leads/list.html", context)


def _found(leads: QuerySet[Lead], query: str) -> QuerySet[Lead]:
    """The leads that match a search.

    A quote's number finds its own lead, and no other that has those figures in a phone or an address.
    """
    if number := _QUOTE_NUMBER.fullmatch(query.strip()):
        sent = SentVersion.objects.filter(number=f"{number['year']}-{int(number['serial']):04}")
        if sent.exists():
            return leads.filter(pk__in=sent.values("lead"))
    return leads_matching(leads, query)


def _shown(leads: list[Any]) -> Iterator[LeadRow]:
    tipos, statuses = dict(TipoReforma.choices()), dict(Lead.Status.choices)
    address, zone = reverse("panel:lead", args=[0]), timezone.get_current_timezone()
    month = cache(lambda number: MONTHS_3[number].lower())
    agreed = agreed_amounts([lead.pk for lead in leads if lead.status != Lead.Status.NEW])
    for lead in leads:
        name = lead.quote__job or tipos[lead.tipo_reforma]
        job = name, lead.quote__m2 and f"{figure(lead.quote__m2)} m²", PROVINCES.get(lead.provincia)
        text, at = (lead.call_answers or {}).get("tasteText") or lead.taste_text, lead.created_at.astimezone(zone)
        yield LeadRow(
            url=address.replace("/0/", f"/{lead.pk}/"),
            name=lead.name,
            job=" · ".join(filter(None, job)),
            excerpt=text if len(text) <= EXCERPT else f"{text[: EXCERPT - 1]}…",
            status=statuses[lead.status],
            tone=status_tone(lead.status),
            urgent=lead.urgencia == Urgencia.ALTA,
            total=round_euros(agreed[lead.pk]) if lead.pk in agreed else _total(lead),
            incomplete=lead.quote__pricing == Quote.Pricing.INCOMPLETE and lead.pk not in agreed,
            received=f"{at.day} {month(at.month)}, {at:%H:%M}",
        )


def _total(lead: Any) -> str:
    if lead.pricing_failed:
        return "Sin calcular"
    unpriced = lead.quote__pricing == Quote.Pricing.UNPRICED
    return Quote.Pricing.UNPRICED.label if unpriced else round_euros(lead.quote__total)
