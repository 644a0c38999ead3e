from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from voice.offers.access import clients_version


@never_cache
def page(request: HttpRequest, token: str) -> HttpResponse:
    with clients_version(token) as version:
        return render(request, "offers/base.html", {"firm": version.firm, "version": version})
