"""What the corpus scorer cannot see: ajustes, alcance, por valorar and euros."""

from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plano.budget.money import percent_of
from plano.budget.vocabulary import Calidad, TipoReforma
from plano.catalog.starter_book import starter_book
from tests.cast import KITCHEN_TEXT
from tests.preferences import quoting
from voice.preferences.wire import preferences_to_wire

BOOK = starter_book()


def quote(text, tipo="cocina", m2=12, **answers):
    said = quoting.quote(text, tipo, m2, **answers)
    return said.prefs, said.budget, said.lines


def test_all_four_levers_leave_their_trace():
    prefs, budget, lines = quote(KITCHEN_TEXT)
    assert prefs.material_selections == {"encimera": "encimera.marmol.media"}
    assert "mármol" in lines["cocina.encimera.suministro"].words[0].matched
    assert (lines["isla_cocina"].importe, lines["isla_cocina"].rate.version) == (320_000, 1)
    assert lines["ajuste.encimera_piedra"].importe == 32_000
    assert "plantilla" in prefs.ajustes[0].motivo
    assert "tabique" in lines["obra.tabique"].words[0].matched
    assert budget.materiales_render[-1] == "nordico"
    assert prefs.descartados == ("vinoteca",)
    assert "vinoteca" not in lines


def test_an_empty_text_is_priced_from_the_slots_with_low_confidence():
    prefs, budget, _ = quote("", calidad="premium")
    assert (prefs.confianza, preferences_to_wire(prefs)["elementos"], prefs.ajustes, prefs.material_selections) == (
        "baja",
        [],
        (),
        {},
    )
    assert prefs.campos_faltantes == ("estructural", "urgencia", "presupuestoTarget", "tasteText")
    assert budget.subtotal > quote("", calidad="media")[1].subtotal


def test_critical_slots_and_clear_signals_give_high_confidence():
    assert quote(KITCHEN_TEXT)[0].confianza == "media"
    assert quote(KITCHEN_TEXT, calidad="media")[0].confianza == "alta"


def test_an_explicit_slot_beats_the_text_and_an_empty_one_is_filled_from_it():
    text = "Calidad premium, son 9 metros cuadrados y tenemos 15.000 euros. Hay que tirar un tabique."
    filled, kept = quote(text, m2=None)[0], quote(text, calidad="basica", presupuestoTarget=5, estructural=False)[0]
    assert (filled.calidad_global, filled.m2_suelo, filled.presupuesto_target) == ("premium", 9, 1_500_000)
    assert (kept.calidad_global, kept.m2_suelo, kept.presupuesto_target, kept.estructural) == ("basica", 12, 5, True)


@pytest.mark.parametrize(("tipo", "m2", "low", "high"), [("salon", 20, 500, 1200), ("integral", 80, 2000, 4500)])
def test_only_painting_costs_a_paint_job(tipo, m2, low, high):
    _, budget, lines = quote("solo quiero pintar", tipo, m2)
    assert {line.work for line in lines.values()} == {"pintura", "pintura_techo", "proteger_zona"}
    assert low < budget.subtotal / 100 < high


def test_a_floor_that_stays_is_neither_lifted_nor_laid():
    works = {line.work for line in quote("el suelo se queda", "bano", 5)[2].values()}
    assert "alicatado" in works
    assert not works & {"levantar_suelo", "nivelar_suelo", "solado"}


def test_a_job_limited_to_one_element_has_no_other_work():
    assert quote("solo quiero cambiar la mampara", "bano", 5)[2].keys() == {"mampara"}


def test_windows_with_no_count_go_by_the_rooms_and_a_count_is_kept():
    prefs, budget, lines = quote("ventanas nuevas", "integral", 80)
    assert (lines["ventanas"].cantidad, lines["ventanas"].estimada) == (5, True)
    (windows,) = preferences_to_wire(prefs)["elementos"]
    assert (windows["cantidad"], windows["importe"]) == (1, 5 * 68_000)
    assert any("estimación" in aviso for aviso in budget.avisos)
    assert quote("cambiar dos ventanas", "integral", 80)[2]["ventanas"].cantidad == 2


def test_underfloor_heating_goes_by_floor_and_gotele_by_wall():
    lines = quote("suelo radiante y quitar el gotelé", "salon", 25)[2]
    assert (lines["suelo_radiante"].cantidad, lines["quitar_gotele"].cantidad) == (25, Decimal("48.25"))


@pytest.mark.parametrize(
    ("text", "key", "room"), [("Quiero un toldo", "toldo", "Terraza o patio"), ("con mampara", "mampara", "Baño")]
)
def test_a_wish_that_the_declared_room_cannot_hold_brings_its_own(text, key, room):
    assert quote(text)[2][key].estancia == room


@pytest.mark.parametrize(("text", "word"), [("con un acuario empotrado", "acuario"), ("suelo de piedra", "piedra")])
def test_a_wish_that_nothing_here_prices_is_por_valorar(text, word):
    prefs, budget, _ = quote(text)
    assert [word in words for words in prefs.por_valorar] == [True]
    assert budget.subtotal == quote("")[1].subtotal


def test_a_doubt_is_priced_outside_the_total():
    _, budget, lines = quote("no sé si poner isla")
    assert lines["isla_cocina"].opcional
    assert budget.subtotal == quote("")[1].subtotal


