from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError

from plano.firms.schedule import parse_schedule
from plano.web.forms import EuroField, FigureField, NifField, PhoneField


@pytest.mark.parametrize(
    ("typed", "cents"),
    [
        ("12.000 €", 1_200_000),
        ("12 000", 1_200_000),
        ("€1.240,75", 124_075),
        ("1,240.75", 124_075),
        ("28.9", 2890),
        ("0,5 euros", 50),
    ],
)
def test_amounts_are_read_as_people_type_them(typed, cents):
    assert EuroField().clean(typed) == cents


@pytest.mark.parametrize(("typed", "value"), [("12,5", "12.5"), ("12.5", "12.5"), ("12 m²", "12"), ("1.250", "1250")])
def test_quantities_are_read_as_people_type_them(typed, value):
    assert FigureField().clean(typed) == Decimal(value)


@pytest.mark.parametrize(
    "typed", ["1,250", "12,000", "3 4", "12 50", "1.2.3", "NaN", "1e9", "-", "doce", "0.125", "1.000.5"]
)
def test_a_quantity_that_is_ambiguous_or_no_figure_is_refused(typed):
    with pytest.raises(ValidationError, match=r"Escribe una cifra|es ambiguo"):
        FigureField().clean(typed)


def test_an_amount_shown_in_a_form_reads_back_the_same():
    field = EuroField()
    assert field.clean(field.prepare_value(124_075)) == 124_075


@pytest.mark.parametrize("typed", ["600 00 00 00", "+34 600-000-000", "0034600000000"])
def test_a_phone_is_stored_in_one_form(typed):
    assert PhoneField().clean(typed) == "+34600000000"


def test_a_nif_is_checked_and_compacted():
    assert NifField().clean("12.345.678-z") == "12345678Z"
    with pytest.raises(ValidationError):
        NifField().clean("12345678A")


def test_a_payment_schedule_takes_the_percentage_on_either_side():
    assert parse_schedule("33,5% al firmar\n\nAl terminar: 66.5 %") == (
        ("Al firmar", Decimal("33.5")),
        ("Al terminar", Decimal("66.5")),
    )
    with pytest.raises(ValidationError, match="suman un 90 %"):
        parse_schedule("40 % al firmar\n50 % al terminar")
