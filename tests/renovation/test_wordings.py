"""Counts, rooms, slots and things named in parts, as people word them."""

from decimal import Decimal

import pytest

from tests.renovation.briefs import DOUBTED, WANTED, count_of, jobs, misread, placed, read, stances, works

STRUCTURAL = {"tirar_tabique", "tabique_nuevo", "mover_humedo", "muro_carga"}


def structural(text):
    return [key for key in jobs(read(text)) if key in STRUCTURAL]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("cuatro radiadores, bueno, cinco", 5),
        ("tres hornacinas bueno una", 1),
        ("Una hornacina. Mis hijos tienen ocho y once, y lo llenan todo de botes", 1),
        ("un espejo con luz, o sea, dos espejos", 2),
        ("tres armarios empotrados, bueno, uno en cada cuarto", 3),
        ("quiero cinco ventanas, no cuatro", 5),
        ("quiero cinco ventanas, no, cuatro", 4),
        ("eran 4 puertas de paso pero al final son 7", 7),
        ("radiadores, cinco nuevos con termostato", 5),
        ("tres radiadores en el salón y uno en el baño", 4),
        misread("dos radiadores, uno en el salón y uno en el baño", 2),
        ("ventanas, 9 uds", 9),
        ("Cinco enchufes y una toma de datos, seis puntos en total", 6),
        ("puerta blindada clase 3", None),
        ("campana 60", None),
        ("la vinoteca la queremos los dos", None),
        ("14mQuiero península", None),
        misread("14mLas ventanas nuevas", None),
    ],
)
def test_a_figure_counts_only_what_it_is_said_of(text, count):
    assert count_of(read(text)) == count


@pytest.mark.parametrize(
    ("text", "tipo", "asked"),
    [
        ("pintar los dormitorios", "integral", [("pintar", "dormitorio")]),
        ("pintar de gris el salón y la cocina", "integral", [("pintar", "salon"), ("pintar", "cocina")]),
        ("pintar el salón, el baño no", "integral", [("pintar", "salon")]),
        ("empapelar las paredes del dormitorio", "integral", [("papel_pintado", "dormitorio")]),
        ("alisar y pintar el salón", "integral", [("quitar_gotele", "salon"), ("pintar", "salon")]),
        ("el baño con grifos dorados, y pintar el salón", "cocina", [("grifo", "bano"), ("pintar", "salon")]),
        ("pintar la habitación", "salon", [("pintar", "salon")]),
        ("pintar toda la casa", "integral", ["pintar"]),
    ],
)
def test_a_work_goes_to_the_room_that_is_its_object(text, tipo, asked):
    assert placed(read(text, tipo).actuaciones) == asked


@pytest.mark.parametrize(
    ("text", "elements"),
    [
        ("el váter y el bidé colgados", ["inodoro_suspendido", "bide"]),
        ("poner el váter y el bidé colgados", ["inodoro_suspendido", "bide"]),
        ("la mampara, corredera", ["mampara"]),
        ("mampara, corredera y hornacina", ["mampara", "puerta_corredera", "hornacina"]),
        ("una cristalera corredera", ["cerramiento_cristal"]),
        ("un armario empotrado con puertas blancas", ["armario_empotrado"]),
        ("aislamiento térmico y acústico", ["aislamiento_termico", "insonorizacion"]),
        ("no quiero aislamiento térmico y acústico", []),
        ("ya tiene aislamiento térmico y acústico", []),
        ("puertas de interior y de entrada", ["puertas_interiores", "puerta_entrada"]),
        ("la puerta de entrada nueva y de paso pintar", ["puerta_entrada", "pintar"]),
        ("puerta blindada y de paso pintar", ["puerta_entrada", "pintar"]),
        ("de momento lo dejamos en el aire", []),
    ],
)
def test_an_adjective_is_read_with_the_thing_that_it_is_said_of(text, elements):
    assert works(read(text)) == elements


@pytest.mark.parametrize(
    ("text", "walls"), [("llevar la cocina al salón", ["mover_humedo"]), ("te cuento lo que llevaría el baño", [])]
)
def test_a_room_is_moved_only_to_somewhere(text, walls):
    assert structural(text) == walls


@pytest.mark.parametrize(
    ("text", "slot", "value"),
    [
        ("isla con taburetes todo de gama alta", "calidad", "premium"),
        ("nos vale una gama básica", "calidad", "basica"),
        ("mejor cortina, que sale más barato", "calidad", None),
        ("no escatiméis en la campana", "calidad", None),
        ("no escatiméis en nada", "calidad", "premium"),
        ("nos vendría de lujo un vestidor", "calidad", None),
        ("mampara y plato de ducha de resina, para dentro de tres meses", "urgencia", "media"),
        ("mampara y plato de ducha de resina, a cuatro meses vista", "urgencia", "media"),
        ("empezar en un mes o dos", "urgencia", "media"),
        ("prisa no tenemos ninguna", "urgencia", "baja"),
        ("no es que nos corra prisa", "urgencia", "baja"),
        ("tenemos mil dudas", "target", None),
        ("tenemos mil euros", "target", 100_000),
        ("mi límite de gasto son 9.000 euros", "target", 900_000),
        ("mide dos cuarenta por tres", "m2", Decimal("7.2")),
        ("las medidas son 3 por 2,5", "m2", Decimal("7.5")),
    ],
)
def test_a_slot_is_filled_only_by_what_is_said_of_the_job(text, slot, value):
    stated = getattr(read(text), slot)
    assert (stated and stated.value) == value


@pytest.mark.parametrize(
    ("text", "walls"),
    [
        ("hay una pared que nos gustaría abrir", ["tirar_tabique"]),
        ("tenemos un muro de carga entre el salón y la cocina que queremos abrir", ["muro_carga"]),
        ("hay un tabique que no queremos abrir", []),
        ("hay una pared que queremos pintar", []),
    ],
)
def test_a_relative_clause_can_take_a_wall_down(text, walls):
    assert structural(text) == walls


@pytest.mark.parametrize(("tipo", "elements"), [("cocina", ["electrodomesticos"]), ("bano", ["inodoro"])])
def test_only_a_kitchens_aparatos_are_its_appliances(tipo, elements):
    assert works(read("cambiar los aparatos", tipo)) == elements


def test_a_purpose_is_no_refusal_though_it_is_spelt_like_one():
    assert works(read("puerta corredera pa que entre la cuna")) == ["puerta_corredera"]
    assert works(read("puerta corredera, ¿pa qué?")) == []


def test_a_work_that_is_not_contemplated_is_not_charged():
    assert structural("No contemplamos tirar el tabique") == []
    assert structural("Contemplamos tirar el tabique") == ["tirar_tabique"]


def test_what_is_called_optional_puts_no_doubt_on_the_next_thing():
    found = stances(read("La hornacina es opcional, la mampara es obligatoria. Y el suelo, de gres."))
    assert (found["hornacina"], found["mampara"]) == (DOUBTED, WANTED)


@pytest.mark.parametrize(
    ("text", "floors"),
    [
        ("Suelo laminado de roble en toda la casa", {"laminado"}),
        ("Suelo vinílico de nogal", {"vinilico"}),
        ("Suelo laminado en el pasillo y de roble en el salón", {"laminado", "madera"}),
    ],
)
def test_the_wood_that_a_floor_imitates_is_no_parquet(text, floors):
    assert {taste.value for taste in read(text, "integral").materials if taste.surface == "suelo"} == floors


def test_sides_that_are_followed_by_their_product_take_no_decimals_from_it():
    assert read("El salón mide siete por cuatro, veinticinco o así", "salon").m2.value < 29
