"""How far a job goes, in euros: what stays, what the client brings, and a home's single room."""

import pytest

from tests.preferences.quoting import quote


def lines(text, tipo="cocina", m2=12, **answers):
    return quote(text, tipo, m2, **answers).lines


def renovated(text, tipo="cocina", m2=12):
    return lines(text, tipo, m2, extension="completa")


@pytest.mark.parametrize(
    ("text", "tray"),
    [
        ("la bañera se queda", False),
        ("queremos mantener la bañera", False),
        ("quitar la bañera", True),
        ("tenemos bañera y no la usamos", True),
    ],
)
def test_a_bath_that_stays_needs_no_shower_tray(text, tray):
    assert ("bano.plato_ducha" in renovated(text, "bano", 5)) is tray


@pytest.mark.parametrize(
    ("text", "brought"),
    [
        ("los muebles los pongo yo", ["mobiliario.suministro"]),
        ("Los muebles de la cocina ya los tengo comprados.", ["mobiliario.suministro"]),
        ("ya tenemos comprados los azulejos", ["alicatado.suministro"]),
        ("el fregadero y el grifo los compramos nosotros", ["fregadero", "griferia.suministro"]),
        ("cambiar el suelo y la encimera la compro yo", ["encimera.suministro"]),
        ("los muebles los compro yo y el suelo lo quiero nuevo", ["mobiliario.suministro"]),
        ("los muebles no los compro yo", []),
        ("todavía no he comprado los azulejos", []),
    ],
)
def test_material_that_the_client_brings_is_still_fitted_and_costs_only_its_labour(text, brought):
    usual, said = lines(""), renovated(text)
    assert [key for key, line in said.items() if line.aporta_cliente] == [f"cocina.{work}" for work in brought]
    assert {key: line.importe for key, line in said.items()} == {
        key: line.mano_de_obra if said[key].aporta_cliente else line.importe for key, line in usual.items()
    }


def test_it_is_laid_as_that_material_is():
    said = renovated("el suelo porcelánico lo compro yo", "salon")
    assert (said["salon.solado.suministro"].importe, "salon.tarima" in said) == (0, False)


@pytest.mark.parametrize("text", ["los muebles los monto yo", "los muebles los compro yo y los monto yo"])
def test_what_the_client_also_fits_is_left_out(text):
    assert "cocina.mobiliario" not in renovated(text)


@pytest.mark.parametrize("text", ["solo el suelo del salón", "Solo quiero cambiar el suelo del salón por parquet."])
def test_one_rooms_floor_can_be_all_that_a_home_needs(text):
    said = lines(text, "integral", 80)
    assert {key.split(".")[0] for key in said} == {"salon", "obra"}
    assert sum(line.importe for line in said.values()) < 4_000_00


@pytest.mark.parametrize("text", ["en el salón solo el suelo", "Reforma integral. Solo cambiar el suelo del salón."])
def test_a_limit_within_a_whole_renovation_holds_for_its_room_alone(text):
    said = lines(text, "integral", 80)
    assert ("salon.tarima" in said, "salon.pintura" in said, "cocina.mobiliario" in said) == (True, False, True)


@pytest.mark.parametrize(
    ("text", "brought"),
    [
        ("los muebles los compro yo", ["cocina.mobiliario.suministro"]),
        # A bathroom's unit is sold with its basin.
        ("el mueble del baño lo compro yo", ["bano.lavabo", "bano.mobiliario.suministro"]),
    ],
)
def test_the_units_of_one_room_are_not_those_of_another(text, brought):
    said = renovated(text, "integral", 60)
    assert [key for key, line in said.items() if line.aporta_cliente] == brought


def test_the_kitchens_units_stay_and_the_bathroom_still_gets_its_own():
    said = renovated("los muebles de la cocina se quedan", "integral", 60)
    assert ("cocina.mobiliario" in said, "bano.mobiliario" in said) == (False, True)


def test_a_room_stays_out_of_a_whole_home_that_is_named():
    said = lines("Reforma integral del piso. La cocina no se toca.", "integral", 80)
    assert ("cocina.mobiliario" in said, "bano.inodoro" in said) == (False, True)


@pytest.mark.parametrize(
    "text",
    [
        "Reforma completa del baño con plato de ducha y mampara. En la cocina solo pintar y cambiar el grifo.",
        "Reformar el baño, y de la cocina cambiar la encimera nada más",
    ],
)
def test_a_second_declared_room_with_only_some_works_is_not_renovated_whole(text):
    assert quote(text, "bano", 5, otrasEstancias=[{"tipoReforma": "cocina", "m2Suelo": 9}]).prefs.whole_rooms == {
        "bano"
    }
