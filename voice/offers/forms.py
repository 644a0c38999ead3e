from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib.auth.models import User

from plano.web.forms import TypedTextField
from voice.offers.answers import Reply
from voice.offers.models import SentVersion


class AnswerForm(forms.Form):
    name = forms.CharField(
        label="Tu nombre y apellidos", max_length=120, widget=forms.TextInput({"autocomplete": "name"})
    )
    comment = TypedTextField(label="Comentario (opcional)", required=False, max_length=1000)
    answer = forms.ChoiceField(label="Respuesta", choices=SentVersion.Answer.choices)
    total = forms.IntegerField(label="Total", min_value=-(10**15), max_value=10**15)

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if sum(map(str.isalpha, name)) < 2:
            raise forms.ValidationError("Escribe tu nombre: queda junto a tu respuesta.")
        return name

    def reply(self, picks: Sequence[str], witness: User | None) -> Reply:
        data: dict[str, Any] = self.cleaned_data
        return Reply(SentVersion.Answer(data["answer"]), data["name"], data["total"], picks, data["comment"], witness)
