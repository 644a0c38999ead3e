"""The forms for prices that the admin and the panel share."""

from django import forms

from plano.budget.vocabulary import TipoReforma
from plano.catalog.models import AjusteRule, Extra
from plano.catalog.starter import starter_table


def _works(label: str, help_text: str) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label,
        help_text=help_text,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        choices=[(key, row["label"]) for key, row in starter_table("works").items()],
    )


class ExtraForm(forms.ModelForm):
    rooms = forms.MultipleChoiceField(
        label="Estancias donde encaja",
        help_text="Sin marcar ninguna, vale para todas.",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        choices=[(tipo.value, tipo.label) for tipo in TipoReforma if tipo is not TipoReforma.INTEGRAL],
    )
    replaces = _works("Trabajos a los que sustituye", "Así nada se cobra dos veces.")

    class Meta:
        model = Extra
        fields = ["label", "capitulo", "medida", "rooms", "exclusive", "replaces", "active"]


class AjusteRuleForm(forms.ModelForm):
    works = _works("Trabajos a los que afecta", "Sin marcar ninguno, afecta a toda la obra.")

    class Meta:
        model = AjusteRule
        fields = ["label", "motivo", "tipo", "factor", "precio", "triggers", "works", "active"]
