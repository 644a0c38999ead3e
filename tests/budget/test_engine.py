from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plano.budget.engine import compute_budget
from plano.budget.inputs import BudgetInputs, Finish, RoomJob
from plano.budget.money import cents
from plano.budget.rooms import Estancia, measure_rooms
from plano.budget.vocabulary import Calidad, Categoria, ObraEstructural, TipoReforma
from plano.budget.wire import budget_to_wire, partida_from_wire, partida_to_wire

tipos, calidades = st.sampled_from(TipoReforma), st.sampled_from(Calidad)
areas = st.decimals(Decimal("0.5"), 400, places=2)
BANDS = {
    ("bano", 5): [(3_500, 6_000), (5_000, 8_000), (8_000, 14_000)],
    ("cocina", 10): [(5_000, 10_000), (8_000, 15_000), (15_000, 30_000)],
    ("integral", 80): [(30_000, 50_000), (45_000, 72_000), (65_000, 120_000)],
}


def budget(book, tipo, m2, calidad=Calidad.MEDIA, finishes=None, **inputs):
    rooms = measure_rooms([Estancia(TipoReforma(tipo), m2 and Decimal(m2))])
    return compute_budget(BudgetInputs(tuple(RoomJob(room, finishes or {}) for room in rooms), calidad, **inputs), book)


def by_key(result):
    return {line.key: line for line in result.partidas}


@pytest.mark.parametrize(("tipo", "m2"), BANDS)
def test_a_usual_job_lands_in_its_market_band(starter, tipo, m2):
    for calidad, (low, high) in zip(Calidad, BANDS[tipo, m2], strict=True):
        assert low <= budget(starter.book, tipo, m2, calidad).subtotal / 100 <= high


@given(tipo=tipos, m2=areas, calidad=calidades, provincia=st.sampled_from([None, "28", "35"]))
def test_the_printed_figures_add_up(starter, tipo, m2, calidad, provincia):
    book = replace(starter.book, zone_factors={"28": Decimal("1.17")})
    wire = budget_to_wire(budget(book, tipo, m2, calidad, provincia=provincia))
    for line in wire["partidas"]:
        assert cents(Decimal(str(line["cantidad"])) * line["precioUnitario"]) == line["importe"]
        assert line["materiales"] + line["manoDeObra"] == line["importe"]
    assert len({line["key"] for line in wire["partidas"]}) == len(wire["partidas"])
    assert sum(line["importe"] for line in wire["partidas"]) == wire["subtotal"]
    assert wire["rango"]["min"] < wire["subtotal"] + wire["impuesto"]["importe"] == wire["total"] < wire["rango"]["max"]


@given(tipo=tipos, m2=areas, more=st.decimals(0, 30, places=2), calidad=calidades)
def test_more_area_never_costs_less(starter, tipo, m2, more, calidad):
    assert budget(starter.book, tipo, m2 + more, calidad).subtotal >= budget(starter.book, tipo, m2, calidad).subtotal


@pytest.mark.parametrize("step", [50, 70, 75, 110, 150, 180])
def test_a_home_that_gains_a_room_never_costs_less(starter, step):
    just_under = budget(starter.book, "integral", step - Decimal("0.01"))
    assert budget(starter.book, "integral", step).subtotal >= just_under.subtotal


@given(tipo=tipos, m2=areas)
def test_a_better_quality_never_costs_less(starter, tipo, m2):
    subtotals = [budget(starter.book, tipo, m2, calidad).subtotal for calidad in Calidad]
    assert subtotals == sorted(subtotals)


def test_a_home_is_shared_out_among_its_rooms():
    rooms = measure_rooms([Estancia(TipoReforma.INTEGRAL, Decimal(80))])
    assert [room.name for room in rooms][:4] == ["Cocina", "Baño", "Baño 2", "Salón"]
    assert round(sum(room.area for room in rooms), 6) == 80


def test_real_measurements_replace_the_estimated_perimeter():
    (room,) = measure_rooms([Estancia(TipoReforma.COCINA, Decimal(9), Decimal(6), Decimal(2), Decimal(3))])
    assert (room.area, room.perimeter, room.wall_area) == (12, 16, 16 * 3 - 3)


def test_a_missing_area_takes_the_usual_one_says_so_and_widens_the_range(starter):
    known, assumed = budget(starter.book, "bano", 5), budget(starter.book, "bano", None)
    assert assumed.total == known.total
    assert "Faltan los m²" in assumed.avisos[0]
    assert assumed.rango[0] < known.rango[0] < known.rango[1] < assumed.rango[1]


def test_a_supply_only_item_gets_waste_and_fitting_and_a_fitted_one_neither(starter):
    def floor(codigo):
        lines = by_key(budget(starter.book, "bano", 4, finishes={Categoria.SUELO: Finish(starter.book.items[codigo])}))
        return [(line.cantidad, line.precio_unitario) for key, line in lines.items() if key.startswith("bano.solado")]

    assert floor("suelo.marmol.media") == [(Decimal("4.2"), 7500), (4, 2800)]
    assert floor("suelo.microcemento.media") == [(4, 9200)]


def test_the_bare_structural_checkbox_prices_a_partition_and_says_so(starter):
    result = budget(starter.book, "salon", 20, estructural=True)
    assert "obra.tabique" in by_key(result)
    assert "tabique" in result.avisos[0]


def test_a_load_bearing_wall_brings_its_project(starter):
    lines = by_key(
        budget(starter.book, "salon", 20, estructural=True, obras_estructurales=(ObraEstructural.MURO_CARGA,))
    )
    assert {"obra.muro_carga", "obra.proyecto"} <= lines.keys()
    assert "obra.tabique" not in lines


def test_the_zone_factor_shows_in_each_line(starter):
    result = budget(replace(starter.book, zone_factors={"28": Decimal("1.15")}), "bano", 5, provincia="28")
    line = by_key(result)["bano.inodoro"]
    assert (line.rate.precio, line.zone_factor, line.precio_unitario) == (34000, Decimal("1.15"), 39100)
    assert "Madrid: × 1,15" in result.avisos[0]


def test_a_partida_survives_the_wire(starter):
    for line in budget(starter.book, "cocina", "12.35").partidas:
        assert partida_from_wire(partida_to_wire(line)) == line
