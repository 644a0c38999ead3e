from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from django import forms

from plano.catalog.imports.changes import Answers, Fitting
from plano.catalog.imports.price_column import GENERAL_RATE, OTHER_RATES
from plano.catalog.imports.reading import MAX_BYTES, MAX_MEGABYTES, NO_COLUMN, USUAL_MATERIAL_SHARE, Column, Options


class UploadForm(forms.Form):
    file = forms.FileField(
        label="Tu lista de precios",
        help_text=f"Excel, CSV, ODS o BC3, de hasta {MAX_MEGABYTES} MB.",
        widget=forms.FileInput(attrs={"accept": ".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods,.bc3"}),
    )

    def data_of_file(self) -> bytes:
        return self.cleaned_data["file"].read(MAX_BYTES + 1)


class LayoutForm(forms.Form):
    """How to read a file. The choices are known only once it is read, and the reader checks the answers."""

    def __init__(self, data: Any, columns: Mapping[str, str]) -> None:
        super().__init__(data)
        self.columns = columns
        for field, label in columns.items():
            self.fields[field] = forms.CharField(label=label, required=False, widget=forms.Select)
        self.fields["sheet"] = forms.CharField(label="Hoja", required=False, strip=False, widget=forms.Select)
        self.fields["decimal_mark"] = forms.ChoiceField(
            label="Separador decimal",
            required=False,
            choices=[("", "Automático"), (",", "Coma: 1.240,75"), (".", "Punto: 1,240.75")],
        )
        rates = [(rate, f"Incluyen el {rate} %") for rate in (GENERAL_RATE, *OTHER_RATES)]
        self.fields["tax_included"] = forms.TypedChoiceField(
            label="IVA en los precios",
            required=False,
            coerce=Decimal,
            empty_value=None,
            choices=[("", "Lo que diga el archivo"), (0, "Son sin IVA"), *rates],
        )

    def options(self, overheads: bool | None) -> Options:
        self.is_valid()
        given = self.cleaned_data
        columns = {field: given[field] for field in self.columns if given.get(field)}
        sheet, mark = given.get("sheet", ""), given.get("decimal_mark", "")
        return Options(columns, sheet, mark, given.get("tax_included"), overheads)

    def offer_choices(self, columns: Sequence[Column], sheets: Sequence[str]) -> None:
        choices = [(c.name, f"{c.name} ({c.example})" if c.example else c.name) for c in columns]
        for field in self.columns:
            found = " / ".join(column.name for column in columns if column.field == field)
            automatic = "Automático" if self.cleaned_data.get(field) else f"Automático: {found or 'ninguna'}"
            self.fields[field].widget.choices = [("", automatic), *choices, (NO_COLUMN, "Ninguna")]
        self.fields["sheet"].widget.choices = [("", "Todas"), *((name, name) for name in sheets)]
        if len(sheets) < 2:
            del self.fields["sheet"]


def yes_or_no(label: str, yes: str, no: str) -> forms.TypedChoiceField:
    """A pair of radio buttons whose value is None until one is chosen."""
    return forms.TypedChoiceField(
        label=label,
        required=False,
        widget=forms.RadioSelect,
        choices=[("si", yes), ("no", no)],
        coerce="si".__eq__,
        empty_value=None,
    )


class QuestionsForm(forms.Form):
    overheads = yes_or_no("¿Se aplican a cada precio?", "Sí, aplicarlos", "No, dejar los precios como están")
    replacing = yes_or_no(
        "¿Qué son los que traen un código que ya usas?",
        "Sustituyen a los que tengo",
        "Otros artículos: añadirlos aparte",
    )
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

    def answer(self, field: str) -> Any:
        self.is_valid()
        return self.cleaned_data.get(field)

    def answers(self) -> Answers:
        share, fitting = self.answer("share"), None
        if self.answer("fitting") and "share" not in self.errors:
            fitting = Fitting(self.answer("fitting") == "fitted", USUAL_MATERIAL_SHARE if share is None else share)
        return Answers(fitting, self.answer("replacing"))
