from dataclasses import replace
from typing import Any

from django import forms

from plano.budget.limits import MAX_TEXT
from plano.budget.vocabulary import Calidad, Extension, TipoReforma
from plano.budget.wire import Json
from plano.catalog.book import common_trades
from plano.web.edits import EditForm
from plano.web.forms import TypedTextField
from voice.funnel.forms import PROVINCE_CHOICES, PhotosField, TradesField, WithOtherRooms
from voice.leads.models import Lead


class ClientForm(EditForm, forms.ModelForm):
    provincia = forms.ChoiceField(label="Provincia", choices=PROVINCE_CHOICES, required=False)

    class Meta:
        model = Lead
        fields = ["name", "phone", "email", "nif", "address", "provincia"]


class OwnLeadForm(ClientForm):
    """Starts a quote of the firm's own. A customer's answers are evidence, and nobody edits them."""

    tipo_reforma = forms.TypedChoiceField(
        label="Qué se reforma",
        choices=[("", "Lo que diga la descripción"), *TipoReforma.choices()],
        required=False,
        empty_value=TipoReforma.OTRO.value,
    )
    extension = forms.ChoiceField(
        label="Alcance",
        choices=[*Extension.choices(), ("", "Lo que diga la descripción")],
        required=False,
        widget=forms.RadioSelect,
    )
    taste_text = TypedTextField(
        label="Describe la obra",
        help_text="Qué se hace, dónde y cuánto. Si dices un precio, vale ese: «120 de pintura a 6, dos focos».",
        required=False,
        max_length=MAX_TEXT,
    )

    class Meta(ClientForm.Meta):
        fields = [*ClientForm.Meta.fields, "tipo_reforma", "m2_suelo", "extension", "presupuesto_target", "taste_text"]

    def __init__(self, data: Any, instance: Lead) -> None:
        super().__init__(data, instance=instance)
        self.fields["trabajos"] = TradesField("Trabajos habituales", common_trades(instance.firm, instance.trabajos))
        self.initial["trabajos"] = instance.trabajos
        # Once a quote has its own rooms, they are changed on their tab.
        if instance.pk and instance.quote.has_own_rooms:
            del self.fields["tipo_reforma"], self.fields["m2_suelo"]


class NewLeadForm(WithOtherRooms, OwnLeadForm):
    calidad = forms.ChoiceField(label="Calidad", choices=[("", "Sin decidir"), *Calidad.choices()], required=False)

    class Meta(OwnLeadForm.Meta):
        fields = [*OwnLeadForm.Meta.fields, "calidad"]

    def clean(self) -> None:
        said = self.data.get("tipo_reforma") or self.cleaned_data.get("taste_text") or self.cleaned_data.get("trabajos")
        if not (said or "en_blanco" in self.data):
            self.add_error("taste_text", "Describe la obra o elige qué se reforma.")
        super().clean()

    def lead(self) -> Lead:
        """The lead that the form describes, not yet saved."""
        more: Json = {"otras_estancias": self.other_rooms(), "trabajos": tuple(self.cleaned_data["trabajos"])}
        self.instance.set_answers(replace(self.instance.form_raw, **more))
        return self.instance


class PhotosForm(forms.Form):
    photos = PhotosField(label="Fotos de la obra")
