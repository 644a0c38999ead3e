import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.cast import submit
from tests.changes.test_proposals import change, propose
from voice.changes.trials import Trials, changes_of
from voice.leads.offers import offer_for
from voice.leads.orchestrator import price_lead

BATHROOM = {"tipoReforma": "bano", "m2Suelo": 4}


@pytest.fixture
def two_rooms(firm, vocabulary):
    return submit(firm, "Con isla. En el baño, grifería negra.", otrasEstancias=[BATHROOM])


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("añade también el baño, de 4 metros", ["baño de 4 m²"]),
        ("También el aseo", ["baño"]),
        ("queremos reformar el baño de 5 m2 y un dormitorio de 3x4", ["baño de 5 m²", "dormitorio de 12 m²"]),
        ("incluye dos habitaciones de 10 m2", ["dormitorio de 10 m²", "dormitorio 2 de 10 m²"]),
        ("añade otra cocina de 8 metros", ["cocina 2 de 8 m²"]),
        ("añadid el pasillo y el despacho", ["pasillo", "despacho"]),
    ],
)
def test_a_request_adds_rooms_with_their_sizes(lead, text, labels):
    before, proposal = lead.quote.total, propose(lead, text)
    assert [step.label for step in proposal.steps] == [f"Añadir estancia: {label}" for label in labels]
    assert proposal.not_understood == []
    assert change(lead, text)["cocina.levantar_suelo"].cantidad == 12
    price_lead(lead)
    assert (len(lead.quote.preferences.whole_rooms), lead.quote.total) == (1 + len(labels), before + proposal.amount)


@pytest.mark.parametrize(
    "text", ["añade un espejo al baño", "no queremos reformar el baño", "añade la cocina", "el baño mide 6 m2"]
)
def test_a_room_that_is_only_spoken_of_is_not_added(lead, text):
    assert not any(step.changes[0].param == "estancias" for step in propose(lead, text).steps)


def test_an_added_room_costs_what_it_would_have_from_the_start_with_what_is_asked_for_in_it(firm, vocabulary):
    lead = submit(firm, "Con isla.")
    change(lead, "añade el baño de 4 metros, con mampara")
    assert lead.quote.total == submit(firm, "Con isla y mampara.", otrasEstancias=[BATHROOM]).quote.total


def test_a_room_added_to_a_whole_home_leaves_the_others_as_they_were(firm, vocabulary):
    lead = submit(firm, "", tipoReforma="integral", m2Suelo=60)
    before = [(room.id, room.area) for room in lead.quote.preferences.measured_rooms]
    assert change(lead, "añade otro baño de 3 m2")["bano2.levantar_suelo"].cantidad == 3
    assert [(room.id, room.area) for room in lead.quote.preferences.measured_rooms[:-1]] == before


@pytest.mark.parametrize("text", ["quita el baño", "sin el baño"])
def test_a_room_is_taken_out_whole_and_can_come_back(two_rooms, text):
    total = two_rooms.quote.total
    assert len(propose(two_rooms, text).steps) == 1
    assert not any(key.startswith("bano.") for key in change(two_rooms, text))
    assert offer_for(two_rooms).title == "Reforma: cocina"
    change(two_rooms, "añade el baño")
    assert (two_rooms.quote.total, offer_for(two_rooms).title) == (total, "Reforma: cocina y baño")


def test_which_of_two_bathrooms_goes_is_left_to_a_person(firm, vocabulary):
    lead = submit(firm, "", otrasEstancias=[BATHROOM, BATHROOM])
    assert (propose(lead, "quita el baño").steps, lead.quote.job) == ([], "Cocina y 2 baños")
    assert len(propose(lead, "quita los baños").steps) == 1


def test_each_of_several_rooms_takes_its_size(two_rooms):
    lines = change(two_rooms, "el baño son 6 metros y la cocina mide 14 m2")
    assert (lines["bano.levantar_suelo"].cantidad, lines["cocina.levantar_suelo"].cantidad) == (6, 14)


def test_a_room_that_the_text_asks_for_is_in_the_budget_and_is_not_added_twice(firm, vocabulary):
    lead = submit(firm, "Con isla, y tirar el tabique del salón. También el baño, con grifería negra.")
    assert (lead.quote.job, lead.quote.pricing) == ("Cocina y baño", "complete")
    assert "negra" in lead.quote.conceptos.get(key="bano.griferia.suministro").partida.label
    assert propose(lead, "añade el baño").steps == []


def test_the_last_room_is_never_taken_out(two_rooms):
    proposal = propose(two_rooms, "quita la cocina y el baño")
    assert (len(proposal.steps), [source.matched for source in proposal.not_understood]) == (1, ["el baño"])


PIECES = (
    "añade|quita|también|el|otro|dos|baño|cocina|dormitorios|pasillo|de 4 metros|0|900 m2|5%|descuento|no|y|,|.|isla"
)


@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=9).map(" ".join))
def test_the_steps_of_any_request_cite_its_words_and_add_up(two_rooms, text):
    trials = Trials(two_rooms.quote)
    proposal = trials.propose(text, from_firm=True)
    assert all(text[step.source.start : step.source.end] == step.source.matched for step in proposal.steps)
    assert trials.trial(changes_of(proposal.steps)).budget.total == two_rooms.quote.total + proposal.amount
