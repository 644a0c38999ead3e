from django import forms

from plano.web.forms import TypedTextField


class MailForm(forms.Form):
    to = forms.EmailField(label="Correo del cliente", max_length=254)
    note = TypedTextField(label="Mensaje (opcional)", required=False, max_length=2000)


class SendForm(MailForm):
    to = forms.EmailField(
        label="Correo del cliente",
        required=False,
        max_length=254,
        help_text="Déjalo vacío si solo quieres el enlace, para WhatsApp.",
    )
    qualities = forms.BooleanField(label="Incluir la comparación de las tres calidades", required=False)
    last_version = forms.IntegerField(widget=forms.HiddenInput, min_value=0)
