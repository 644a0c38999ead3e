"""Requests that were once priced as something else, from their words to their euros."""

from decimal import Decimal

import pytest

from tests.preferences.quoting import quote

BATH = {"banera_por_ducha": 1}


def test_four_jobs_a_thing_por_valorar_and_nothing_else_but_site_costs():
    text = (
        "Pintar todo el piso, cambiar la bañera por un plato con mampara y poner 4 enchufes en el salón. "
        "Y quitar un nido de avispas"
    )
    said = quote(text, "integral", 80, extension="parcial")
    assert said.jobs == {"pintar": Decimal("244.32"), "banera_por_ducha": 1, "mampara": 1, "punto_electrico": 4}
    assert {line.actuacion for line in said.budget.partidas} == {*said.jobs, "obra"}
    assert all(job.words and job.rooms for job in said.prefs.actuaciones)
    assert ["nido de avispas" in words for words in said.prefs.por_valorar] == [True]


@pytest.mark.parametrize(
    ("text", "tipo", "jobs", "low", "high"),
    [
        ("Pintar piso de 90 m2, en blanco", "integral", {"pintar": Decimal("266.71")}, 2000, 3500),
        ("Cambiar bañera por plato de ducha", "bano", BATH, 1000, 2000),
        ("Acuchillar y barnizar el parquet", "integral", {"acuchillar": Decimal("61.2")}, 1000, 2000),
        ("Impermeabilizar terraza de 25 m2", "otro", {"impermeabilizar": 25}, 1000, 2500),
        ("Hacer un tabique de pladur de 3,5 x 2,6", "otro", {"tabique_nuevo": Decimal("9.1")}, 450, 800),
        ("Reemplazar caldera actual por una caldera de condensación", "otro", {"caldera": 1}, 1800, 2600),
        (
            "Reformamos el baño principal; el segundo baño no se toca",
            "integral",
            {"reforma_bano": Decimal("4.6")},
            4500,
            7000,
        ),
    ],
)
def test_the_job_that_is_asked_for_is_the_one_priced(text, tipo, jobs, low, high):
    said = quote(text, tipo)
    assert (said.jobs, said.prefs.por_valorar) == (jobs, ())
    assert low < said.euros < high


def test_a_shower_for_a_bath_has_the_bath_out_a_tray_and_the_tiles_round_it():
    said = quote("Cambiar bañera por plato de ducha", "bano", 5)
    assert {"retirar_banera", "alicatado"} <= said.works
    assert ("desagüe" in said.lines["banera_por_ducha.plato_ducha"].label, said.amount("alicatado")) == (True, 4.5)


def test_several_small_jobs_in_a_bathroom():
    text = "Quitar la bañera y poner ducha a ras de suelo, quitar el bidé y poner un asidero. Lo demás está bien"
    jobs = quote(text, "bano", 5).jobs.keys()
    assert jobs & {"banera_por_ducha", "ducha_obra"}
    assert jobs - {"banera_por_ducha", "ducha_obra"} == {"retirar_sanitario", "asidero"}


def test_a_plain_refusal_is_never_overruled():
    text = (
        "Queremos reformar cocina y baño. La cocina sin isla ni nada raro, con campana nueva. "
        "El baño con plato de ducha"
    )
    assert quote(text, "cocina", 10).jobs.keys() == {"reforma_cocina", "reforma_bano", "campana", "plato_ducha"}


@pytest.mark.parametrize("tipo", ["bano", "integral"])
def test_both_bathrooms_get_a_screen(tipo):
    said = quote("Los dos baños con mampara", tipo)
    assert (said.jobs["mampara"], said.wire["elementos"][0]["cantidad"]) == (2, 2)


def test_each_bathroom_has_its_own_fixture():
    said = quote("En el baño grande se queda la bañera; en el pequeño, plato", "integral", 90, extension="completa")
    assert (said.rooms("plato_ducha"), "plato_ducha" in said.works) == (("bano2",), False)


def test_a_home_has_the_rooms_and_the_height_that_are_said():
    rooms = quote("Reforma integral, 2 dormitorios y 1 baño, techos de 3,40", "integral", 90).prefs.touched_rooms
    assert [room.id for room in rooms] == ["cocina", "bano", "salon", "dormitorio", "dormitorio2", "otro"]
    assert {room.height for room in rooms} == {Decimal("3.4")}


def test_each_room_has_its_quality():
    lines = quote("cocina premium y baños básicos", "integral", 90).lines
    keys = "cocina.fregadero", "bano.inodoro", "bano2.inodoro", "salon.rodapie"
    assert [lines[key].rate.ref.split(":")[-1] for key in keys] == ["premium", "basica", "basica", "media"]


@pytest.mark.parametrize(
    ("text", "work"), [("Tarima encima del terrazo", "tarima"), ("conservar y pulir el mosaico", "abrillantado")]
)
def test_no_floor_is_lifted(text, work):
    works = quote(text, "salon", 20).works
    assert (work in works, "levantar_suelo" in works) == (True, False)


def test_a_list_in_headline_style_wants_a_shower_and_no_bath():
    jobs = quote("Azulejos, grifos, bañera por ducha", "bano", 5).jobs
    assert ("banera_por_ducha" in jobs, "banera" in jobs) == (True, False)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("pasar la encimera de madera a granito", "granito"),
        ("Con encimera de mármol. La encimera de mármol no, que es muy cara. Mejor laminada", "laminada"),
    ],
)
def test_the_worktop_is_the_last_one_wanted(text, name):
    assert name in quote(text, "cocina", 10).lines["cocina.encimera.suministro"].label


def test_a_material_belongs_to_its_own_noun():
    pipe = quote("sustituir la bajante por PVC", "bano", 5)
    assert (pipe.jobs.keys(), pipe.prefs.materials) == ({"bajante"}, ())
    assert "aire_acondicionado" not in quote("aprovechar los muebles dándoles un aire nuevo", "cocina", 10).jobs


@pytest.mark.parametrize(
    "text",
    ["Cambiar 12 metros de canalón", "Calentador de gas de 11 litros", "Poner una valla en una parcela de 600 m2"],
)
def test_a_length_a_flow_or_a_plot_is_not_the_rooms_area(text):
    said = quote(text)
    assert (said.prefs.m2_suelo, [room.m2 for room in said.prefs.rooms if room.m2]) == (None, [])


def test_a_toilet_and_a_bidet_that_both_hang():
    assert {"inodoro_suspendido", "bide"} <= quote("el váter y el bidé colgados", "bano", 5).jobs.keys()


def test_a_screen_that_the_client_buys_is_its_fitting():
    line = quote("La mampara la compro yo", "bano", 5).lines["mampara"]
    assert (line.aporta_cliente, line.importe) == (True, 130_00)


@pytest.mark.parametrize(
    ("text", "m2"), [("baño de 3. 10x1. 90", "5.89"), ("cuatro con cinco metros cuadrados", "4.5")]
)
def test_a_dictated_size(text, m2):
    assert quote(text, "bano").lines["bano.solado"].cantidad == Decimal(m2)
