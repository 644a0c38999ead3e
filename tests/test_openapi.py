"""schemathesis against our own OpenAPI, in process, with a real key, firm and lead."""

import io
from contextlib import closing
from functools import cache
from unittest.mock import patch

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.management import call_command
from django.db import connections, transaction
from hypothesis import Phase, given, settings
from schemathesis import GenerationMode

from interpretation.portal import keys, services
from interpretation.portal.models import ApiKey
from tests.call.caller import Caller
from tests.funnel.pictures import located_photo
from voice.funnel.api import EXAMPLE

EXAMPLES = 15
"""Of each operation, valid and invalid."""
CHECKS = (
    *("not_a_server_error", "status_code_conformance", "content_type_conformance"),
    *("response_headers_conformance", "response_schema_conformance"),
)
OPERATIONS = (
    *("getFirm", "submitLead", "getLead", "addPhotos", "dictate", "getCall", "startCall", "answerCall"),
    *("transcribeAnswer", "hangUp", "withdrawConsent", "interpret", "validate", "resolve", "resultSchema"),
)
PLAUSIBLE = {"telefono": "600000000", "email": "", "provincia": "28", "consentimientos": {"presupuesto": True}}
"""Laid over a generated lead, so that its other fields get as far as the pricing."""
AUDIO = "dictate", "transcribeAnswer"
handler = cache(WSGIHandler)


def application(environ, start_response):
    """Like Django's own test client, it keeps the connection open, and with it the test's transaction."""
    with (
        patch.object(connections["default"], "close_if_unusable_or_obsolete"),
        closing(handler()(environ, start_response)) as response,
    ):
        return list(response)


@cache
def operations():
    schema = schemathesis.openapi.from_wsgi("/api/schema/?format=json", application)
    return {found.ok().definition.raw["operationId"]: found.ok() for found in schema.get_all_operations()}


@pytest.fixture
def answer(lead, monkeypatch):
    """Sends a case, checks the response against the schema, and undoes what it wrote. Gives the status."""
    monkeypatch.setattr("voice.call.speech.client.transcribe", lambda recording, *_, **__: "Sí" if recording else "")
    Caller(lead).call("sí, acepto")
    headers = {"Authorization": f"Bearer {keys.issue(ApiKey(name='Pruebas'))}"}
    schemathesis.checks.load_all_checks()
    checks = schemathesis.checks.CHECKS.get_by_names(CHECKS)

    def send(case, headers=headers):
        with transaction.atomic():
            response = case.call(headers=headers)
            transaction.set_rollback(True)
        case.validate_response(response, checks=checks)
        return response.status_code

    return send


def path_of(operation, lead):
    return {name: value for name, value in (("slug", lead.firm.slug), ("token", lead.token)) if name in operation.path}


def good_body(name):
    """What chance would seldom come up with: a photo, a telephone number, a coherent refinement."""
    active = {"kind": "temporary", "criteria": {"bedrooms": 2}}
    asked = {"text": "mejor de 3 recámaras", "locale": "es-MX", "context": {"surface": "wall", "activeSearch": active}}
    if name in ("validate", "resolve"):
        return {"body": {"result": services.interpret(asked)}}
    if name == "addPhotos":
        return {"body": {"fotos": [located_photo().read()]}}
    if name in AUDIO:
        return {"body": b"audio", "media_type": "application/octet-stream"}
    bodies = {"interpret": asked, "submitLead": EXAMPLE, "answerCall": {"turno": 1, "texto": "sí"}}
    return {"body": bodies[name]} if name in bodies else {}


def test_the_schema_is_valid_generates_with_no_warning_and_is_all_tried_here(db):
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=io.StringIO())
    assert sorted(operations()) == sorted(OPERATIONS)


@pytest.mark.parametrize("name", OPERATIONS)
def test_every_answer_is_one_that_the_schema_describes(name, answer, lead):
    operation = operations()[name]
    path = path_of(operation, lead)
    good = operation.Case(path_parameters=path, **good_body(name))
    assert answer(good) in (200, 201)
    if path:
        assert answer(operation.Case(path_parameters=dict.fromkeys(path, "no-existe"), **good_body(name))) == 404
    elif operation.body:
        assert answer(good, headers={}) == 401
    if not operation.body:
        return
    # Any bytes are a well-shaped recording.
    for mode in [GenerationMode.POSITIVE] if name in AUDIO else GenerationMode:

        @settings(max_examples=EXAMPLES, phases=[Phase.generate])
        @given(operation.as_strategy(mode, path_parameters=path or None))
        def fuzz(case):
            case.path_parameters = path
            answer(case)
            if name == "submitLead" and isinstance(case.body, dict):
                case.body = case.body | PLAUSIBLE
                answer(case)

        fuzz()
