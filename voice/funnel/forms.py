from collections.abc import Mapping
from functools import cached_property
from typing import Any

from django import forms

from interpretation.text.folding import fold
from plano.budget.limits import MAX_JOBS, MAX_ROOMS, MAX_TEXT
from plano.budget.provinces import PROVINCES
from plano.budget.rooms import Estancia
from plano.budget.vocabulary import Calidad, Extension, TipoReforma, Urgencia
from plano.catalog.book import common_trades
from plano.firms.models import Firm, new_token
from plano.web.forms import PhoneField, TypedTextField
from voice.funnel.fields import AreaField, TargetField
from voice.leads.consent import REQUIRED, consent_wordings
from voice.leads.intake import MAX_PHOTOS, Submission, clean_photos
from voice.preferences.shapes import RawCallData

PROVINCE_CHOICES = [("", "Elige una"), *sorted(PROVINCES.items(), key=lambda province: fold(province[1]))]
UNSURE = [("", "Aún no lo sé")]


class PhotosInput(forms.FileInput):
    allow_multiple_selected = True


class PhotosField(forms.Field):
    widget = PhotosInput(attrs={"accept": "image/*,.heic,.heif"})

    def to_python(self, value: Any) -> list[bytes]:
        return clean_photos(value or [])


def _one_of(label: str, choices: list[tuple[str, str]], **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, widget=forms.RadioSelect, **options)


class RoomForm(forms.Form):
    tipo = forms.ChoiceField(label="Otra estancia", choices=[("", "Elige una"), *TipoReforma.choices()])
    m2 = AreaField()


RoomFormSet = forms.formset_factory(RoomForm, extra=0, max_num=MAX_ROOMS - 1, absolute_max=MAX_ROOMS, validate_max=True)


class WithOtherRooms(forms.BaseForm):
    """A form for one room that takes rows for more."""

    @cached_property
    def rooms(self) -> forms.BaseFormSet:
        return RoomFormSet(self.data if "otras-TOTAL_FORMS" in self.data else None, prefix="otras")

    def other_rooms(self) -> tuple[Estancia, ...]:
        rows = self.rooms.cleaned_data if self.rooms.is_bound else []
        return tuple(Estancia(TipoReforma(row["tipo"]), row["m2"]) for row in rows if row)

    def clean(self) -> None:
        if self.rooms.is_bound and not self.rooms.is_valid():
            too_many = self.rooms.non_form_errors()
            problem = f"caben {MAX_ROOMS} como mucho" if too_many else "revisa las que están marcadas"
            raise forms.ValidationError(f"Otras estancias: {problem}.")


class TradesField(forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple
    default_error_messages = {"invalid_choice": "Uno de los que has marcado ya no se ofrece: escríbelo más abajo."}

    def __init__(self, label: str, trades: Mapping[str, str]) -> None:
        help_text = "Marca los que quieras. Si falta alguno, escríbelo más abajo."
        super().__init__(label=label, choices=trades, required=False, help_text=help_text)

    def to_python(self, value: Any) -> list[str]:
        keys = list(dict.fromkeys(super().to_python(value) or ()))
        if len(keys) > MAX_JOBS:
            raise forms.ValidationError(f"Marca {MAX_JOBS} como mucho.")
        return keys


class LeadForm(WithOtherRooms, forms.Form):
    tipo = _one_of("¿Dónde es la obra?", TipoReforma.choices())
    extension = _one_of("¿Lo reformas todo o solo una parte?", Extension.choices() + UNSURE, required=False)
    m2 = AreaField("La del suelo, o sus lados: 12 o 3 x 4. En una fachada, la de la pared.")
    provincia = forms.ChoiceField(label="Provincia", choices=PROVINCE_CHOICES)
    taste_text = TypedTextField(
        label="Cuéntanos cómo lo imaginas",
        help_text="Qué hay que hacer, estilo, materiales, lo que no puede faltar y lo que no quieres.",
        required=False,
        max_length=MAX_TEXT,
    )
    photos = PhotosField(
        label="Fotos de cómo está ahora",
        help_text=f"Hasta {MAX_PHOTOS}. Solo las ve la empresa, y les quitamos la ubicación.",
        required=False,
    )
    calidad = _one_of("Calidad de los acabados", Calidad.choices() + UNSURE, required=False)
    urgencia = _one_of("¿Para cuándo?", Urgencia.choices() + UNSURE, required=False)
    estructural = _one_of(
        "¿Hay que tirar paredes o mover la cocina o el baño?", [("si", "Sí"), ("no", "No"), *UNSURE], required=False
    )
    target = TargetField(label="¿Cuánto quieres gastar? (€)", help_text="Opcional. Con IVA incluido.", required=False)
    name = forms.CharField(label="Nombre", max_length=120, widget=forms.TextInput({"autocomplete": "name"}))
    phone = PhoneField(label="Teléfono")
    email = forms.EmailField(
        label="Correo",
        help_text="Opcional. Para enviarte el presupuesto.",
        required=False,
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )
    key = forms.CharField(widget=forms.HiddenInput, initial=new_token, min_length=16, max_length=100, required=False)

    def __init__(self, firm: Firm, *args: Any) -> None:
        super().__init__(*args)
        self.fields["trabajos"] = TradesField("¿Qué trabajos necesitas?", common_trades(firm))
        self.purposes = consent_wordings(firm)
        for purpose, wording in self.purposes.items():
            self.fields[purpose] = forms.BooleanField(
                label=wording,
                required=purpose == REQUIRED,
                error_messages={"required": "Sin este permiso no podemos prepararte el presupuesto."},
            )

    def consent_fields(self) -> list[forms.BoundField]:
        return [self[purpose] for purpose in self.purposes]

    def submission(self) -> Submission:
        data = self.cleaned_data
        raw = RawCallData(
            tipo_reforma=TipoReforma(data["tipo"]),
            m2_suelo=data["m2"],
            calidad=Calidad(data["calidad"]) if data["calidad"] else None,
            estructural={"si": True, "no": False}.get(data["estructural"]),
            urgencia=Urgencia(data["urgencia"]) if data["urgencia"] else None,
            presupuesto_target=data["target"] or None,
            taste_text=data["taste_text"],
            provincia=data["provincia"],
            otras_estancias=self.other_rooms(),
            extension=Extension(data["extension"]) if data["extension"] else None,
            trabajos=tuple(data["trabajos"]),
        )
        consents = {purpose: data[purpose] for purpose in self.purposes}
        return Submission(data["name"], data["phone"], data["email"], raw, consents, data["photos"])


class ResentPhotosForm(forms.Form):
    photos = PhotosField(label="Tus fotos")
