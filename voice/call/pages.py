from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from voice.call import services
from voice.call.serializers import call_body
from voice.leads.access import customers_lead
from voice.script.dialogue import MAX_ANSWER


@never_cache
def call_page(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST starts a call, so reloading a finished one does not begin another."""
    with customers_lead(token) as lead:
        if request.method == "POST":
            try:
                services.start_call(lead)
            except services.CallRefused as refusal:
                messages.warning(request, str(refusal))
            return redirect("call:page", token)
        call = services.latest_call(lead)
        context = {"firm": lead.firm, "lead": lead, "call": call and call_body(call), "max_answer": MAX_ANSWER}
        return render(request, "call/call.html", context)
