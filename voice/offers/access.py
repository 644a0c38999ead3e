"""The client's way in: an unguessable token, which leads to the newest version of their quote."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.http import Http404
from django.shortcuts import get_object_or_404
from django_scopes import scope

from voice.offers.models import SentVersion


@contextmanager
def clients_version(token: str) -> Iterator[SentVersion]:
    """Runs inside the firm's scope. Match `token` with the `slug` URL converter."""
    versions = SentVersion._base_manager.select_related("firm", "lead__firm", "lead__quote")
    version = get_object_or_404(versions, lead__versions__token=token, replaced_at=None)
    with scope(firm=version.firm):
        try:
            yield version
        except SentVersion.DoesNotExist:
            # The link was ended, or the lead erased, while the request waited for its lock.
            raise Http404 from None
