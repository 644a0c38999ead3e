from decimal import Decimal
from functools import partial
from typing import Any

from django import forms

from panel.leads.line_fields import (
    MAX_CHAPTER_NAME,
    MAX_MEDICIONES,
    NEW_CHAPTER,
    ChapterField,
    MedicionesField,
    QuantityField,
    to_thousandths,
)
from plano.budget.limits import MAX_CENTS, MAX_QUANTITY
from plano.budget.money import figure, json_number
from plano.budget.result import Apartado, Partida
from plano.budget.vocabulary import Unidad
from plano.budget.wire import Json, medicion_to_wire
from plano.web.edits import EditForm
from plano.web.forms import EuroField, TypedTextField
from voice.quotes.arranging import chapter_values, own_chapters
from voice.quotes.models import Quote

MAX_DESCRIPTION = 10_000


def line_values(line: Partida) -> Json:
    """A line's values as the forms' fields hold them."""
    return {
        "label": line.label,
        "cantidad": line.cantidad,
        "unidad": line.unidad.value,
        "precioUnitario": None if line.por_valorar else line.precio_unitario,
        "porcentajeMateriales": line.material_share,
        "capitulo": line.chapter,
        "texto": line.texto,
        "mediciones": line.mediciones,
        "topeMaterial": line.allowance,
        "opcional": line.opcional,
        "aportaCliente": line.aporta_cliente,
    }


class CellForm(EditForm, forms.Form):
    """A line's figures that are typed in place. The fields are named as a partida's keys on the wire."""

    cantidad = QuantityField(label="Cantidad")
    precioUnitario = EuroField(label="Precio (€)", min_value=-MAX_CENTS)

    def on_the_wire(self, values: Json) -> Json:
        return values | ({"cantidad": json_number(values["cantidad"])} if "cantidad" in values else {})


class ChapterChoice(forms.Form):
    capitulo = ChapterField(label="Capítulo")
    nuevo_capitulo = forms.CharField(label="Nombre del capítulo", max_length=MAX_CHAPTER_NAME, required=False)

    def __init__(self, data: Any, quote: Quote, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.fields["capitulo"].offer(partial(own_chapters, quote))  # type: ignore[attr-defined]

    def clean(self) -> None:
        name = self.cleaned_data.pop("nuevo_capitulo", None)
        if self.cleaned_data.get("capitulo") == NEW_CHAPTER:
            self.cleaned_data["capitulo"] = Apartado("", name or "")
            if name == "":
                self.add_error("nuevo_capitulo", "Ponle nombre al capítulo nuevo.")


class ConceptoForm(CellForm, ChapterChoice):
    label = forms.CharField(label="Concepto", max_length=300, widget=forms.TextInput({"autocomplete": "off"}))
    unidad = forms.ChoiceField(label="Unidad")
    porcentajeMateriales = forms.IntegerField(
        label="Materiales (%)",
        min_value=0,
        max_value=100,
        help_text="0: solo mano de obra",
        error_messages={"required": "Di qué parte del precio son materiales: de eso puede depender el IVA."},
    )
    texto = TypedTextField(label="Descripción para el cliente", required=False, max_length=MAX_DESCRIPTION)
    mediciones = MedicionesField(label="Líneas de medición", required=False)
    topeMaterial = EuroField(label="Material hasta (€ por unidad)", required=False, min_value=1)
    coste = EuroField(label="Tu coste (€)", required=False)
    opcional = forms.BooleanField(label="Opcional: queda fuera del total, y el cliente elige", required=False)
    aportaCliente = forms.BooleanField(
        label="El material lo pone el cliente: solo se cobra la mano de obra", required=False
    )

    def __init__(self, data: Any, quote: Quote, initial: Json, *, is_new: bool = False) -> None:
        super().__init__(data, quote, initial=initial)
        units = dict(Unidad.choices()) | {initial["unidad"]: Unidad(initial["unidad"]).label}
        self.fields["unidad"].choices = units  # type: ignore[attr-defined]
        self.fields["precioUnitario"].required = is_new or initial["precioUnitario"] is not None
        # A file's line may have more measurement lines than a form can carry.
        if len(initial["mediciones"]) > MAX_MEDICIONES:
            del self.fields["mediciones"]

    def clean(self) -> None:
        super().clean()
        if "mediciones" in self.changed_data and (total := self._measured) is not None:
            if abs(total) > MAX_QUANTITY:
                raise forms.ValidationError({"mediciones": f"No pueden sumar más de {figure(MAX_QUANTITY)}."})
            self.cleaned_data["cantidad"] = to_thousandths(total)

    @property
    def _measured(self) -> Decimal | None:
        parts = [each.parcial for each in self.cleaned_data.get("mediciones", ()) if each.parcial]
        return sum(parts, Decimal(0)) if parts else None

    def on_the_wire(self, values: Json) -> Json:
        values = dict(values)
        if "mediciones" in values:
            values["mediciones"] = list(map(medicion_to_wire, values["mediciones"]))
            if self._measured is not None:
                values["cantidad"] = self.cleaned_data["cantidad"]
        if "capitulo" in values:
            values |= chapter_values(values.pop("capitulo"))
        return super().on_the_wire(values)
