"""The page's two forms. Each yields a turn."""

from typing import Any

from django import forms
from django.core.signing import BadSignature

from interpretation.contract.catalogs import MAX_TEXT_LENGTH
from interpretation.contract.params import PARAM_SPECS, validate_param_value
from interpretation.portal.tryout.questions import sample_zones, unseal
from interpretation.portal.tryout.turns import answered, check_bounds
from plano.api.json_values import Json
from plano.api.values import Number


class SealedField(forms.CharField):
    widget = forms.HiddenInput

    def to_python(self, value: Any) -> Any:
        try:
            return unseal(value) if value else {}
        except BadSignature:
            raise forms.ValidationError("La página caducó: empieza de nuevo.") from None


class SayForm(forms.Form):
    # No max_length, which a browser enforces by silently cutting what is pasted.
    text = forms.CharField(
        label="¿Qué buscas?",
        strip=False,
        required=False,
        widget=forms.Textarea({"rows": 2, "placeholder": "Escríbelo como lo dirías"}),
    )
    criteria = SealedField(required=False)
    asking = SealedField(required=False)
    saved = forms.BooleanField(label="La búsqueda activa está guardada", required=False)
    visible = forms.IntegerField(label="Resultados a la vista", min_value=0, initial=5, required=False)
    profile = forms.CharField(label="Lugar del perfil", required=False)

    def clean_text(self) -> str:
        text = self.cleaned_data["text"].replace("\r\n", "\n")
        if len(text) > MAX_TEXT_LENGTH:
            raise forms.ValidationError(f"El texto tiene {len(text)} caracteres, y el máximo son {MAX_TEXT_LENGTH}.")
        return text

    def turn(self) -> Json:
        return {name: value for name, value in self.cleaned_data.items() if name != "asking"} | {"selections": []}


class AnswerForm(forms.Form):
    asked = SealedField()
    answer = SealedField()
    typed = forms.CharField(required=False)

    def turn(self) -> Json:
        """The turn that raised the question, with the answer among its selections."""
        asked, answer = self.cleaned_data["asked"], self.cleaned_data["answer"]
        if "intent" in answer:
            return answered(asked, [], answer["intent"])
        if "value" not in answer:
            answer["value"] = self._typed_value(answer["param"])
            check_bounds(answer["value"], answer.pop("bounds", {}))
        return answered(asked, [answer])

    def _typed_value(self, param: str) -> Any:
        value = self.cleaned_data["typed"]
        if isinstance(PARAM_SPECS[param].type, Number):
            number = forms.FloatField().clean(value)
            value = int(number) if number.is_integer() else number
        elif param == "searchZones":
            value = sample_zones(value)
        if faults := validate_param_value(param, value):
            raise forms.ValidationError(faults[0]["message"])
        return value
