from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control, never_cache

from voice.funnel.forms import LeadForm
from voice.funnel.instant_range import instant_range
from voice.leads.access import customers_lead, public_firm
from voice.leads.consent import privacy_notice
from voice.leads.intake import submit_lead
from voice.quotes.budgets import logo_of


def lead_form(request: HttpRequest, slug: str) -> HttpResponse:
    with public_firm(slug) as firm:
        form = LeadForm(firm, request.POST, request.FILES) if request.method == "POST" else LeadForm(firm)
        if form.is_valid():
            submission, key = form.submission(), form.cleaned_data["key"]
            # Going back and changing an answer makes a new request; pressing twice does not.
            lead, _ = submit_lead(firm, submission, key and f"{key}:{submission.fingerprint}")
            return redirect("funnel:thanks", lead.token)
        context = {"firm": firm, "form": form, "privacy": privacy_notice(firm), "lost_photos": bool(request.FILES)}
        return render(request, "funnel/form.html", context)


@never_cache
def thanks(request: HttpRequest, token: str) -> HttpResponse:
    with customers_lead(token) as lead:
        return render(request, "funnel/thanks.html", {"firm": lead.firm, "lead": lead, "range": instant_range(lead)})


@cache_control(no_cache=True)
def logo(request: HttpRequest, slug: str) -> HttpResponse:
    with public_firm(slug) as firm:
        if picture := logo_of(firm):
            return HttpResponse(picture, content_type="image/png")
    raise Http404
