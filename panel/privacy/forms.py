from django import forms

from panel.privacy.people import contact_key
from plano.firms.models import Firm


class SearchForm(forms.Form):
    contact = forms.CharField(
        label="Teléfono o correo", max_length=300, widget=forms.TextInput({"autocomplete": "off"})
    )

    def clean_contact(self) -> str:
        return contact_key(self.cleaned_data["contact"])


class RetentionForm(forms.ModelForm):
    class Meta:
        model = Firm
        fields = ["retention_months"]
