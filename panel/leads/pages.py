"""What every page of one lead shares."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from plano.firms.access import MemberRequest
from voice.leads.models import Lead
from voice.offers.agreements import agreement_of
from voice.quotes.editing import Editor
from voice.quotes.models import Quote


def get_lead(pk: int) -> Lead:
    return get_object_or_404(Lead.objects.select_related("firm", "quote__firm"), pk=pk)


def editor_of(request: MemberRequest) -> Editor:
    """Who confirms a preview, and the revision that they saw. A form that does not say which is taken as stale."""
    revision = request.POST.get("revision", "")
    return Editor(request.user, int(revision[:12]) if revision.isdecimal() else -1)


def one_at_a_time(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Makes a view's save hold the quote's lock from the start, so that it is compared with what it will replace."""

    @wraps(view)
    def locking(request: MemberRequest, pk: int, **arguments: Any) -> HttpResponse:
        if request.method != "POST":
            return view(request, pk, **arguments)
        with transaction.atomic():
            Quote.objects.select_for_update().filter(lead=pk).values_list("pk").first()
            return view(request, pk, **arguments)

    return locking


@contextmanager
def refusals(request: MemberRequest, form: forms.BaseForm | None = None) -> Iterator[None]:
    """A service's refusal becomes the form's error or, with no form, a message."""
    try:
        yield
    except ValidationError as refusal:
        if form:
            form.add_error(None, refusal)
        else:
            messages.error(request, " ".join(refusal.messages))


def render_lead(request: MemberRequest, lead: Lead, template: str, **context: Any) -> HttpResponse:
    return render(request, template, {"lead": lead, "quote": lead.quote, "agreement": agreement_of(lead), **context})


def render_piece(request: MemberRequest, lead: Lead, template: str, **context: Any) -> HttpResponse:
    """A part of a lead's page, which has no need of what was agreed."""
    return render(request, template, {"lead": lead, **context})
