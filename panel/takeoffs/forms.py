from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from panel.imports.forms import yes_or_no
from panel.takeoffs.services import FILE_PRICE, SettledLine
from panel.takeoffs.valuation import PriceChoice, Source, Valuer
from plano.catalog.imports.reading import MAX_BYTES, MAX_MEGABYTES
from plano.catalog.takeoffs.takeoff import Takeoff
from plano.web.forms import EuroField
from voice.funnel.forms import PROVINCE_CHOICES
from voice.leads.models import Lead
from voice.quotes.models import Concepto
from voice.quotes.naming import MAX_NAME

MAX_PASTED = 1_000_000


class SourceForm(forms.Form):
    file = forms.FileField(
        label="El archivo de mediciones",
        required=False,
        help_text=f"BC3 (Presto, Arquímedes, TCQ…), Excel, ODS o CSV, de hasta {MAX_MEGABYTES} MB.",
        widget=forms.FileInput(attrs={"accept": ".bc3,.csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods"}),
    )
    rows = forms.CharField(
        label="O pega aquí las filas",
        required=False,
        strip=False,
        max_length=MAX_PASTED,
        help_text="Copiadas de una hoja de cálculo, o una partida por línea: «45 m2 de alicatado».",
        widget=forms.Textarea(attrs={"wrap": "off", "spellcheck": "false"}),
    )

    def clean(self) -> None:
        has_file, has_rows = bool(self.cleaned_data.get("file")), bool(self.cleaned_data.get("rows", "").strip())
        if has_file == has_rows and not self.errors:
            raise forms.ValidationError("Elige un archivo o pega las filas" + (", pero no ambos." if has_file else "."))

    def content(self) -> bytes:
        file = self.cleaned_data["file"]
        return file.read(MAX_BYTES + 1) if file else self.cleaned_data["rows"].encode(errors="replace")


class StartForm(forms.ModelForm):
    """Whom the quote is for, and what only the person can say about the file."""

    use_required_attribute = False
    provincia = forms.ChoiceField(label="Provincia", choices=PROVINCE_CHOICES, required=False)
    title = forms.CharField(label="Obra", max_length=MAX_NAME, required=False)
    own_prices = yes_or_no("¿Con qué precios?", "Con los de mi tarifa", "Con los del archivo")
    overheads = yes_or_no("¿Se añaden al presupuesto?", "Sí, añadirlos", "No, solo las partidas")

    class Meta:
        model = Lead
        fields = ["name", "email", "provincia"]
        labels = {"name": "Cliente o estudio"}

    def __init__(self, data: Any, lead: Lead, takeoff: Takeoff, *, confirming: bool) -> None:
        """Until it is confirmed, the form only shows what has been typed so far, with no errors."""
        typed = {name: data[name] for name in self.base_fields if name in data}
        super().__init__(data if confirming else None, instance=lead, initial=typed)
        self.fields["title"].widget.attrs["placeholder"] = takeoff.title
        is_at_files_prices = takeoff.priced and typed.get("own_prices") != "si"
        for name, is_asked in (("own_prices", takeoff.priced), ("overheads", takeoff.overheads and is_at_files_prices)):
            self.fields[name].required = True
            if not is_asked:
                del self.fields[name]


class LineForm(forms.Form):
    """One line's price: one of those on offer, or a typed one."""

    shown = forms.IntegerField(widget=forms.HiddenInput)
    choice = forms.CharField(required=False)
    price = EuroField(label="Otro precio", required=False)

    def __init__(self, data: QueryDict | None, row: Concepto, valuer: Valuer) -> None:
        self.row, self.line, self.valuer = row, row.partida, valuer
        super().__init__(data, prefix=str(row.pk), initial={"shown": self.line.precio_unitario})

    def named(self, ref: str) -> PriceChoice | None:
        if ref != Source.FILE:
            return self.valuer.named(ref, self.line)
        price, share = self.row.computed.get(FILE_PRICE), self.line.material_share
        return PriceChoice(Source.FILE, "El precio del archivo", "", price, share) if price else None

    def clean_choice(self) -> Any:
        if not (ref := self.cleaned_data["choice"]):
            return None
        if not (choice := self.named(ref)):
            raise forms.ValidationError("Ese precio ya no está en tu tarifa. Elige otro.")
        return choice

    def decision(self) -> SettledLine | None:
        """The price that the person gave the line, if any.

        A typed one beats a chosen one, since it takes more intent.
        """
        given = self.cleaned_data
        if given["price"] is not None:
            return SettledLine(given["shown"], replace(self.line, precio_unitario=given["price"], rate=None))
        return SettledLine(given["shown"], given["choice"].given_to(self.line)) if given["choice"] else None
