from django import forms

from plano.web.forms import TypedTextField
from voice.changes.models import MAX_REQUEST


class RequestForm(forms.Form):
    text = TypedTextField(
        label="¿Qué quieres cambiar?",
        help_text="Con tus palabras. Por ejemplo: «sin isla y con suelo laminado».",
        max_length=MAX_REQUEST,
    )
