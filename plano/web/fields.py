"""Model fields that bring their own form field, so that the admin and the panel read input alike."""

from typing import Any

from django.db import models

from plano.web import forms


def _with(form_class: type, options: dict[str, Any]) -> dict[str, Any]:
    # The admin passes a number input, which would refuse a decimal comma.
    return options | {"form_class": form_class, "widget": None}


class CentsField(models.BigIntegerField):
    def formfield(self, *args: Any, **kwargs: Any) -> Any:
        return models.Field.formfield(self, **_with(forms.EuroField, kwargs))


class FigureField(models.DecimalField):
    def formfield(self, *args: Any, **kwargs: Any) -> Any:
        return models.Field.formfield(self, **_with(forms.FigureField, kwargs))


class PhoneField(models.CharField):
    def formfield(self, *args: Any, **kwargs: Any) -> Any:
        return super().formfield(**_with(forms.PhoneField, kwargs))


class IbanField(models.CharField):
    def formfield(self, *args: Any, **kwargs: Any) -> Any:
        return super().formfield(**_with(forms.IbanField, kwargs))


class NifField(models.CharField):
    def formfield(self, *args: Any, **kwargs: Any) -> Any:
        return super().formfield(**_with(forms.NifField, kwargs))
