from decimal import Decimal
from typing import Any

from django import forms

from plano.budget.limits import MAX_CENTS, MAX_QUANTITY
from plano.budget.money import from_json_number, json_number
from plano.budget.result import Partida
from plano.budget.vocabulary import Capitulo, Origen, Unidad
from plano.budget.wire import Json
from plano.web.forms import EuroField, FigureField

BLANK = Partida("", Capitulo.VARIOS, "", Decimal(1), Unidad.UD, 0, Origen.MANUAL)


class ConceptoForm(forms.Form):
    """Its fields are named as a partida's keys on the wire."""

    label = forms.CharField(label="Concepto", max_length=300, widget=forms.TextInput({"autofocus": True}))
    cantidad = FigureField(label="Cantidad", min_value=Decimal("0.01"), max_value=MAX_QUANTITY)
    unidad = forms.ChoiceField(label="Unidad")
    precioUnitario = EuroField(label="Precio (€)", min_value=-MAX_CENTS)
    capitulo = forms.ChoiceField(label="Capítulo", choices=Capitulo.choices())
    porcentajeMateriales = forms.IntegerField(label="Materiales (%)", min_value=0, max_value=100)
    coste = EuroField(label="Tu coste (€)", required=False)
    opcional = forms.BooleanField(label="Opcional: queda fuera del total, y el cliente elige", required=False)
    aportaCliente = forms.BooleanField(
        label="El material lo pone el cliente: solo se cobra la mano de obra", required=False
    )

    def __init__(self, data: Any, values: Json) -> None:
        super().__init__(data, initial=values | {"cantidad": from_json_number(values["cantidad"])})
        units = dict(Unidad.choices()) | {values["unidad"]: Unidad(values["unidad"]).label}
        self.fields["unidad"].choices = units  # type: ignore[attr-defined]

    @property
    def values(self) -> Json:
        return self.cleaned_data | {"cantidad": json_number(self.cleaned_data["cantidad"])}

    @property
    def changed_values(self) -> Json:
        return {name: value for name, value in self.values.items() if name in self.changed_data}
