"""The firm's own words keep their quantities and set their prices."""

from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from interpretation.renovation.brief import Price, PricedThing
from plano.budget.vocabulary import Autor, Unidad
from tests.preferences.quoting import SOURCE, job, only, quote, stated, whole
from voice.preferences.guard import RefusedPreferences, checked

TYPED = "45 metros de alisado a 14, 120 de pintura a 6, tres puertas a 320 cada una, 8 horas de oficial y un contenedor"
DICTATED = (
    "cuarenta y cinco metros de alisado a catorce ciento veinte de pintura a seis tres puertas a trescientos veinte "
    "cada una ocho horas de oficial y un contenedor"
)


def note(said, tipo="otro", m2=None, **answers):
    return quote(said, tipo, m2, autor="empresa", **answers)


def lines(quoted):
    return {line.actuacion: (line.cantidad, line.precio_unitario / 100) for line in quoted.budget.partidas}


def at(euros, **fields):
    return Price(euros * 100, SOURCE, **fields)


@pytest.mark.parametrize("tipo", ["otro", "integral", "salon"])
@pytest.mark.parametrize("text", [TYPED, DICTATED], ids=["typed", "dictated"])
def test_a_note_gives_exactly_its_lines(text, tipo):
    quoted = note(text, tipo)
    found = lines(quoted)
    assert len(quoted.budget.partidas) == 5
    assert [found[key] for key in ("quitar_gotele", "pintar", "puertas_interiores")] == [(45, 14), (120, 6), (3, 320)]
    assert (found["horas"][0], found["contenedor"][0], quoted.prefs.por_valorar) == (8, 1, ())


def test_a_customers_figures_set_no_price():
    quoted = quote(TYPED)
    assert all(job.price is None for job in quoted.prefs.actuaciones)
    assert all(line.rate for line in quoted.budget.partidas)


def test_an_extractor_may_not_price_a_customers_words():
    quoted = note(only(job("termo", price=at(420))))
    customers = replace(quoted.setting, raw=replace(quoted.setting.raw, autor=Autor.CLIENTE))
    with pytest.raises(RefusedPreferences, match="solo las palabras de la empresa"):
        checked(quoted.wire, customers)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("rodapié 32 ml x 9", {"rodapie": (32, 9)}),
        ("4 radiadores a 160, termo de 80 litros 390", {"radiadores": (4, 160), "termo": (1, 390)}),
        ("tabique de pladur de 3 x 2,5 a 48 el metro", {"tabique_nuevo": (7.5, 48)}),
        ("pintura 60 m2 a 6,50, 25 m de rodapié a 9", {"pintar": (60, 6.5), "rodapie": (25, 9)}),
        ("5 ventanas, 2.900 las cinco", {"ventanas": (1, 2900)}),
        ("Enlucir 40 m2 → 720 €", {"enlucir": (1, 720)}),
        ("una mampara a trescientos ochenta y dos grifos a noventa", {"mampara": (1, 380), "grifo": (2, 90)}),
        ("rodapié diez metros a treinta y dos radiadores tres a cien", {"rodapie": (10, 32), "radiadores": (3, 100)}),
        ("tres splits a mil cincuenta cada uno", {"aire_acondicionado": (3, 1050)}),
        ("mampara 363 con IVA", {"mampara": (1, 300)}),
    ],
)
def test_figures_as_builders_write_them(text, expected):
    assert lines(note(text)) == expected


def test_one_job_at_two_prices_is_two_lines():
    budget = note("2 ventanas a 480 y 3 ventanas a 690").budget
    assert [(line.cantidad, line.precio_unitario) for line in budget.partidas] == [(2, 480_00), (3, 690_00)]


def test_a_thing_with_a_price_and_no_recipe_is_a_manual_line():
    quoted = note("3 focos a 35 y tapizar el cabecero 180")
    line = quoted.budget.partidas[-1]
    assert (line.label, line.origen, line.importe) == ("Tapizar el cabecero", "manual", 180_00)
    assert (quoted.euros, quoted.prefs.por_valorar) == (285, ())


def test_a_said_price_is_neither_topped_up_nor_moved_by_the_zone():
    assert lines(note(only(job("foco", 1, price=at(35))), provincia="08")) == {"foco": (1, 35)}


def test_a_sum_for_a_job_that_goes_by_area_is_no_price_of_a_metre():
    (line,) = note(only(job("pintar", at="salon", price=at(900))), "salon").budget.partidas
    assert (line.cantidad, line.unidad, line.importe) == (1, Unidad.PA, 900_00)


def test_a_whole_renovations_price_covers_what_it_includes_and_nothing_else():
    brief = whole(job("reforma_bano", at="bano", price=at(4_800)), job("inodoro"), job("espejo_led", price=at(150)))
    assert lines(note(brief, "bano", 5)) == {"reforma_bano": (1, 4_800), "espejo_led": (1, 150)}


def test_a_priced_job_takes_the_place_of_that_step_in_a_whole_renovation():
    quoted = note(whole(job("inodoro", price=at(310))), "bano", 5)
    assert (lines(quoted)["inodoro"], quoted.amount("inodoro")) == ((1, 310), 0)


def test_a_price_past_the_limit_is_por_valorar():
    quoted = note(only(job("termo", price=at(10**9)), priced=(PricedThing(SOURCE, at(10**9)),)))
    assert (quoted.budget.partidas, quoted.prefs.por_valorar) == ((), (SOURCE.matched,))


KEYS = ["pintar", "quitar_gotele", "suelo", "levantar_suelo", "rodapie", "alicatar", "termo", "foco", "contenedor"]


@given(
    st.dictionaries(st.sampled_from(KEYS), st.tuples(st.integers(1, 150), st.integers(1, 900)), min_size=1),
    st.sampled_from(["otro", "bano", "integral"]),
)
def test_a_list_with_all_its_prices_adds_up_to_what_was_said(said, tipo):
    jobs = (job(key, quantity, price=at(euros)) for key, (quantity, euros) in said.items())
    thing = PricedThing(SOURCE, at(12), stated(Decimal("2.5")), Unidad.ML)
    assert lines(note(only(*jobs, priced=(thing,)), tipo)) == said | {"propio": (2.5, 12)}


def test_a_line_at_a_said_price_keeps_the_firms_name_for_it():
    budget = note("Tarima 62 m2 a 27, 2 sacos de escombro a 55, pintura 90 m2 a 6").budget
    assert [line.label for line in budget.partidas] == [
        "Suelo nuevo (tarima)",
        "Pintura",
        "Contenedor de escombros (sacos de escombro)",
    ]


def test_a_thing_with_no_recipe_is_counted():
    assert note("3 focos a 35 y dos días de peón a 140").euros == 385
