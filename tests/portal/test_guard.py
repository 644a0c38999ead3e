"""Whatever the configured interpreter does, a portal gets a true result."""

import threading

import pytest

from interpretation.portal import guard, services
from interpretation.portal.logged_faults import located
from tests.portal.interpreters import SECRET_TEXT, Hanging, asking

ASKED = asking(f"{SECRET_TEXT}, 2 recámaras")


@pytest.fixture
def use(settings, lexicon, monkeypatch):
    monkeypatch.setattr(guard, "_outcomes", {})
    monkeypatch.setattr(Hanging, "released", threading.Event())

    def use(name):
        settings.PLANO_INTERPRETER = f"tests.portal.interpreters.{name}"
        settings.PLANO_INTERPRETER_TIMEOUT = 0.01 if name == "Hanging" else 120

    yield use
    Hanging.released.set()


@pytest.mark.parametrize(
    ("name", "why"),
    [
        *[(name, "failed") for name in ("Raising", "Exiting", "Misnamed")],
        *[(name, "broke_contract") for name in ("Confident", "Rewriting")],
        ("Lying", "not_grounded"),
        ("Forgetful", "incomplete"),
        ("Hanging", "timed_out"),
    ],
)
def test_it_gives_way_to_ours_and_the_log_counts_why_without_the_text(portal, use, caplog, name, why):
    use(name)
    for _ in range(2):
        result = portal.post("/api/v1/interpret/", ASKED, "application/json").json()
        assert (result["interpreter"]["id"], result["params"]["bedrooms"]["value"]) == ("plano-es-mx", 2)
    assert f"{name} was refused [{why}=2]" in caplog.text
    assert "Remedios" not in caplog.text


@pytest.mark.parametrize(
    ("name", "detail"),
    [
        ("Confident", "forbidden_key at confidence, unknown_key at *"),
        ("Lying", "span_contradicts_value at params.bedrooms.value"),
        ("Forgetful", "it leaves out bedrooms"),
    ],
)
def test_the_log_says_where_the_fault_is(use, caplog, name, detail):
    use(name)
    services.interpret(ASKED)
    assert caplog.messages[-1].endswith(f": {detail}")


@pytest.mark.parametrize(
    ("path", "logged"),
    [
        ("changes[0].source.span.end", "changes[0].source.span.end"),
        ("params.mi tía.score", "params.*"),
        ("params.bedrooms para Remedios", "params.*"),
        ("params[5512345678]", "params.*"),
        ("", "the root"),
    ],
)
def test_a_logged_path_holds_only_the_contracts_keys(path, logged):
    assert located([{"path": path, "code": "null", "message": ""}]) == f"null at {logged}"


def test_a_true_result_is_served_under_its_own_name_and_with_the_chosen_intent(use):
    use("Lying")
    result = services.interpret(asking("vendo mi casa y busco depa"), intent="discover.search")
    assert (result["interpreter"]["id"], result["intent"]) == ("liar", "discover.search")


def test_one_that_ignores_the_chosen_intent_gives_way(use):
    use("Helpful")
    assert services.interpret(ASKED, intent="discover.search")["interpreter"]["id"] == "plano-es-mx"


def test_calls_that_hang_do_not_pile_up(use, monkeypatch, caplog):
    use("Hanging")
    monkeypatch.setattr(guard, "_free_calls", threading.BoundedSemaphore(2))
    assert {services.interpret(ASKED)["status"] for _ in range(5)} == {"recognized"}
    assert "[busy=3 timed_out=2]" in caplog.text
