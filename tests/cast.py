"""The fixed cast: a firm with its owner and a colleague, and an outsider who owns another firm."""

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django_scopes import scope

from plano.firms.models import Firm, Member

PASSWORD = "solo-para-pruebas"


def enrol(firm, username, role):
    user = User.objects.create_user(username, f"{username}@example.com", PASSWORD)
    Member.objects.create(firm=firm, user=user, role=role)
    return user


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def firm(db):
    """The test runs inside this firm's scope."""
    firm = Firm.objects.create(name="Reformas de Prueba", slug="prueba", email="empresa@example.com")
    with scope(firm=firm):
        yield firm


@pytest.fixture
def other_firm(db):
    return Firm.objects.create(name="Otra Empresa de Prueba", slug="otra")


@pytest.fixture
def owner(firm):
    return enrol(firm, "titular", Member.Role.OWNER)


@pytest.fixture
def colleague(firm):
    return enrol(firm, "colega", Member.Role.COLLEAGUE)


@pytest.fixture
def outsider(other_firm):
    return enrol(other_firm, "ajeno", Member.Role.OWNER)


@pytest.fixture
def panel(owner):
    """A client signed in as the owner."""
    return signed_in(owner)
