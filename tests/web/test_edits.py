from datetime import date

import pytest
from django import forms

from plano.web.edits import EditForm
from plano.web.forms import EuroField

STORED = {"precio": 1250, "notas": "Una\nDos", "urgente": False, "dias": ["l"], "inicio": date(2030, 1, 2)}
TYPED = {"precio": "12,5", "notas": "Una\r\nDos", "dias": ["l"], "inicio": "2030-01-02"}
THEIRS = {"precio": 2000, "notas": "Otra", "urgente": True, "dias": ["l", "m"], "inicio": None}


class Sample(EditForm, forms.Form):
    precio = EuroField()
    notas = forms.CharField(required=False, widget=forms.Textarea)
    urgente = forms.BooleanField(required=False)
    dias = forms.MultipleChoiceField(choices=[("l", "Lunes"), ("m", "Martes")], required=False)
    inicio = forms.DateField(required=False)


def submitted(page, stored, **typed):
    return Sample(TYPED | typed | {"shown": page["shown"].value()}, initial=stored)


def test_what_was_left_alone_takes_the_other_persons_value():
    form = submitted(Sample(initial=STORED), THEIRS)
    assert form.is_valid()
    assert (form.cleaned_data, form.edits) == (THEIRS, {})


def test_only_what_was_changed_is_an_edit():
    form = submitted(Sample(initial=STORED), THEIRS | {"precio": 1250}, precio="13")
    assert form.is_valid()
    assert form.edits == {"precio": 1300}


def test_a_field_that_both_changed_asks_once():
    asked = submitted(Sample(initial=STORED), THEIRS, precio="13", dias=[])
    assert set(asked.errors) == {"precio", "dias"}
    assert "«20,00»" in asked.errors["precio"][0]
    assert "«Lunes, Martes»" in asked.errors["dias"][0]
    again = Sample({field.name: field.value() for field in asked}, initial=THEIRS)
    assert again.is_valid()
    assert again.edits == {"precio": 1300, "dias": []}


def test_the_same_change_by_both_is_no_conflict():
    assert submitted(Sample(initial=STORED), THEIRS, precio="20").is_valid()


def test_a_validation_error_does_not_hide_the_other_persons_change():
    refused = submitted(Sample(initial=STORED), THEIRS, precio="mucho")
    assert len(refused.errors["precio"]) == 2
    assert refused["notas"].value() == "Otra"


@pytest.mark.parametrize("shown", ["", "[1]", "{", '{"precio": {"a": 1}}'])
def test_a_damaged_record_of_what_was_shown_is_no_crash(shown):
    form = Sample(TYPED | {"shown": shown}, initial=STORED)
    assert form.is_valid()
