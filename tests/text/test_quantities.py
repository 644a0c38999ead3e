from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from interpretation.text.quantities import AREA, BY, LENGTH, RANGE, read_quantities
from interpretation.text.tokens import tokenize
from tests.corpus.numbers import AMOUNTS, OUTSIDE_SETS, count_right, is_right
from tests.corpus.score import load
from tests.outside import needs_outside


def read(text, locale="es-MX"):
    return read_quantities(text, tokenize(text), locale)


@pytest.mark.parametrize("case", load(AMOUNTS), ids=lambda case: case["text"])
def test_it_reads_colloquial_amounts(case):
    assert is_right(case)


@needs_outside
@pytest.mark.parametrize(("name", "floor"), [("number", 140), ("ordinal", 30), ("money", 97)])
def test_it_reads_other_parsers_test_sets(name, floor):
    assert count_right(OUTSIDE_SETS[name]) >= floor


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("hasta cuatro millones y medio", [4_500_000]),
        ("dos y medio millones", [2_500_000]),
        ("$2’900,000", [2_900_000]),
        ("$2´900,000.00", [2_900_000]),
        ("15 mil 2 recámaras", [15_000, 2]),
        ("15 mil con 2 recámaras", [15_000, 2]),
        ("15 mil 2 o 3 recámaras", [15_000, 2, 3]),
        ("12 mil 500 mensuales", [12_500]),
        ("3 millones 200 m2", [3_000_000, 200]),
        ("de 3 con 2 baños", [3, 2]),
        ("9000 pesos 2 recámaras", [9000, 2]),
        ("baños 2 120 m2", [2, 120]),
        ("2 recámaras y medio baño", [2]),
        ("2 1/2 baños", [2.5]),
        ("2½ baños", [2.5]),
        ("2r/2.5b/2e", [2, 2.5, 2]),
        ("de 800 a 1.2 millones", [800_000, 1_200_000]),
        ("entre 15 mil y 20", [15_000, 20_000]),
        ("entre uno y dos millones", [1_000_000, 2_000_000]),
        ("recámaras 3 y 15 mil", [3, 15_000]),
        ("recámaras 3 - $15,000", [3, 15_000]),
        ("15,000 mil pesos", [15_000]),
        ("de ochenta y un espejo", [80]),
        ("treinta y un metros", [31]),
        ("un par de armarios", [2]),
        ("m2: 120", [120]),
        ("1,2,3", []),
    ],
)
def test_it_tells_where_one_number_ends_and_the_next_begins(text, values):
    assert [quantity.value for quantity in read(text)] == values


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("encimera de 3m", "3", LENGTH),
        ("ENCIMERA DE 3M", "3", LENGTH),
        ("metro y medio", "1.5", LENGTH),
        ("dos metros cuarenta", "2.4", LENGTH),
        ("dos con cuarenta metros", "2.4", LENGTH),
        ("80 cm", "0.8", LENGTH),
        ("seis metros y medio cuadrados", "6.5", AREA),
        ("media hectárea", "5000", AREA),
        ("1.200 m²", "1200", AREA),
    ],
)
def test_measures_arrive_in_metres(text, value, unit):
    assert [(quantity.value, quantity.unit) for quantity in read(text, "es-ES")] == [(Decimal(value), unit)]


@pytest.mark.parametrize(
    ("text", "currency"),
    [("$900", "$"), ("$900 M.N.", "MXN"), ("US$ 900", "USD"), ("900 dlls", "USD"), ("2 mdp", "MXN"), ("€900", "EUR")],
)
def test_the_currency_may_stand_on_either_side(text, currency):
    assert [(quantity.currency, quantity.start, quantity.end) for quantity in read(text)] == [
        (currency, 0, len(text.rstrip(".")))
    ]


def test_a_sign_belongs_to_the_amount_that_follows_it():
    assert [(quantity.value, quantity.currency) for quantity in read("baños 2 $9,000")] == [(2, None), (9000, "$")]


def test_linked_quantities_share_their_unit():
    assert [(side.value, side.link) for side in read("120x80 cm")] == [(Decimal("1.2"), None), (Decimal("0.8"), BY)]
    assert [(end.unit, end.link) for end in read("de 80 a 100 m2")] == [(AREA, None), (AREA, RANGE)]


PIECES = "un dos mil millón y medio con coma punto 1 2 000 2.5 , . / $ € m M x a entre de pesos ½ par metro º cero k"


@given(st.lists(st.sampled_from(PIECES.split()) | st.text(max_size=3)), st.sampled_from([" ", ""]))
def test_quantities_never_overlap_or_leave_the_text(pieces, gap):
    text = gap.join(pieces)
    edges = [edge for quantity in read(text) for edge in (quantity.start, quantity.end)]
    assert edges == sorted(edges)
    assert all(0 <= edge <= len(text) for edge in edges)
