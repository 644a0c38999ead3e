from typing import Any

from django import forms

from plano.budget.vocabulary import Categoria
from plano.catalog import forms as shared
from plano.catalog.models import CatalogItem, TaxRule, UnitPrice, ZoneFactor
from plano.catalog.recipes import free_key
from plano.web.forms import DateInput, EuroField, FigureField
from voice.funnel.forms import PROVINCE_CHOICES

MAX_KEY = 60


class ItemForm(forms.ModelForm):
    class Meta:
        model = CatalogItem
        fields = [
            *("codigo", "nombre", "descriptor_render", "categoria", "calidad", "unidad"),
            *("precio", "coste", "material_share", "fitted", "active"),
        ]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Budgets refer to an item by its code.
        self.fields["codigo"].disabled = bool(self.instance.pk)


class WorkForm(forms.ModelForm):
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


class AjusteForm(shared.AjusteRuleForm):
    def clean_label(self) -> str:
        """A new rule takes its key from its name."""
        label = self.cleaned_data["label"]
        if not self.instance.pk:
            self.instance.key = free_key(lettered(label), (), MAX_KEY)
        return label


def lettered(label: str) -> str:
    if not free_key(label, (), MAX_KEY):
        raise forms.ValidationError("El nombre necesita alguna letra.")
    return label


class TaxForm(forms.ModelForm):
    class Meta:
        model = TaxRule
        fields = ["territorio", "since", "nombre", "rate", "reduced_rate", "max_material_share", "conditions"]
        widgets = {"since": DateInput}


class ZoneForm(forms.ModelForm):
    provincia = forms.ChoiceField(label="Provincia", choices=PROVINCE_CHOICES)

    class Meta:
        model = ZoneFactor
        fields = ["provincia", "factor"]


class MinimumForm(forms.Form):
    precio = EuroField(label="Importe sin IVA (€)", help_text="Para las tres calidades. Pon 0 si no tienes mínimo.")


class RaiseForm(forms.Form):
    percent = FigureField(label="Subida (%)", help_text="En negativo, baja los precios.", min_value=-50, max_value=100)
    groups = forms.MultipleChoiceField(
        label="Qué precios",
        widget=forms.CheckboxSelectMultiple,
        choices={
            "items": "Catálogo",
            "works": "Obra, con el importe mínimo",
            "recipes": "Precios propios de los trabajos",
            "ajustes": "Ajustes fijos",
        },
        initial=["items", "works", "recipes", "ajustes"],
    )
    categoria = forms.ChoiceField(
        label="Del catálogo, solo la categoría", required=False, choices=[("", "Todas"), *Categoria.choices()]
    )
    q = forms.CharField(label="Del catálogo, solo los que contienen", required=False, max_length=200)
    revision = forms.CharField(widget=forms.HiddenInput)
