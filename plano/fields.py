"""Model fields that bring their own form field, so that the admin and the panel read input alike."""

from typing import Any

from django.db import models

from plano import forms


class CentsField(models.BigIntegerField):
    def formfield(self, *args: Any, **kwargs: Any) -> Any:
        return models.Field.formfield(self, **kwargs | {"form_class": forms.EuroField, "widget": None})


class FigureField(models.DecimalField):
    def formfield(self, *args: Any, **kwargs: Any) -> Any:
        return super().formfield(**kwargs | {"form_class": forms.FigureField})


class PhoneField(models.CharField):
    def formfield(self, *args: Any, **kwargs: Any) -> Any:
        return super().formfield(**kwargs | {"form_class": forms.PhoneField, "widget": None})


class NifField(models.CharField):
    def formfield(self, *args: Any, **kwargs: Any) -> Any:
        return super().formfield(**kwargs | {"form_class": forms.NifField})
