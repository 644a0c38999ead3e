"""The reduced rate as the firm and the client meet it."""

from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse

from plano.catalog.book import price_book
from plano.catalog.models import TaxRule
from plano.catalog.starter_book import starter_table
from tests.cast import signed_in, submit
from tests.offers.sent import answer, change, fresh, send, set_terms
from tests.panel.test_leads import fill
from voice.changes.trials import Trials
from voice.leads.own_quotes import update_lead
from voice.preferences.changes import CLEAR, Change
from voice.quotes.budgets import budget_of
from voice.quotes.editing import Editor, edit_concepto
from voice.quotes.models import Quote
from voice.quotes.recalculation import LINES

REWORDING = import_module("plano.catalog.migrations.0008_december_2026_conditions")
FLIP = "El IVA de toda la obra pasa del 10 % al 21 %."


@pytest.fixture
def bathroom(firm, vocabulary):
    """Its materials are over 40 % of the base at their selling price, and under it at their cost."""
    lead = submit(firm, "Reforma completa, con mampara e inodoro suspendido", tipoReforma="bano", m2Suelo=4.5)
    set_terms(lead, tax_conditions=lead.quote.tax_rule["condiciones"])
    Quote.objects.update(tax_notice="")
    budget = budget_of(fresh(lead).quote)
    assert budget.materiales > 0.4 * budget.subtotal
    return fresh(lead)


def tax_of(lead):
    return budget_of(fresh(lead).quote).impuesto


def page(client, lead, name="panel:lead"):
    return client.get(reverse(name, args=[lead.pk])).text


def add_appliances(lead, **fields):
    return change(lead, "Lavadora y secadora", 300_000, material_share=100, **fields)


def test_the_test_takes_the_cost_and_says_that_it_is_estimated(panel, colleague, bathroom):
    assert tax_of(bathroom).tipo == 10
    assert "El resultado depende de esa estimación" in page(panel, bathroom, "panel:lead-terms")
    assert "te cuestan" not in page(signed_in(colleague), bathroom, "panel:lead-terms")


def test_whatever_flips_the_rate_says_so_until_it_is_acknowledged(panel, bathroom):
    add_appliances(bathroom)
    change(bathroom)
    assert f"{FLIP} Causa: añade «Lavadora y secadora»." in page(panel, bathroom)
    assert FLIP in page(panel, bathroom, "sending:send")
    assert [FLIP in event.action for event in bathroom.quote.events.all()[:2]] == [False, True]
    assert "Causa:" not in panel.post(reverse("panel:lead-tax", args=[bathroom.pk]), follow=True).text


def test_a_preview_and_the_three_qualities_say_where_the_rate_would_flip(panel, bathroom):
    key = add_appliances(bathroom)
    trials = Trials(fresh(bathroom).quote)
    assert trials.step(Change(CLEAR, LINES, key)).warning == "El IVA de toda la obra pasa del 21 % al 10 %."
    assert "Con IVA (21\N{NO-BREAK SPACE}%)" in page(panel, bathroom, "panel-changes:qualities")


def test_the_firms_own_cost_beats_the_estimate(bathroom):
    key = add_appliances(bathroom)
    edit_concepto(bathroom.quote.conceptos.get(key=key), Editor(), {"coste": 120_000})
    assert (tax_of(bathroom).tipo, send(bathroom).offer.budget.impuesto.tipo) == (10, 10)


def test_a_new_usual_margin_is_offered_to_a_draft_and_reprices_none(panel, firm, bathroom):
    assert "Aplicar la regla de hoy" not in page(panel, bathroom)
    firm.usual_margin = 1
    firm.save()
    set_terms(bathroom, notes="Una nota.")
    assert tax_of(bathroom).tipo == 10
    assert "se estima con otro margen" in page(panel, bathroom)


def test_a_draft_under_the_test_of_selling_prices_is_told_and_its_sent_version_stays(panel, bathroom):
    set_terms(bathroom, tax_rule={key: value for key, value in bathroom.quote.tax_rule.items() if key != "margen"})
    sent, lines = send(bathroom), budget_of(fresh(bathroom).quote).lines
    assert "y no su precio de venta" in page(panel, bathroom)
    assert tax_of(bathroom).tipo == 21
    panel.post(reverse("panel:lead-tax", args=[bathroom.pk]), {"aplicar": "1"})
    assert (tax_of(bathroom).tipo, budget_of(fresh(bathroom).quote).lines) == (10, lines)
    assert "Aplicar la regla de hoy" not in page(panel, bathroom)
    assert answer(sent).accepted_total == sent.total > fresh(bathroom).quote.total


def test_one_quote_can_have_its_own_rate_but_not_without_a_reason(client, panel, bathroom):
    url, reason = reverse("panel:lead-terms", args=[bathroom.pk]), "Inversión del sujeto pasivo"
    assert "Di por qué" in fill(panel, url, own_rate="0").text
    assert "pasa del 10 % al 0 %" in fill(panel, url, own_rate="0", own_reason=reason).text
    add_appliances(bathroom)
    assert f"Se aplica el IVA del 0 %. {reason}." in client.get(send(bathroom).url).text
    fill(panel, url, own_rate="")
    assert tax_of(bathroom).tipo == 21


def test_an_own_rate_lapses_where_another_tax_applies(panel, bathroom):
    fill(panel, reverse("panel:lead-terms", args=[bathroom.pk]), own_rate="10", own_reason="Rehabilitación")
    update_lead(fresh(bathroom), Editor(), {"provincia": "38"})
    assert "El impuesto pasa del IVA del 10 % al IGIC del 7 %." in page(panel, bathroom)


def test_the_client_is_told_that_an_option_changes_the_rate_and_never_why(client, bathroom):
    key = add_appliances(bathroom, opcional=True)
    version = send(bathroom)
    shown = client.get(version.url).text
    assert "Si se elige, el IVA de toda la obra pasa del 10 % al 21 %." in shown
    ticked = client.post(reverse("offers:figures", args=[version.token]), {"version": 1, "picks": key}).text
    assert FLIP in ticked
    assert [word for word in ("coste de los", "margen", "de la base.") if word in shown + ticked] == []


def test_existing_firms_get_the_december_conditions_and_keep_their_own(firm):
    current = starter_table("taxes")["iva_2026"]
    TaxRule.objects.filter(since=current["since"]).update(conditions="\r\n".join([*REWORDING.REWORDED, "La mía"]))
    REWORDING.reword(apps, None)
    assert TaxRule.objects.get(since=current["since"]).conditions == f"{current['conditions']}\nLa mía"
    assert "alquilada" not in TaxRule.objects.get(since__year=2012).conditions
    assert price_book(firm).taxes["comun"].margin == firm.usual_margin
