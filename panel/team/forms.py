from typing import Any

from django import forms
from django.contrib.auth.forms import PasswordResetForm, SetPasswordForm

from panel.team.tasks import mail_password_reset
from plano.firms.models import Member
from plano.web.edits import EditForm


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
            mail_password_reset.enqueue(user.pk)
