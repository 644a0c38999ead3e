from django.conf import settings
from django.core.validators import MaxValueValidator
from django.db import models
from django.utils import timezone
from django_scopes import ScopedManager

from plano.budget.prices import Rate
from plano.firms.models import Firm, new_token
from plano.web.fields import CentsField


class PriceList(models.Model):
    """What every process checks before it trusts its cached copy of a firm's prices."""

    firm = models.OneToOneField(Firm, models.CASCADE, primary_key=True, related_name="+")
    revision = models.CharField(max_length=32, default=new_token)
    # Starter rows are copied once, so that `setup` adds new ones and never revives one that the firm deleted.
    starter_rows = models.JSONField(default=list)

    class Meta:
        verbose_name = "tarifa"

    def __str__(self) -> str:
        return f"Tarifa de {self.firm}"


class FirmRow(models.Model):
    firm = models.ForeignKey(Firm, models.CASCADE, related_name="+", verbose_name="empresa")

    objects = ScopedManager(firm="firm")

    class Meta:
        abstract = True


class Priced(FirmRow):
    """A row with one price in force. `plano.catalog.services` numbers its versions and logs the old ones."""

    precio = CentsField("precio sin IVA (€)")
    material_share = models.PositiveSmallIntegerField(
        "materiales (%)",
        default=0,
        validators=[MaxValueValidator(100)],
        help_text="Qué parte del precio son materiales; el resto es mano de obra.",
    )
    coste = CentsField("coste (€)", null=True, blank=True, help_text="Lo que te cuesta. El cliente nunca lo ve.")
    version = models.PositiveIntegerField("versión", default=1, editable=False)
    since = models.DateField("desde", default=timezone.localdate, editable=False)
    orientativo = models.BooleanField("precio orientativo", default=False, editable=False)

    class Meta:
        abstract = True

    @property
    def ref(self) -> str:
        raise NotImplementedError

    @property
    def rate(self) -> Rate:
        return Rate(self.ref, self.version, self.since, self.precio, self.material_share, self.coste)


class PriceChange(FirmRow):
    """The audit trail of prices, and the record of their past versions."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", verbose_name="quién"
    )
    ref = models.CharField("referencia", max_length=120)
    label = models.CharField("qué", max_length=320)
    version = models.PositiveIntegerField("versión", null=True)
    before = models.CharField("antes", max_length=200, blank=True)
    after = models.CharField("después", max_length=200)
    at = models.DateTimeField("cuándo", default=timezone.now)

    class Meta:
        verbose_name = "cambio de precio"
        verbose_name_plural = "cambios de precio"
        ordering = ["-id"]
        indexes = [models.Index(fields=["firm", "ref"])]

    def __str__(self) -> str:
        return f"{self.label}: {self.before} → {self.after}"
