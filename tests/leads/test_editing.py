from dataclasses import replace
from decimal import Decimal
from unittest import mock

import pytest

from interpretation.renovation.terms import Passage
from plano.budget.money import percent_of
from plano.catalog.book import prices_changed
from plano.catalog.models import CatalogItem, Recipe, RecipePrice
from plano.catalog.services import add_recipe_price, save_price
from tests.cast import submit
from voice.leads.models import Lead
from voice.leads.orchestrator import erase_call, price_lead, record_call, reject_detection
from voice.leads.own_quotes import duplicate_lead, update_lead
from voice.preferences.changes import Change
from voice.quotes.arranging import move_concepto
from voice.quotes.budgets import budget_of
from voice.quotes.editing import (
    Editor,
    StaleQuote,
    confirm_changes,
    edit_concepto,
    remove_concepto,
    restore_concepto,
    update_quote,
)
from voice.quotes.pricing import Toolkit
from voice.quotes.recalculation import Repricing
from voice.quotes.reconciliation import ORPHANED, OTHER_PRICE
from voice.quotes.review import margin_of, reminders_for
from voice.script.transcript import Turn

ME = Editor()
PREMIUM = Change("set", "calidadGlobal", "premium")


def lines(lead):
    return {line.key: line for line in budget_of(lead.quote).partidas}


def row(lead, key):
    return lead.quote.conceptos.get(key=key)


def measure_kitchen(lead, m2):
    confirm_changes(lead.quote, ME, "Mide", [Change("set", "estancias", {"id": "cocina", "m2": m2})])


def test_the_stored_budget_is_the_computed_one(lead):
    assert budget_of(lead.quote).partidas == Toolkit.of(lead.firm).quote(lead.raw)[1].partidas
    assert lead.quote.total == budget_of(lead.quote).total
    assert lead.snapshots.get().preferences["descartados"] == ["vinoteca"]


def test_an_edited_field_survives_while_the_rest_of_its_line_follows_the_engine(lead):
    edit_concepto(row(lead, "cocina.solado"), ME, {"precioUnitario": 3100})
    measure_kitchen(lead, 15)
    price_lead(lead, todays_prices=True)
    assert (lines(lead)["cocina.solado"].cantidad, lines(lead)["cocina.solado"].precio_unitario) == (15, 3100)


def test_an_edited_line_that_disappears_stays_as_manual_and_is_flagged(lead, owner):
    edit_concepto(row(lead, "isla_cocina"), ME, {"precioUnitario": 250_000})
    reject_detection(lead, "actuaciones", "isla_cocina", owner)
    assert (lines(lead)["isla_cocina"].origen, lines(lead)["isla_cocina"].importe) == ("manual", 250_000)
    assert row(lead, "isla_cocina").warning == ORPHANED


def test_a_price_set_for_another_material_is_flagged(lead):
    edit_concepto(row(lead, "cocina.encimera.suministro"), ME, {"precioUnitario": 1})
    confirm_changes(lead.quote, ME, "Premium", [PREMIUM])
    assert row(lead, "cocina.encimera.suministro").warning == OTHER_PRICE


def test_a_removed_line_stays_out_until_it_is_restored(lead):
    remove_concepto(row(lead, "obra.limpieza"), ME)
    price_lead(lead)
    assert "obra.limpieza" not in lines(lead)
    restore_concepto(row(lead, "obra.limpieza"), ME)
    assert "obra.limpieza" in lines(lead)


def test_an_order_survives_a_recalculation(lead):
    first, second = list(lines(lead))[:2]
    move_concepto(row(lead, second), ME, -1)
    price_lead(lead)
    assert list(lines(lead))[:2] == [second, first]


def test_a_rejection_takes_its_ajuste_along_and_outlives_a_new_reading(lead, owner):
    reject_detection(lead, "materialSelections", "encimera.marmol.media", owner)
    price_lead(lead)
    assert "ajuste.encimera_piedra" not in lines(lead)
    assert "granito" in lines(lead)["cocina.encimera.suministro"].label


def test_a_budget_keeps_its_price_versions_until_todays_are_asked_for(lead):
    add_recipe_price(
        RecipePrice(recipe=Recipe.objects.get(key="isla_cocina"), basica=1, media=400_000, premium=1), None
    )
    measure_kitchen(lead, 15)
    assert (lines(lead)["isla_cocina"].importe, lines(lead)["isla_cocina"].rate.version) == (320_000, 1)
    price_lead(lead, todays_prices=True)
    assert (lines(lead)["isla_cocina"].importe, lines(lead)["isla_cocina"].rate.version) == (400_000, 2)


def test_of_two_editors_the_second_is_told(lead, owner, colleague):
    seen = lead.quote.revision
    edit_concepto(row(lead, "isla_cocina"), Editor(owner, seen), {"precioUnitario": 100})
    with pytest.raises(StaleQuote):
        edit_concepto(row(lead, "isla_cocina"), Editor(colleague, seen), {"precioUnitario": 200})
    assert lines(lead)["isla_cocina"].importe == 100
    event = lead.quote.events.first()
    assert (event.user, event.total_after) == (owner, lead.quote.total)


def test_a_factor_follows_a_manual_edit_of_the_line_that_it_multiplies(firm, vocabulary):
    lead = submit(firm, "parquet en espiga", tipoReforma="salon")
    edit_concepto(row(lead, "salon.tarima"), ME, {"precioUnitario": 2000})
    assert lines(lead)["ajuste.espiga"].importe == percent_of(12 * 2000, 45)


