from typing import Any

from django import forms
from django.utils.text import slugify

from interpretation.lexicon.meanings import check_phrase
from plano.budget.vocabulary import Categoria
from plano.catalog import forms as shared
from plano.catalog.models import CatalogItem, ExtraPrice, TaxRule, UnitPrice, ZoneFactor
from plano.forms import DateInput, FigureField
from voice.funnel.forms import PROVINCE_CHOICES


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
        fields = ["label", "capitulo", "precio", "material_share", "coste", "item"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["item"].queryset = CatalogItem.objects.filter(active=True)  # type: ignore[attr-defined]
        self.initial["item"] = self.instance.item


def _key_from(label: str) -> str:
    return slugify(label).replace("-", "_")[:60]


class NamedByLabel(forms.ModelForm):
    """A new row takes its key from its name."""

    def clean_label(self) -> str:
        label = self.cleaned_data["label"]
        if not self.instance.pk:
            self.instance.key = _key_from(label)
            if not self.instance.key:
                raise forms.ValidationError("El nombre necesita alguna letra.")
        return label


class ExtraForm(NamedByLabel, shared.ExtraForm):
    phrases = forms.CharField(
        label="Cómo lo dicen tus clientes",
        help_text="Separado por comas: toldo, pérgola. Se añade a tu vocabulario.",
        required=False,
        max_length=1000,
    )
    field_order = ["label", "phrases"]

    def clean_phrases(self) -> list[str]:
        phrases = [phrase.strip() for phrase in self.cleaned_data["phrases"].split(",") if phrase.strip()]
        for phrase in phrases:
            check_phrase(phrase)
        return phrases


class ExtraPriceForm(forms.ModelForm):
    class Meta:
        model = ExtraPrice
        fields = ["basica", "media", "premium", "material_share", "since"]
        widgets = {"since": DateInput}


class AjusteForm(NamedByLabel, shared.AjusteRuleForm):
    pass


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


class RaiseForm(forms.Form):
    percent = FigureField(label="Subida (%)", help_text="En negativo, baja los precios.", min_value=-50, max_value=100)
    groups = forms.MultipleChoiceField(
        label="Qué precios",
        widget=forms.CheckboxSelectMultiple,
        choices={"items": "Catálogo", "works": "Obra", "extras": "Extras", "ajustes": "Ajustes fijos"},
        initial=["items", "works", "extras", "ajustes"],
    )
    categoria = forms.ChoiceField(
        label="Del catálogo, solo la categoría", required=False, choices=[("", "Todas"), *Categoria.choices()]
    )
    q = forms.CharField(label="Del catálogo, solo los que contienen", required=False, max_length=200)
    revision = forms.CharField(widget=forms.HiddenInput)
