import pytest
from django.test import Client

from interpretation.lexicon.store import load_starter_entries
from interpretation.portal import keys
from interpretation.portal.models import ApiKey


@pytest.fixture
def lexicon(db):
    load_starter_entries()


@pytest.fixture
def portal(db):
    """A client that sends a portal's key."""
    return Client(headers={"Authorization": f"Bearer {keys.issue(ApiKey(name='Portal de prueba'))}"})
