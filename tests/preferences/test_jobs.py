"""From a brief to lines: rooms, quantities, overlaps and site costs."""

from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from interpretation.renovation.brief import Stance, Stated
from plano.budget.limits import MAX_COUNT, MAX_JOBS
from plano.budget.vocabulary import Calidad, Parte, TipoReforma
from plano.budget.wire import budget_to_wire
from plano.catalog.starter_book import starter_book
from tests.preferences.quoting import SOURCE, TEXT, WORDS, job, material, maybe, no, only, quote, room, stated, whole
from voice.preferences.apply import ASSUMED

BOOK = starter_book()


@pytest.mark.parametrize(
    ("asked", "tipo", "m2", "low", "high"),
    [
        (job("pintar"), "integral", 70, 165, 240),
        (job("pintar"), "integral", 100, 235, 340),
        (job("pintar"), "otro", 90, 210, 305),
        (job("pintar"), "otro", None, 190, 285),
        (job("pintar"), "otro", 12, 38, 52),
        (job("pintar"), "salon", 20, 52, 72),
        (job("pintar", part=Parte.PAREDES), "salon", 22, 35, 55),
        (job("pintar", part=Parte.TECHO), "bano", 5, 5, 5),
        (job("pintar", part=Parte.PARED), "integral", 80, 8, 14),
        (job("pintar", 2, part=Parte.PARED, counted=True), "salon", 20, 18, 26),
        (job("quitar_gotele"), "integral", 75, 125, 205),
        (job("quitar_gotele", part=Parte.TECHO), "salon", 20, 20, 20),
        (job("pintar_azulejos"), "cocina", 8, 12, 30),
        (job("quitar_papel"), "dormitorio", 12, 27, 38),
        (job("suelo", at="integral"), "integral", 78, 78, 78),
        (job("acuchillar"), "integral", 80, 55, 70),
        (job("molduras"), "salon", 22, 18, 23),
        (job("tirar_tabique", length=stated(3)), "cocina", 9, 7, 8.4),
        (job("impermeabilizar"), "otro", 25, 25, 25),
        (job("ventanas", several=True), "integral", 80, 5, 5),
        (job("ventanas"), "integral", 80, 1, 1),
        (job("fontaneria", several=True), "bano", 5, 1, 1),
        (job("fontaneria"), "integral", 60, 2, 2),
    ],
)
def test_an_unsaid_quantity_is_measured_from_the_rooms(asked, tipo, m2, low, high):
    assert low <= quote(only(asked), tipo, m2).jobs[asked.key] <= high


def test_a_floor_in_the_whole_flat_goes_round_the_rooms_that_are_left_out():
    said = quote(only(job("suelo", at="integral"), no("suelo", "cocina bano*")), "integral", 78)
    assert 58 <= said.amount("tarima") <= said.jobs["suelo"] <= 69
    assert "solado" not in said.works


def test_a_said_quantity_wins_and_is_shared_out_exactly():
    said = quote(only(job("acuchillar", 38, "salon pasillo")), "integral", 90)
    assert (said.jobs, said.amount("barnizado")) == ({"acuchillar": 38}, 38)
    assert not said.budget.rough


def test_a_figure_is_fitted_to_the_recipes_unit():
    sides = Decimal("3.2"), Decimal("0.6")
    assert quote(only(job("encimera", 1.92, metric=True, sides=sides))).jobs == {"encimera": Decimal("3.2")}
    assert quote(only(job("tirar_tabique", 2, counted=True))).lines["obra.tabique"].cantidad == 2
    awning = quote(only(job("toldo", 4, metric=True)))
    assert (awning.jobs, awning.lines["toldo"].label) == ({"toldo": 1}, f"Toldo instalado ({WORDS})")


def test_a_products_size_goes_into_its_line():
    said = quote(only(job("termo", size=Stated("80 litros", SOURCE))))
    assert [line.label for line in said.budget.partidas if "80" in line.label] == [
        "Termo eléctrico instalado (80 litros)"
    ]