def test_material_that_the_client_brings_leaves_the_labour(lead):
    edit_concepto(row(lead, "isla_cocina"), ME, {"aportaCliente": True})
    assert (lines(lead)["isla_cocina"].importe, lines(lead)["isla_cocina"].materiales) == (80_000, 0)


def test_a_trial_keeps_the_explicit_choices_and_stores_nothing(lead):
    before = lines(lead)
    prefs, budget, _ = Repricing(lead.quote, list(lead.quote.conceptos.all()), Toolkit.for_quote(lead.quote)).what_if(
        [PREMIUM]
    )
    assert prefs.material_selections == {"encimera": "encimera.marmol.premium"}
    assert budget.total > lead.quote.total
    assert (lines(lead), lead.quote.changes) == (before, [])


def test_a_copy_has_the_same_budget_and_none_of_the_first_clients_words(lead, owner):
    edit_concepto(row(lead, "isla_cocina"), ME, {"precioUnitario": 250_000})
    twin = duplicate_lead(lead, {"name": "Otro Cliente"}, owner)
    price_lead(twin)
    assert twin.quote.total == lead.quote.total
    assert (twin.taste_text, twin.phone, [line for line in lines(twin).values() if line.words]) == ("", "", [])


def test_erasing_a_call_leaves_the_lead_as_the_form_made_it(lead):
    before = lines(lead)
    record_call(lead, replace(lead.raw, taste_text="con despensa"), [Turn("cliente", "con despensa")])
    assert "despensa" in lines(lead)
    erase_call(lead)
    stored = Lead.objects.get()
    assert (lines(stored), stored.call_transcript, stored.snapshots.count()) == (before, [], 1)
    assert "despensa" not in stored.search_text


def test_the_margin_uses_known_costs_and_the_usual_margin_for_the_rest(firm, vocabulary):
    item = CatalogItem.objects.get(codigo="encimera.marmol.media")
    item.coste = 21_000
    save_price(item, None)
    quote = submit(firm, "solo cambiar la encimera por una de mármol").quote
    budget, costs = budget_of(quote), {concepto.key: concepto.coste for concepto in quote.conceptos.all()}
    assert margin_of(budget, costs, usual_percent=0).importe == 6 * 21_000
    assert margin_of(budget, {}, usual_percent=25).percent == Decimal(25)


def test_a_reminder_shows_until_a_line_or_the_notes_cover_it(lead):
    def reminded(notes=""):
        return [reminder.label.split()[0] for reminder in reminders_for(budget_of(lead.quote), notes)]

    assert reminded() == ["Licencia", "Acarreos"]
    remove_concepto(row(lead, "obra.contenedor"), ME)
    assert reminded("La licencia la paga el cliente.") == ["Contenedor", "Acarreos"]


def test_an_ajuste_goes_with_the_lines_that_it_is_for(lead):
    remove_concepto(row(lead, "cocina.encimera"), ME)
    assert "ajuste.encimera_piedra" not in lines(lead)


def test_a_withdrawn_price_stays_in_the_quotes_that_have_it_and_out_of_new_ones(lead):
    before = lines(lead)
    for rows in (Recipe.objects.filter(key="isla_cocina"), CatalogItem.objects.filter(codigo__contains="marmol")):
        rows.update(active=False)
    prices_changed(lead.firm.pk)
    update_quote(lead.quote, ME, "Cambia las condiciones", title="Cocina")
    confirm_changes(lead.quote, ME, "Plazo", [Change("set", "urgencia", "alta")])
    assert lines(lead) == before
    assert len(submit(lead.firm).quote.preferences.por_valorar) == 2


def test_a_description_added_to_a_copy_adds_to_its_choices(lead, owner):
    twin = duplicate_lead(lead, {"name": "Otro Cliente"}, owner)
    update_lead(twin, ME, {"taste_text": "con campana"})
    assert lines(twin).keys() == lines(lead).keys() | {"campana"}


def test_a_size_typed_later_beats_one_confirmed_before(lead):
    confirm_changes(lead.quote, ME, "Mide", [Change("set", "m2Suelo", 9)])
    update_lead(lead, ME, {"m2_suelo": Decimal(20)})
    assert lines(lead)["cocina.solado"].cantidad == 20


def test_the_firm_can_take_the_mark_off_material_that_the_client_was_to_bring(lead):
    key, total = "cocina.mobiliario.suministro", lead.quote.total
    confirm_changes(
        lead.quote, ME, "Prueba", [Change("set", "actuaciones", {"key": "muebles_cocina", "aportaCliente": True})]
    )
    assert (lines(lead)[key].importe, lines(lead)["cocina.mobiliario"].importe) == (0, 60_000)
    edit_concepto(row(lead, key), ME, {"aportaCliente": False})
    assert lead.quote.total == total


def test_pricing_reads_the_text_once_and_queues_its_unknown_words(firm, vocabulary):
    lead = submit(firm, "Con isla y un zapatero")
    with mock.patch("interpretation.renovation.reader.Passage", wraps=Passage) as readings:
        price_lead(lead)
    assert (readings.call_count, [each.word for each in lead.unknown_words.all()]) == (1, ["zapatero"])
