from decimal import Decimal
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from plano.budget.surfaces import SURFACE_WORKS
from plano.budget.vocabulary import CATEGORY_UNITS, Calidad, Capitulo, Categoria, Unidad
from plano.catalog.models.base import Priced
from plano.lib.search import search_text


class CatalogItem(Priced):
    codigo = models.CharField("código", max_length=64)
    nombre = models.CharField("nombre", max_length=300)
    descriptor_render = models.CharField(
        "aspecto", max_length=300, blank=True, help_text="Cómo se ve. También sirve para reconocer el material."
    )
    categoria = models.CharField("categoría", max_length=12, blank=True, choices=Categoria.choices())
    calidad = models.CharField("calidad", max_length=8, blank=True, choices=Calidad.choices())
    unidad = models.CharField("unidad", max_length=16, default="ud", help_text="m2, ml, ud o la que uses.")
    fitted = models.BooleanField(
        "incluye la colocación", default=False, help_text="Si es solo suministro, el presupuesto añade la colocación."
    )
    active = models.BooleanField("en uso", default=True)
    search_text = models.TextField(editable=False, default="")

    class Meta:
        verbose_name = "artículo"
        ordering = ["codigo"]
        constraints = [
            models.UniqueConstraint(
                "firm", "codigo", name="one_item_per_code", violation_error_message="Ya hay un artículo con ese código."
            )
        ]

    def __str__(self) -> str:
        return self.nombre

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.derive_fields()
        super().save(*args, **kwargs)

    def derive_fields(self) -> None:
        """Fills in the fields that follow from the others. `save` calls this; a bulk write must call it itself."""
        self.search_text = search_text(self.codigo, self.nombre)
        if not self.fitted:
            self.material_share = 100

    def clean(self) -> None:
        if self.categoria and self.unidad != (unit := CATEGORY_UNITS[Categoria(self.categoria)]):
            raise ValidationError({"unidad": f"Esa categoría se mide en {unit.value}: cambia la unidad o quítala."})
        for work in self.works.all() if self.pk else ():
            if not self.active or self.unidad != work.unidad:
                raise ValidationError(
                    f"«{work}» usa este artículo: asígnale otro antes de retirarlo o cambiar su unidad."
                )

    @property
    def ref(self) -> str:
        return f"articulo:{self.codigo}"


class UnitPrice(Priced):
    """A work that recipes take as a step, at one quality."""

    key = models.CharField("clave", max_length=40, editable=False)
    calidad = models.CharField("calidad", max_length=8, choices=Calidad.choices(), editable=False)
    label = models.CharField("concepto", max_length=200)
    capitulo = models.CharField("capítulo", max_length=20, choices=Capitulo.choices())
    unidad = models.CharField("unidad", max_length=12, choices=Unidad.choices(), editable=False)
    rubble = models.DecimalField(
        "escombro por unidad (m³)",
        max_digits=5,
        decimal_places=3,
        default=Decimal(0),
        validators=[MinValueValidator(0), MaxValueValidator(10)],
        help_text="De aquí salen los sacos o contenedores de la obra.",
    )
    item = models.ForeignKey(
        CatalogItem,
        models.RESTRICT,
        null=True,
        blank=True,
        related_name="works",
        verbose_name="artículo",
        help_text="Su precio sustituye a este. Si es solo suministro, se le suma la mano de obra de este.",
    )

    class Meta:
        verbose_name = "precio de obra"
        verbose_name_plural = "precios de obra"
        ordering = ["id"]
        constraints = [models.UniqueConstraint("firm", "key", "calidad", name="one_price_per_work")]

    def __str__(self) -> str:
        return f"{self.label} ({self.get_calidad_display().lower()})"

    def clean(self) -> None:
        if self.item is None:
            if self.key in SURFACE_WORKS:
                raise ValidationError({"item": "Este trabajo es solo la colocación: elige el artículo que se coloca."})
        elif self.item.firm_id != self.firm_id or not self.item.active:
            raise ValidationError({"item": "Ese artículo no está en uso en esta empresa."})
        elif self.item.unidad != self.unidad:
            raise ValidationError({"item": f"Este trabajo se mide en {self.get_unidad_display()}, y el artículo no."})

    @property
    def ref(self) -> str:
        return f"obra:{self.key}:{self.calidad}"