@pytest.mark.parametrize(
    ("brief", "tipo", "m2", "rooms"),
    [
        (only(job("mampara")), "otro", None, {"bano": 5}),
        (only(job("mampara")), "cocina", 9, {"bano": 5}),
        (only(job("mampara", at="dormitorio")), "bano", 4, {"bano": 4}),
        (only(job("pintar", at="salon"), rooms=(room("salon", 30),)), "bano", 4, {"salon": 30}),
        (only(job("pintar", at="salon")), "otro", 18, {"salon": 18}),
        (only(job("reforma_bano", at="bano")), "integral", 4, {"bano": 4}),
        (only(job("reforma_bano", at="bano2"), rooms=(room("bano2", 2.5),)), "bano", None, {"bano": 2.5}),
        (only(job("impermeabilizar"), rooms=(room("terraza", 18),)), "integral", 90, {"terraza": 18}),
        (only(job("tejado")), "otro", 120, {"tejado": 120}),
        (whole(job("mampara")), "otro", 6, {"bano": 6}),
    ],
)
def test_a_job_finds_a_sensible_room(brief, tipo, m2, rooms):
    assert {each.id: each.area for each in quote(brief, tipo, m2).prefs.touched_rooms} == rooms


def test_the_rest_of_the_home_is_not_the_room_that_is_renovated():
    said = quote(only(job("reforma_bano", at="bano"), job("pintar", at="integral")), "bano", 4)
    assert {"salon", "cocina", "dormitorio"} <= set(said.rooms("pintar"))
    assert (said.rooms("reforma_bano"), "bano" in said.rooms("pintar")) == (("bano",), False)


def test_a_home_has_the_rooms_that_the_text_counts_each_with_its_own_facts():
    rooms = room("dormitorio*", count=2), room("bano*", count=1, calidad=Calidad.BASICA), room("salon", 30, height=3)
    said = quote(whole(rooms=rooms), "integral", 90)
    measured = {each.id: each for each in said.prefs.measured_rooms}
    assert list(measured) == ["cocina", "bano", "salon", "dormitorio", "dormitorio2", "otro"]
    assert round(sum(each.area for each in measured.values()), 6) == 90
    assert (measured["salon"].area, measured["salon"].height, measured["otro"].height) == (30, 3, Decimal("2.5"))
    assert [said.lines[key].rate.ref[-6:] for key in ("bano.inodoro", "cocina.fregadero")] == ["basica", ":media"]


def test_a_rooms_quality_carries_its_material_and_its_elements():
    brief = whole(
        job("mampara", at="bano*"),
        rooms=(room("bano2", calidad=Calidad.PREMIUM),),
        materials=(material("suelo.marmol"),),
    )
    said = quote(brief, "integral", 90)
    floors = [said.lines[f"{bath}.solado.suministro"].rate.ref for bath in ("bano", "bano2")]
    assert floors == ["articulo:suelo.marmol.media", "articulo:suelo.marmol.premium"]
    assert sorted(line.importe for line in said.budget.partidas if line.actuacion == "mampara") == [520_00, 1100_00]


INCLUDED = {
    "bano": "picar_alicatado levantar_suelo nivelar_suelo suelo alicatar pintar fontaneria punto_agua punto_electrico "
    "instalacion_electrica inodoro lavabo grifo retirar_sanitario contenedor limpieza",
    "cocina": "suelo alicatar pintar fontaneria instalacion_electrica muebles_cocina encimera fregadero grifo",
    "salon": "levantar_suelo suelo rodapie pintar punto_electrico instalacion_electrica limpieza",
    "integral": "reforma_bano reforma_cocina suelo pintar enlucir fontaneria instalacion_electrica "
    "cuadro_electrico boletin",
}


@pytest.mark.parametrize(("tipo", "key"), [(tipo, key) for tipo, keys in INCLUDED.items() for key in keys.split()])
def test_a_job_that_the_whole_renovation_includes_is_not_charged_twice(tipo, key):
    assert quote(whole(job(key)), tipo).euros == pytest.approx(quote(whole(), tipo).euros, abs=0.1)


def test_it_changes_that_step():
    said = quote(whole(job("encimera", 3.2), job("punto_electrico", 4)), "cocina", 10)
    assert (said.lines["cocina.encimera"].cantidad, said.lines["cocina.encimera"].actuacion) == (
        Decimal("3.2"),
        "encimera",
    )
    points = {line.actuacion: line.cantidad for line in said.budget.partidas if line.work == "punto_electrico"}
    assert points == {"reforma_cocina": 6, "punto_electrico": 4}
    assert quote(whole(job("punto_electrico", 15)), "cocina", 10).amount("punto_electrico") == 15


