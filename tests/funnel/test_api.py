from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from plano.budget.limits import MAX_JOBS
from tests.funnel.pictures import located_photo
from voice.funnel.api import EXAMPLE, PARTIAL_EXAMPLE
from voice.leads.intake import MAX_PHOTOS
from voice.leads.models import Lead

KEY = {"Idempotency-Key": "5f0c1c0e-7d0b-4a52-9d1e-prueba"}


@pytest.fixture
def post(client, firm, vocabulary):
    def send(headers=None, **changes):
        return client.post("/api/v1/firms/prueba/leads/", EXAMPLE | changes, "application/json", headers=headers)

    return send


def test_a_lead_is_read_back_by_its_token_alone_and_without_prices(post, client):
    created = post(provincia="vizcaya")
    body = client.get(f"/api/v1/leads/{created.json()['token']}/").json()
    assert (created.status_code, body) == (201, created.json())
    assert (body["respuestas"]["provincia"], body["rango"]) == ("48", None)
    assert client.get(f"/api/v1/leads/{Lead.objects.get().pk}/").status_code == 404


def test_a_repeated_key_makes_one_lead_and_never_hands_out_anothers_token(post):
    first, again, other = post(KEY), post(KEY), post(KEY, nombre="Otra Persona")
    assert (first.status_code, again.status_code, other.status_code) == (201, 200, 409)
    assert again.json() == first.json()
    assert first.json()["token"] not in other.text
    assert Lead.objects.count() == 1


def test_a_guessable_key_is_refused(post):
    assert post({"Idempotency-Key": "1"}).json()["errors"][0]["path"] == "Idempotency-Key"


@pytest.mark.parametrize(
    ("changes", "path"),
    [
        ({"m2Suelo": "12"}, "m2Suelo"),
        ({"precio": 1}, "precio"),
        ({"autor": "empresa"}, "autor"),
        ({"extension": "media"}, "extension"),
        ({"trabajos": [f"t{number}" for number in range(MAX_JOBS + 1)]}, "trabajos"),
        ({"provincia": "Narnia"}, "provincia"),
        ({"telefono": "12"}, "telefono"),
        ({"email": "sin-arroba"}, "email"),
        ({"tasteText": "\0"}, "tasteText"),
        ({"consentimientos": {"presupuesto": False}}, "consentimientos.presupuesto"),
        ({"otrasEstancias": [{"tipoReforma": "bano"}] * 20}, "otrasEstancias"),
    ],
)
def test_bad_input_names_its_field(post, changes, path):
    response = post(**changes)
    assert (response.status_code, [error["path"] for error in response.json()["errors"]]) == (400, [path])


def test_photos_are_added_up_to_the_limit(post, client):
    url = f"/api/v1/leads/{post().json()['token']}/photos/"
    assert client.post(url, {"fotos": [located_photo() for _ in range(MAX_PHOTOS)]}).json()["fotos"] == MAX_PHOTOS
    another = SimpleUploadedFile("IMG.HEIC", Path(__file__).with_name("located.heic").read_bytes())
    assert client.post(url, {"fotos": another}).json()["errors"][0]["code"] == "too_many"


def test_a_firm_describes_its_form(client, firm):
    body = client.get("/api/v1/firms/prueba/").json()
    assert firm.name in body["avisoPrivacidad"]
    assert list(body["consentimientos"]) == ["presupuesto", "llamada", "comercial"]
    assert (list(body["opciones"]["extension"]), body["opciones"]["trabajos"]["pintar"]) == (
        ["completa", "parcial"],
        "Pintura",
    )
    assert client.get("/api/v1/firms/nadie/").json()["errors"][0]["code"] == "not_found"


def test_a_partial_request_is_priced_as_one(post):
    answers = post(**PARTIAL_EXAMPLE).json()["respuestas"]
    assert (answers["extension"], answers["trabajos"]) == ("parcial", ["pintar"])
    assert {job.key for job in Lead.objects.get().quote.preferences.actuaciones} == {"pintar", "punto_electrico"}


def test_a_retry_matches_a_lead_that_the_first_release_stored(post):
    post(KEY)
    Lead.objects.update(fingerprint="d43ef3f80a0cf33127582481b5246b981a3b9d073ff3300cfb19e58fbe97e4b6")
    assert post(KEY).status_code == 200
