from collections.abc import Sequence
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.models import User

from plano.web.forms import TypedTextField
from voice.offers.answers import ClientReply
from voice.offers.models import SentVersion
from voice.offers.withdrawal import EARLY_START


class SignedForm(forms.Form):
    """Who says it, and where they want its receipt."""

    name = forms.CharField(
        label="Tu nombre y apellidos", max_length=120, widget=forms.TextInput({"autocomplete": "name"})
    )
    email = forms.EmailField(
        label="Tu correo, para el justificante",
        required=False,
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.EMAIL_ENABLED:
            del self.fields["email"]

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if sum(map(str.isalpha, name)) < 2:
            raise forms.ValidationError("Escribe tu nombre: queda junto a tu respuesta.")
        return name

    @property
    def address(self) -> str | None:
        """The address for the receipt: None where the page did not ask, and empty as a wish for no mail."""
        return self.cleaned_data.get("email") if "email" in self.data else None


class OfferAnswerForm(SignedForm):
    comment = TypedTextField(label="Comentario (opcional)", required=False, max_length=1000)
    early_start = forms.BooleanField(label=EARLY_START, required=False)
    answer = forms.ChoiceField(label="Respuesta", choices=SentVersion.Answer.choices)
    total = forms.IntegerField(label="Total", min_value=-(10**15), max_value=10**15)

    def reply(self, picks: Sequence[str], witness: User | None) -> ClientReply:
        data: dict[str, Any] = self.cleaned_data
        answer, name, total = SentVersion.Answer(data["answer"]), data["name"], data["total"]
        return ClientReply(answer, name, total, picks, data["comment"], witness, data["early_start"], self.address)
