from typing import Any

from django.conf import settings
from django.db import models, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils import timezone
from django_scopes import ScopedManager

from plano.firms.models import Firm
from plano.web.fields import CentsField
from voice.leads.models import Lead


class KeptContract(models.Model):
    """An agreed quote whose lead has been erased. Only the owner can open it, and no link leads to it."""

    firm = models.ForeignKey(Firm, models.CASCADE, related_name="+", verbose_name="empresa")
    number = models.CharField("número", max_length=16)
    version = models.PositiveIntegerField("versión")
    pdf = models.FileField(editable=False)
    # The PDF prints these three. They are repeated so that the person can still be found.
    name = models.CharField("cliente", max_length=120)
    phone = models.CharField("teléfono", max_length=30, blank=True)
    email = models.EmailField("correo", blank=True)
    options = models.JSONField("opcionales elegidos", default=list)
    total = CentsField("total")
    accepted_at = models.DateTimeField("aceptado", null=True, help_text="Vacío si la empresa lo dio por ganado.")
    accepted_by = models.CharField("aceptado por", max_length=120, blank=True)
    keep_until = models.DateField("se conserva hasta")

    objects = ScopedManager(firm="firm")

    class Meta:
        verbose_name = "presupuesto conservado"
        verbose_name_plural = "presupuestos conservados"
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Presupuesto {self.number}, versión {self.version}"

    @property
    def filename(self) -> str:
        return f"presupuesto-{self.number}-v{self.version}"


@receiver(post_delete, sender=KeptContract)
def _delete_pdf(instance: KeptContract, **kwargs: Any) -> None:
    transaction.on_commit(lambda: instance.pdf.delete(save=False), robust=True)


class Expiry(models.Model):
    """The warning that a lead is about to be erased. The worker erases none that has not had one."""

    firm = models.ForeignKey(Firm, models.CASCADE, related_name="+")
    lead = models.OneToOneField(Lead, models.CASCADE, related_name="expiry")
    due_on = models.DateField()

    objects = ScopedManager(firm="firm")

    class Meta:
        ordering = ["due_on", "lead_id"]
        indexes = [models.Index(fields=["firm", "due_on", "lead"], name="next_to_expire")]
        default_permissions = ()

    def __str__(self) -> str:
        return f"Caducidad de la solicitud {self.lead_id}"


class Erasure(models.Model):
    """The proof that leads were erased. It holds their numbers and nothing about the person."""

    class Reason(models.TextChoices):
        REQUEST = "request", "A petición de la persona"
        RETENTION = "retention", "Fin del plazo de conservación"
        OPERATOR = "operator", "Desde la administración"

    firm = models.ForeignKey(Firm, models.CASCADE, related_name="+", verbose_name="empresa")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", verbose_name="quién"
    )
    reason = models.CharField("motivo", max_length=10, choices=Reason)
    leads = models.JSONField("solicitudes")
    at = models.DateTimeField("cuándo", default=timezone.now)

    objects = ScopedManager(firm="firm")

    class Meta:
        verbose_name = "borrado"
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Borrado {self.pk}"
