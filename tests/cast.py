"""The fixed cast: a firm with its owner and a colleague, and an outsider who owns another firm."""

from functools import cache

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django_scopes import scope

from interpretation.lexicon.entries import Domain
from interpretation.lexicon.starter import starter_lexicon
from interpretation.lexicon.store import load_starter_entries
from plano.catalog.book import price_book
from plano.firms.models import Firm, Member
from voice.leads.intake import Submission, submit_lead
from voice.preferences.shapes import RawCallData
from voice.quotes.pricing import Toolkit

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


KITCHEN_TEXT = "Estilo nórdico, con isla y encimera de mármol. Vinoteca no, y queremos tirar el tabique del salón"


def submit(firm, text=KITCHEN_TEXT, photos=(), **answers):
    """A lead as the public form makes it. `answers` are keys of RawCallData on the wire."""
    raw = RawCallData.from_wire({"tipoReforma": "cocina", "m2Suelo": 12, "tasteText": text} | answers)
    contact = "Cliente de Prueba", "+34600000000", "cliente@example.com"
    with scope(firm=firm):
        return submit_lead(firm, Submission(*contact, raw, {"presupuesto": True}, photos))[0]


@pytest.fixture
def words(db):
    """The starter lexicon, stored. Only tests that edit or list it need this."""
    load_starter_entries()


@pytest.fixture
def vocabulary(request, monkeypatch):
    """The starter lexicon as the shared one, without the second that storing it takes."""
    if "words" not in request.fixturenames:
        monkeypatch.setattr(
            "interpretation.lexicon.store.shared_lexicon", lambda domain, token: starter_lexicon(domain)
        )


@pytest.fixture
def lead(firm, vocabulary):
    return submit(firm)


@cache
def _starter_toolkit():
    book = price_book(Firm.objects.create(name="Precios de partida", slug="partida"))
    return Toolkit(starter_lexicon(Domain.REFORMA), book)


@pytest.fixture
def starter(db):
    """The starter prices and words as values."""
    return _starter_toolkit()
