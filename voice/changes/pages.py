"""The client's side. They see what was understood, and no new price until the firm has sent one."""

from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from voice.changes.echo import echo_of
from voice.changes.forms import RequestForm
from voice.changes.requests import MAX_PENDING, ask
from voice.offers.access import clients_version


@never_cache
def qualities(request: HttpRequest, token: str) -> HttpResponse:
    with clients_version(token) as version:
        if not version.qualities:
            raise Http404
        return render(request, "changes/qualities.html", {"firm": version.firm, "version": version})


@never_cache
def changes(request: HttpRequest, token: str) -> HttpResponse:
    with clients_version(token) as version:
        lead, form = version.lead, RequestForm(request.POST or None)
        if form.is_valid():
            try:
                ask(lead, form.cleaned_data["text"], version)
                return redirect("changes:request", version.token)
            except ValidationError as refusal:
                form.add_error(None, refusal)
        asked = list(lead.change_requests.filter(by_client=True)[:MAX_PENDING])
        waiting = asked and asked[0].status == asked[0].Status.PENDING
        context = {
            "firm": version.firm,
            "version": version,
            "form": form,
            "asked": asked,
            "waiting": waiting,
            "echo": waiting and echo_of(asked[0].text, version),
        }
        return render(request, "changes/request.html", context)
