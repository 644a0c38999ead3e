from django.http import HttpResponse
from django.shortcuts import render

from plano.budget.vocabulary import TipoReforma, Urgencia
from plano.firms.access import MemberRequest, member_required
from plano.links import public_url
from plano.paging import page_of
from plano.search import matching
from voice.leads.models import Lead

FILTERS = {"estado": "status", "tipo": "tipo_reforma", "urgencia": "urgencia"}
SHOWN = (
    *("name", "status", "created_at", "tipo_reforma", "m2_suelo", "provincia", "urgencia", "taste_text"),
    *("call_answers", "pricing_failed", "quote__total"),
)


@member_required
def leads(request: MemberRequest) -> HttpResponse:
    chosen = {field: request.GET[name] for name, field in FILTERS.items() if request.GET.get(name, "").isalpha()}
    query = request.GET.get("q", "")
    rows = matching(Lead.objects.filter(**chosen), query).select_related("quote").only(*SHOWN)
    context = {
        "page": page_of(rows, request),
        "filtered": bool(chosen or query),
        "statuses": Lead.Status.choices,
        "tipos": TipoReforma.choices(),
        "urgencias": Urgencia.choices(),
        "form_url": public_url("funnel:form", request.firm.slug),
    }
    return render(request, "panel/leads/list.html", context)
