"""The customer's way in: a firm by its public address, a lead only by its unguessable token."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.shortcuts import get_object_or_404
from django_scopes import scope

from plano.firms.models import Firm
from voice.leads.models import Lead


@contextmanager
def public_firm(slug: str) -> Iterator[Firm]:
    firm = get_object_or_404(Firm, slug=slug)
    with scope(firm=firm):
        yield firm


@contextmanager
def customers_lead(token: str) -> Iterator[Lead]:
    """Match `token` with the `slug` URL converter."""
    lead = get_object_or_404(Lead._base_manager.select_related("firm", "quote"), token=token, origin=Lead.Origin.FORM)
    with scope(firm=lead.firm):
        yield lead