def test_a_splashback_leaves_the_other_walls_to_be_painted():
    said = quote(whole(job("alicatar", part=Parte.PARED)), "cocina", 10)
    assert said.amount("pintura") == pytest.approx(3 * said.amount("alicatado"), abs=Decimal("0.05"))


@pytest.mark.parametrize(
    ("tipo", "first", "second"),
    [
        ("salon", job("quitar_gotele"), job("enlucir")),
        ("bano", job("banera_por_ducha"), job("plato_ducha")),
        ("bano", job("banera_por_ducha"), job("grifo")),
        ("salon", job("suelo"), job("levantar_suelo")),
        ("salon", job("suelo"), job("rodapie")),
        ("bano", job("alicatar"), job("picar_alicatado")),
        ("integral", job("instalacion_electrica"), job("cuadro_electrico")),
        ("integral", job("pintar", at="integral"), job("pintar", at="salon")),
        ("salon", job("muro_carga"), job("proyecto")),
        ("fachada", job("sate"), job("andamio")),
    ],
)
def test_nor_is_a_job_that_another_includes(tipo, first, second):
    assert quote(only(first, second), tipo).euros == quote(only(first), tipo).euros


def test_a_shower_in_a_whole_bathroom_is_one_tray_and_one_tiling():
    said, plain = quote(whole(no("banera"), job("banera_por_ducha")), "bano", 5), quote(whole(), "bano", 5)
    assert said.euros == plain.euros - 400 + 900
    built = quote(only(job("banera_por_ducha"), job("ducha_obra")), "bano", 5)
    assert [line.key for line in built.budget.partidas if line.origen == "extra"] == ["ducha_obra"]


def test_a_shower_and_a_bath_go_to_different_bathrooms():
    said = quote(whole(job("ducha_obra"), job("banera")), "integral", 90)
    assert (said.rooms("ducha_obra"), said.rooms("banera"), "plato_ducha" in said.works) == (
        ("bano",),
        ("bano2",),
        False,
    )


@pytest.mark.parametrize(
    ("brief", "gone", "stays"),
    [
        (only(job("suelo"), no("levantar_suelo")), {"levantar_suelo", "nivelar_suelo", "saco_escombro"}, "solado"),
        (only(job("alicatar"), no("picar_alicatado")), {"picar_alicatado"}, "alicatado"),
        (whole(no("suelo")), {"levantar_suelo", "nivelar_suelo", "solado"}, "alicatado"),
        (whole(no("alicatar", kept=True)), {"picar_alicatado", "alicatado", "pintura"}, "pintura_techo"),
        (only(job("banera_por_ducha"), no("alicatar", kept=True)), set(), "alicatado"),
        (whole(no("banera", kept=True)), {"plato_ducha"}, "inodoro"),
        (whole(no("fontaneria")), {"punto_agua"}, "punto_electrico"),
        (whole(no("pintar", part=Parte.TECHO)), {"pintura_techo"}, "alicatado"),
        (whole(no("lavabo"), job("doble_lavabo")), {"lavabo"}, "mobiliario"),
        (whole(job("pulir_suelo")), {"levantar_suelo", "solado"}, "abrillantado"),
        (only(no("inodoro"), job("inodoro")), set(), "inodoro"),
    ],
)
def test_a_step_can_be_left_out(brief, gone, stays):
    works = quote(brief, "bano", 5).works
    assert (works & gone, stays in works) == (set(), True)


def test_two_jobs_lines_of_one_work_say_whose_they_are():
    lines = quote(only(job("puertas_interiores", 3), job("ventanas", 2)), "integral").lines
    assert lines["puertas_interiores.retirar_carpinteria"].label.endswith("(puerta interior)")


def test_the_client_brings_the_thing_itself_and_pays_for_the_rest():
    said = quote(only(job("suelo", supplied=True), job("mampara", supplied=True)), "bano", 5)
    assert {key: line.importe for key, line in said.lines.items() if line.aporta_cliente} == {
        "bano.solado.suministro": 0,
        "mampara": 130_00,
    }
    assert said.lines["bano.solado"].importe == 140_00


def test_an_optional_job_changes_nothing_until_it_is_chosen():
    said = quote(only(job("banera_por_ducha"), maybe("alicatar"), maybe("inodoro")), "bano", 5)
    assert said.euros == quote(only(job("banera_por_ducha")), "bano", 5).euros
    chosen = said.budget.choosing(line.key for line in said.budget.opcionales)
    assert len([line for line in chosen.partidas if line.work == "alicatado"]) == 2


