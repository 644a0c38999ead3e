import json

import pytest

from tests.installation import Installation
from tests.ops.release import BACKUP, BUDGETS, VARIED, VARIED_BUDGETS, in_installation

pytestmark = pytest.mark.whole
BOTH = pytest.mark.parametrize("name", ["first", "varied"])


@pytest.fixture(scope="module")
def restored(tmp_path_factory):
    """For each backup, what becomes of each of its leads."""
    found = {}
    for name, backup in [("first", BACKUP), ("varied", VARIED)]:
        with Installation(tmp_path_factory.mktemp(name)) as site:
            site.run("restore", backup)
            found[name] = json.loads(in_installation(site, "life"))
    return found


@pytest.mark.parametrize(("backup", "budgets"), [(BACKUP, BUDGETS), (VARIED, VARIED_BUDGETS)], ids=["first", "varied"])
def test_the_first_releases_data_migrates_with_every_budget_unchanged(installation, backup, budgets):
    installation.run("restore", backup)
    assert json.loads(in_installation(installation, "budgets")) == json.loads(budgets.read_text("utf-8"))


def test_it_migrates_on_postgresql_too(tmp_path, postgres):
    with Installation(tmp_path, postgres) as site:
        site.run("restore", VARIED)
        assert json.loads(in_installation(site, "budgets")) == json.loads(VARIED_BUDGETS.read_text("utf-8"))


@BOTH
def test_every_page_of_a_released_lead_opens(restored, name):
    for life in restored[name].values():
        assert life["pages"] == [200]
        assert all(rooms > 0 for rooms in life["snapshots"])


@BOTH
def test_an_innocent_edit_or_a_copy_leaves_a_released_quotes_lines_as_they_were(restored, name):
    released = json.loads({"first": BUDGETS, "varied": VARIED_BUDGETS}[name].read_text("utf-8"))
    for lead, life in restored[name].items():
        assert (life["edited"], life["copied"]) == (released[lead], released[lead]["lines"])
        assert life["replayed"] == life["jobs"]


def test_an_offer_that_was_sent_keeps_its_title(restored):
    assert all(life["keeps_its_title"] for life in restored["varied"].values())


def test_limits_become_jobs_and_exclusions(restored):
    lives = restored["varied"]
    assert {lead: (life["job"], life["pricing"], life["jobs"], life["left_out"]) for lead, life in lives.items()} == {
        "1": ("Pintura", "complete", ["pintar"], []),
        "2": ("Cocina", "complete", ["isla_cocina", "muebles_cocina", "reforma_cocina"], ["suelo"]),
        "3": ("Baño", "complete", ["ducha_obra", "mampara", "reforma_bano", "toallero_radiador"], ["inodoro"]),
        "4": (
            "Cocina, baño y despacho",
            "complete",
            ["isla_cocina", "reforma_bano", "reforma_cocina", "reforma_estancia"],
            [],
        ),
        "5": ("Cocina y baño", "complete", ["mampara", "reforma_bano", "reforma_cocina"], ["fontaneria"]),
        "6": ("Cocina y baño", "complete", ["mampara", "reforma_bano", "reforma_cocina"], ["fontaneria"]),
        "7": ("Vivienda completa", "incomplete", ["armario_empotrado", "reforma_integral", "ventanas"], []),
        "8": ("Cocina", "complete", ["reforma_cocina", "tirar_tabique"], []),
        "9": ("Encimera", "complete", ["encimera"], []),
        "10": ("Ventana con doble acristalamiento", "complete", ["ventanas"], []),
        "11": ("Dormitorio", "complete", ["reforma_estancia", "tirar_tabique"], []),
        "12": ("Un toldo", "unpriced", [], []),
        "13": ("Baño", "complete", [], []),
    }


def test_a_pending_request_is_previewed_and_confirmed_for_what_it_asks_alone(restored):
    requests = [each for lives in restored.values() for life in lives.values() for each in life["requests"]]
    assert all(each["previewed"] == each["moved"] for each in requests)
    moved = {each["text"]: each["moved"] for each in requests}
    assert moved.pop("quita el baño") < -4_000_00
    assert moved == {
        "Mejor sin isla": -3_581_60,
        "Añade dos radiadores": 701_80,
        "sin isla": -3_872_00,
        "Sin mampara": -738_10,
        "añade una vinoteca": 2_293_25,
        "quita un armario empotrado": -1_512_50,
    }


def test_changes_confirmed_in_the_first_release_outlive_a_new_reading(restored):
    jobs = set(restored["varied"]["5"]["read_again"])
    assert {"mampara", "reforma_bano"} <= jobs
    assert {"isla_cocina", "tirar_tabique"}.isdisjoint(jobs)
