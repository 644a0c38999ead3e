import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client, RequestFactory
from django.urls import get_resolver

from interpretation.portal import keys
from interpretation.portal.models import ApiKey
from plano.ops.models import Tally
from plano.ops.throttling import callers, tallies
from plano.ops.throttling.rates import DEFAULT_RATES, ThrottleRate, parse_rate
from tests.cast import PASSWORD
from tests.installation import LEADS

HOME, OFFICE = "192.0.2.1", "198.51.100.7"


@pytest.fixture
def throttle(settings, db):
    def set_rates(**rates):
        settings.THROTTLE_RATES = settings.THROTTLE_RATES | {name: parse_rate(rate) for name, rate in rates.items()}

    tallies.forget_shares()
    return set_rates


def sign_in(client, password, username="titular", path="/panel/entrar/"):
    return client.post(path, {"username": username, "password": password}).status_code


def test_every_throttled_url_name_exists_and_has_a_rate(settings):
    for url_name in [*settings.THROTTLED_POSTS, *settings.UNTHROTTLED_URLS]:
        namespace, _, name = url_name.rpartition(":")
        resolver = get_resolver().namespace_dict[namespace][1] if namespace else get_resolver()
        assert name in resolver.reverse_dict
    assert set(settings.THROTTLED_POSTS.values()) <= DEFAULT_RATES.keys()


@pytest.mark.parametrize("text", ["", "10", "0/m", "10/0m", "diez/m", "10/semana"])
def test_a_mistyped_rate_is_refused(text):
    with pytest.raises(ValueError, match="no es un límite"):
        parse_rate(text)


@pytest.mark.parametrize("path", ["/panel/entrar/", "/admin/login/"])
def test_guessing_stops_however_the_name_is_spelt(throttle, owner, path):
    throttle(sign_in="3/15m")
    guesser = Client(REMOTE_ADDR=HOME)
    assert [sign_in(guesser, "mala", name, path) for name in ("titular", " TITULAR ", "ｔitular")] == [200] * 3
    assert sign_in(guesser, PASSWORD, path=path) == 429


def test_a_guesser_does_not_lock_the_owner_out(throttle, owner, colleague):
    throttle(sign_in="2/15m", sign_in_address="4/15m")
    desk, guesser = Client(REMOTE_ADDR=OFFICE), Client(REMOTE_ADDR=OFFICE)
    assert sign_in(desk, PASSWORD) == 302
    assert [sign_in(guesser, "mala") for _ in range(3)] == [200, 200, 429]
    assert sign_in(Client(REMOTE_ADDR=OFFICE), PASSWORD, "colega") == 302
    assert [sign_in(guesser, "mala", name) for name in "abc"] == [200, 200, 429]
    assert sign_in(Client(REMOTE_ADDR=HOME), PASSWORD) == 302
    assert sign_in(desk, PASSWORD) == 302


def test_ones_own_cookie_buys_no_guesses_at_another_account(throttle, owner, colleague):
    throttle(sign_in="2/15m")
    client, answers = Client(), []
    for _ in range(3):
        assert sign_in(client, PASSWORD, "colega") == 302
        answers.append(sign_in(client, "mala"))
    assert answers == [200, 200, 429]


def test_signing_in_well_spends_nothing(throttle, owner):
    throttle(sign_in="1/15m", sign_in_address="1/15m")
    assert [sign_in(Client(), PASSWORD) for _ in range(3)] == [302] * 3


def test_the_api_refuses_in_its_own_shape_and_says_so_in_its_schema(throttle, firm, client):
    throttle(leads="1/h")
    assert client.post(LEADS, {}, "application/json").status_code == 400
    refused = client.post(LEADS, {}, "application/json")
    assert (refused.status_code, refused.json()["errors"][0]["code"]) == (429, "rate_limited")
    assert 3500 < int(refused["Retry-After"]) <= 3600
    schema = client.get("/api/schema/?format=json").json()
    assert all("429" in operation["responses"] for path in schema["paths"].values() for operation in path.values())
    assert "Errors" in schema["components"]["schemas"]