def test_a_doubted_step_of_a_whole_renovation_is_optional():
    said = quote(whole(maybe("encimera")), "cocina", 10)
    assert {line.work for line in said.budget.opcionales} == {"encimera"}
    assert (
        said.budget.choosing(line.key for line in said.budget.opcionales).subtotal
        == quote("", "cocina", 10).budget.subtotal
    )


@pytest.mark.parametrize(
    ("asked", "site"),
    [
        (job("grifo"), {}),
        (job("tejado", 90), {"obra.contenedor": 1}),
        (job("pintar", at="salon"), {"obra.proteger_zona": 1}),
        (job("banera_por_ducha"), {"obra.proteger_zona": 1, "obra.saco_escombro": 1}),
    ],
)
def test_site_costs_are_in_proportion_to_the_job(asked, site):
    assert {key: line.cantidad for key, line in quote(only(asked)).lines.items() if line.actuacion == "obra"} == site


def test_they_are_worked_out_once():
    said = quote(only(job("suelo"), job("alicatar"), job("pintar"), job("contenedor")), "bano", 5)
    assert (said.amount("proteger_zona"), said.amount("contenedor"), said.amount("saco_escombro")) == (1, 1, 0)


def test_the_minimum_charge_is_a_line_that_follows_the_others():
    budget = quote(only(job("mecanismos", 2))).budget
    assert [(line.key, line.importe) for line in budget.partidas] == [("mecanismos", 38_00), ("obra.minimo", 52_00)]
    more = replace(budget, lines=(replace(budget.lines[0], cantidad=Decimal(5)), *budget.lines[1:]))
    assert [line.importe for line in more.partidas] == [95_00]
    assert quote(only(maybe("mecanismos", 2))).euros == 0


def test_a_material_goes_only_where_a_job_renews_its_surface():
    said = quote(only(job("suelo", at="salon"), job("pintar"), materials=(material("suelo.madera"),)), "integral", 80)
    assert [line.estancia for line in said.budget.partidas if "Parquet" in line.label] == ["Salón"]


@pytest.mark.parametrize(
    ("jobs", "taste", "tipo", "brought"),
    [
        ([job("pintar")], "suelo.laminado", "salon", {"suelo"}),
        ([job("fregadero")], "encimera.cuarzo", "cocina", {"encimera"}),
        ([job("suelo")], "pared.papel_pintado", "dormitorio", {"papel_pintado"}),
        ([job("banera_por_ducha")], "pared.azulejo", "bano", set()),
        ([job("acuchillar")], "suelo.madera", "salon", set()),
        ([job("pintar_metal")], "pared.pintura", "integral", set()),
        ([job("pintar")], "mobiliario.madera", "salon", set()),
    ],
)
def test_one_that_no_job_lays_brings_its_job(jobs, taste, tipo, brought):
    said = quote(only(*jobs, materials=(material(taste),)), tipo)
    assert said.jobs.keys() == {jobs[0].key} | brought
    assert bool(said.prefs.por_valorar) == taste.startswith("mobiliario")


def test_a_request_with_nothing_priceable_has_no_lines():
    for brief in (only(unpriced=(SOURCE,)), only(), only(job("piscina")), only(job("foco", MAX_COUNT + 1))):
        said = quote(brief, "integral", 80, provincia="28")
        assert (said.budget.partidas, said.prefs.por_valorar, said.wire["extension"]) == (
            (),
            (WORDS if brief != only() else TEXT,),
            "parcial",
        )
    assert quote("", extension="parcial").prefs.por_valorar == ("Trabajos sin concretar",)


def test_jobs_past_the_limit_are_por_valorar():
    said = quote(only(*[job("foco", count) for count in range(1, MAX_JOBS + 2)]), "salon")
    assert (len(said.jobs), said.prefs.por_valorar) == (MAX_JOBS, (WORDS,))


def test_the_forms_extension_beats_the_text():
    assert quote(only(job("mampara")), "bano", extension="completa").jobs.keys() == {"reforma_bano", "mampara"}
    assert quote(whole(job("reforma_bano"), job("mampara")), "bano", extension="parcial").jobs.keys() == {"mampara"}
    assert quote(whole(job("reforma_bano")), "integral", extension="parcial").jobs.keys() == {"reforma_bano"}


