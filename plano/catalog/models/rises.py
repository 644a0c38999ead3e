from django.conf import settings
from django.db import models
from django.utils import timezone

from plano.budget.money import figure
from plano.catalog.models.base import FirmRow


class Rise(FirmRow):
    """A firm's last blanket change of prices, kept until it is undone or another follows it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    percent = models.DecimalField(max_digits=5, decimal_places=2)
    at = models.DateTimeField(default=timezone.now)
    moved = models.JSONField(help_text="By model, each row's id with its amounts before and after.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{'Subida' if self.percent > 0 else 'Bajada'} del {figure(abs(self.percent))} %"

    @property
    def count(self) -> int:
        return sum(map(len, self.moved.values()))
