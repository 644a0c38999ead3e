"""Form fields that take figures as people in Spain type them, and the one way that forms are laid out."""

import re
from decimal import Decimal
from typing import Any

import phonenumbers
from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.forms.renderers import TemplatesSetting
from stdnum import iban
from stdnum.es import nif

from plano.budget.limits import MAX_CENTS
from plano.budget.money import cents, euros, figure

_UNIT = re.compile(r"^€|(€|eur(os?)?|%|m[2²l]?|metros(cuadrados)?)$", re.IGNORECASE)
_TWO_FIGURES = re.compile(r"\d\s+(?!\d{3}(?!\d))\d")
"""A space between digits parts thousands or nothing: "12 50" is not 1250."""
_FIGURE = re.compile(
    r"(?P<whole>-?(\d{0,12}|[1-9]\d{0,2}(?P<group>[.,])\d{3}((?P=group)\d{3}){0,3}))"
    r"((?!(?P=group))[.,'](?P<fraction>\d{1,2}))?",
    re.ASCII,
)


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class FigureField(forms.Field):
    """A number as people type it: "12,5", "12.5", "1.240,75" or "12 m²"."""

    widget = forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off"})
    default_error_messages = {
        "invalid": "Escribe una cifra con dos decimales como mucho, por ejemplo 12,5.",
        "ambiguous": "«%(typed)s» es ambiguo. Escribe %(large)s o, con dos decimales como mucho, %(small)s.",
    }
    comma_groups_thousands = False

    def __init__(self, *, min_value: Any = None, max_value: Any = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if min_value is not None:
            self.validators.append(MinValueValidator(min_value, f"No puede ser menos de {self.show(min_value)}."))
        if max_value is not None:
            self.validators.append(MaxValueValidator(max_value, f"No puede ser más de {self.show(max_value)}."))

    def show(self, value: Any) -> str:
        return figure(value)

    def to_python(self, value: Any) -> Any:
        if value in self.empty_values or not str(value).strip():
            return None
        found = _FIGURE.fullmatch(_UNIT.sub("", "".join(str(value).split())))
        if not found or not any(map(str.isdigit, found[0])) or _TWO_FIGURES.search(str(value)):
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
        if (
            found[0].count(",") == 1
            and found["group"] == ","
            and not (found["fraction"] or self.comma_groups_thousands)
        ):
            readings = {
                "typed": found[0],
                "large": found[0].replace(",", ""),
                "small": figure(Decimal(found[0].replace(",", "."))),
            }
            raise forms.ValidationError(self.error_messages["ambiguous"], code="ambiguous", params=readings)
        return Decimal(f"{re.sub('[.,]', '', found['whole'])}.{found['fraction'] or 0}")

    def prepare_value(self, value: Any) -> Any:
        return figure(value) if isinstance(value, int | Decimal) else value


class EuroField(FigureField):
    """Euros in the form, cents in the program."""

    default_error_messages = {"invalid": "Escribe un importe en euros, por ejemplo 1.240,75."}

    def __init__(self, *, min_value: int = 0, **kwargs: Any) -> None:
        super().__init__(min_value=min_value, max_value=MAX_CENTS, **kwargs)

    def show(self, value: Any) -> str:
        return euros(value)

    def to_python(self, value: Any) -> Any:
        amount = super().to_python(value)
        return None if amount is None else cents(amount * 100)

    def prepare_value(self, value: Any) -> Any:
        return euros(value).split()[0] if isinstance(value, int) else value


class PhoneField(forms.CharField):
    widget = forms.TextInput(attrs={"type": "tel", "autocomplete": "tel"})

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value)
        return international_phone(typed) if typed else ""


def international_phone(typed: str) -> str:
    try:
        number = phonenumbers.parse(typed, "ES")
    except phonenumbers.NumberParseException:
        number = None
    if number is None or not phonenumbers.is_possible_number(number):
        raise forms.ValidationError("Escribe un teléfono completo, por ejemplo 612 34 56 78.", code="invalid")
    return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)


def readable_phone(phone: str) -> str:
    if not phone:
        return ""
    style = phonenumbers.PhoneNumberFormat
    number = phonenumbers.parse(phone, "ES")
    return phonenumbers.format_number(number, style.NATIONAL if number.country_code == 34 else style.INTERNATIONAL)


class IbanField(forms.CharField):
    def to_python(self, value: Any) -> str:
        typed = (super().to_python(value) or "").upper().removeprefix("IBAN").lstrip(": ")
        if typed and not iban.is_valid(typed):
            raise forms.ValidationError("Este IBAN no es válido: revisa sus cifras.", code="invalid")
        return iban.compact(typed)


class NifField(forms.CharField):
    def to_python(self, value: Any) -> str:
        typed = (super().to_python(value) or "").replace(".", "")
        if typed and not nif.is_valid(typed):
            raise forms.ValidationError("Este NIF no es válido: revisa las cifras y la letra.", code="invalid")
        return nif.compact(typed)


class DateInput(forms.DateInput):
    input_type = "date"

    def __init__(self, attrs: dict[str, Any] | None = None) -> None:
        super().__init__(attrs, format="%Y-%m-%d")


class TypedTextField(forms.CharField):
    """Long text. A browser would cut a paste at `maxlength` without a word, so the limit is checked here alone."""

    widget = forms.Textarea

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {}

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")