def test_an_extra_replaces_the_standard_line_only_while_it_is_charged():
    assert "bano.plato_ducha" not in quote("ducha de obra", "bano", 5, extension="completa")[2]
    _, doubted, lines = quote("no sé si poner ducha de obra", "bano", 5)
    assert "bano.plato_ducha" in lines
    assert doubted.choosing(["ducha_obra"]).total == quote("ducha de obra", "bano", 5, extension="completa")[1].total


def test_what_is_ruled_out_is_not_charged_as_a_default():
    assert "bano.plato_ducha" not in quote("el plato de ducha se queda", "bano", 5)[2]
    assert "granito" in quote("")[2]["cocina.encimera.suministro"].label
    assert "granito" not in quote("encimera de granito no")[2]["cocina.encimera.suministro"].label


def test_a_factor_multiplies_only_the_lines_that_it_names():
    lines = quote("parquet en espiga", "integral", 60)[2]
    laying = [line for key, line in lines.items() if key.endswith(".tarima")]
    assert lines["ajuste.espiga"].applies_to == tuple(line.key for line in laying)
    assert lines["ajuste.espiga"].importe == percent_of(sum(line.importe for line in laying), 45)


def test_an_ajuste_with_no_amount_is_dropped_and_noted():
    rule = BOOK.ajustes["encimera_piedra"]
    book = replace(BOOK, ajustes={rule.key: replace(rule, rate=replace(rule.rate, precio=0))})
    prefs = quote("encimera de cuarzo", book=book)[0]
    assert (prefs.ajustes, prefs.campos_faltantes[-1]) == ((), "ajuste:encimera_piedra")


def test_in_a_whole_flat_tiles_stay_out_of_the_bedrooms():
    lines = quote("azulejos en las paredes", "integral", 80)[2]
    assert {line.estancia for line in lines.values() if line.work == "alicatado"} == {"Cocina", "Baño", "Baño 2"}


def test_a_kitchen_lead_with_a_bathroom_keeps_its_mampara():
    lines = quote("con mampara", otrasEstancias=[{"tipoReforma": "bano", "m2Suelo": 4}])[2]
    assert lines["mampara"].estancia == "Baño"


def test_two_rooms_that_choose_differently_are_each_priced_with_their_own():
    prefs, _, lines = quote("Suelo de mármol en el baño y suelo vinílico en la cocina", "integral", 60)
    assert prefs.material_selections == {"suelo": "suelo.marmol.media"}
    assert lines["bano.solado.suministro"].rate.ref == "articulo:suelo.marmol.media"
    assert lines["cocina.tarima.suministro"].rate.ref == "articulo:suelo.vinilico.media"


@given(data=st.data(), tipo=st.sampled_from(TipoReforma), calidad=st.sampled_from(Calidad), m2=st.integers(1, 200))
def test_an_extra_that_replaces_nothing_never_lowers_the_subtotal(data, tipo, calidad, m2):
    key = data.draw(st.sampled_from([key for key, each in BOOK.recipes.items() if each.rates and not each.replaces]))
    briefs = quoting.whole(), quoting.whole(quoting.job(key))
    before, after = (quote(brief, tipo, m2, calidad=calidad)[1] for brief in briefs)
    assert after.subtotal >= before.subtotal


@given(text=st.text(max_size=200), tipo=st.sampled_from(TipoReforma))
def test_any_text_is_priced_or_por_valorar(text, tipo):
    prefs, budget, _ = quote(text.replace("\0", ""), tipo, None)
    assert budget.partidas or prefs.por_valorar


@pytest.mark.parametrize(
    ("text", "rooms"),
    [
        ("La cocina no se toca", {"Baño", "Salón", "Dormitorio", "Dormitorio 2", "Pasillo"}),
        ("Solo la cocina y el baño", {"Cocina", "Baño"}),
    ],
)
def test_whole_rooms_can_be_left_out(text, rooms):
    assert {line.estancia for line in quote(text, "integral", 60)[2].values()} - {""} == rooms


def test_a_fixture_that_stays_is_not_charged():
    lines = quote("el inodoro se queda", "bano", 5)[2]
    assert ("bano.inodoro" in lines, "bano.lavabo" in lines) == (False, True)


def test_each_room_takes_the_size_that_is_said_of_it():
    lines = quote("El baño tiene 4 m2 y la cocina 12 m2", m2=None, otrasEstancias=[{"tipoReforma": "bano"}])[2]
    assert (lines["cocina.solado"].cantidad, lines["bano.solado"].cantidad) == (12, 4)


@pytest.mark.parametrize(
    ("text", "key", "count"),
    [
        ("ducha de obra en los dos baños", "ducha_obra", 2),
        ("armarios empotrados en los dormitorios", "armario_empotrado", 3),
        ("hay que tirar dos tabiques", "obra.tabique", 2),
    ],
)
def test_several_rooms_or_walls_are_several_units(text, key, count):
    assert quote(text, "integral", 90)[2][key].cantidad == count


@pytest.mark.parametrize(
    ("text", "work"),
    [("ducha de obra en un baño y bañera en el otro", "plato_ducha"), ("falso techo", "enlucido_techo")],
)
def test_what_extras_stand_in_for_is_not_charged_as_well(text, work):
    assert work not in {line.work for line in quote(text, "integral", 90)[2].values()}
