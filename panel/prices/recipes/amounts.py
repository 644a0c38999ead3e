"""A price at the three qualities, as three fields of a form."""

from collections.abc import Mapping

from django import forms

from plano.budget.vocabulary import Calidad
from plano.web.forms import EuroField


def amount_fields(shown: Mapping[Calidad, int], *, required: bool) -> dict[str, EuroField]:
    return {
        calidad.value: EuroField(label=f"{calidad.label} (€)", initial=shown.get(calidad), required=required)
        for calidad in Calidad
    }


def typed_amounts(form: forms.BaseForm) -> dict[Calidad, int]:
    """The amount typed for each quality. One amount alone stands for the three."""
    typed = {calidad: form.cleaned_data[calidad] for calidad in Calidad if form.cleaned_data.get(calidad) is not None}
    if len(typed) == 1:
        return dict.fromkeys(Calidad, *typed.values())
    if len(typed) == 2:
        raise forms.ValidationError("Pon el precio de las tres calidades, o uno solo que valga para todas.")
    return typed


def retyped_amounts(form: forms.BaseForm) -> dict[Calidad, int]:
    return {calidad: form.cleaned_data[calidad] for calidad in Calidad if calidad in form.changed_data}
