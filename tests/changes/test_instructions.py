"""A builder's ordinary instructions, each done as it is said."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.cast import submit
from tests.changes.test_proposals import change, propose
from voice.changes.trials import Trials, changes_of
from voice.leads.orchestrator import price_lead
from voice.preferences.changes import SET, Change
from voice.quotes.budgets import budget_of
from voice.quotes.price_moves import TO_TOTAL
from voice.quotes.recalculation import DISCOUNT

PRICES = [
    "añade un termo por 420 euros",
    "3 focos a 35",
    "sube todo un 10 %",
    "déjalo en 6.500 más IVA",
    "quítale 300 euros",
]


@pytest.fixture
def flat(firm, vocabulary):
    text = "Con campana y un armario empotrado en el dormitorio"
    return submit(firm, text, tipoReforma="integral", m2Suelo=60, extension="completa")


def subtotal(lead):
    return budget_of(lead.quote).subtotal


def of_job(lines, key):
    return [(line.cantidad, line.precio_unitario) for line in lines.values() if line.actuacion == key]


def test_sockets_asked_for_later_are_charged_on_top(lead):
    before, lines = subtotal(lead), change(lead, "pon 5 puntos de luz")
    ((count, price),) = of_job(lines, "punto_electrico")
    assert (count, subtotal(lead) - before) == (5, 5 * price)


@pytest.mark.parametrize(
    ("text", "key", "count", "price"),
    [("añade un termo por 420 euros", "termo", 1, 420_00), ("3 focos a 35", "foco", 3, 35_00)],
)
def test_a_job_is_added_at_the_price_that_is_said(lead, text, key, count, price):
    before = subtotal(lead)
    assert of_job(change(lead, text), key) == [(count, price)]
    price_lead(lead, todays_prices=True)
    assert (subtotal(lead) - before, lead.quote.preferences.presupuesto_target) == (count * price, None)


def test_a_price_for_a_job_that_is_there_is_no_target(lead):
    assert of_job(change(lead, "sube la isla a 4000 euros"), "isla_cocina") == [(1, 4_000_00)]
    assert lead.quote.preferences.presupuesto_target is None


def test_a_rise_goes_into_every_price_and_into_no_line_of_its_own(lead):
    before = {line.key: line.precio_unitario for line in budget_of(lead.quote).partidas}
    after = change(lead, "sube todo un 10 %")
    assert {key: line.precio_unitario for key, line in after.items()} == pytest.approx(
        {key: price * 1.1 for key, price in before.items()}, rel=0.001
    )


def test_a_job_that_goes_after_a_rise_leaves_no_line_behind(lead):
    change(lead, "sube todo un 10 %")
    (step,) = propose(lead, "sin isla").steps
    assert len(step.changes) == 1
    assert "isla_cocina" not in change(lead, "sin isla")


def test_a_rise_of_one_job_moves_its_lines_alone(flat):
    before = {line.key: line.precio_unitario for line in budget_of(flat.quote).partidas}
    after = change(flat, "sube la pintura un 20%")
    assert {line.work for key, line in after.items() if line.precio_unitario != before[key]} == {
        "pintura",
        "pintura_techo",
    }


def test_a_discount_on_one_job_lowers_its_price(lead):
    assert of_job(change(lead, "un 10% de descuento en la isla"), "isla_cocina") == [(1, 2_880_00)]


@pytest.mark.parametrize("text", ["quítale 300 euros", "descuéntale 300 euros"])
def test_a_cut_in_euros_comes_off_the_base_and_adds_to_an_earlier_one(lead, text):
    change(lead, "un 3% de descuento")
    before = subtotal(lead)
    change(lead, text)
    change(lead, text)
    assert subtotal(lead) == before - 600_00


def test_a_total_is_met_with_or_without_tax(lead):
    change(lead, "déjalo en 6.500 más IVA")
    assert subtotal(lead) == 6_500_00
    change(lead, "déjalo en 30.000 con el IVA incluido")
    assert lead.quote.total == 30_000_00


@given(st.integers(500_00, 90_000_00), st.sampled_from([0, 3, 12.5]))
def test_any_total_is_met_to_the_cent(lead, cents, discount):
    changes = [Change(SET, DISCOUNT, discount), Change(SET, TO_TOTAL, {"importe": cents, "conImpuestos": False})]
    assert Trials(lead.quote).trial(changes).budget.subtotal == cents


@pytest.mark.parametrize("text", PRICES)
def test_a_clients_request_never_sets_a_price(lead, text):
    trials = Trials(lead.quote)
    after = trials.trial(changes_of(trials.propose(text).steps)).budget
    before = {line.key: line.precio_unitario for line in trials.budget.partidas}
    assert all(line.rate and line.precio_unitario == before.get(line.key, line.rate.precio) for line in after.partidas)


def test_tiling_leaves_one_room(flat):
    lines = change(flat, "quita el alicatado de la cocina")
    assert {line.estancia for line in lines.values() if line.work == "alicatado"} == {"Baño"}


def test_a_quality_is_set_for_one_room(flat):
    before = {line.key: line.importe for line in budget_of(flat.quote).partidas}
    lines = change(flat, "calidad premium solo en el baño")
    assert {line.estancia for key, line in lines.items() if line.importe != before.get(key)} == {"Baño"}
    assert before.keys() <= lines.keys()


@pytest.mark.parametrize("extension", ["completa", "parcial"])
def test_one_ceiling_goes_unpainted(firm, vocabulary, extension):
    lead = submit(firm, "Pintar todo el piso", tipoReforma="integral", m2Suelo=60, extension=extension)
    before = {line.key for line in budget_of(lead.quote).partidas if line.actuacion != "obra"}
    assert before - change(lead, "quita la pintura del techo del baño").keys() == {"bano.pintura_techo"}


def test_what_stays_in_the_quote_stays(flat):
    assert "isla_cocina" in change(flat, "pon una isla")
    proposal = propose(flat, text := "la isla se queda, pero quitad la campana")
    assert (proposal.not_understood, [step.amount < 0 for step in proposal.steps]) == ([], [False, True])
    assert change(flat, text).keys() & {"isla_cocina", "campana"} == {"isla_cocina"}


def test_a_preferred_thing_takes_the_place_of_its_rival(flat):
    assert change(flat, "mejor un vestidor").keys() & {"vestidor", "armario_empotrado"} == {"vestidor"}


def test_a_thing_with_no_recipe_is_added_priced_again_and_taken_out(lead):
    before = subtotal(lead)
    change(lead, "añade portes por 80 euros")
    assert subtotal(lead) == before + 80_00
    change(lead, "pon los portes a 95")
    assert subtotal(lead) == before + 95_00
    change(lead, "quita los portes")
    assert subtotal(lead) == before


def test_the_difference_is_that_of_the_ticked_steps(lead):
    trials, text = Trials(lead.quote), "sin isla y sube todo un 10 %"
    _, rise = trials.propose(text, from_firm=True).steps
    alone = trials.propose(text, from_firm=True, ticked={rise.id})
    assert rise.amount < alone.amount == trials.trial(rise.changes).budget.total - lead.quote.total


def test_a_rise_of_a_trade_never_raises_everything(flat):
    before = {line.key: line.precio_unitario for line in budget_of(flat.quote).partidas}
    after = change(flat, "sube la fontanería un 8%")
    assert {line.capitulo for key, line in after.items() if line.precio_unitario != before[key]} == {"fontaneria"}


@pytest.mark.parametrize("move", ["déjalo en 9.500 más IVA", "quítale 300 euros", "sube todo un 5%"])
def test_a_move_of_the_whole_quote_leaves_the_job_before_it_as_it_was_asked_for(lead, move):
    proposal = propose(lead, f"3 focos a 35 y {move}")
    added, moved = proposal.steps
    assert (added.amount, moved.changes[0].value.get("conceptos"), proposal.not_understood) == (127_05, None, [])
