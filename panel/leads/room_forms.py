import secrets
from collections.abc import Mapping
from typing import Any

from django import forms

from plano.budget.limits import MAX_M2, MAX_MEASURED_ROOMS, MIN_M2
from plano.budget.money import figure, two_places
from plano.budget.rooms import Room
from plano.budget.vocabulary import Calidad, Extension, TipoReforma
from plano.budget.wire import Json, optional_number
from plano.web.edits import EditForm
from plano.web.forms import FigureField
from voice.preferences.changes import REMOVE, ROOMS, SET, Change
from voice.preferences.shapes import AbstractedPreferences
from voice.preferences.wire import MEASURES

PREFIX = "estancias"


def _length(label: str, most: int) -> FigureField:
    return FigureField(label=label, required=False, min_value=MIN_M2, max_value=most)


class MeasuredRoomForm(EditForm, forms.Form):
    id = forms.CharField(required=False, widget=forms.HiddenInput)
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

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if guess := self.initial.get("guess"):
            self.fields["m2"].widget.attrs["placeholder"] = f"≈ {figure(guess)}"
            self.fields["m2"].help_text = "Estimada"
        if self.initial.get("gone"):
            self.initial, self.empty_permitted = {**self.seen, **self.initial}, True

    def clean(self) -> None:
        m2, largo, ancho = (self.cleaned_data.get(name) for name in ("m2", "largo", "ancho"))
        if self.initial.get("gone"):
            raise forms.ValidationError("Otra persona ha quitado esta estancia. Marca «Quitar esta estancia» y guarda.")
        if bool(largo) != bool(ancho) and not self.errors:
            raise forms.ValidationError("Indica el largo y el ancho, o ninguno de los dos.")
        typed = set(self.changed_data)
        if m2 and largo and ancho and "m2" in typed and typed & {"largo", "ancho"} and abs(m2 - largo * ancho) > 0.5:
            self.add_error("m2", f"El largo y el ancho dan {figure(largo * ancho)} m². Deja una cosa o la otra.")

    @staticmethod
    def initial_for(room: Room, *, whole: bool) -> Json:
        """A room's values for its form. A guessed area is only hinted at, so that no save makes it a measured one."""
        largo, ancho = room.sides or (None, None)
        m2, guess = (None, room.area) if room.estimated else (two_places(room.area), None)
        measures = {"m2": m2, "guess": guess, "largo": largo, "ancho": ancho, "alto": room.height}
        named = {"id": room.id, "tipo": room.tipo.value, "nombre": room.name}
        extension = Extension.COMPLETA if whole else Extension.PARCIAL
        return named | measures | {"calidad": room.calidad or "", "extension": extension.value}

    def change(self, *, others_whole: bool) -> Change:
        """The room's change. An existing room takes only what was typed: the rest follows the customer's answers."""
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
    MeasuredRoomForm,
    BaseRoomFormSet,
    extra=0,
    can_delete=True,
    max_num=MAX_MEASURED_ROOMS,
    absolute_max=MAX_MEASURED_ROOMS + 1,
    validate_max=True,
)


def room_forms(data: Mapping[str, Any] | None, prefs: AbstractedPreferences) -> BaseRoomFormSet:
    """The forms for a quote's rooms.

    Posted rows are matched by id, since someone may have added or removed a room meanwhile.
    """
    rooms = {
        room.id: MeasuredRoomForm.initial_for(room, whole=room.id in prefs.whole_rooms) for room in prefs.measured_rooms
    }
    ids: list[Any] = list(rooms)
    if data:
        rows = RoomFormSet(data, prefix=PREFIX)
        ids = [data.get(f"{PREFIX}-{at}-id") for at in range(min(rows.initial_form_count(), rows.total_form_count()))]
    initial = [rooms.get(room_id, {"id": room_id, "gone": True}) for room_id in ids]
    return RoomFormSet(data, initial=initial, prefix=PREFIX)
