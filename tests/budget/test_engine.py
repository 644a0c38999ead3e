from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plano.budget.money import cents
from plano.budget.rooms import Estancia, measure_rooms
from plano.budget.vocabulary import Calidad, TipoReforma
from plano.budget.wire import budget_to_wire, partida_from_wire, partida_to_wire
from plano.catalog.starter_book import starter_book
from tests.preferences.quoting import job, material, quote, whole

tipos, calidades = st.sampled_from(TipoReforma), st.sampled_from(Calidad)
areas = st.decimals(Decimal("0.5"), 400, places=2)
BANDS = {
    ("bano", 5): [(3_500, 6_000), (5_000, 8_000), (8_000, 14_000)],
    ("cocina", 10): [(5_000, 10_000), (8_000, 15_000), (15_000, 30_000)],
    ("integral", 80): [(30_000, 50_000), (45_000, 72_000), (65_000, 120_000)],
}


BOOK = starter_book()


def budget(tipo, m2, calidad=Calidad.MEDIA, book=BOOK, **answers):
    return quote(whole(), tipo, m2, book, calidad=calidad, **answers).budget


def by_key(result):
    return {line.key: line for line in result.partidas}


@pytest.mark.parametrize(("tipo", "m2"), BANDS)
def test_a_usual_job_lands_in_its_market_band(tipo, m2):
    for calidad, (low, high) in zip(Calidad, BANDS[tipo, m2], strict=True):
        assert low <= budget(tipo, m2, calidad).subtotal / 100 <= high


@pytest.mark.parametrize(
    ("tipo", "m2", "lines", "subtotal"),
    [("bano", 5, 22, 5625_40), ("cocina", 9.5, 22, 9964_00), ("integral", 80, 119, 47455_59)],
)
def test_a_whole_renovation_is_what_stored_quotes_were_priced_as(tipo, m2, lines, subtotal):
    result = budget(tipo, m2)
    assert (len(result.partidas), result.subtotal) == (lines, subtotal)


@given(tipo=tipos, m2=areas, calidad=calidades, provincia=st.sampled_from([None, "28", "35"]))
def test_the_printed_figures_add_up(tipo, m2, calidad, provincia):
    book = replace(BOOK, zone_factors={"28": Decimal("1.17")})
    wire = budget_to_wire(budget(tipo, m2, calidad, book, provincia=provincia))
    for line in wire["partidas"]:
        assert cents(Decimal(str(line["cantidad"])) * line["precioUnitario"]) == line["importe"]
        assert line["materiales"] + line["manoDeObra"] == line["importe"]
    assert len({line["key"] for line in wire["partidas"]}) == len(wire["partidas"])
    assert sum(line["importe"] for line in wire["partidas"]) == wire["subtotal"]
    assert wire["rango"]["min"] < wire["subtotal"] + wire["impuesto"]["importe"] == wire["total"] < wire["rango"]["max"]


@given(tipo=tipos, m2=areas, more=st.decimals(0, 30, places=2), calidad=calidades)
def test_more_area_never_costs_less(tipo, m2, more, calidad):
    assert budget(tipo, m2 + more, calidad).subtotal >= budget(tipo, m2, calidad).subtotal


@pytest.mark.parametrize("step", [50, 70, 75, 110, 150, 180])
def test_a_home_that_gains_a_room_never_costs_less(step):
    just_under = budget("integral", step - Decimal("0.01"))
    assert budget("integral", step).subtotal >= just_under.subtotal


@given(tipo=tipos, m2=areas)
def test_a_better_quality_never_costs_less(tipo, m2):
    subtotals = [budget(tipo, m2, calidad).subtotal for calidad in Calidad]
    assert subtotals == sorted(subtotals)


def test_a_home_is_shared_out_among_its_rooms():
    rooms = quote(whole(), "integral", 80).prefs.measured_rooms
    assert [room.name for room in rooms][:4] == ["Cocina", "Baño", "Baño 2", "Salón"]
    assert round(sum(room.area for room in rooms), 6) == 80


def test_real_measurements_replace_the_estimated_perimeter():
    (room,) = measure_rooms((Estancia(TipoReforma.COCINA, Decimal(9), Decimal(6), Decimal(2), Decimal(3)),))
    assert (room.area, room.perimeter, room.wall_area) == (12, 16, 16 * 3 - 3)


def test_a_missing_area_takes_the_usual_one_says_so_and_widens_the_range():
    known, assumed = budget("bano", 5), budget("bano", None)
    assert assumed.total == known.total
    assert "Faltan los m²" in assumed.avisos[0]
    assert assumed.rango[0] < known.rango[0] < known.rango[1] < assumed.rango[1]


def test_a_supply_only_item_gets_waste_and_fitting_and_a_fitted_one_neither():
    def floor(name):
        lines = quote(whole(materials=(material(name),)), "bano", 4).lines
        return [(line.cantidad, line.precio_unitario) for key, line in lines.items() if key.startswith("bano.solado")]

    assert floor("suelo.marmol") == [(Decimal("4.2"), 7500), (4, 2800)]
    assert floor("suelo.microcemento") == [(4, 9200)]


def test_the_bare_structural_checkbox_prices_a_partition_and_says_so():
    result = budget("salon", 20, estructural=True)
    assert "obra.tabique" in by_key(result)
    assert "tabique" in result.avisos[0]


def test_a_load_bearing_wall_brings_its_project():
    lines = quote(whole(job("muro_carga")), "salon", 20, estructural=True).lines
    assert {"obra.muro_carga", "obra.proyecto"} <= lines.keys()
    assert "obra.tabique" not in lines


def test_the_zone_factor_shows_in_each_line():
    result = budget("bano", 5, book=replace(BOOK, zone_factors={"28": Decimal("1.15")}), provincia="28")
    line = by_key(result)["bano.inodoro"]
    assert (line.rate.precio, line.zone_factor, line.precio_unitario) == (34000, Decimal("1.15"), 39100)
    assert "Madrid: × 1,15" in result.avisos[0]


def test_a_partida_survives_the_wire():
    for line in budget("cocina", "12.35").partidas:
        assert partida_from_wire(partida_to_wire(line)) == line
