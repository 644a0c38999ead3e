import logging

import pytest

from plano.ops.logs import DiscreetFormatter
from tests.cast import submit

WORDS, TOKEN = "mi madre vive en Goya 5", "un-token-muy-secreto"


@pytest.fixture
def logged(caplog):
    return lambda: "\n".join(map(DiscreetFormatter("%(name)s %(message)s").format, caplog.records))


def fail(*args, **kwargs):
    try:
        raise OSError(28, WORDS)
    except OSError as error:
        raise ValueError(WORDS) from error


def test_a_failed_request_is_logged_by_its_route(db, client, logged, monkeypatch):
    client.get(f"/solicitud/{TOKEN}/?q={TOKEN}")
    client.get(f"/solicitud/{TOKEN}/mal/")
    client.get(f"/solicitud/{TOKEN}/", HTTP_HOST=f"{TOKEN}.example.com")
    monkeypatch.setattr("voice.funnel.pages.customers_lead", fail)
    client.raise_request_exception = False
    client.get(f"/solicitud/{TOKEN}/")
    for expected in ("404 GET /solicitud/<slug:token>/", "404 GET (no route)", "DisallowedHost", "500 GET /solicitud/"):
        assert expected in logged()
    assert TOKEN not in logged()
    assert WORDS not in logged()


def test_an_exception_is_logged_with_its_frames_and_causes_but_not_its_words(firm, logged, monkeypatch):
    monkeypatch.setattr("voice.leads.orchestrator.price_lead", fail)
    lead = submit(firm)
    for expected in (f"Lead {lead.pk} could not be priced", "in fail", "OSError errno=28", "ValueError"):
        assert expected in logged()
    assert WORDS not in logged()


def test_libraries_do_not_get_to_quote_anything(logged):
    logging.getLogger("urllib3").warning("Retrying %s", TOKEN)
    logging.getLogger("gunicorn.error").error("Error handling request %s %s", "GET", TOKEN)
    logging.getLogger("gunicorn.error").warning(f"Invalid request from ip=192.0.2.1: {TOKEN}")
    assert logged().splitlines() == [
        "urllib3 Retrying %s",
        "gunicorn.error Error handling request",
        "gunicorn.error Invalid request",
    ]
