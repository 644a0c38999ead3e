from django.conf import settings
from django.db import models
from django.utils import timezone
from django_scopes import ScopedManager

from plano.firms.models import Firm
from voice.leads.models import Lead

MAX_REQUEST = 2_000


class ChangeRequests(models.Manager):
    def pending(self) -> models.QuerySet:
        """What clients have asked for and the firm has not yet decided."""
        return self.filter(status=ChangeRequest.Status.PENDING, by_client=True)


class ChangeRequest(models.Model):
    """Changes asked for in plain Spanish. Nothing moves until a member confirms them."""

    class Status(models.TextChoices):
        PENDING = "pending", "Pendiente"
        CONFIRMED = "confirmed", "Confirmado"
        DECLINED = "declined", "Descartado"

    firm = models.ForeignKey(Firm, models.CASCADE, related_name="+", verbose_name="empresa")
    lead = models.ForeignKey(Lead, models.CASCADE, related_name="change_requests", verbose_name="solicitud")
    text = models.TextField("texto", max_length=MAX_REQUEST)
    by_client = models.BooleanField("lo pide el cliente")
    status = models.CharField("estado", max_length=10, choices=Status, default=Status.PENDING)
    created_at = models.DateTimeField("pedido", default=timezone.now)
    decided_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", verbose_name="decidido por"
    )
    confirmed = models.JSONField("cambios confirmados", default=list)

    objects = ScopedManager(firm="firm", _manager_class=ChangeRequests)

    class Meta:
        verbose_name = "petición de cambios"
        verbose_name_plural = "peticiones de cambios"
        ordering = ["-id"]
        indexes = [models.Index(fields=["firm", "status"])]

    def __str__(self) -> str:
        return f"Petición {self.pk}"
