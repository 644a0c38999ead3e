from typing import Any

from django import forms
from django.contrib.auth.forms import PasswordResetForm, SetPasswordForm

from plano.firms.models import Member
from plano.web.edits import EditForm
from voice.offers.mails import queue
from voice.offers.models import Mail


class GrantsForm(EditForm, forms.ModelForm):
    class Meta:
        model = Member
        fields = ["costs_allowed", "notices_allowed"]


class InviteForm(forms.Form):
    email = forms.EmailField(label="Correo de tu compañero", max_length=150)


class JoinForm(SetPasswordForm):
    name = forms.CharField(label="Tu nombre", max_length=100, widget=forms.TextInput({"autocomplete": "name"}))
    field_order = ["name"]


class QueuedResetForm(PasswordResetForm):
    """Answers alike, and as quickly, whether or not the address has an account."""

    def save(self, *args: Any, **kwargs: Any) -> None:
        for user in self.get_users(self.cleaned_data["email"]):
            queue(user.member.firm if hasattr(user, "member") else None, Mail.Kind.PASSWORD, about=user.pk)