def test_an_assumed_extent_is_said_unless_the_form_settles_it():
    brief = only(job("mampara"), assumed=True)
    assert ASSUMED["parcial"] in quote(brief, "bano", 5).budget.avisos
    assert quote(brief, "bano", 5, extension="parcial").budget.avisos == ()


def test_ticked_trades_are_jobs_under_the_texts():
    ticked = ["pintar", "ventanas", "puertas_interiores", "suelo", "piscina"]
    said = quote(whole(job("ventanas", 2), no("suelo")), "integral", 80, trabajos=ticked)
    assert (said.jobs.keys(), said.jobs["ventanas"], said.jobs["puertas_interiores"]) == ({*ticked[:3]}, 2, 7)
    assert said.prefs.por_valorar == ("piscina",)


def test_the_specs_keys_are_views_of_the_jobs():
    jobs = job("banera_por_ducha"), job("aire_conductos"), job("cerrar_terraza", 6), job("ventanas", 3), job("encimera")
    wire = quote(only(*jobs, job("tirar_tabique", 2, counted=True), no("suelo", "bano")), "integral", 80).wire
    assert {each["key"]: (each["cantidad"], each["importe"]) for each in wire["elementos"]} == {
        "plato_ducha": (1, 900_00),
        "aire_acondicionado": (1, 3300_00),
        "cerramiento_cristal": (1, 6 * 360_00),
        "ventanas": (3, 3 * 680_00),
    }
    assert (wire["estructural"], wire["obrasEstructurales"], wire["tabiques"]) == (True, ["tabique"], 2)
    assert (wire["descartados"], wire["alcance"]["sin"]) == (["suelo"], [{"obra": "suelo", "estancia": "bano"}])
    assert {each["valor"] for each in wire["evidencias"] if each["campo"] == "elementos"} >= {"plato_ducha", "ventanas"}
    assert quote(only(job("tabique_nuevo"))).wire["estructural"]


PLACES = st.sampled_from(
    ["", "", "bano", "bano2", "bano*", "cocina salon", "integral", "dormitorio*", "otro", "fachada"]
)
JOBS = st.builds(
    job,
    st.sampled_from(
        [*BOOK.recipes, *[key for key in BOOK.recipes if key.startswith(("reforma", "pintar", "suelo"))] * 5]
    ),
    st.none() | st.integers(1, 9) | st.decimals(Decimal("0.01"), 300, places=2),
    PLACES,
    stance=st.sampled_from([*Stance, Stance.WANTED, Stance.WANTED]),
    part=st.none() | st.sampled_from(Parte),
    length=st.none() | st.just(stated(3)),
    **dict.fromkeys(("several", "supplied", "kept", "counted", "metric"), st.booleans()),
)
TASTES = st.builds(material, st.sampled_from(sorted({code.rpartition(".")[0] for code in BOOK.items})), PLACES)
ROOMS = st.builds(
    room,
    st.sampled_from(["bano", "bano*", "dormitorio*", "integral", "salon", "terraza"]),
    st.none() | st.integers(1, 300),
    st.none() | st.integers(1, 5),
    calidad=st.none() | st.sampled_from(Calidad),
)


@settings(max_examples=300)
@given(
    extent=st.sampled_from([only, whole]),
    jobs=st.lists(JOBS, max_size=6),
    tastes=st.lists(TASTES, max_size=2),
    rooms=st.lists(ROOMS, max_size=2),
    tipo=st.sampled_from(TipoReforma),
    m2=st.none() | st.sampled_from([0.5, 4, 25, 80, 2000]),
    estructural=st.booleans(),
)
def test_any_brief_gives_a_budget_that_adds_up(extent, jobs, tastes, rooms, tipo, m2, estructural):
    said = quote(extent(*jobs, materials=tuple(tastes), rooms=tuple(rooms)), tipo, m2, estructural=estructural)
    wire = budget_to_wire(said.budget)
    lines = wire["partidas"]
    assert len({line.key for line in said.budget.lines}) == len(said.budget.lines)
    assert sum(line["importe"] for line in lines if not line["opcional"]) == wire["subtotal"]
    assert all(line["cantidad"] > 0 <= line["importe"] for line in lines)
    assert {line["actuacion"] for line in lines} <= {"obra", *(each.id for each in said.prefs.actuaciones)}
    assert lines or said.prefs.por_valorar
