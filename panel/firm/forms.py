from django import forms
from django.db import transaction

from plano.firms.models import Firm, logo_path
from plano.lib.files import atomic_with_files, discard
from plano.lib.images import clean_image
from plano.web.edits import EditForm
from voice.script import blocks

LOGO_SIDE = 800


class FirmForm(EditForm, forms.ModelForm):
    new_logo = forms.FileField(label="Logotipo", required=False, widget=forms.FileInput({"accept": "image/*"}))
    remove_logo = forms.BooleanField(label="Quitar el logotipo", required=False)
    field_order = ["name", "nif", "address", "phone", "email", "color", "new_logo", "remove_logo"]

    class Meta:
        model = Firm
        fields = [
            *("name", "nif", "address", "phone", "email", "color"),
            *("validity_days", "usual_margin", "payment_schedule", "iban", "guarantee", "excluded", "clauses"),
            "instant_range",
        ]
        widgets = {"color": forms.ColorInput}

    def clean_new_logo(self) -> bytes | None:
        upload = self.cleaned_data["new_logo"]
        return upload and clean_image(upload, longest_side=LOGO_SIDE, format="PNG")

    def save(self, commit: bool = True) -> Firm:
        firm, picture = self.instance, self.cleaned_data["new_logo"]
        if not (picture or self.cleaned_data["remove_logo"]):
            return super().save(commit)
        old, new = firm.logo.name, logo_path(firm, "logo.png") if picture else ""
        with atomic_with_files({new: picture} if picture else {}):
            firm.logo = new
            if old:
                discard.enqueue([old])
                transaction.on_commit(lambda: discard.call([old]), robust=True)
            return super().save(commit)


class ScriptForm(EditForm, forms.ModelForm):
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
