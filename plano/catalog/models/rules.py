from decimal import Decimal

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone

from plano.budget.provinces import PROVINCES
from plano.budget.vocabulary import Territorio, TipoAjuste
from plano.catalog.models.base import FirmRow, Priced
from plano.web.fields import FigureField

FACTOR_RANGE = [MinValueValidator(Decimal("0.5")), MaxValueValidator(3)]
PERCENT_RANGE = [MinValueValidator(0), MaxValueValidator(100)]


class AjusteRule(Priced):
    key = models.SlugField("clave", max_length=60)
    label = models.CharField("nombre", max_length=200)
    motivo = models.CharField("motivo", max_length=300)
    tipo = models.CharField("tipo", max_length=6, choices=TipoAjuste.choices())
    factor = FigureField("factor", max_digits=4, decimal_places=2, null=True, blank=True, validators=FACTOR_RANGE)
    triggers = models.CharField(
        "se aplica con",
        max_length=300,
        help_text="Separados por espacios: un material (encimera.marmol), un acabado (espiga) o una condición.",
    )
    works = models.JSONField("trabajos a los que afecta", default=list, blank=True, help_text="Ninguno: toda la obra.")
    active = models.BooleanField("en uso", default=True)

    class Meta:
        verbose_name = "regla de ajuste"
        verbose_name_plural = "reglas de ajuste"
        ordering = ["label"]
        constraints = [models.UniqueConstraint("firm", "key", name="one_ajuste_per_key")]

    def __str__(self) -> str:
        return self.label

    def clean(self) -> None:
        if self.tipo == TipoAjuste.FACTOR and self.factor is None:
            raise ValidationError({"factor": "Indica el factor: 1,15 sube un 15 %."})

    @property
    def trigger_set(self) -> frozenset[str]:
        return frozenset(self.triggers.replace(",", " ").split())

    @property
    def ref(self) -> str:
        return f"ajuste:{self.key}"


class TaxRule(FirmRow):
    territorio = models.CharField("territorio", max_length=10, choices=Territorio.choices())
    since = models.DateField("en vigor desde", default=timezone.localdate)
    nombre = models.CharField("impuesto", max_length=10)
    rate = FigureField("tipo (%)", max_digits=5, decimal_places=2, null=True, blank=True, validators=PERCENT_RANGE)
    reduced_rate = FigureField(
        "tipo reducido (%)", max_digits=5, decimal_places=2, null=True, blank=True, validators=PERCENT_RANGE
    )
    max_material_share = FigureField(
        "tope de materiales (%)", max_digits=5, decimal_places=2, null=True, blank=True, validators=PERCENT_RANGE
    )
    conditions = models.TextField(
        "condiciones del tipo reducido",
        max_length=2000,
        blank=True,
        help_text="Una por línea. Las confirmas en cada presupuesto.",
    )

    class Meta:
        verbose_name = "regla de impuesto"
        verbose_name_plural = "reglas de impuesto"
        ordering = ["since", "id"]

    def __str__(self) -> str:
        return f"{self.nombre} en {self.get_territorio_display()}"


class ZoneFactor(FirmRow):
    provincia = models.CharField("provincia", max_length=2, choices=PROVINCES)
    factor = FigureField(
        "factor", max_digits=4, decimal_places=2, validators=FACTOR_RANGE, help_text="1,15 sube los precios un 15 %."
    )

    class Meta:
        verbose_name = "factor de zona"
        verbose_name_plural = "factores de zona"
        ordering = ["provincia"]
        constraints = [
            models.UniqueConstraint(
                "firm",
                "provincia",
                name="one_factor_per_zone",
                violation_error_message="Esa provincia ya tiene factor.",
            )
        ]

    def __str__(self) -> str:
        return f"Factor de {self.get_provincia_display()}"
