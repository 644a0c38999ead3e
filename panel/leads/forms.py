import secrets
from dataclasses import replace
from decimal import Decimal
from typing import Any

from django import forms

from plano.budget.limits import MAX_M2, MAX_MEASURED_ROOMS, MAX_TEXT, MIN_M2
from plano.budget.money import two_places
from plano.budget.rooms import Room
from plano.budget.vocabulary import Calidad, Extension, TipoReforma
from plano.budget.wire import Json, optional_number, tax_rule_from_wire
from plano.catalog.book import common_trades
from plano.web.forms import DateInput, FigureField, TypedTextField
from voice.funnel.forms import PROVINCE_CHOICES, TradesField, WithOtherRooms
from voice.leads.models import Lead
from voice.preferences.changes import REMOVE, ROOMS, SET, Change
from voice.preferences.wire import MEASURES
from voice.quotes.models import Quote


class ClientForm(forms.ModelForm):
    provincia = forms.ChoiceField(label="Provincia", choices=PROVINCE_CHOICES, required=False)

    class Meta:
        model = Lead
        fields = ["name", "phone", "email", "nif", "address", "provincia"]


class OwnLeadForm(ClientForm):
    """For a quote that the firm starts. A customer's own answers are evidence, and nobody edits them."""

    tipo_reforma = forms.ChoiceField(label="Qué se reforma", choices=[("", "Elige"), *TipoReforma.choices()])
    extension = forms.ChoiceField(
        label="Alcance",
        choices=[*Extension.choices(), ("", "Lo que diga la descripción")],
        required=False,
        widget=forms.RadioSelect,
    )
    taste_text = TypedTextField(
        label="Describe la obra",
        help_text="Como a un compañero: qué se hace, dónde y cuánto, con qué materiales y qué se queda.",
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

    def lead(self) -> Lead:
        """Unsaved."""
        more: Json = {"otras_estancias": self.other_rooms(), "trabajos": tuple(self.cleaned_data["trabajos"])}
        self.instance.set_answers(replace(self.instance.form_raw, **more))
        return self.instance


class TermsForm(forms.ModelForm):
    tax_conditions = forms.MultipleChoiceField(
        label="Condiciones del tipo reducido que confirmas", required=False, widget=forms.CheckboxSelectMultiple
    )

    class Meta:
        model = Quote
        fields = [
            *("title", "discount_percent", "validity_days", "starts_on", "ends_on", "tax_conditions"),
            *("payment_schedule", "guarantee", "notes", "off_premises", "show_line_prices"),
        ]
        widgets = {"starts_on": DateInput, "ends_on": DateInput}

    def __init__(self, data: Any, instance: Quote) -> None:
        super().__init__(data, instance=instance)
        conditions = tax_rule_from_wire(instance.tax_rule).conditions if instance.tax_rule else ()
        self.fields["tax_conditions"].choices = zip(conditions, conditions, strict=True)  # type: ignore[attr-defined]
        if not conditions:
            del self.fields["tax_conditions"]
        self.fields["discount_percent"].required = False

    def clean_discount_percent(self) -> Decimal:
        return self.cleaned_data["discount_percent"] or Decimal(0)

    def clean(self) -> None:
        start, end = self.cleaned_data.get("starts_on"), self.cleaned_data.get("ends_on")
        if start and end and end < start:
            self.add_error("ends_on", "No puede ser anterior al inicio.")


def _length(label: str, most: int) -> FigureField:
    return FigureField(label=label, required=False, min_value=MIN_M2, max_value=most)


class RoomForm(forms.Form):
    tipo = forms.ChoiceField(
        label="Tipo",
        choices=[("", "Elige"), *(choice for choice in TipoReforma.choices() if choice[0] != TipoReforma.INTEGRAL)],
    )
    nombre = forms.CharField(label="Nombre", max_length=60, required=False)
    m2 = FigureField(label="Superficie (m²)", required=False, min_value=two_places(MIN_M2 / 50), max_value=MAX_M2)
    largo, ancho, alto = _length("Largo (m)", 44), _length("Ancho (m)", 44), _length("Alto (m)", 10)
    calidad = forms.ChoiceField(label="Calidad", choices=[("", "La general"), *Calidad.choices()], required=False)
    extension = forms.ChoiceField(
        label="Reforma",
        choices=[("", "Como el resto"), *((each.value, each.value.capitalize()) for each in Extension)],
        required=False,
    )

    def clean(self) -> None:
        if bool(self.cleaned_data.get("largo")) != bool(self.cleaned_data.get("ancho")) and not self.errors:
            raise forms.ValidationError("Indica el largo y el ancho, o ninguno de los dos.")

    @staticmethod
    def initial_for(room: Room, *, whole: bool) -> Json:
        largo, ancho = room.sides or (None, None)
        m2 = None if room.assumed and not room.apportioned else two_places(room.area)
        measures = {"m2": m2, "largo": largo, "ancho": ancho, "alto": room.height}
        named = {"id": room.id, "tipo": room.tipo.value, "nombre": room.name}
        extension = Extension.COMPLETA if whole else Extension.PARCIAL
        return named | measures | {"calidad": room.calidad or "", "extension": extension.value}

    def change(self, *, others_whole: bool) -> Change:
        """Of a room that was there, only what was typed: the rest goes on following the customer's answers."""
        data, names = self.cleaned_data, set(self.changed_data)
        typed = {name: optional_number(data[name]) for name in MEASURES} | {"calidad": data["calidad"] or None}
        typed |= {name: data[name] for name in ("tipo", "nombre")}
        typed["entera"] = data["extension"] == Extension.COMPLETA if data["extension"] else others_whole
        if "id" not in self.initial:
            return Change(SET, ROOMS, typed | {"id": f"{data['tipo']}-{secrets.token_hex(3)}"})
        if data["extension"] and "extension" in names:
            names.add("entera")
        if names & {"largo", "ancho"}:
            names |= {"m2", "largo", "ancho"}
        return Change(SET, ROOMS, {name: typed[name] for name in typed if name in names} | {"id": self.initial["id"]})


class BaseRoomFormSet(forms.BaseFormSet):
    def add_fields(self, form: forms.BaseForm, index: int | None) -> None:
        super().add_fields(form, index)
        form.fields["DELETE"].label = "Quitar esta estancia"

    def changes(self, *, others_whole: bool) -> list[Change]:
        gone = [Change(REMOVE, ROOMS, form.initial["id"]) for form in self.deleted_forms if "id" in form.initial]
        typed = (form for form in self if form.has_changed() and form not in self.deleted_forms)
        return gone + [form.change(others_whole=others_whole) for form in typed]


RoomFormSet = forms.formset_factory(
    RoomForm,
    BaseRoomFormSet,
    extra=0,
    can_delete=True,
    max_num=MAX_MEASURED_ROOMS,
    absolute_max=MAX_MEASURED_ROOMS + 1,
    validate_max=True,
)