def test_the_form_shares_that_rate_and_can_still_be_read(throttle, firm, client):
    throttle(leads="1/h")
    client.post(LEADS, {}, "application/json")
    refused = client.post("/r/prueba/", {})
    assert (refused.status_code, "dentro de 60 minutos" in refused.text) == (429, True)
    assert client.get("/r/prueba/").status_code == 200
    assert client.post("/r/prueba/", {}, REMOTE_ADDR=HOME).status_code == 200


def test_uploads_are_counted_in_megabytes(throttle, firm, client):
    throttle(upload_mb="5/h")
    answers = [client.post("/r/prueba/", {"photos": SimpleUploadedFile("f", bytes(3_000_000))}) for _ in range(2)]
    assert [answer.status_code for answer in answers] == [200, 429]


def test_each_key_has_its_own_allowance_and_a_made_up_one_has_none(throttle, client):
    throttle(api="1/m", public="2/m")
    first, second = (keys.issue(ApiKey(name=name)) for name in "ab")

    def ask(key):
        return client.post("/api/v1/interpret/", {}, "application/json", HTTP_AUTHORIZATION=f"Bearer {key}").status_code

    assert [ask(key) for key in ("x", "y", "z", first, first, second)] == [401, 401, 429, 400, 429, 400]


def test_members_are_not_counted_with_their_address(throttle, panel, client):
    throttle(public="1/m")
    assert [client.get("/r/prueba/").status_code for _ in range(2)] == [200, 429]
    assert panel.get("/panel/").status_code == client.get("/salud/").status_code == 200


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "expected"),
    [
        (0, "127.0.0.1", HOME, "127.0.0.1"),
        (1, "127.0.0.1", f"{HOME}, {OFFICE}", OFFICE),
        (1, "127.0.0.1", f"{HOME}, 127.0.0.1", "127.0.0.1"),
        (1, OFFICE, HOME, OFFICE),
        (2, "10.0.0.2", f"{HOME}, {OFFICE}, 10.0.0.1", OFFICE),
        (1, "127.0.0.1", "", "127.0.0.1"),
        (1, "127.0.0.1", "unknown", "127.0.0.1"),
        (1, "127.0.0.1", f"{HOME}:4711", HOME),
        (1, "::ffff:127.0.0.1", f"::ffff:{HOME}", HOME),
        (1, "::1", "[2001:db8::1:2]:4711", "2001:db8::/64"),
    ],
)
def test_only_what_our_proxies_wrote_is_believed(settings, proxies, peer, forwarded, expected):
    settings.PLANO_PROXIES = proxies
    assert callers.address(RequestFactory().get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)) == expected


def test_another_process_sees_what_this_one_spent_until_the_window_ends(throttle, monkeypatch):
    rate = ThrottleRate(2, 60)
    assert [tallies.spend(HOME, rate) for _ in range(2)] == [0, 0]
    tallies.forget_shares()
    assert 0 < tallies.spend(HOME, rate) <= 60
    assert HOME not in Tally.objects.get().key
    later = time.time() + 61
    monkeypatch.setattr(time, "time", lambda: later)
    assert tallies.spend(HOME, rate) == 0


def test_a_large_allowance_and_a_flood_cost_few_writes(throttle, django_assert_num_queries):
    with django_assert_num_queries(tallies.SHARES):
        assert sum(not tallies.spend(HOME, ThrottleRate(1000, 60)) for _ in range(10_000)) == 1000


@pytest.mark.django_db(transaction=True)
def test_racing_requests_never_pass_the_rate(throttle):
    def spend(_):
        try:
            return sum(not tallies.spend(HOME, ThrottleRate(250, 60)) for _ in range(100))
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(spend, range(8))) == 250
