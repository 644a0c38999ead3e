from typing import Any

from django import forms

from plano.catalog.imports.changes import USUAL_MATERIAL_SHARE, Fitting
from plano.catalog.imports.columns import FIELDS
from plano.catalog.imports.reading import MAX_BYTES, MAX_MEGABYTES, NO_COLUMN, Options, Reading


class UploadForm(forms.Form):
    file = forms.FileField(
        label="Tu lista de precios",
        help_text=f"Excel, CSV, ODS o BC3, de hasta {MAX_MEGABYTES} MB. Con los precios sin IVA.",
        widget=forms.FileInput(attrs={"accept": ".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods,.bc3"}),
    )

    def data_of_file(self) -> bytes:
        return self.cleaned_data["file"].read(MAX_BYTES + 1)


class LayoutForm(forms.Form):
    """Which column is which. The choices are known only once the file is read, and the reader checks the answers."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field, label in FIELDS.items():
            self.fields[field] = forms.CharField(label=label, required=False, widget=forms.Select)
        self.fields["sheet"] = forms.CharField(label="Hoja", required=False, strip=False, widget=forms.Select)
        self.fields["decimal_mark"] = forms.ChoiceField(
            label="Separador decimal",
            required=False,
            choices=[("", "Automático"), (",", "Coma: 1.240,75"), (".", "Punto: 1,240.75")],
        )

    def options(self) -> Options:
        self.is_valid()
        answers = self.cleaned_data
        columns = {field: answers[field] for field in FIELDS if answers.get(field)}
        return Options(columns, answers.get("sheet", ""), answers.get("decimal_mark", ""))

    def offer_choices(self, reading: Reading) -> None:
        columns = [(c.name, f"{c.name} ({c.example})" if c.example else c.name) for c in reading.columns]
        for field in FIELDS:
            found = " / ".join(column.name for column in reading.columns if column.field == field)
            automatic = "Automático" if self.cleaned_data.get(field) else f"Automático: {found or 'ninguna'}"
            self.fields[field].widget.choices = [("", automatic), *columns, (NO_COLUMN, "Ninguna")]
        self.fields["sheet"].widget.choices = [("", "Todas"), *((name, name) for name in reading.sheets)]
        if len(reading.sheets) < 2:
            del self.fields["sheet"]


class FittingForm(forms.Form):
    fitting = forms.ChoiceField(
        label="¿Estos precios incluyen la colocación?",
        required=False,
        widget=forms.RadioSelect,
        choices=[("supply", "No, son solo suministro"), ("fitted", "Sí, son con colocación")],
        help_text="Si son solo suministro, cada presupuesto añade la mano de obra.",
    )
    share = forms.IntegerField(
        label="Parte que son materiales (%)",
        required=False,
        min_value=0,
        max_value=100,
        widget=forms.NumberInput(attrs={"placeholder": USUAL_MATERIAL_SHARE}),
        help_text="Cuenta para el tope de materiales del IVA reducido.",
    )

    def answer(self) -> Fitting | None:
        if not self.is_valid() or not self.cleaned_data["fitting"]:
            return None
        share = self.cleaned_data["share"]
        return Fitting(self.cleaned_data["fitting"] == "fitted", USUAL_MATERIAL_SHARE if share is None else share)
