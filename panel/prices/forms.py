from typing import Any

from django import forms

from plano.catalog.forms import FirmRowForm
from plano.catalog.models import CatalogItem, TaxRule, UnitPrice, ZoneFactor
from plano.catalog.recipes import free_key
from plano.web.edits import EditForm
from plano.web.forms import DateInput, EuroField
from voice.funnel.forms import PROVINCE_CHOICES

MAX_KEY = 60


class WorkForm(FirmRowForm):
    item: forms.ModelChoiceField = forms.ModelChoiceField(
        None,
        label="Código del artículo",
        help_text=UnitPrice._meta.get_field("item").help_text,
        required=False,
        to_field_name="codigo",
        widget=forms.TextInput({"list": "articulos", "autocomplete": "off"}),
        error_messages={"invalid_choice": "No hay ningún artículo en uso con ese código."},
    )

    class Meta:
        model = UnitPrice
        fields = ["label", "capitulo", "precio", "material_share", "coste", "item", "rubble"]
        localized_fields = ["rubble"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["item"].queryset = CatalogItem.objects.filter(active=True)  # type: ignore[attr-defined]
        self.initial["item"] = self.instance.item


def lettered(label: str) -> str:
    if not free_key(label, (), MAX_KEY):
        raise forms.ValidationError("El nombre necesita alguna letra.")
    return label


class TaxForm(FirmRowForm):
    class Meta:
        model = TaxRule
        fields = ["territorio", "since", "nombre", "rate", "reduced_rate", "max_material_share", "conditions"]
        widgets = {"since": DateInput}


class ZoneForm(FirmRowForm):
    provincia = forms.ChoiceField(label="Provincia", choices=PROVINCE_CHOICES)

    class Meta:
        model = ZoneFactor
        fields = ["provincia", "factor"]


class MinimumForm(EditForm, forms.Form):
    precio = EuroField(label="Importe sin IVA (€)", help_text="Para las tres calidades. Pon 0 si no tienes mínimo.")
