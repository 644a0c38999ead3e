"""Whatever the configured interpreter does, a portal gets a true result."""

import threading

import pytest

from interpretation.portal import guard, services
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
