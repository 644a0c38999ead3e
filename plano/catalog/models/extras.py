from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator
from django.db import models
from django.utils import timezone
from django_scopes import ScopedManager

from plano.budget.prices import Rate
from plano.budget.vocabulary import Calidad, Capitulo, Medida
from plano.catalog.models.base import FirmRow
from plano.fields import CentsField


class Extra(FirmRow):
    key = models.SlugField("clave", max_length=60, help_text="El valor de sus entradas en el vocabulario.")
    label = models.CharField("nombre", max_length=200)
    capitulo = models.CharField("capítulo", max_length=20, choices=Capitulo.choices(), default="equipamiento")
    medida = models.CharField("cómo se mide", max_length=10, choices=Medida.choices(), default="unidad")
    rooms = models.JSONField("estancias donde encaja", default=list, blank=True)
    exclusive = models.BooleanField("solo en esas estancias", default=False)
    replaces = models.JSONField("trabajos a los que sustituye", default=list, blank=True)
    active = models.BooleanField("en uso", default=True)

    class Meta:
        verbose_name = "extra"
        ordering = ["label"]
        constraints = [
            models.UniqueConstraint(
                "firm", "key", name="one_extra_per_key", violation_error_message="Ya hay un extra con ese nombre."
            )
        ]

    def __str__(self) -> str:
        return self.label


class ExtraPrice(models.Model):
    """A dated version of an extra's price. It never changes: a new price is a new version."""

    extra = models.ForeignKey(Extra, models.CASCADE, related_name="prices")
    version = models.PositiveIntegerField("versión", editable=False)
    since = models.DateField("en vigor desde", default=timezone.localdate)
    basica = CentsField("básica (€)")
    media = CentsField("media (€)")
    premium = CentsField("premium (€)")
    material_share = models.PositiveSmallIntegerField("materiales (%)", default=60, validators=[MaxValueValidator(100)])

    objects = ScopedManager(firm="extra__firm")

    class Meta:
        verbose_name = "versión de precio"
        verbose_name_plural = "versiones de precio"
        ordering = ["since", "version"]
        constraints = [models.UniqueConstraint("extra", "version", name="one_price_per_version")]

    def __str__(self) -> str:
        return f"Versión {self.version}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise ValidationError("Una versión de precio no se cambia: añade otra.")
        super().save(*args, **kwargs)

    def rates(self, key: str) -> dict[Calidad, Rate]:
        return {
            calidad: Rate(
                f"extra:{key}:{calidad}", self.version, self.since, getattr(self, calidad), self.material_share
            )
            for calidad in Calidad
        }
