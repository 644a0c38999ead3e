from django import forms
from django.core.files.base import ContentFile

from plano.firms.models import Firm
from plano.images import clean_image
from voice.script import blocks

LOGO_SIDE = 800


class FirmForm(forms.ModelForm):
    new_logo = forms.FileField(label="Logotipo", required=False, widget=forms.FileInput({"accept": "image/*"}))
    remove_logo = forms.BooleanField(label="Quitar el logotipo", required=False)
    field_order = ["name", "nif", "address", "phone", "email", "color", "new_logo", "remove_logo"]

    class Meta:
        model = Firm
        fields = [
            *("name", "nif", "address", "phone", "email", "color"),
            *("validity_days", "usual_margin", "payment_schedule", "guarantee", "instant_range"),
        ]
        widgets = {"color": forms.ColorInput}

    def clean_new_logo(self) -> bytes | None:
        upload = self.cleaned_data["new_logo"]
        return upload and clean_image(upload, longest_side=LOGO_SIDE, format="PNG")

    def save(self, commit: bool = True) -> Firm:
        firm, picture = self.instance, self.cleaned_data["new_logo"]
        if picture or self.cleaned_data["remove_logo"]:
            firm.logo.delete(save=False)
        if picture:
            firm.logo.save("logo.png", ContentFile(picture), save=False)
        return super().save(commit)


class ScriptForm(forms.ModelForm):
    class Meta:
        model = Firm
        fields = [
            "script_greeting",
            "script_taste_question",
            "script_farewell",
            "script_follow_ups",
            "script_asks_target",
        ]
        widgets = {
            "script_greeting": forms.Textarea({"placeholder": blocks.DEFAULT_GREETING}),
            "script_taste_question": forms.Textarea({"placeholder": blocks.DEFAULT_TASTE_QUESTION}),
            "script_farewell": forms.Textarea({"placeholder": blocks.DEFAULT_FAREWELL}),
        }
