from django.db import models
from django_scopes import ScopedManager

from plano.firms.models import Firm
from voice.leads.models import Lead, LeadRecord
from voice.script.state import Dialogue, Estado


class Call(LeadRecord):
    """A dialogue between turns. What it gathered reaches the lead when it ends."""

    lead = models.ForeignKey(Lead, models.CASCADE, related_name="calls", verbose_name="solicitud")
    retell_id = models.CharField("llamada de Retell", max_length=100, blank=True)
    estado = models.CharField("estado", max_length=16, choices=Estado.choices())
    started_at = models.DateTimeField("inicio")
    state = models.JSONField("diálogo")

    class Meta:
        verbose_name = "llamada"
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint("lead", condition=models.Q(estado=Estado.ACTIVE.value), name="one_active_call"),
            models.UniqueConstraint("retell_id", condition=~models.Q(retell_id=""), name="one_call_per_retell_id"),
        ]

    def __str__(self) -> str:
        return f"Llamada {self.pk}"

    @property
    def dialogue(self) -> Dialogue:
        return Dialogue.from_wire(self.state)

    def keep(self, dialogue: Dialogue) -> None:
        self.estado, self.started_at, self.state = dialogue.estado.value, dialogue.started, dialogue.to_wire()
        self.save()


class RetellScript(models.Model):
    """The script as it was last printed for Retell."""

    firm = models.OneToOneField(Firm, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64)

    objects = ScopedManager(firm="firm")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Guion {self.digest[:8]}"
