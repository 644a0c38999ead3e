from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control, never_cache

from plano.web.signed_out import stays_on_its_page
from voice.funnel.forms import LeadForm, ResentPhotosForm
from voice.funnel.instant_range import instant_range
from voice.funnel.resending import submit_or_correct
from voice.leads.access import customers_lead, public_firm
from voice.leads.consent import privacy_notice
from voice.leads.intake import replace_photos
from voice.quotes.budgets import logo_of


def lead_form(request: HttpRequest, slug: str) -> HttpResponse:
    with public_firm(slug) as firm:
        form = LeadForm(firm, request.POST, request.FILES) if request.method == "POST" else LeadForm(firm)
        if form.is_valid():
            lead, corrected = submit_or_correct(firm, form.submission(), form.cleaned_data["key"])
            if corrected:
                messages.success(request, "Hemos corregido la solicitud que acababas de enviar.")
            return redirect("funnel:thanks", lead.token)
        lost_photos = bool(request.FILES) and not stays_on_its_page(request)
        context = {"firm": firm, "form": form, "privacy": privacy_notice(firm), "lost_photos": lost_photos}
        return render(request, "funnel/form.html", context)


@never_cache
def thanks(request: HttpRequest, token: str) -> HttpResponse:
    with customers_lead(token) as lead:
        resends = request.method == "POST" and lead.photos_failed
        form = ResentPhotosForm(request.POST, request.FILES) if resends else ResentPhotosForm()
        if form.is_valid():
            if replace_photos(lead, form.cleaned_data["photos"]):
                messages.success(request, "Ya tenemos tus fotos.")
            else:
                messages.error(request, "Seguimos sin poder guardar tus fotos. Prueba más tarde.")
            return redirect("funnel:thanks", token)
        context = {"firm": lead.firm, "lead": lead, "range": instant_range(lead), "form": form}
        return render(request, "funnel/thanks.html", context)


@cache_control(no_cache=True)
def logo(request: HttpRequest, slug: str) -> HttpResponse:
    with public_firm(slug) as firm:
        if picture := logo_of(firm):
            return HttpResponse(picture, content_type="image/png")
    raise Http404
